"""English sentences: the rules of every language, amended where only the next words can tell."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from sshm.languages import en
from sshm.text.characters import Offsets

_QUOTED_OUTBURST = regex.compile(r"""[?!]["'”’] {1,3}""", regex.REVERSE)
_SPEECH_TAG = regex.compile(r"(?:\p{Lu}[\w.'’-]{0,30} ){1,3}\L<verbs>[.,]", verbs=en.SPEECH_VERBS)


def amended(text: str, words: Sequence[Offsets], sentences: list[range]) -> list[range]:
    """One sentence ends at the dot of "in the U.S. He left", and none within `"Why?" Tom asked.`"""
    firsts = {each.start for each in sentences if not _says_who_spoke(text, words[each.start][0])}
    firsts.update(_after_abbreviations(text, words))
    return [range(first, stop) for first, stop in pairwise(sorted(firsts | {0, len(words)}))]


def _says_who_spoke(text: str, at: int) -> bool:
    return bool(_QUOTED_OUTBURST.match(text, 0, at) and _SPEECH_TAG.match(text, at))


def _after_abbreviations(text: str, words: Sequence[Offsets]) -> Iterator[int]:
    for number, ((start, end), following) in enumerate(pairwise(words), 1):
        if text[end - 1] == "." and end < following[0]:
            stem, opener = text[start : end - 1], text[following[0] : following[1]]
            if not stem:  # the pronoun is no initial
                may_end = text.endswith(" I.", 0, end)
            else:
                is_initial = len(stem) == 1 or stem.startswith(".")  # or an ellipsis
                may_end = stem not in en.TITLES and not (is_initial and opener in ("A", "I"))
            if may_end and opener in en.OPENING_WORDS:
                yield number
