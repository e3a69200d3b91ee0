"""Find a table's header among its first rows, below any title, form or list of fields."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from sshm.bulk.tables.grids import Grid, Row

_ROWS_ABOVE_A_HEADER = 30
_LONGEST_LABEL = 30
_PROSE = re.compile("[。！？，；]")
_NUMBER_OR_DATE = re.compile(r"\s*[-+]?\d[-\d.,:/ %]*")
_USUAL_LABEL = re.compile(
    r"""(?x) (\w{0,4}(内容|內容|文本|正文|标题|標題|摘要|描述|备注|備註)
    | [编編序][号號] | 日期 | [时時][间間] | 句子 | 原文
    | [评評][论論价價] | 留言 | 投[诉訴] | 新[闻聞]
    | (\w+_)?(id|text|content|sentence|review|comment|title|body|message|description|date|label)s?
    )"""
)


class Top(NamedTuple):
    grid: Grid
    rows: list[Row]

    @classmethod
    def of(cls, grid: Grid) -> "Top":
        return cls(grid, list(islice(grid.rows(), _ROWS_ABOVE_A_HEADER)))

    @property
    def usual_width(self) -> tuple[int, float]:
        """The commonest number of cells in a row, and the share of rows that have it."""
        ((width, count),) = Counter(len(row.cells) for row in self.rows).most_common(1)
        return width, count / len(self.rows)


class Header(NamedTuple):
    top: Top
    row: Row

    @property
    def names(self) -> list[str]:
        return _filled(self.row)

    @property
    def cells(self) -> list[str]:
        """A header of two rows has some of its names only in the upper one."""
        upper = self._above.cells if self._above and len(_filled(self._above)) > 1 else []
        return [
            cell.strip() or "".join(upper[at : at + 1]).strip()
            for at, cell in enumerate(self.row.cells)
        ]

    @property
    def opens_a_table(self) -> bool:
        """Otherwise it is one of several rows alike, as a field's name is in a list of fields."""
        return self._above is None or len(_filled(self._above)) < len(self.names)

    @property
    def has_only_labels(self) -> bool:
        return all(is_label(name) for name in self.names)

    @property
    def _above(self) -> Row | None:
        return next((row for row in self.top.rows if row.number == self.row.number - 1), None)


def headers_naming(top: Top, column: str) -> list[Header]:
    """The likeliest header that has `column`. Several, if there is no telling which."""
    wanted = key(column)
    found = [Header(top, row) for row in top.rows if wanted in map(key, _filled(row))]
    if wanted.isdecimal():  # a position, unless it cannot be one, or all columns are named so
        found = [
            each
            for each in found[:1]
            if int(wanted) > len(each.row.cells) or "".join(each.names).isdecimal()
        ]
    # The first row is a header whatever its names are. A later one could be data.
    found[1:] = [each for each in found[1:] if each.has_only_labels]
    # A name that spans the two rows of a header stands in both.
    places = {(each.row.number, _place_of(wanted, each.row)) for each in found if each.names[1:]}
    found = [
        each for each in found if (each.row.number + 1, _place_of(wanted, each.row)) not in places
    ]
    best: dict[tuple[str, ...], Header] = {}  # a header may be repeated on every page
    highest = max(map(_likelihood, found), default=None)
    for each in found:
        if _likelihood(each) == highest:
            best.setdefault(tuple(each.names), each)
    return list(best.values())


def likeliest_header(top: Top) -> Header:
    """The first row that is wider than a title."""
    first, *rest = (Header(top, row) for row in top.rows)
    width = max(len(each.names) for each in (first, *rest))
    # Commas in a single column of prose are no delimiters.
    labels = [first, *(each for each in rest if not is_prose("".join(each.names)))]
    return next((each for each in labels if 2 * len(each.names) > max(2, width)), first)


def likeliest_delimiter(tops: Iterable[Top]) -> Top:
    """That which cuts most rows alike; failing that, the first."""

    def evenness(top: Top) -> float:
        width, share = top.usual_width
        return share if width > 1 and share >= 0.5 else 0

    return max(tops, key=evenness)


def key(name: str) -> str:
    """A name as someone might type it."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_prose(cell: str) -> bool:
    return _PROSE.search(cell) is not None


def is_number_or_date(cell: str) -> bool:
    return _NUMBER_OR_DATE.fullmatch(cell) is not None


def is_label(cell: str) -> bool:
    return len(cell) <= _LONGEST_LABEL and not is_prose(cell) and not is_number_or_date(cell)


def is_usual_label(cell: str) -> bool:
    return _USUAL_LABEL.fullmatch(key(cell).strip('"')) is not None


def _likelihood(header: Header) -> tuple[int, bool]:
    """A title or a form is narrower than the table below it."""
    filled = [at for at, cell in enumerate(header.row.cells) if cell.strip()]
    return (filled[-1] if filled[1:] else 0), header.opens_a_table


def _place_of(wanted: str, row: Row) -> int:
    return [key(cell) for cell in row.cells].index(wanted)


def _filled(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells if cell.strip()]
