"""Reading a user's table: CSV or a workbook."""
