"""The rows of CSV and TSV files, whose quotation marks may enclose a cell or be part of it."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise

from sshm.bulk.tables.grids import MOST_COLUMNS, Grid, Row, is_blank
from sshm.io.files import MAX_LINE_LENGTH, Source

_DELIMITERS = "\t,;|"
_EXCELS_HINT = re.compile(r'"?sep=(.)"?\s*')
_UNCLOSED = (
    "a cell starts with a quotation mark but does not end with one, within "
    f"{MAX_LINE_LENGTH:,} characters; those inside a cell must be doubled"
)


def grids_of(source: Source) -> list[Grid]:
    """A grid for each delimiter that the file may have. The first is the one its name suggests."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    start = list(islice(source.lines(), 50))
    if start and (hint := _EXCELS_HINT.fullmatch(start[0])):
        return [Grid(_Delimited(source, hint[1], start[1:], skip=1).rows)]
    usual = "," if ".csv" in source.name.lower()[-7:] else "\t"
    others = [each for each in _DELIMITERS if each != usual and any(each in line for line in start)]
    return [Grid(_Delimited(source, each, start).rows) for each in (usual, *others)]


class _Lines(Iterator[str]):
    """Lines that can be put back, when a quotation mark proves not to open a cell."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str] = deque()
        self.taken: list[str] = []

    def __next__(self) -> str:
        self.taken.append(self._returned.popleft() if self._returned else next(self._lines))
        return self.taken[-1] + "\n"

    def keep_only(self, count: int) -> None:
        self._returned.extendleft(reversed(self.taken[count:]))
        del self.taken[count:]

    def peek(self) -> str:
        count = len(self.taken)
        line = next(self, "")
        self.keep_only(count)
        return line


class _Delimited:
    def __init__(self, source: Source, delimiter: str, start: list[str], skip: int = 0) -> None:
        self._source = source
        self._delimiter = delimiter
        self._skip = skip
        # People type a space after each comma; in a saved file, a space belongs to its cell.
        first = next((line for line in start if delimiter in line), "")
        self._is_spaced = first.count(delimiter + " ") == first.count(delimiter) > 0

    def rows(self) -> Iterator[Row]:
        if self._is_never_quoted:
            rows = (Row(number, self._cut(line)) for number, line in enumerate(self._lines(), 1))
        else:
            rows = (row for row, _ in self._records())
        for row in rows:
            if len(row.cells) > MOST_COLUMNS:
                raise self._source.error(None, f"row {row.number} has over {MOST_COLUMNS:,} cells")
            if not is_blank(row.cells):
                yield row

    @cached_property
    def _is_never_quoted(self) -> bool:
        """Spreadsheets quote the cells of a TSV file, but databases do not."""
        return self._delimiter == "\t" and not all(is_sound for _, is_sound in self._records())

    def _lines(self) -> Iterator[str]:
        return islice(self._source.lines(), self._skip, None)

    def _records(self) -> Iterator[tuple[Row, bool]]:
        """Each row, and whether it follows the rules for quoting. If not, it is just one line."""
        lines = _Lines(self._lines())
        reader = csv.reader(
            lines, delimiter=self._delimiter, skipinitialspace=self._is_spaced, strict=True
        )
        number = width = 0
        while True:
            number += 1
            lines.taken.clear()
            try:
                if (cells := next(reader, None)) is None:
                    return
            except csv.Error:
                lines.keep_only(1)
                error = _UNCLOSED if lines.taken[0].count('"') % 2 else None
                yield Row(number, self._cut_badly_quoted(lines.taken[0]), error), False
                continue
            width = max(width, len(cells))
            if lines.taken[1:] and self._are_rows(lines, width):
                lines.keep_only(1)
                yield Row(number, self._cut(lines.taken[0])), False
            else:
                yield Row(number, cells), True

    def _are_rows(self, lines: _Lines, width: int) -> bool:
        """Whether what reads as one cell is whole rows, between two marks such as that in 55"."""
        rows = [self._cut(line) for line in lines.taken if line.strip()]
        if width == 1 or any(len(row) < width for row in (rows[0], rows[-1])):
            return False
        if self._delimiter == "\t":
            return True
        # Prose has commas, so here it takes row numbers that go on rising.
        firsts = [row[0] for row in (*rows, self._cut(lines.peek())) if not is_blank(row)]
        if not all(first.isdecimal() for first in firsts):
            return False
        return all((len(one), one) < (len(other), other) for one, other in pairwise(firsts))

    def _cut(self, line: str) -> list[str]:
        cells = line.split(self._delimiter)
        return [cell.lstrip(" ") for cell in cells] if self._is_spaced else cells

    def _cut_badly_quoted(self, line: str) -> list[str]:
        """Some programs put every cell in quotation marks, and double none of those inside."""
        between = f'"{self._delimiter}"'
        if line.startswith('"') and line.endswith('"') and between in line:
            return line[1:-1].split(between)
        return self._cut(line)
