"""Which characters belong in words, and how words are written next to each other."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

import regex

Offsets = tuple[int, int]  # code points, end exclusive

# White space, controls, zero-width spaces and direction marks. Joiners are not here: they hold
# emoji together.
_BLANK = r"\s\p{Cc}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
_VISIBLE = regex.compile(f"[^{_BLANK}]")
_LAST_VISIBLE = regex.compile(f"[^{_BLANK}]", regex.REVERSE)
_VISIBLE_RUN = regex.compile(f"[^{_BLANK}]+")
_BLANK_RUN = regex.compile(f"[{_BLANK}]+")
# Flags have a branch of their own, since at each one \X counts back to the start of their run.
_GRAPHEME = regex.compile(
    r"\p{GCB=RI}{2}[\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}]*|\X",
)
# Characters that might join a neighbour. Most text has none, and is spared the slow \X.
_UNCOMMON = r"[^\x00-\u02ff\u2010-\u2027\u3000-\u3029\u3400-\u9fff\uff01-\uff65]"
_UNCOMMON_RUN = re.compile(f"{_UNCOMMON}(?:.?{_UNCOMMON})*")
LINE_BREAK = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_CLITICS = {"n't", "'s", "'m", "'d", "'ll", "'re", "'ve"}
_PICTURE = regex.compile(r"[\p{So}\p{Extended_Pictographic}]")
_CONTROL = regex.compile(r"\p{Cc}")
_UNENCODABLE = regex.compile(r"[\x00\ud800-\udfff]")


def encodable(text: str) -> str:
    """Replace NUL and lone surrogates, which C libraries choke on. The length stays the same."""
    return text if text.isprintable() else _UNENCODABLE.sub("\ufffd", text)


def blank_runs(text: str) -> list[Offsets]:
    """The stretches of `text` that belong to no word."""
    if text.isprintable() and " " not in text:
        return []
    return [run.span() for run in _BLANK_RUN.finditer(text)]


def visible_runs(text: str, start: int, end: int) -> list[Offsets]:
    """The stretches between blanks, in a part of `text`."""
    return [run.span() for run in _VISIBLE_RUN.finditer(text, start, end)]


def visible_part(text: str, start: int, end: int) -> Offsets | None:
    """A stretch of `text` without the blanks at its ends, if anything is left."""
    if start < end and (ends := text[start] + text[end - 1]).isprintable() and " " not in ends:
        return start, end
    first = _VISIBLE.search(text, start, end)
    last = _LAST_VISIBLE.search(text, start, end)
    return (first.start(), last.end()) if first and last else None


def clusters(text: str) -> Iterator[Offsets]:
    """The graphemes of more than one code point: letters with accents, and many emoji."""
    for run in _UNCOMMON_RUN.finditer(text):
        for visible in _VISIBLE_RUN.finditer(text, max(run.start() - 1, 0), run.end() + 1):
            start = visible.start()
            for grapheme in _GRAPHEME.findall(visible.group()):
                if len(grapheme) > 1:
                    yield start, start + len(grapheme)
                start += len(grapheme)


def cut_into_words(text: str, cuts: Container[int]) -> list[Offsets]:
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


def is_picture(word: str) -> bool:
    """An emoji or an ornament."""
    return _PICTURE.match(word) is not None


def needs_space(before: str, after: str) -> bool:
    """Whether running text has a space between two words: in English mostly, in Chinese never."""
    if _is_wide(before[-1]) or _is_wide(after[0]):
        return False
    if after.lower().replace("’", "'") in _CLITICS:
        return False
    return before not in ("(", "[", "“", "‘") and after[0] not in ",.;:!?%)]”’"


def join_words(words: Sequence[str]) -> str:
    rest = (" " + b if needs_space(a, b) else b for a, b in pairwise(words))
    return "".join([*words[:1], *rest])


def display_width(text: str) -> int:
    """The number of terminal cells that `text` fills."""
    from wcwidth import wcswidth  # slow to import, and only views need it

    return wcswidth(_CONTROL.sub("", text))


def printable(text: str) -> str:
    """Spell out control characters, so that a word cannot break a line or steer a terminal."""
    return regex.sub(
        r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]",
        lambda match: match.group().encode("unicode_escape").decode(),
        text,
    )


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"
