"""The rows of .xlsx, .xls and .ods workbooks, as a spreadsheet program shows them."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any
from xml.parsers.expat import ExpatError

from sshm.bulk.tables.grids import Grid, Row, is_blank
from sshm.bulk.tables.surveys import Budget, Survey, Surveyor, TooLarge, numbers
from sshm.bulk.tables.surveys.ods import OdsSurveyor
from sshm.bulk.tables.surveys.xls import XlsSurveyor
from sshm.bulk.tables.surveys.xlsx import XlsxSurveyor
from sshm.io.files import Source

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # as .xls, .doc and any Office file with a password start
_DAMAGED = (
    *(zipfile.BadZipFile, zlib.error, ExpatError, SyntaxError),
    *(EOFError, LookupError, ValueError, OverflowError, OSError, RuntimeError),
)


def is_workbook(source: Source) -> bool:
    return _surveyor_for(source) is not None


def grids_of(source: Source) -> list[Grid]:
    """A grid for each sheet. A sheet is loaded once, and only if its rows are asked for."""
    import python_calamine as calamine  # most runs never need it

    surveyor_type = _surveyor_for(source)
    assert surveyor_type is not None
    with _reading(source):
        surveyor = surveyor_type(source.path, Budget())
        with open(source.path, "rb") as file:  # by a path, calamine would trust the extension
            book = calamine.CalamineWorkbook.from_filelike(file)
    grids = []
    for each in book.sheets_metadata:
        if each.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = _Sheet(source, book, surveyor, each.name)
            is_hidden = each.visible != calamine.SheetVisibleEnum.Visible
            grids.append(Grid(sheet.rows, each.name, is_hidden, sheet.hidden_columns))
    return grids


def _surveyor_for(source: Source) -> type[Surveyor] | None:
    with suppress(zipfile.BadZipFile, OSError, KeyError):
        with open(source.path, "rb") as file:
            if file.read(4) == _COMPOUND_FILE:
                return XlsSurveyor if XlsSurveyor.can_read(source.path) else None
        with zipfile.ZipFile(source.path) as package:
            if "xl/workbook.xml" in package.namelist():
                return XlsxSurveyor
            with package.open("mimetype") as media_type:
                return OdsSurveyor if b".spreadsheet" in media_type.read(100) else None
    return None


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    from python_calamine import CalamineError

    try:
        yield
    except TooLarge as error:
        raise source.error(None, str(error)) from None
    except (CalamineError, *_DAMAGED) as error:
        raise source.error(None, f"the workbook is damaged or locked ({error})") from None


class _Sheet:
    def __init__(self, source: Source, book: Any, surveyor: Surveyor, title: str) -> None:
        self._source = source
        self._book = book
        self._surveyor = surveyor
        self._title = title

    def hidden_columns(self) -> set[int]:
        return self._loaded[0].hidden_columns

    def rows(self) -> Iterator[Row]:
        survey = self._loaded[0]
        waiting = sorted(survey.merged, reverse=True)
        merged: dict[int, tuple[int, str]] = {}  # by column: the last row, and the value
        for index, cells in self._cells():
            for column, text in survey.shown.get(index, {}).items():
                cells[column] = text
            faults = survey.faults.get(index, {})
            if is_blank(cells) and not faults:
                continue
            # A cell that spans rows belongs to each of them. One that spans columns is one cell.
            while waiting and waiting[-1][0] <= index:
                first, column, last = waiting.pop()
                if first == index and column < len(cells):
                    merged[column] = (last, cells[column])
            merged = {column: each for column, each in merged.items() if each[0] >= index}
            for column, (_, text) in merged.items():
                cells[column] = text
            yield Row(index + 1, cells, faults=faults)

    def _cells(self) -> Iterator[tuple[int, list[str]]]:
        """Every row from the first, from column A on and all equally wide."""
        survey, sheet = self._loaded
        values = sheet.iter_rows() if sheet.start else iter(())
        margin = [""] * sheet.start[1] if sheet.start else []
        formats: dict[int, numbers.Format | None] = {}
        for index in range(survey.height):
            formats.update(survey.formats.get(index, {}))
            cells = margin + [
                "" if each == "" else numbers.as_text(each, formats.get(column))
                for column, each in enumerate(next(values, ()), len(margin))
            ]
            yield index, cells + [""] * (survey.width - len(cells))

    @cached_property
    def _loaded(self) -> tuple[Survey, Any]:
        with _reading(self._source):
            # First, since calamine makes room for every cell up to the farthest, however far.
            survey = self._surveyor.survey(self._title)
            return survey, self._book.get_sheet_by_name(self._title)
