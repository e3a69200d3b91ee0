"""Survey the sheets of an .xls file."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sshm.bulk.tables.surveys import Budget, Survey, numbers


class XlsSurveyor:
    @staticmethod
    def can_read(path: Path) -> bool:
        """Word's documents come in the same container, whose directory names what it holds."""
        return "Workbook\0".encode("utf-16-le") in path.read_bytes()

    def __init__(self, path: Path, budget: Budget) -> None:
        import xlrd  # most runs never need it

        # All at once, as calamine loads every sheet of this format when it opens the file.
        self._surveys = {}
        with _as_value_error():
            book = xlrd.open_workbook(
                file_contents=path.read_bytes(),
                logfile=io.StringIO(),
                formatting_info=True,
                ragged_rows=True,
                on_demand=True,
                ignore_workbook_corruption=True,  # of a kind that Excel opens without a word
            )
        for title in book.sheet_names():
            with _as_value_error():
                sheet = book.sheet_by_name(title)
            self._surveys[title] = _surveyed(book, sheet, Survey(title, budget))
            book.unload_sheet(title)

    def survey(self, title: str) -> Survey:
        return self._surveys[title]


@contextmanager
def _as_value_error() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # xlrd meets damage with errors of many kinds
        raise ValueError(error) from None


def _surveyed(book: Any, sheet: Any, survey: Survey) -> Survey:
    import xlrd

    codes = {key: each.format_str or "" for key, each in book.format_map.items()}
    keys = (style.format_key for style in book.xf_list)
    formats = [numbers.format_of(key, codes.get(key, ""), book.datemode == 1) for key in keys]
    survey.hidden_columns = {at for at, column in sheet.colinfo_map.items() if column.hidden}
    survey.merged = [(first, column, end - 1) for first, end, column, _ in sheet.merged_cells]
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            if cell.ctype not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                survey.count(row, column, len(str(cell.value)))
            if cell.ctype == xlrd.XL_CELL_ERROR:
                survey.fail_with(row, column, xlrd.error_text_from_code.get(cell.value, "#N/A"))
            elif isinstance(cell.value, float):
                survey.format(row, column, formats[cell.xf_index])
    return survey
