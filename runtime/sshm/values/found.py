"""What a language's rules find in a sentence's folded text. Places are in characters."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Amount:
    start: int
    end: int
    type: str
    number: Decimal | None  # None for a range, or for 数十万
    unit: str | None = None
    approximate: bool = False


@dataclass(frozen=True)
class Date:
    """As much as the text says. With nothing but its place, it is a date that has no value."""

    start: int
    end: int
    year: int | None = None  # under 100 if the century is left out
    month: int | None = None
    day: int | None = None
    part: str | None = None  # of a year: "Q1" or "H2"
    weekday: int | None = None  # Monday is 1
    step: tuple[str, int] | None = None  # ("year", -1) for 去年; also "month", "week" and "day"
    from_last: bool = False  # the step is from the last date in the text: 同年, 次日
    is_ahead: bool = False  # its clause speaks of the future
    continues: bool = False  # it ends a range or a list: 2019年3月5日至4月2日
    approximate: bool = False
