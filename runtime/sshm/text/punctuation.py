"""Which words the official scorers call punctuation."""

import unicodedata


def is_punctuation(word: str) -> bool:
    """True if every character has a Unicode category starting with P, as in `eval.pl`.

    The tag plays no part: `％` is punctuation, while `～` and `-LRB-` are not.
    """
    return bool(word) and all(unicodedata.category(char)[0] == "P" for char in word)
