"""Reading a user's table. `delimited` and `workbooks` give rows; `spreadsheet` gives them names."""
