"""Survey the sheets of an .ods file."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

from sshm.bulk.tables.grids import MOST_COLUMNS
from sshm.bulk.tables.surveys import NO_SAVED_VALUE, Attributes, Budget, Survey, open_package, scan
from sshm.bulk.tables.surveys.numbers import Format, as_text, format_of

_CELLS = ("table-cell", "covered-table-cell")
_PADDED = re.compile("0[0-9]+")
_DURATION = re.compile(r"PT(\d{1,9})H(\d\d)M(\d\d)S")
_PERCENTAGE = re.compile(r"-?[0-9]+(\.[0-9]+)?%")


class OdsSurveyor:
    """All sheets are in one part, where a run of equal rows, columns or cells is written once."""

    def __init__(self, path: Path, budget: Budget) -> None:
        self._budget = budget
        self._surveys: dict[str, Survey] = {}
        self._survey = Survey("", budget)
        self._rows = self._columns = self._styled_columns = range(0)
        self._cell: Attributes = {}
        self._text: list[str] = []
        with open_package(path) as package:
            scan(package, "content.xml", self._start, self._end, self._text.append)

    def survey(self, title: str) -> Survey:
        return self._surveys[title]

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            title = attributes.get("table:name", "")
            self._survey = self._surveys[title] = Survey(title, self._budget)
            self._rows = self._styled_columns = range(0)
        elif tag == "table-column":
            run = self._styled_columns = _next_run(self._styled_columns, attributes, "columns")
            if attributes.get("table:visibility") == "collapse":
                self._survey.hidden_columns.update(run[:MOST_COLUMNS])
        elif tag == "table-row":
            self._rows, self._columns = _next_run(self._rows, attributes, "rows"), range(0)
        elif tag in _CELLS:
            self._cell, self._columns = attributes, _next_run(self._columns, attributes, "columns")
            self._text.clear()

    def _end(self, tag: str) -> None:
        if tag not in _CELLS:
            return
        survey, cell, rows, columns = self._survey, self._cell, self._rows, self._columns
        text, kind = "".join(self._text).strip(), cell.get("office:value-type")
        if not (kind or text or "table:formula" in cell):
            return
        survey.count(rows[-1], columns[-1], len(text) * len(rows) * len(columns))
        if spanned := cell.get("table:number-rows-spanned"):
            survey.merged.append((rows[0], columns[0], rows[0] + int(spanned) - 1))
        for row, column in product(rows, columns):
            if cell.get("calcext:value-type") == "error":
                survey.fail_with(row, column, text)
            elif not (kind or text) and "calcext:value-type" not in cell:
                survey.fail(row, column, NO_SAVED_VALUE)
            elif kind is None:
                survey.show(row, column, text)
            elif kind == "date":  # which calamine may leave as it is stored
                with suppress(ValueError):
                    moment = datetime.fromisoformat(cell["office:date-value"])
                    survey.show(row, column, as_text(moment))
            elif parts := _DURATION.fullmatch(cell.get("office:time-value", "")):
                hours, minutes, seconds = map(int, parts.groups())
                if hours >= 24:  # likewise
                    span = timedelta(hours=hours, minutes=minutes, seconds=seconds)
                    survey.show(row, column, as_text(span))
            elif kind != "string":
                survey.format(row, column, _format_shown_by(text))


def _format_shown_by(text: str) -> Format | None:
    """The zeros of 007, or a percentage: the formats without which a number would mislead."""
    is_telling = _PADDED.fullmatch(text) or _PERCENTAGE.fullmatch(text)
    code = re.sub("[0-9]", "0", text.lstrip("-")) if is_telling else ""
    return format_of(0, re.sub("^0+", "0", code) if "%" in code else code)


def _next_run(last: range, attributes: Attributes, of: str) -> range:
    return range(last.stop, last.stop + int(attributes.get(f"table:number-{of}-repeated", 1)))
