"""A file with a column of text: choose its sheets or its delimiter, its header and that column."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sshm.bulk.tables import delimited, headers, workbooks
from sshm.bulk.tables.grids import Grid, Row
from sshm.bulk.tables.headers import Header, Top
from sshm.bulk.tables.sheets import Entry, Sheet, listed
from sshm.errors import CorpusError, quote
from sshm.io.files import UNDECODABLE, Source, is_undecodable

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Spreadsheet:
    sheets: list[Sheet]

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for sheet in self.sheets for name in sheet.names.values()))

    def entries(self) -> Iterator[tuple[str | None, Entry]]:
        """Each row, with the title of its sheet if there are several."""
        for sheet in self.sheets:
            title = sheet.grid.sheet if self.sheets[1:] else None
            yield from ((title, entry) for entry in sheet.entries())


class _Found(NamedTuple):
    """Where a grid has its text."""

    grid: Grid
    header: Header | None
    labels: list[str]
    text_at: int


def open_spreadsheet(
    source: Source, column: str | None = None, sheet: str | None = None, has_header: bool = True
) -> Spreadsheet:
    """The tables that have `column`: a name or a number, which a single column does not need."""
    grids = _grids(source, sheet)
    tops = _tops([each for each in grids if not each.is_hidden])
    found = _by_name(source, tops, column) if column and has_header else []
    if column and has_header and not found and not column.isdecimal():
        found = _by_name(source, _tops([each for each in grids if each.is_hidden]), column)
    if not found and tops:
        found = _by_position(source, tops, column, has_header)

    read = {each.grid.sheet for each in found}
    left_out = [each.sheet for each in grids if each.is_hidden] + [top.grid.sheet for top in tops]
    if titles := [title for title in left_out if title and title not in read]:
        logger.warning("%s: left out the sheet(s) %s; see --sheet", source.name, listed(titles))
    return Spreadsheet([_sheet(source, each) for each in found])


def _grids(source: Source, sheet: str | None) -> list[Grid]:
    is_workbook = workbooks.is_workbook(source)
    grids = workbooks.grids_of(source) if is_workbook else delimited.grids_of(source)
    if sheet is None:
        return grids
    if named := [each._replace(is_hidden=False) for each in grids if each.sheet == sheet]:
        return named
    titles = listed([each.sheet or "" for each in grids])
    known = f"it has {titles}" if is_workbook else "it is no workbook"
    raise source.error(None, f"no sheet is called {quote(sheet)}; {known}")


def _tops(grids: list[Grid]) -> list[Top]:
    tops = []
    for grid in grids:
        try:
            tops.append(Top.of(grid))
        except CorpusError:  # a wrong delimiter may cut a long text into too many cells
            if grid.sheet is not None or grid is grids[0]:
                raise
    return [top for top in tops if top.rows]


def _by_name(source: Source, tops: list[Top], column: str) -> list[_Found]:
    choices = [named for top in tops if (named := headers.headers_naming(top, column))]
    if choices and tops[0].grid.sheet is None:
        choices = [max(choices, key=lambda each: len(each[0].names))]  # the delimiter
    # A sheet that explains the fields names the column too, but in the midst of a list.
    if tables := [each[0].names for each in choices if each[0].opens_a_table]:
        choices = [each for each in choices if each[0].names in tables]
    found = []
    for header, *others in choices:
        place = _place(source, header.top.grid)
        if others:
            rows = f"rows {header.row.number} and {others[0].row.number}"
            cause = f"{rows} both look like a header with {quote(column)}; keep one table only"
            raise CorpusError(place, None, cause)
        labels = header.cells
        at = [at for at, label in enumerate(labels) if headers.key(label) == headers.key(column)]
        if at[1:]:
            cause = f"several columns are called {quote(column)}; give --column {at[0] + 1} or "
            raise CorpusError(place, None, f"{cause}--column {at[1] + 1}")
        found.append(_Found(header.top.grid, header, labels, at[0]))
    return found


def _by_position(
    source: Source, tops: list[Top], column: str | None, has_header: bool
) -> list[_Found]:
    if tops[0].grid.sheet is None:
        tops = [headers.likeliest_delimiter(tops)]
    candidates = [headers.likeliest_header(top) for top in tops]
    first = max(candidates, key=lambda each: len(each.names[:2]))  # no mere page of notes
    if is_undecodable("".join(first.names)):
        raise source.error(first.row.number, UNDECODABLE)
    if column is not None and not column.isdecimal():
        if not has_header:
            raise source.error(None, "with --no-header, --column takes a number, such as 1")
        raise source.error(None, f"no column is called {quote(column)}; {_advice(first)}")

    at = _only_column(source, first) if column is None else int(column) - 1
    if not 0 <= at < (width := len(first.cells) if has_header else first.top.usual_width[0]):
        raise source.error(None, f"there is no column {column}; they count from 1 to {width}")
    label = first.cells[at] if has_header else ""
    if not has_header or (column is None and headers.is_prose(label)):  # a sentence is no header
        alike = [top for top in tops if top.usual_width[0] == first.top.usual_width[0]]
        labels = ["text" if each == at else "" for each in range(width)]
        return [_Found(top.grid, None, labels, at) for top in alike]
    if not headers.is_usual_label(label):
        if column is None or not first.has_only_labels:
            name = f"--column {quote(label)}" if first.names.count(label) == 1 else "other names"
            raise source.error(
                None,
                f"is row {first.row.number} a header? If it is, give {name}; "
                f"if not, --no-header --column {at + 1}",
            )
        logger.warning("%s: took %s for a header; see --no-header", source.name, quote(label))
    alike_too = [each for each in candidates if each.cells[at : at + 1] == [label]]
    return [_Found(each.top.grid, each, each.cells, at) for each in alike_too]


def _only_column(source: Source, header: Header) -> int:
    grid = header.top.grid
    width = None if grid.sheet else len(header.cells)  # any beyond it is a comma in the text
    rows = (row.cells[:width] for row in header.top.rows if row.number >= header.row.number)
    used = {at for cells in rows for at, cell in enumerate(cells) if cell.strip()}
    if len(used) > 1:
        raise source.error(None, f"name the column of text with --column; {_advice(header)}")
    return used.pop()


def _advice(header: Header) -> str:
    prose = "" if header.top.grid.sheet else ", and if this is no table, --from text"
    return (
        f"the columns are {listed([name for name in header.cells if name])}. "
        f"If those are no header, give --no-header and a number, such as --column 1{prose}"
    )


def _sheet(source: Source, found: _Found) -> Sheet:
    grid, header, labels, text_at = found
    place = _place(source, grid)
    if header is None:
        return Sheet.of(grid, Row(0, []), labels, text_at, place)
    if is_undecodable("".join(labels)):
        raise source.error(header.row.number, UNDECODABLE)
    if header.row != header.top.rows[0]:
        logger.warning("%s: the table starts at its header in row %d", place, header.row.number)
    return Sheet.of(grid, header.row, labels, text_at, place)


def _place(source: Source, grid: Grid) -> str:
    return source.name if grid.sheet is None else f"{source.name}, sheet {quote(grid.sheet)}"
