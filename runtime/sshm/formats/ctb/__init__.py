"""The Chinese Treebank's bracketed files, read as dependency trees."""
