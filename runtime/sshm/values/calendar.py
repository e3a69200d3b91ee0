"""From what a text says of a date to a value that is no more exact, or to none."""

from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from sshm.values.found import Date

# How far, in days, a date without its year or month may lie from the one that supplies them.
_SEASON = 92
_FORTNIGHT = 15


class _Known(NamedTuple):
    year: int
    month: int | None = None
    day: int | None = None
    part: str | None = None

    @property
    def first_day(self) -> date:
        return date(self.year, self.month or 1, 1 if self.day is None else self.day)

    def __str__(self) -> str:
        numbers = (f"{each:02}" for each in (self.month, self.day) if each)
        return "-".join([f"{self.year:04}", *([self.part] if self.part else numbers)])


class Calendar:
    """Resolves the dates of one document, in order."""

    def __init__(self, written: date | None) -> None:
        self._written = _Known(written.year, written.month, written.day) if written else None
        self._last: _Known | None = None
        self._story: _Known | None = None  # the last date, while the text is in a time of its own

    def resolve(self, said: Date) -> str | None:
        known = None
        with suppress(ValueError, OverflowError):  # 2月30日
            if (found := self._resolved(said)) and found.first_day:
                known = found
        self._last = known
        if said.year or said.step:
            self._story = known if known and known.month else None
        elif known and self._story:
            self._story = known
        return known and str(known)

    def _resolved(self, said: Date) -> _Known | None:
        if said.year is not None:
            year = said.year if said.year >= 100 else self._in_its_century(said.year)
            return None if year is None else _Known(year, said.month, said.day, said.part)
        if said.step:
            start = self._last if said.from_last else self._written
            return start and _stepped(start, said, *said.step)
        if said.part and self._written:
            months = 3 if said.part[0] == "Q" else 6
            has_begun = (int(said.part[1]) - 1) * months < (self._written.month or 0)
            is_clear = (has_begun or said.is_ahead) and not self._story
            return _Known(self._written.year, part=said.part) if is_clear else None
        if said.month or said.day:
            return self._following_on(said) or self._near_writing(said)
        return None

    def _in_its_century(self, year: int) -> int | None:
        if self._written is None:
            return None
        latest = self._written.year + 10
        return latest - (latest - year) % 100

    def _following_on(self, said: Date) -> _Known | None:
        """2015年12月29日被抓获，12月30日被拘留"""
        start = self._last if said.continues else self._story
        if not start or not start.month:
            return None
        reach = 366 if said.continues else _SEASON if said.month else _FORTNIGHT
        for each in _occurrences(said, start):
            days = _days_between(start, each)
            is_same_round = each[: 1 if said.month else 2] == start[: 1 if said.month else 2]
            if 0 <= days <= reach and (said.continues or is_same_round):
                return each
        return None

    def _near_writing(self, said: Date) -> _Known | None:
        """The last such day or the next, where only one of them is likely to be meant."""
        if not (now := self._written):
            return None
        occurrences = [(_days_between(now, each), each) for each in _occurrences(said, now)]
        ago, past = max(each for each in occurrences if each[0] <= 0)
        ahead, coming = min(each for each in occurrences if each[0] > 0)
        near = 31 if said.month else 7
        found: _Known | None
        if -ago <= near:
            found = past
        elif ahead <= (6 if said.month else 3) * near and said.is_ahead:
            found = coming
        elif ahead <= near:
            found = coming if said.month and coming.year == now.year else None
        elif said.month:
            found = past if past.year == now.year or -ago <= _SEASON else None
        else:
            found = past if -ago <= _FORTNIGHT else None
        size = 1 if said.month else 2
        is_elsewhen = found and self._story and self._story[:size] != found[:size]
        return None if is_elsewhen else found


def _stepped(start: _Known, said: Date, unit: str, steps: int) -> _Known | None:
    if unit == "year":
        return _Known(start.year + steps, said.month, said.day, said.part)
    if unit == "month" and start.month:
        year, month = divmod(start.year * 12 + start.month - 1 + steps, 12)
        return _Known(year, month + 1, said.day)
    if start.day is None:
        return None
    day = start.first_day + timedelta(days=steps * (7 if unit == "week" else 1))
    if unit == "week":
        year, week, _ = day.isocalendar()
        if not said.weekday:
            return _Known(year, part=f"W{week:02}")
        day = date.fromisocalendar(year, week, said.weekday)
    return _Known(day.year, day.month, day.day)


def _occurrences(said: Date, near: _Known) -> list[_Known]:
    """Of a month and day in the years around, or of a day in the months around."""
    if said.month:
        every = [_Known(near.year + step, said.month, said.day) for step in range(-4, 5)]
    else:
        every = [each for n in range(-2, 3) if (each := _stepped(near, said, "month", n))]
    real = []
    for each in every:
        with suppress(ValueError):
            real += [each] if each.first_day else []
    return real


def _days_between(start: _Known, end: _Known) -> int:
    """Between their months, where one of them has no day."""
    if start.day is None or end.day is None:
        start, end = start._replace(day=1), end._replace(day=1)
    return (end.first_day - start.first_day).days
