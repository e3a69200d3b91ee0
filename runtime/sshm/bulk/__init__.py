"""Annotating whole files as one stream."""
