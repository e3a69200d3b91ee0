"""Run a language's rules over a document, and lay what they find on its words."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from itertools import accumulate

from sshm.document import DATE, QUANTITY, Sentence, Span, Value
from sshm.features.folding import fold_characters
from sshm.folded import holds, overlap
from sshm.values import en, zh_amounts, zh_dates
from sshm.values.calendar import Calendar
from sshm.values.found import Amount, Date

_Rules = tuple[Callable[[str], Iterator[Date]], Callable[[str], Iterator[Amount]]]
_RULES: dict[str, _Rules] = {
    "zh": (zh_dates.dates, zh_amounts.amounts),
    "en": (en.dates, en.amounts),
}
_NO_PROSE = re.compile(r"《[^《》]*》|(?:://|www\.)[!-~]+")
_LONGEST_WORD = 60  # characters. A longer one is a blob of data.
_USED = "\0"


def add_values(document: Iterable[Sentence], language: str, written: date | None = None) -> None:
    """A language without rules is left as it is."""
    if language in _RULES:
        calendar = Calendar(written)
        for sentence in document:
            sentence.values = _values(sentence, _RULES[language], calendar)


def _values(sentence: Sentence, rules: _Rules, calendar: Calendar) -> list[Value]:
    text, (dates, amounts) = _Text(sentence), rules
    values = []
    for said in dates(text.unread):
        if placed := text.take(said):
            value = calendar.resolve(said)
            values.append(Value(DATE, *placed, value, None, said.approximate or None))
    for amount in amounts(text.unread):
        if placed := text.take(amount):
            number = None if amount.number is None else _plain(amount.number)
            values.append(
                Value(amount.type, *placed, number, amount.unit, amount.approximate or None)
            )
    return sorted(values, key=lambda each: each.span)


def _plain(number: Decimal) -> int | float:
    return int(number) if number == int(number) else float(number)


class _Text:
    def __init__(self, sentence: Sentence) -> None:
        pieces, spaces = sentence.words, sentence.spaces
        if max(map(len, pieces), default=0) > _LONGEST_WORD:
            pieces = [_USED if len(word) > _LONGEST_WORD else word for word in pieces]
        if any(spaces):
            pieces = [word + " " * space for word, space in zip(pieces, spaces)]
        self._given = "".join(pieces)
        self._starts = list(accumulate(map(len, pieces), initial=0))
        self._names = [each.span for each in sentence.entities or ()]
        # Folded, and without what is taken or stands in a title or an address.
        self.unread = _NO_PROSE.sub(lambda it: _USED * len(it[0]), fold_characters(self._given))
        for name in sentence.entities or ():
            if name.type == "PER" and name.text[-1].isdigit():  # 王某1, then 2017年
                self._blank(self._starts[name.span[0] - 1], self._starts[name.span[1]])

    def take(self, found: Amount | Date) -> tuple[Span, str] | None:
        """Its words and its text, unless it is only part of a word or a name: 三元桥, 一日游."""
        start, end, starts = found.start, found.end, self._starts
        span = bisect_right(starts, start), bisect_right(starts, end - 1)
        text = self._given[start:end]
        ends_a_word = not self._given[end : starts[span[1]]].strip()
        if any(holds(name, span) for name in self._names):
            return None
        if any(map(str.isdigit, text)):
            if start > starts[span[0] - 1] and self._given[start - 1].isascii():  # A320架
                return None
            if not ends_a_word and isinstance(found, Amount) and found.type == QUANTITY:
                return None
        elif (
            start != starts[span[0] - 1]
            or any(overlap(name, span) for name in self._names)
            or (not ends_a_word and not (isinstance(found, Date) and found.step))
        ):
            return None
        self._blank(start, end)
        return span, text

    def _blank(self, start: int, end: int) -> None:
        self.unread = self.unread[:start] + _USED * (end - start) + self.unread[end:]
