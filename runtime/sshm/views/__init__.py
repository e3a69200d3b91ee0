"""Analyses as people read them."""
