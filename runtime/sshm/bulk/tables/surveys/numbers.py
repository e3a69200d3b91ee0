"""The number formats that change what a cell means, and that calamine may pass over."""

import datetime
from collections.abc import Callable
from functools import partial

Format = Callable[[float], str]

# Chinese, Japanese and Korean Excel have these built in, so a file does not spell them out.
_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
_LAST_DAY = 2_957_000  # in the year 9999


def format_of(number: int, code: str, counts_from_1904: bool) -> Format | None:
    if number in _EAST_ASIAN_DATES:
        first_day = (1904, 1, 1) if counts_from_1904 else (1899, 12, 30)
        return partial(_date, datetime.datetime(*first_day))
    return partial(_padded, len(code)) if len(code) > 1 and not code.strip("0") else None


def plain(value: float) -> str:
    return str(int(value)) if value % 1 == 0 and abs(value) < 1e21 else f"{value:.15g}"


def day_and_time(moment: datetime.datetime) -> str:
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def _padded(digits: int, value: float) -> str:
    return plain(value).zfill(digits if value % 1 == 0 else 0)


def _date(first_day: datetime.datetime, days: float) -> str:
    if not 0 <= days < _LAST_DAY:
        return plain(days)
    moment = first_day + datetime.timedelta(seconds=round(days * 86_400))
    return str(moment.time()) if days < 1 else day_and_time(moment)
