"""A table with a column of text: find its header and that column, and name the others."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from sshm.bulk.tables.grids import Grid, Row, grids_of
from sshm.errors import CorpusError, quote
from sshm.io.files import UNDECODABLE, Source, is_undecodable

logger = logging.getLogger(__name__)

_ROWS_ABOVE_A_HEADER = 30
_MOST_NAMES_LISTED = 50
_PROSE = re.compile("[。！？，；]")


class Entry(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]
    error: str | None = None


@dataclass(frozen=True)
class Spreadsheet:
    grid: Grid
    header_row: int
    names: dict[int, str]  # by position; a column with no name and no content is left out
    text_column: str

    def entries(self) -> Iterator[Entry]:
        width = max(self.names) + 1
        for number, row in self.grid.rows():
            if number <= self.header_row:
                continue
            cells = {name: row[at] if at < len(row) else "" for at, name in self.names.items()}
            error = None
            if is_undecodable("".join(row)):
                error = UNDECODABLE
            elif surplus := [cell for cell in row[width:] if cell.strip()]:
                error = (
                    f"the row has more cells than the header, from {quote(surplus[0])} on; "
                    "put a cell that holds the delimiter in quotation marks"
                )
            yield Entry(number, cells, error)


class _Header(NamedTuple):
    grid: Grid
    number: int
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


def open_spreadsheet(source: Source, column: str | None, sheet: str | None) -> Spreadsheet | None:
    """The table that has `column`, which a table of one column need not name. None if empty."""
    tops = _top_rows(source, sheet)
    if not tops:
        return None
    headers = [found for grid, rows in tops if (found := _header_in(grid, rows, column))]
    likeliest = _best(filter(None, (_header_in(grid, rows, None) for grid, rows in tops)))
    header = _best(headers) if headers else likeliest
    if is_undecodable("".join(header.cells)):
        raise source.error(header.number, UNDECODABLE)
    if not headers:
        raise source.error(None, f"no column is called {quote(column or '')}; {_listed(header)}")
    for other in headers:
        if other.grid.sheet != header.grid.sheet:
            logger.warning("%s: left out the sheet %r; see --sheet", source.name, other.grid.sheet)

    table = _named(header, column)
    if column is None and len(table.names) > 1:
        names = list(table.names.values())
        listed = _listed(header._replace(cells=names))
        raise source.error(None, f"name the column of text with --column; {listed}")
    if column is None and _PROSE.search(table.text_column):  # a sentence is no header
        return Spreadsheet(table.grid, 0, dict.fromkeys(table.names, "text"), "text")
    if column is None:
        logger.warning("%s: took %s for the header", source.name, quote(table.text_column))
    elif sum(_key(name) == _key(column) for name in header.names) > 1:
        raise source.error(None, f"several columns are called {quote(column)}; rename one")
    return table


def unique_names(names: Iterable[str], taken: Iterable[str] = (), prefix: str = "") -> list[str]:
    """The same names, but one that is `taken` gets `prefix`, and a repeated one a number."""
    names, taken = list(names), set(taken)
    used: dict[str, None] = {}
    for name in names:
        base = new = prefix + name if name in taken else name
        number = 1
        while new in used or new in taken or (new != name and new in names):
            number += 1
            new = f"{base}_{number}"
        used[new] = None
    return list(used)


def _top_rows(source: Source, sheet: str | None) -> list[tuple[Grid, list[Row]]]:
    grids = grids_of(source)
    if sheet is not None and sheet not in (titles := [grid.sheet for grid in grids]):
        known = f"it has {', '.join(map(repr, titles))}" if any(titles) else "it is no workbook"
        raise source.error(None, f"no sheet is called {quote(sheet)}; {known}")
    tops, errors = [], []
    for grid in (grid for grid in grids if sheet in (None, grid.sheet)):
        rows: list[Row] = []
        try:
            rows.extend(islice(grid.rows(), _ROWS_ABOVE_A_HEADER))
        except CorpusError as error:  # if this is the right grid, reading it will say so again
            errors.append(error)
        if rows:
            tops.append((grid, rows))
    if errors and not tops:
        raise errors[0]
    return tops


def _header_in(grid: Grid, rows: list[Row], column: str | None) -> _Header | None:
    """The row that names `column`, or else the first that is wider than a title."""
    candidates = [_Header(grid, *row) for row in rows]
    width = max(len(each.names) for each in candidates)
    if column is not None:
        named = [each for each in candidates if _key(column) in map(_key, each.names)]
        return next((each for each in named if len(each.names) > 1), named[0] if named else None)
    # Commas in a single column of prose are no delimiters.
    first, *rest = candidates
    labels = [first, *(each for each in rest if not _PROSE.search("".join(each.cells)))]
    return next((each for each in labels if 2 * len(each.names) > max(2, width)), first)


def _best(headers: Iterable[_Header]) -> _Header:
    """The first sheet that is no mere page of notes, or the delimiter that finds most columns."""
    return max(headers, key=lambda one: len(one.names[:2] if one.grid.sheet else one.names))


def _named(header: _Header, column: str | None) -> Spreadsheet:
    cells = dict(enumerate(cell.strip() for cell in header.cells))
    used = {at for at, name in cells.items() if name}
    # This pass also finds a broken file before any time goes into analysing it.
    for number, row in header.grid.rows():
        if number > header.number:
            within = row if header.grid.sheet else row[: len(cells)]
            used.update(at for at, cell in enumerate(within) if cell.strip())
    places = sorted(used)
    names = dict(zip(places, unique_names(cells.get(at) or f"column_{at + 1}" for at in places)))
    text = next(name for name in names.values() if column is None or _key(name) == _key(column))
    return Spreadsheet(header.grid, header.number, names, text)


def _key(name: str) -> str:
    """A name as someone might type it."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _listed(header: _Header) -> str:
    names = [quote(name) for name in header.names]
    more = ", ..." if len(names) > _MOST_NAMES_LISTED else ""
    return f"the columns are {', '.join(names[:_MOST_NAMES_LISTED])}{more}"
