"""Finding words: by dictionary, by spaCy, or what is settled before a model finds them."""
