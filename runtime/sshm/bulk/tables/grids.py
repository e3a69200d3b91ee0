"""Rows of cells, before anyone knows which of them is the header."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

MOST_COLUMNS = 16_384  # as in Excel


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]
    error: str | None = None  # why its cells may be in the wrong places
    faults: Mapping[int, str] = {}  # why a cell has no value, by position


class Grid(NamedTuple):
    """One way to read a file as a table: a sheet of a workbook, or text cut at one delimiter."""

    rows: Callable[[], Iterator[Row]]  # those that are not empty
    sheet: str | None = None
    is_hidden: bool = False
    hidden_columns: Callable[[], set[int]] = set


def is_blank(cells: list[str]) -> bool:
    return not "".join(cells).strip()
