"""Write a table and its summary as a workbook, a row at a time."""

import datetime
import logging
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, BinaryIO

from wcwidth import wcswidth

from sshm.views.workbook.cells import Cell, NumberFormat
from sshm.views.workbook.summary import Summary

logger = logging.getLogger(__name__)

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767  # as in Excel

_LONG_CELLS = "long cells"
_PIECE = 16_000  # characters; Excel counts an emoji as two
_ROWS_FOR_WIDTHS, _WIDEST = 200, 50


def write_workbook(
    file: BinaryIO,
    rows: Iterable[Sequence[Cell]],
    columns: Sequence[str],
    scratch: str | os.PathLike[str] | None = None,
) -> None:
    """The first of `rows` is the header, and ends with `columns`, from which the summary is made.

    The sheets wait in temporary files, under the folder `scratch` if it is given.
    """
    from xlsxwriter.exceptions import FileCreateError  # most runs never need it

    rows, summary = iter(rows), Summary(columns)
    with tempfile.TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as folder:
        book = _Book(file, folder)
        events = _Table(book, "events", next(rows))
        counts = book.add_sheet("summary")
        for row in rows:
            events.add(row)
            summary.add(row)
        events.finish()
        for row in islice(summary.rows(), MOST_ROWS):
            counts.add(row)
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None  # the OSError, which says that the disk is full


class _Book:
    def __init__(self, file: BinaryIO, folder: str) -> None:
        from xlsxwriter import Workbook

        self._book = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        self._book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # for the same bytes
        self._long_cells: _Table | None = None
        self.heading = self._book.add_format({"bold": True, "bottom": 1})
        self.style = cache(self._style)

    def add_sheet(self, title: str) -> "_Sheet":
        return _Sheet(self, self._book.add_worksheet(title))

    def set_aside(self, title: str, place: str, text: str) -> str:
        """Keep a text that no cell can hold, in pieces. Return what stands in its place."""
        if self._long_cells is None:
            logger.warning("text too long for a cell is kept whole on the sheet %r", _LONG_CELLS)
            self._long_cells = _Table(self, _LONG_CELLS, ["sheet", "cell", "text"])
        for start in range(0, len(text), _PIECE):
            self._long_cells.add([title, place, text[start : start + _PIECE]])
        return f"{text[:_PIECE]}… [whole on the sheet {_LONG_CELLS!r}]"

    def close(self) -> None:
        self._book.close()

    def _style(self, format: NumberFormat) -> Any:
        return self._book.add_format({"num_format": format})


class _Table:
    """Rows under one header, on as many sheets as they need."""

    def __init__(self, book: _Book, title: str, header: Sequence[Cell]) -> None:
        self._book, self._title, self._header = book, title, header
        self._sheets: list[_Sheet] = []
        self._add_sheet(title)

    def add(self, row: Sequence[Cell]) -> None:
        if self._sheets[-1].height == MOST_ROWS:
            self._add_sheet(f"{self._title} {len(self._sheets) + 1}")
        self._sheets[-1].add(row)

    def finish(self) -> None:
        for sheet in self._sheets:
            sheet.add_filters(len(self._header))
        if self._sheets[1:]:
            logger.warning("the rows take %d sheets, since one is not enough", len(self._sheets))

    def _add_sheet(self, title: str) -> None:
        self._sheets.append(self._book.add_sheet(title))
        self._sheets[-1].add(self._header)


class _Sheet:
    """Its first row is a frozen header."""

    def __init__(self, book: _Book, sheet: Any) -> None:
        self.height = 0
        self._book, self._sheet = book, sheet
        self._widths: dict[int, int] = {}
        sheet.freeze_panes(1, 0)

    def add(self, row: Sequence[Cell]) -> None:
        for column, cell in _filled(row):
            self._write(column, cell)
            if self.height < _ROWS_FOR_WIDTHS:
                self._widen(column, cell)
        self.height += 1

    def add_filters(self, width: int) -> None:
        self._sheet.autofilter(0, 0, self.height - 1, width - 1)

    def _write(self, column: int, cell: Cell) -> None:
        """By the method for its type: the general `write` makes formulas and links of text."""
        if isinstance(cell, str):
            style = None if self.height else self._book.heading
            self._sheet.write_string(self.height, column, self._fitting(column, cell), style)
        elif isinstance(cell, bool):
            self._sheet.write_boolean(self.height, column, cell)
        elif isinstance(cell, tuple):
            self._sheet.write_number(self.height, column, cell[0], self._book.style(cell[1]))
        else:
            self._sheet.write_number(self.height, column, cell)

    def _fitting(self, column: int, text: str) -> str:
        if len(text) <= _PIECE or len(text.encode("utf-16-le")) <= 2 * LONGEST_CELL:
            return text
        from xlsxwriter.utility import xl_rowcol_to_cell

        return self._book.set_aside(self._sheet.name, xl_rowcol_to_cell(self.height, column), text)

    def _widen(self, column: int, cell: Cell) -> None:
        """A number that does not fit would show as ####."""
        shown = [f"{cell[0]:,.2f}", str(cell[1])] if isinstance(cell, tuple) else [str(cell)]
        width = max(max(wcswidth(each[:_WIDEST]), len(each)) for each in shown)
        width = min(width + 4, _WIDEST)  # with room for the filter's button
        if width > self._widths.get(column, 0):
            self._widths[column] = width
            self._sheet.set_column(column, column, width)


def _filled(row: Sequence[Cell]) -> Iterator[tuple[int, Cell]]:
    return ((column, cell) for column, cell in enumerate(row) if cell is not None and cell != "")
