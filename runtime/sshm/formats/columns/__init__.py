"""What the column formats share: lines as cells, blocks of rows, and checked columns."""
