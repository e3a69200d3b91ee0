"""Which line breaks were only made to fit a width, and which end a headline or a message.

No one sign settles it, so each break gets points: for lines of the same width around it, for words
that run across it and across its neighbours, and for a full stop that comes later. The points come
from a logistic regression on wrapped paragraphs and on lists, except those for items, negations,
very narrow lines and other paragraphs, which were set by hand. `benchmarks/layout.py` measures the
result.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import regex

from sshm.text.characters import LINE_BREAK
from sshm.text.edits import Edit
from sshm.text.seams import belong_together, is_in_word
from sshm.text.spacing import INVISIBLE

NEARBY = 6  # lines on each side of a break that bear on it
_WIDEST = 250  # characters. Nobody wraps at more.
_NARROW = 30  # columns. Lines as short as this are seldom wrapped, and often equal by chance.

_POINTS = {
    "a line break": -1.25,
    "a comma ends it": 1.75,
    "words run on": 2.0,
    "words of a turn in a chat": -1.5,
    "words run on to a stop": 0.75,
    "a negation would lose its verb": 3.0,
    "it is like a heading": -2.25,
    "narrow": -0.25,
    "very narrow": -1.0,
    "an item follows": -3.0,
    "has clauses": 0.5,
    "another paragraph is as wide": 0.5,
    "another is wider": -0.25,
    "the next is wider": -1.75,
    "another stops short": -1.25,
    "another comes before an item": -1.0,
    "another as wide runs on": 1.75,
    "a full stop within a line": 1.5,
    "a full stop ends a line": 1.5,
    "no punctuation": -1.0,
    "the longer of only two": 2.0,
    "another ends short": -1.5,
    "a neighbour is just as wide": 1.5,
    "another stop ends a line": 1.0,
}

_FINISHED = regex.compile(
    r"""(?:\p{Sentence_Terminal}|…)[\p{Pe}\p{Pf}"'*_]{0,4}(?:\[\d+\])?""", regex.REVERSE
)
_FULL_STOP = regex.compile(r"。|(?<![\d.]|\b\p{Lu}\p{Ll}{0,2})[.．](?![\w.])")
_CLAUSE_MARK = re.compile("[，,、；;！？!?]")
_LAST_WORD = regex.compile(r"[了吧呢啊吗嗎呀啦哦嘛哈~～\]\p{So}]", regex.REVERSE)
_NEGATION = regex.compile(
    r"(?<![了有是好对對行])(?:[没沒]有?|[未不])[^\P{Han}了的啊吧]?", regex.REVERSE
)
_FIRST_WORD = re.compile("[我你您他她它那这這嗯哦哈啊哇好]|[是对對][的啊呀，]")
_CLOSING = regex.compile(r"[\p{Sentence_Terminal}\p{Pe}\p{Pf}，,、；;…]")
_DECIMAL_POINT = re.compile(r"\d\.\n\d+(?![\d.、)）])")
# How an item of a list, a turn in a chat or a line of a log starts.
_ITEM = regex.compile(
    r"""(?x) [-*+•·●■◆▪>|]\s | [•●■◆▪【①-⑳] | \#{1,6}\s
    | [(（]?(?:\d{1,3}|[一二三四五六七八九十]{1,3})[.．、)）](?!\d)
    | 第[\d一二三四五六七八九十百零]{1,6}[章节節条條]\s | \[?\d\d?:\d\d | \[?\d{4}[-/]\d\d?[-/]\d"""
)
_SPEAKER = regex.compile(r"[\p{L}\d]{1,8}[:：](?!//)")
_HEADING = re.compile(r"#{1,6} |\|.*\|$|```|[-=*_]{3,}$")
_UNBREAKABLE = re.compile(r"[!-~]{1,30}")
_WIDE_RANGES = "\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\uff01-\uff60"
_WIDE, _NOT_WIDE = re.compile(f"[{_WIDE_RANGES}]"), re.compile(f"[^{_WIDE_RANGES}]+")


