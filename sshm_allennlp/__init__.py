"""Joint tagging, parsing and semantic role labelling for AllenNLP."""
