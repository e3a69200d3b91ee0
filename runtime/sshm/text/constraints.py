"""What is settled about word boundaries before a learned segmenter sees the text."""

from collections.abc import Iterable

from sshm.text.characters import cut_into_words

# One of these for each character.
INSIDE = 0  # it continues the word before it
START = 1  # it begins a word
FREE = 2  # the model decides
BLANK = 3  # it belongs to no word, and the model does not see it


class WordConstraints:
    def __init__(self, user_words: Iterable[str] = ()) -> None:
        self._user_words = set(user_words)

    def __call__(self, text: str) -> bytearray:
        """A mark for each character of `text`. The first visible one is a `START`."""
        marks = bytearray([BLANK]) * len(text)
        for start, end in cut_into_words(text, ()):
            marks[start:end] = bytes([START]) + bytes([FREE]) * (end - start - 1)
        return marks
