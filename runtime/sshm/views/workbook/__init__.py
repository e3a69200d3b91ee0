"""Rows as an .xlsx workbook: `cells` gives each value its type, and `book` lays out the sheets."""