class Line:
    def __init__(self, text: str, below: "Line | None" = None) -> None:
        given = text[: 4 * _WIDEST]
        given = (given if given.isprintable() else INVISIBLE.sub("", given)).rstrip()
        self.text = given.lstrip()
        self.next = below
        self.is_blank = not text or text.isspace()
        self.is_heading = bool(_HEADING.match(self.text))
        self.is_finished = given.endswith("。") or bool(_FINISHED.match(given.replace(" ", "")))
        self.indent = len(given) - len(self.text)
        # Some programs count characters, and some the columns that they fill.
        self.length = len(given)
        self.columns = self.length + len(_NOT_WIDE.sub("", given))

        following = below.text if below else ""
        self.has_text_below = bool(following)
        # It stops in mid-sentence, with more text straight below.
        self.is_open = bool(self.text and following) and not self.is_finished
        self.runs_on = self.is_open and belong_together(self.text, following)
        # How far short of the margin it may stop, since the next word did not fit.
        word = _UNBREAKABLE.match(following)
        self.room = 2 + self.columns // 16 + (word.end() if word else 0)

    @cached_property
    def is_before_item(self) -> bool:
        if not (self.text and (below := self.next) and below.text):
            return False
        # An indent starts a paragraph, unless it hangs below an item's mark or falls in a word.
        is_indented = below.indent > self.indent + 1
        if is_indented and not (_ITEM.match(self.text) or is_in_word(self.text, below.text)):
            return True
        is_turn = _SPEAKER.match(self.text) and _SPEAKER.match(below.text)
        return bool(is_turn or _ITEM.match(below.text))

    def is_as_wide_as(self, other: "Line") -> bool:
        return self.length == other.length or abs(self.columns - other.columns) <= 1

    def is_about_as_wide_as(self, other: "Line") -> bool:
        return (
            -self.room <= self.columns - other.columns <= other.room
            or abs(self.length - other.length) <= 2
        )


def continued(texts: Sequence[str], wrapped: bool | None = None) -> list[bool]:
    """Whether each line goes on in the next. `wrapped` says that all do, or that none does."""
    if wrapped is not None or len(texts) < 2:
        filled = [bool(wrapped and text.strip()) for text in texts]
        return [a and b for a, b in pairwise([*filled, False])]
    lines: list[Line] = []
    for text in reversed(texts):
        lines.append(Line(text, lines[-1] if lines else None))
    lines.reverse()
    goes_on: list[bool] = []
    for at in range(len(lines)):
        goes_on.append(_goes_on(lines, at, is_continuation=bool(at and goes_on[-1])))
    return goes_on


def unwrapping(text: str, wrapped: bool | None) -> Iterator[Edit]:
    """Take out the line breaks within paragraphs, with the indents around them."""
    if not (breaks := [found.span() for found in LINE_BREAK.finditer(text)]):
        return
    lines = LINE_BREAK.split(text)
    joined = [at for at, goes_on in enumerate(continued(lines, wrapped)) if goes_on]
    padded = {at for at in joined if lines[at][-1].isspace() or lines[at + 1][0].isspace()}
    for at in joined:
        above, below = lines[at].rstrip(), lines[at + 1].lstrip()
        start = breaks[at][0] - (len(lines[at]) - len(above))
        end = breaks[at][1] + (len(lines[at + 1]) - len(below))
        # A space beside most breaks is padding. Beside a few, it was in the text.
        has_space = at in padded and 2 * len(padded) <= len(joined) and not is_in_word(above, below)
        yield start, end, " " if has_space else joint(above, below, at in padded)


def joint(above: str, below: str, is_padded: bool) -> str:
    """What a line break stood for: a space between English words, and nothing in Chinese."""
    last, first = above[-1], below[0]
    if above[-4::2] == "  " and not below[1:2].strip():  # letter spacing, which goes later
        return " "
    if _WIDE.match(last) or _WIDE.match(first):
        return ""
    if is_padded or (last.islower() and first.isupper()):
        return " "
    # Chinese is wrapped at any character, even within a number or a Latin word.
    is_chinese = _WIDE.search(above[-20:] + below[:20])
    return "" if is_chinese or (last == "-" and above[-2:-1].isalnum()) else " "


