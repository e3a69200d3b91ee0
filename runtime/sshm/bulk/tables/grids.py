"""The cells of CSV, TSV and .xlsx files, row by row."""

import csv
import datetime
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from sshm.errors import CorpusError
from sshm.io.files import Source

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells

_DELIMITERS = ",\t;|"
_EXCELS_HINT = re.compile(r'"?sep=(.)"?\s*')
_LONGEST_CELL = 1_000_000
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, SyntaxError, ValueError)


class Grid(NamedTuple):
    """One way to read a file as a table: a sheet of a workbook, or text cut at one delimiter."""

    rows: Callable[[], Iterator[Row]]  # those that are not empty
    sheet: str | None = None


def is_workbook(source: Source) -> bool:
    with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(source.path) as package:
        return "xl/workbook.xml" in package.namelist()
    return False


def grids_of(source: Source) -> list[Grid]:
    if is_workbook(source):
        with _workbook(source) as book:
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            return [Grid(partial(_sheet_rows, source, each.title), each.title) for each in sheets]
    start = "\n".join(islice(source.lines(), 50))
    if hint := _EXCELS_HINT.fullmatch(start.partition("\n")[0]):
        return [Grid(partial(_text_rows, source, hint[1], skip=1))]
    usual = "," if ".csv" in source.name.lower()[-7:] else "\t"  # first, so that it wins a tie
    present = [usual, *(each for each in _DELIMITERS if each in start and each != usual)]
    return [Grid(partial(_text_rows, source, delimiter)) for delimiter in present]


def _text_rows(source: Source, delimiter: str, skip: int = 0) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    first = next((line for line in source.lines() if delimiter in line), "")
    # People type a space after each comma; in a saved file, a space belongs to its cell.
    is_spaced = first.count(delimiter + " ") == first.count(delimiter) > 0
    read = partial(_parsed, source, skip, delimiter=delimiter, skipinitialspace=is_spaced)
    if delimiter == "\t":
        try:
            for _ in read():
                pass
        except CorpusError:  # spreadsheets quote the cells of a TSV file, but databases do not
            return read(quoting=csv.QUOTE_NONE)
    return read()


def _parsed(source: Source, skip: int, **dialect: Any) -> Iterator[Row]:
    lines = (line + "\n" for line in islice(source.lines(), skip, None))
    reader = csv.reader(lines, strict=True, **dialect)
    lines_read = skip
    try:
        for number, cells in enumerate(reader, 1):
            lines_read = skip + reader.line_num
            if any(map(str.strip, cells)):
                yield number, cells
    except csv.Error as error:
        raise source.error(
            lines_read + 1,
            f"not valid CSV ({error}); a cell that starts with a quotation mark must end with one, "
            "and those inside it must be doubled",
        ) from None


def _sheet_rows(source: Source, title: str) -> Iterator[Row]:
    with _workbook(source) as book:
        sheet = book[title]
        sheet.reset_dimensions()  # some programs record a size that leaves rows out
        for number, row in enumerate(sheet.iter_rows(), 1):
            if any(map(str.strip, cells := list(map(_as_shown, row)))):
                yield number, cells


@contextmanager
def _workbook(source: Source) -> Iterator[Any]:
    import openpyxl  # slow to import, and most runs never need it

    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and charts, never cells
    try:
        with (
            open(source.path, "rb") as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            yield book
    except _DAMAGED as error:
        raise source.error(None, f"the workbook is damaged ({error})") from None


def _as_shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return value.replace("_x000D_", "")  # how Excel stores the first half of a Windows line end
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, (int, float)) and value % 1 == 0 and abs(value) < 1e21:
        zeros = cell.number_format  # "00000" shows 42 as 00042
        return str(int(value)).zfill(0 if zeros.strip("0") else len(zeros))
    return f"{value:.15g}" if isinstance(value, float) else str(value)
