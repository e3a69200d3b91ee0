"""What calamine does not tell about a sheet: its size, and what is hidden, merged or missing."""

import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol
from xml.parsers import expat

from sshm.bulk.tables.surveys.numbers import Format
from sshm.errors import quote

MOST_CELLS = 20_000_000  # in the rectangles from A1 to each sheet's farthest value
MOST_CHARACTERS = 500_000_000
MOST_BYTES = 1_000_000_000  # of XML
MOST_GROWTH, _ANY_GROWTH_BYTES = 100, 50_000_000  # real workbooks grow 5 to 20 times

NO_SAVED_VALUE = (
    "the cell has a formula but no saved value; open the workbook in a spreadsheet program, "
    "recalculate it and save it"
)

Attributes = dict[str, str]


class TooLarge(Exception):
    pass


@dataclass
class Budget:
    """What the sheets of one workbook may still hold."""

    cells: int = MOST_CELLS
    characters: int = MOST_CHARACTERS


@dataclass
class Survey:
    """Rows and columns count from 0."""

    title: str
    budget: Budget
    height: int = 0
    width: int = 0
    hidden_columns: set[int] = field(default_factory=set)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # row, column and last row
    shown: dict[int, dict[int, str]] = field(default_factory=dict)  # where calamine would be wrong
    # By row, the columns whose number format differs from that of the last number above.
    formats: dict[int, dict[int, Format | None]] = field(default_factory=dict)
    _last_formats: dict[int, Format | None] = field(default_factory=dict)
    faults: dict[int, dict[int, str]] = field(default_factory=dict)

    def count(self, row: int, column: int, characters: int = 0) -> None:
        """Take note of a cell that is not empty."""
        self.budget.characters -= characters
        if self.budget.characters < 0:
            raise TooLarge(f"the workbook has over {MOST_CHARACTERS:,} characters; divide it")
        if row < self.height and column < self.width:
            return
        self.budget.cells += self.height * self.width
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        self.budget.cells -= self.height * self.width
        if self.budget.cells < 0:
            raise TooLarge(
                f"the sheet {quote(self.title)} reaches row {self.height:,} and column "
                f"{self.width:,}, which makes over {MOST_CELLS:,} cells in the workbook; "
                "delete any stray cell out there, name one sheet with --sheet, or save it as CSV"
            )

    def format(self, row: int, column: int, format: Format | None) -> None:
        if format is not self._last_formats.get(column):
            self._last_formats[column] = self.formats.setdefault(row, {})[column] = format

    def show(self, row: int, column: int, text: str) -> None:
        self.shown.setdefault(row, {})[column] = text

    def fail(self, row: int, column: int, cause: str, text: str = "") -> None:
        self.show(row, column, text)
        self.faults.setdefault(row, {})[column] = cause

    def fail_with(self, row: int, column: int, error_value: str) -> None:
        self.fail(row, column, f"the cell holds the error {quote(error_value)}", error_value)


class Surveyor(Protocol):
    def __init__(self, path: Path, budget: Budget) -> None: ...

    def survey(self, title: str) -> Survey: ...


def open_package(path: Path) -> zipfile.ZipFile:
    """The zip file that a workbook is, if it unpacks to a size that we can read."""
    package = zipfile.ZipFile(path)
    parts = [each for each in package.infolist() if each.filename.endswith((".xml", ".rels"))]
    size, packed = sum(each.file_size for each in parts), sum(each.compress_size for each in parts)
    if size > min(MOST_BYTES, max(_ANY_GROWTH_BYTES, MOST_GROWTH * packed)):
        raise TooLarge(
            f"the workbook unpacks to {size // 10**6:,} MB, and the limits are "
            f"{MOST_BYTES // 10**6:,} MB and {MOST_GROWTH} times its size; save it as CSV"
        )
    return package


def scan(
    package: zipfile.ZipFile,
    part: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Pass over XML without keeping it. Tags lose their prefixes, which differ among writers."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    if end:
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = text
    with package.open(part) as file:
        while block := file.read(1 << 20):
            parser.Parse(block)
        parser.Parse(b"", True)
