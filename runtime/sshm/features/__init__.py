"""How a model reads words and characters. Stored models depend on it, so it does not change."""
