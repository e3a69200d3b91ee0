"""Characters that part nothing: invisible ones, and the spaces that OCR puts after every letter."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from sshm.text.edits import Edit

# Thai and its neighbours part words with a zero-width space. Joiners matter in emoji and in some
# alphabets, but not next to Chinese.
INVISIBLE = regex.compile(
    r"""(?x) (?= [\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff] )
    (?: \xad \r?\n (?=\p{Ll})
      | (?<![\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]) \u200b+
      | [\xad\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]+
      | (?<=[\p{Han}\p{P}0-9A-Za-z]) [\u200c\u200d]+ )"""
)

_COLOUR_CODE = regex.compile(r"\x1b\[[0-9;]*[mK]")  # in text that was saved from a terminal

_GAP = r"[\p{Zs}\t]"
_PIECE = r"(?:\p{Han}|[^\s\p{Han}]++)(?!\S)"
_SPACED_OUT = regex.compile(rf"(?<!\S){_PIECE}(?:{_GAP}++{_PIECE})++")
_MAY_BE_SPACED_OUT = regex.compile(rf"{_GAP}\p{{Han}}{_GAP}")
_VISIBLE = regex.compile(r"\S+")
_HAN = regex.compile(r"\p{Han}")
_LINE_START = regex.compile(rf"(?<=(?:^|[\r\n]){_GAP}*)")
_LINE_END = regex.compile(rf"{_GAP}*(?:$|[\r\n])")
_FEWEST = 5  # characters in a row, unless they are the whole line


def invisible(text: str) -> Iterator[Edit]:
    return ((found.start(), found.end(), "") for found in INVISIBLE.finditer(text))


def colour_codes(text: str) -> Iterator[Edit]:
    return ((found.start(), found.end(), "") for found in _COLOUR_CODE.finditer(text))


def letter_spacing(text: str) -> Iterator[Edit]:
    """Close up 公 司 没 有 支 付. A gap that is wider than the others was a space already."""
    if not _MAY_BE_SPACED_OUT.search(text):
        return
    for stretch in _SPACED_OUT.finditer(text):
        start, end = stretch.span()
        is_line = _LINE_START.match(text, start) and _LINE_END.match(text, end)
        if len(_HAN.findall(stretch[0])) < (2 if is_line else _FEWEST):
            continue
        usual = min(after.start() - before.end() for before, after in _pairs(text, start, end))
        for before, after in _pairs(text, start, end):
            is_wider = after.start() - before.end() > usual
            stays = is_wider or _are_latin_words(before[0], after[0])
            yield before.end(), after.start(), " " * stays


def _pairs(text: str, start: int, end: int) -> Iterator[tuple["regex.Match[str]", ...]]:
    return pairwise(_VISIBLE.finditer(text, start, end))


def _are_latin_words(before: str, after: str) -> bool:
    """As in iPhone 15, and not in 2 0 2 4."""
    edges = before[-1] + after[0]
    return len(before + after) > 2 and edges.isascii() and edges.isalnum()
