"""What is settled about word boundaries before a learned segmenter sees the text."""

import re
from collections.abc import Iterable

from sshm.text.characters import blank_runs, clusters
from sshm.text.units import find_units
from sshm.words.user_dictionary import UserDictionary

# One of these for each character.
INSIDE = 0  # it continues the word before it
START = 1  # it begins a word
FREE = 2  # the model decides
BLANK = 3  # the model does not see it, and it is in no word but a dictionary entry that spans it

_INSIDE, _FREE, _BLANK = bytes([INSIDE]), bytes([FREE]), bytes([BLANK])

# Treebanks have few ellipses and no emoji, so a model would glue them to the word beside them.
_EMOJI = "\u231a-\u23ff\u2600-\u27bf\u2b00-\u2b55\U0001f000-\U0001faff"
_APART = re.compile(f"(?P<dots>[.。．]{{2,}}|[…⋯]+)|[{_EMOJI}][{_EMOJI}\ufe0f\u200d]*")


class WordConstraints:
    """Dictionary entries, addresses, dates, signed numbers, ellipses and the like are words.

    Other numbers, Latin words and graphemes are never cut, but the model says where the word that
    holds them begins and ends.
    """

    def __init__(self, user_words: Iterable[str] = ()) -> None:
        self.dictionary = UserDictionary(user_words)

    def __call__(self, text: str) -> bytearray:
        """A mark for each character of `text`. The first visible one is a `START`."""
        # Each step overrules those before it. One mark too many saves them a test for the end.
        marks = bytearray(_FREE * (len(text) + 1))
        marks[0] = START
        for found in _APART.finditer(text):
            start, end = found.span()
            marks[start] = marks[end] = START
            if found["dots"]:
                marks[start + 1 : end] = _INSIDE * (end - start - 1)
        for start, end, is_word, _, _ in find_units(text):
            marks[start + 1 : end] = _INSIDE * (end - start - 1)
            if is_word:
                marks[start] = marks[end] = START
        blanks = blank_runs(text)
        for _, end in blanks:
            marks[end] = START
        for start, end in self.dictionary.find(text):
            marks[start + 1 : end] = _INSIDE * (end - start - 1)
            marks[start] = marks[end] = START
        for start, end in clusters(text):
            marks[start + 1 : end] = _INSIDE * (end - start - 1)
        for start, end in blanks:
            marks[start:end] = _BLANK * (end - start)
        del marks[-1]
        return marks
