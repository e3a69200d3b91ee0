"""Results as a workbook. Its rows wait as lines of text, so that a run can be continued."""

import datetime
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from sshm.errors import InputError
from sshm.io.files import PathLike
from sshm.views.workbook import book, cells

_DAY_OR_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?")


@dataclass(frozen=True)
class Workbook:
    columns: Sequence[str]  # ours, with which each row ends

    def lines(self, rows: Iterable[Sequence[Any]]) -> str:
        values = [at for at, name in enumerate(self.columns, -len(self.columns)) if _is_value(name)]
        return cells.to_lines(_checked(row, values) for row in rows)

    def pack(self, lines: Iterable[bytes], file: BinaryIO, scratch: Path | None = None) -> None:
        book.write_workbook(file, cells.from_lines(lines), self.columns, scratch)


def check_target(target: PathLike) -> None:
    name = os.fspath(target)
    is_stream = name in ("-", "/dev/stdout") or (os.path.exists(name) and not os.path.isfile(name))
    if is_stream or name.lower().endswith(".gz"):
        raise InputError(f"{name}: a workbook needs a plain file of its own, such as events.xlsx")


def _is_value(column: str) -> bool:
    return column.endswith("_value")


def _checked(row: Sequence[Any], values: list[int]) -> list[Any]:
    if len(row) > book.MOST_COLUMNS:
        raise InputError(f"a workbook cannot have {len(row):,} columns; write CSV")
    row = list(row)
    for at in values:
        # 2024-03 stays text, since a cell's date would claim a day.
        if isinstance(row[at], str) and _DAY_OR_MOMENT.fullmatch(row[at]):
            with suppress(ValueError):
                row[at] = datetime.datetime.fromisoformat(row[at])
    return row
