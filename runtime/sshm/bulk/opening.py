"""Open whatever the user named, and choose its reader."""

import io
import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import IO

from sshm.bulk import fields
from sshm.bulk.kinds import KINDS, detect_kind
from sshm.bulk.reading import (
    PAUSE,
    Item,
    is_one_json_value,
    line_items,
    read_sentences,
    read_text,
    table_items,
    text_files,
)
from sshm.bulk.tables.spreadsheet import open_spreadsheet
from sshm.errors import InputError
from sshm.formats.json_lines import LONGEST_LINE
from sshm.formats.locate import open_location
from sshm.io import CorpusError
from sshm.io.files import PathLike, Source, append_to, is_packed, is_pipe, named_encoding, open_pipe
from sshm.io.pipes import arrivals, arriving_lines, has_more

logger = logging.getLogger(__name__)

_START_BYTES = 1 << 16
# Lines that may open a corpus, a table or a JSON array, and cannot be judged without the next.
_UNDECIDED = re.compile(rb"\s*($|# |\(\s*(\(|$|[A-Z]+\s)|<[A-Za-z]|[\[{]\s*$)")


@dataclass(frozen=True)
class Reading:
    """How to read the input."""

    kind: str | None = None
    column: str | None = None
    sheet: str | None = None
    use_predicates: bool = False
    use_heads: bool = False
    wrapped: bool | None = None
    has_header: bool = True


@dataclass(frozen=True)
class Input:
    source: Source
    items: Callable[[], Iterator[Item]]
    unit: str  # what an item's number counts: "line", "row" or "record"
    files: list[PathLike] = field(default_factory=list)  # of a folder of text
    columns: list[str] = field(default_factory=list)  # of a table, or the fields of records
    has_sheets: bool = False  # several
    is_live: bool = False  # a pipe that is read as it is written, and so only once


@contextmanager
def open_input(path: PathLike, reading: Reading) -> Iterator[Input]:
    if reading.kind not in (None, *KINDS):
        raise InputError(f"cannot read {reading.kind!r}; use one of {', '.join(KINDS)}")
    kind = reading.kind
    if reading.column is not None or reading.sheet is not None or not reading.has_header:
        if kind not in (None, "table"):
            raise InputError(
                f"--column, --sheet and --no-header are for a table, not --from {kind}"
            )
        kind = "table"
    if is_pipe(path):
        with open_pipe(os.fspath(path), named_encoding(path)) as (pipe, source):
            yield _needing_text(_from_pipe(pipe, source, kind, reading))
    else:
        with open_location(path) as source:
            yield _needing_text(_from_file(source, kind or detect_kind(source), reading))


def _needing_text(opened: Input) -> Input:
    """An empty result would look like text in which nothing happened."""

    def items() -> Iterator[Item]:
        has_text = False
        for item in opened.items():
            has_text = has_text or not (item is PAUSE or _is_empty(item.record))
            yield item
        if not has_text:
            where = " in that column" if opened.unit == "row" and opened.columns else ""
            raise opened.source.error(None, f"there is no text{where} to analyse")

    return replace(opened, items=items)


def _is_empty(record: object) -> bool:
    text = record.get("text", record.get("sentence")) if isinstance(record, dict) else None
    return isinstance(text, str) and not text.strip()


def _from_file(source: Source, kind: str, reading: Reading) -> Input:
    _check_uses(source, kind, reading)
    if kind == "corpus":
        read = partial(read_sentences, source, reading.use_predicates, reading.use_heads)
        return Input(source, read, "record")
    if source.split or source.treebank:
        raise source.error(None, f"a name with # is for a corpus, not for {kind}")
    if kind == "table":
        if source.path.is_dir():
            raise source.error(None, "this is a folder; name one table")
        table = open_spreadsheet(source, reading.column, reading.sheet, reading.has_header)
        rows = partial(table_items, table)
        return Input(source, rows, "row", columns=table.columns, has_sheets=len(table.sheets) > 1)
    files = _files_to_read(source, kind) if source.path.is_dir() else []
    items = partial(read_text, source, kind, reading.wrapped)
    if kind == "jsonl":
        return Input(
            source, items, "record", files, fields.columns_of(each.record for each in items())
        )
    return Input(source, items, "line", files)


def _from_pipe(pipe: IO[bytes], source: Source, kind: str | None, reading: Reading) -> Input:
    """Lines are analysed as they arrive. Other kinds take several passes, so they wait on disk."""
    start = _start_of(pipe, may_be_anything=kind is None)
    append_to(source, io.BytesIO(start))
    found = None if is_packed(start) else _kind_of_lines(source, kind)
    if found is None or found in ("corpus", "table"):
        append_to(source, pipe)
        return _from_file(source, kind or detect_kind(source), reading)
    _check_uses(source, found, reading)
    lines = arriving_lines(pipe, start, source, LONGEST_LINE)
    items = partial(line_items, lines, found, reading.wrapped)
    if found == "jsonl":
        first = line_items(_start(source).lines(LONGEST_LINE), found, reading.wrapped)
        columns = fields.columns_of((each.record for each in islice(first, 1)), are_all=False)
        return Input(source, items, "record", columns=columns, is_live=True)
    return Input(source, items, "line", is_live=True)


def _start_of(pipe: IO[bytes], may_be_anything: bool) -> bytes:
    """Enough of a pipe to tell its kind by, without waiting for more than that."""
    start = b""
    for chunk in arrivals(pipe):
        start += chunk
        whole_lines = start[: start.rfind(b"\n") + 1]
        is_undecided = not whole_lines.strip() or (may_be_anything and _is_undecided(whole_lines))
        if len(start) >= _START_BYTES or not (is_undecided or has_more(pipe)):
            break
    return start


def _is_undecided(text: bytes) -> bool:
    lines = text.splitlines()
    return all(map(_UNDECIDED.match, lines)) or (len(lines) == 1 and b"\t" in text)


def _kind_of_lines(source: Source, kind: str | None) -> str | None:
    """The kind that the start of a pipe shows, or None if only the whole can be read."""
    start = _start(source)
    try:
        kind = kind or detect_kind(start)
        return None if kind == "jsonl" and is_one_json_value(start) else kind
    except CorpusError:
        return None


def _start(source: Source) -> Source:
    """What a pipe has sent so far. It may end mid-character, so its encoding is not kept."""
    return Source(source.path, source.name, source.given_encoding)


def _check_uses(source: Source, kind: str, reading: Reading) -> None:
    if (reading.use_predicates or reading.use_heads) and kind not in ("corpus", "jsonl"):
        raise source.error(None, "plain text has no predicates or heads to use")


def _files_to_read(folder: Source, kind: str) -> list[PathLike]:
    files, others = text_files(folder, kind)
    if not files:
        wanted = ".jsonl files" if kind == "jsonl" else "text files (.txt, .md) and no corpus"
        raise folder.error(None, f"the folder holds no {wanted}")
    if others:
        logger.warning(
            "%s: left out %d file(s) of other kinds, such as %s",
            *(folder.name, len(others), others[0].path.name),
        )
    return [*files]
