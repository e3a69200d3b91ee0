"""Survey the sheets of an .xlsx file."""

import posixpath
import string
from functools import cache
from pathlib import Path

from sshm.bulk.tables.grids import MOST_COLUMNS
from sshm.bulk.tables.surveys import (
    NO_SAVED_VALUE,
    Attributes,
    Budget,
    Survey,
    numbers,
    open_package,
    scan,
)

_TRUE = ("1", "true")
_EXACT_DIGITS = 15  # of a float


class XlsxSurveyor:
    def __init__(self, path: Path, budget: Budget) -> None:
        self._budget = budget
        self._package = open_package(path)
        self._parts = {name.lower().replace("\\", "/"): name for name in self._package.namelist()}
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {each["Id"]: posixpath.join("/xl", each["Target"])[1:] for _, each in links}
        self._sheets: dict[str, str] = {}
        self.is_calculated = True  # programs that cannot calculate save 0 for every formula
        counts_from_1904 = False
        for tag, each in self._elements("xl/workbook.xml", "sheet", "calcPr", "workbookPr"):
            if tag == "calcPr":
                self.is_calculated = each.get("fullCalcOnLoad") not in _TRUE
            elif tag == "workbookPr":
                counts_from_1904 = counts_from_1904 or each.get("date1904") in _TRUE
            elif link := next((each[key] for key in each if key.endswith(":id")), None):
                self._sheets[each["name"]] = posixpath.normpath(targets[link])
        self.formats = self._formats_by_style(counts_from_1904)
        self.string_lengths = self._string_lengths()

    def survey(self, title: str) -> Survey:
        cells = _Cells(self, Survey(title, self._budget))
        part = self._parts[self._sheets[title].lower()]
        scan(self._package, part, cells.start, cells.end, cells.text.append)
        return cells.survey

    def _elements(self, part: str, *tags: str) -> list[tuple[str, Attributes]]:
        found = []

        def start(tag: str, attributes: Attributes) -> None:
            if tag in tags:
                found.append((tag, attributes))

        if part in self._parts:
            scan(self._package, self._parts[part], start)
        return found

    def _formats_by_style(self, counts_from_1904: bool) -> dict[str, numbers.Format | None]:
        codes: dict[int, str] = {}
        styles: list[numbers.Format | None] = []
        for tag, each in self._elements("xl/styles.xml", "numFmt", "cellXfs", "xf"):
            number = int(each.get("numFmtId", 0))
            if tag == "numFmt":
                codes[number] = each.get("formatCode", "")
            elif tag == "cellXfs":  # any before these were named styles
                styles.clear()
            else:
                styles.append(numbers.format_of(number, codes.get(number, ""), counts_from_1904))
        return {str(number): format for number, format in enumerate(styles)}

    def _string_lengths(self) -> list[int]:
        """A string is stored once, but takes memory in every cell that has it."""
        lengths = [0]

        def start(tag: str, _: Attributes) -> None:
            if tag == "si":
                lengths.append(0)

        def text(text: str) -> None:
            lengths[-1] += len(text)

        if part := self._parts.get("xl/sharedstrings.xml"):
            scan(self._package, part, start, text=text)
        return lengths[1:]


class _Cells:
    """Follows the XML of one sheet."""

    def __init__(self, book: XlsxSurveyor, survey: Survey) -> None:
        self.survey = survey
        self.text: list[str] = []  # since the last tag
        self._book = book
        self._row = self._column = -1
        self._cell: Attributes = {}
        self._value: str | None = None
        self._has_formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.text.clear()
        if tag == "c":
            self._cell, self._value, self._has_formula = attributes, None, False
            if "r" in attributes:
                self._row, self._column = _place(attributes["r"])
            else:
                self._column += 1
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "f":
            self._has_formula = True
        elif tag == "col" and (attributes.get("hidden") in _TRUE or attributes.get("width") == "0"):
            last = min(int(attributes["max"]), MOST_COLUMNS)
            self.survey.hidden_columns.update(range(max(int(attributes["min"]) - 1, 0), last))
        elif tag == "mergeCell":
            first, _, end = attributes["ref"].partition(":")
            self.survey.merged.append((*_place(first), _place(end or first)[0]))

    def end(self, tag: str) -> None:
        if tag in ("v", "is"):
            self._value = "".join(self.text)
        elif tag == "c" and (self._value is not None or self._has_formula):
            self._note(self._cell.get("t", "n"), self._value)

    def _note(self, kind: str, value: str | None) -> None:
        survey, book, row, column = self.survey, self._book, self._row, self._column
        survey.count(row, column, book.string_lengths[int(value)] if kind == "s" and value else 0)
        is_unsaved = value is None or (
            kind == "n" and (not value or (value == "0" and not book.is_calculated))
        )
        if self._has_formula and is_unsaved:
            survey.fail(row, column, NO_SAVED_VALUE)
        elif kind == "e" and value:
            survey.fail_with(row, column, value)
        elif kind == "n" and value:
            if len(value) > _EXACT_DIGITS and value.isdecimal():
                survey.show(row, column, value)
            else:
                survey.format(row, column, book.formats.get(self._cell.get("s", "0")))


def _place(reference: str) -> tuple[int, int]:
    """The row and column of a reference such as AB12."""
    letters = reference.rstrip(string.digits)
    return int(reference[len(letters) :]) - 1, _column(letters)


@cache
def _column(letters: str) -> int:
    number = 0
    for letter in letters.upper().replace("$", ""):
        number = 26 * number + string.ascii_uppercase.index(letter) + 1
    return number - 1