def _goes_on(lines: list[Line], at: int, is_continuation: bool) -> bool:
    line, below = lines[at], lines[at].next
    if not (0 < len(line.text) <= _WIDEST and below and below.text):
        return False
    if line.is_heading or below.is_heading or (_ITEM.match(line.text) and line.is_before_item):
        return False
    if not line.is_finished:
        return sum(map(_POINTS.__getitem__, _signs(lines, at))) > 0
    # A stop at the margin may be within a quotation, a number or a name.
    is_full = is_continuation and line.is_about_as_wide_as(lines[at - 1])
    if _CLOSING.match(below.text) or _DECIMAL_POINT.match(f"{line.text[-2:]}\n{below.text}"):
        return is_full or line.columns + line.room >= below.columns
    return is_full and line.text[-1] != "。" and not line.is_before_item


def _signs(lines: list[Line], at: int) -> Iterator[str]:
    """What speaks for or against wrapping, at a line that stops in mid-sentence."""
    line, below, paragraph = lines[at], lines[at + 1], _around(lines, at)
    yield "a line break"
    if line.runs_on:
        yield "a comma ends it" if line.text[-1] in "，," else "words run on"
        if below.is_finished and line.text[-1] not in "，,":
            yield "words run on to a stop"
        if _NEGATION.match(line.text) and not _FIRST_WORD.match(below.text):
            yield "a negation would lose its verb"
    elif _LAST_WORD.match(line.text) or _FIRST_WORD.match(below.text):
        yield "words of a turn in a chat"
    if line.columns < _NARROW:
        yield "narrow"
    if line.columns < _NARROW // 2 and not line.runs_on:
        yield "very narrow"
    if line.is_before_item:
        yield "an item follows"
    if _CLAUSE_MARK.search(line.text):
        yield "has clauses"
    if len(paragraph) == 2 and line.columns >= max(_NARROW, below.columns):
        yield "the longer of only two"

    for near in range(max(0, at - NEARBY), min(len(lines), at + NEARBY + 1)):
        other = lines[near]
        if near == at or not other.text:
            continue
        if near not in paragraph:
            if other.is_open and line.is_as_wide_as(other):
                yield "another paragraph is as wide"
        elif not line.is_about_as_wide_as(other):
            if other.columns > line.columns and near != at + 1:
                yield "another is wider"
            elif other.columns > line.columns:
                yield "the next is wider" if line.runs_on else "it is like a heading"
            elif other.is_open and not other.runs_on:
                yield "another stops short"
            elif other.has_text_below and other.is_finished:
                yield "another ends short"
        elif other.is_open and other.is_before_item:
            yield "another comes before an item"
        elif other.runs_on:
            yield "another as wide runs on"
    for near in range(max(paragraph.start, at - 2), min(paragraph.stop, at + 3)):
        is_full = near != at and lines[near].has_text_below and line.columns >= _NARROW
        if is_full and line.is_as_wide_as(lines[near]):
            yield "a neighbour is just as wide"

    # Headlines and messages have no full stops, whereas a paragraph comes to one.
    first = last = at
    while first - 1 in paragraph and line.is_about_as_wide_as(lines[first - 1]):
        first -= 1
    while last + 1 in paragraph and (lines[last].runs_on or line.is_about_as_wide_as(lines[last])):
        last += 1
    if any(each.is_open and _FULL_STOP.search(each.text) for each in lines[first : last + 1]):
        yield "a full stop within a line"
    if any(each.is_finished and _FULL_STOP.search(each.text) for each in lines[at : last + 1]):
        yield "a full stop ends a line"
    elif any(each.is_finished for each in lines[at : last + 1]):
        yield "another stop ends a line"
    elif not any(_CLAUSE_MARK.search(each.text) for each in lines[first : last + 1]):
        yield "no punctuation"


def _around(lines: list[Line], at: int) -> range:
    """The nearby lines that no blank one parts from this."""
    first = last = at
    while first > max(0, at - NEARBY) and not lines[first - 1].is_blank:
        first -= 1
    while last < min(len(lines) - 1, at + NEARBY) and not lines[last + 1].is_blank:
        last += 1
    return range(first, last + 1)
