"""Values as a workbook's cells, in a form that can wait in a file of JSON lines."""

import datetime
import json
import math
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from sshm.text.characters import encodable

NumberFormat = str | int  # a code such as 0.0%, or the number of a built-in one
Cell = str | bool | float | tuple[float, NumberFormat] | None

_DAY_ZERO = datetime.datetime(1899, 12, 30)
_FIRST_DAY = datetime.datetime(1900, 3, 1)  # spreadsheets disagree about earlier ones
_DAY = datetime.timedelta(days=1)
_EXACT, _ABBREVIATED = 10**15, range(10**9, 10**21)  # the latter would show as 1.1E+17


class Typed(str):
    """A number, date or truth value as text, which a workbook can turn back into what it was."""

    value: Any
    number_format: NumberFormat | None


def typed(text: str, value: Any, format: NumberFormat | None = None) -> Typed:
    cell = Typed(text)
    cell.value, cell.number_format = value, format
    return cell


def to_lines(rows: Iterable[Iterable[Any]]) -> str:
    lines = (json.dumps([*map(_cell, row)], ensure_ascii=False) + "\n" for row in rows)
    return encodable("".join(lines))


def from_lines(lines: Iterable[bytes]) -> Iterator[list[Cell]]:
    for line in lines:
        yield [tuple(cell) if isinstance(cell, list) else cell for cell in json.loads(line)]


def _cell(value: Any) -> Cell:
    if isinstance(value, Typed):
        cell = _cell(value.value)
        is_text = isinstance(cell, str)  # too long for a number
        return (value.value, value.number_format) if value.number_format and not is_text else cell
    if value is None or isinstance(value, (str, bool)):
        return value
    if isinstance(value, (int, float, Decimal)):
        return _number(value)
    if isinstance(value, (datetime.date, datetime.time, datetime.timedelta)):
        return _days(value)
    return str(value)


def _number(value: float | Decimal) -> Cell:
    """Text, if a cell could not hold every digit."""
    if not (math.isfinite(value) if isinstance(value, float) else abs(value) < _EXACT):
        return str(value)
    is_long = value % 1 == 0 and abs(int(value)) in _ABBREVIATED
    return (float(value), "0") if is_long else float(value)


def _days(value: datetime.date | datetime.time | datetime.timedelta) -> Cell:
    if isinstance(value, datetime.timedelta):
        return value / _DAY, "[h]:mm:ss"
    if isinstance(value, datetime.time):
        return (datetime.datetime.combine(_DAY_ZERO, value) - _DAY_ZERO) / _DAY, "hh:mm:ss"
    moment = datetime.datetime.fromisoformat(value.isoformat())
    if moment < _FIRST_DAY or moment.tzinfo:
        return str(value).removesuffix(" 00:00:00")
    days = (moment - _DAY_ZERO) / _DAY
    return days, "yyyy-mm-dd hh:mm:ss" if days % 1 else "yyyy-mm-dd"
