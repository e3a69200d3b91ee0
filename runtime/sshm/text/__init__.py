"""Raw text to words with offsets, and character folding."""
