"""Which characters belong in words, and how words are written next to each other."""

import unicodedata
from itertools import pairwise
from typing import Container, List, Sequence, Tuple

import regex

Offsets = Tuple[int, int]  # code points, end exclusive

# White space, controls, zero-width spaces and direction marks. Joiners are not here: they hold
# emoji together.
_BLANK = r"\s\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_VISIBLE_RUN = regex.compile(f"[^{_BLANK}]+")
_GRAPHEME = regex.compile(r"\X")
_UNENCODABLE = regex.compile(r"[\x00\ud800-\udfff]")


def encodable(text: str) -> str:
    """Replace NUL and lone surrogates, which C libraries choke on. The length stays the same."""
    return _UNENCODABLE.sub("\ufffd", text)


def cut_into_words(text: str, cuts: Container[int]) -> List[Offsets]:
    """Divide the visible characters of `text` into words, at blanks and at `cuts`.

    Whatever a tokenizer proposes, no character is lost, and no cut separates an accent from its
    letter or the parts of one emoji.
    """
    words = []
    for run in _VISIBLE_RUN.finditer(text):
        start, end = run.span()
        position = start
        for grapheme in _GRAPHEME.findall(run.group()):
            position += len(grapheme)
            if position in cuts or position == end:
                words.append((start, position))
                start = position
    return words


def needs_space(before: str, after: str) -> bool:
    """Whether running text has a space between two words: in English mostly, in Chinese never."""
    if _is_wide(before[-1]) or _is_wide(after[0]):
        return False
    return before not in ("(", "[", "“", "‘") and after[0] not in ",.;:!?%)]”’"


def join_words(words: Sequence[str]) -> str:
    rest = (" " + b if needs_space(a, b) else b for a, b in pairwise(words))
    return "".join([*words[:1], *rest])


def display_width(text: str) -> int:
    """The number of terminal cells that `text` fills."""
    width = 0
    for grapheme in _GRAPHEME.findall(text):
        if _is_wide(grapheme[0]) or "\ufe0f" in grapheme:
            width += 2
        elif unicodedata.category(grapheme[0]) not in ("Mn", "Me", "Cf"):
            width += 1
    return width


def printable(text: str) -> str:
    """Spell out control characters, so that a word cannot break a line or steer a terminal."""
    return regex.sub(
        r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]",
        lambda match: match.group().encode("unicode_escape").decode(),
        text,
    )


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"
