"""One grid with its columns named, and its rows checked against them."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sshm.bulk.tables.grids import Grid, Row
from sshm.errors import quote
from sshm.io.files import UNDECODABLE, is_undecodable

logger = logging.getLogger(__name__)

_MOST_NAMES_LISTED = 50


class Entry(NamedTuple):
    number: int  # as a spreadsheet shows it
    text: str
    cells: dict[str, str]
    error: str | None


@dataclass(frozen=True)
class Sheet:
    grid: Grid
    header: Row  # numbered 0 and blank if there is none
    names: dict[int, str]  # by position
    text_at: int

    @classmethod
    def of(cls, grid: Grid, header: Row, labels: list[str], text_at: int, place: str) -> "Sheet":
        """Leave out the columns that are hidden, and those with no name and no content."""
        used = {text_at, *(at for at, label in enumerate(labels) if label)}
        unused = set(range(len(labels))) - used
        faults: dict[int, str] = {}
        # This pass also finds a broken file before any time goes into analysing it.
        for row in grid.rows():
            if row.number > header.number:
                unused -= {at for at in unused if at < len(row.cells) and row.cells[at].strip()}
                faults = {**row.faults, **faults} if row.faults else faults
        places = sorted({*range(len(labels))} - unused)
        given = (labels[at] or f"column_{at + 1}" for at in places)
        names = dict(zip(places, unique_names(given), strict=True))
        if hidden := sorted((grid.hidden_columns() & names.keys()) - {text_at}):
            left_out = listed([names.pop(at) for at in hidden])
            logger.warning("%s: left out the hidden column(s) %s", place, left_out)
        for at in sorted((faults.keys() & names.keys()) - {text_at})[:_MOST_NAMES_LISTED]:
            logger.warning("%s: in the column %s, %s", place, quote(names[at]), faults[at])
        return cls(grid, header, names, text_at)

    def entries(self) -> Iterator[Entry]:
        width = max(self.names) + 1
        for row in self.grid.rows():
            # Joined files and printed reports have their header again further down.
            is_header_again = len(self.names) > 1 and row.cells == self.header.cells
            if row.number > self.header.number and not is_header_again:
                given = row.cells + [""] * (width - len(row.cells))
                cells = {name: given[at] for at, name in self.names.items()}
                yield Entry(row.number, given[self.text_at], cells, self._error(row, width))

    def _error(self, row: Row, width: int) -> str | None:
        if self.grid.sheet is not None:  # where every cell has its place
            return row.faults.get(self.text_at)
        if is_undecodable("".join(row.cells)):
            return UNDECODABLE
        if row.error:
            return row.error
        others = "the header" if self.header.number else "the others"
        if len(row.cells) < width:
            return (
                f"the row has fewer cells than {others}: {len(row.cells)} of {width}; "
                "put a cell that holds a line break in quotation marks"
            )
        if surplus := next((cell for cell in row.cells[width:] if cell.strip()), None):
            return (
                f"the row has more cells than {others}, from {quote(surplus)} on; "
                "put a cell that holds the delimiter in quotation marks"
            )
        return None


def unique_names(names: Iterable[str], taken: Iterable[str] = (), prefix: str = "") -> list[str]:
    """The same names, but one that is `taken` gets `prefix`, and a repeated one a number."""
    names, taken = list(names), set(taken)
    given, last_number = set(names), Counter[str]()
    used: dict[str, None] = {}
    for name in names:
        base = new = prefix + name if name in taken else name
        while new in used or new in taken or (new != name and new in given):
            last_number[base] += 1
            new = f"{base}_{last_number[base] + 1}"
        used[new] = None
    return list(used)


def listed(names: list[str]) -> str:
    more = ", ..." if len(names) > _MOST_NAMES_LISTED else ""
    return ", ".join(map(quote, names[:_MOST_NAMES_LISTED])) + more
