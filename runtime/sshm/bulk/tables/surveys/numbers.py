"""A workbook's values as text, which still know their type and their number format."""

import datetime
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from sshm.views.workbook.cells import NumberFormat, typed

Format = Callable[[float], str]

# Chinese, Japanese and Korean Excel have these built in, so a file does not spell them out.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
_LAST_BUILT_IN = 48  # that shows a number as a number
_LAST_DAY = 2_957_000  # in the year 9999


@cache
def format_of(number: int, code: str, counts_from_1904: bool = False) -> Format | None:
    if number in _EAST_ASIAN_DATES:
        first_day = (1904, 1, 1) if counts_from_1904 else (1899, 12, 30)
        return partial(_date, datetime.datetime(*first_day))
    if len(code) > 1 and not code.strip("0"):
        return partial(_padded, code)
    if code:
        return None if code.lower() in ("general", "@") else partial(_styled, code)
    return partial(_styled, number) if 0 < number <= _LAST_BUILT_IN else None


def as_text(value: Any, format: Format | None = None) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, bool):
        return typed(str(value).upper(), value)
    if isinstance(value, (int, float)):
        return format(value) if format else typed(_plain(value), value)
    if isinstance(value, datetime.datetime):
        return typed(value.isoformat(" ").removesuffix(" 00:00:00"), value)
    return typed(str(value), value)


def _plain(value: float) -> str:
    return str(int(value)) if value % 1 == 0 and abs(value) < 1e21 else f"{value:.15g}"


def _styled(format: NumberFormat, value: float) -> str:
    return typed(_plain(value), value, format)


def _padded(zeros: str, value: float) -> str:
    return typed(_plain(value).zfill(len(zeros) if value % 1 == 0 else 0), value, zeros)


def _date(first_day: datetime.datetime, days: float) -> str:
    if not 0 <= days < _LAST_DAY:
        return as_text(days)
    moment = first_day + datetime.timedelta(seconds=round(days * 86_400))
    return as_text(moment.time() if days < 1 else moment)
