"""Read text, JSON, a table or annotated sentences as a stream of records."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from sshm.analysis.records import parse_line
from sshm.bulk.kinds import KINDS, detect_kind
from sshm.bulk.tables.spreadsheet import Spreadsheet, open_spreadsheet
from sshm.document import Sentence
from sshm.errors import quote
from sshm.formats import read_corpus
from sshm.formats.json_lines import LONGEST_LINE
from sshm.formats.locate import walk
from sshm.io import CorpusError
from sshm.io.files import UNDECODABLE, PathLike, Source, is_undecodable, open_source
from sshm.text.excerpts import excerpts
from sshm.text.passages import Passage, passages

__all__ = ["KINDS", "Item", "detect_kind", "read_sentences", "read_text"]

_TEXT_NAME = re.compile(r"([^.]*|.*\.(txt|text|md|markdown|rst|html?))(\.gz)?", re.IGNORECASE)
_JSON_LINES_NAME = re.compile(r"\.(jsonl|ndjson)(\.gz)?$", re.IGNORECASE)


class Item(NamedTuple):
    record: Any
    place: str  # for messages
    line: int | None = None  # for plain text: the line that offsets count from
    sentence: Sentence | None = None  # for a corpus: everything that the file said
    number: int = 0  # of its line, row, record or sentence
    file: str | None = None  # within a folder
    cells: Mapping[str, str] | None = None  # for a table: the whole row
    sheet: str | None = None  # if several of a workbook are read
    offset: int = 0  # of its text within `line`, if that is so long that it comes in parts
    date: Any = None  # from --date-column
    lead_in: str = ""  # for the first of a chunk: how the text before it ended

    @property
    def dated_record(self) -> Any:
        return self.record if self.date is None else {**self.record, "date": self.date}


PAUSE = Item(None, "")  # among the items of a pipe: the next one has not been written yet


def read_text(path: PathLike, kind: str, wrapped: bool | None = None) -> Iterator[Item]:
    """A record for each line that is not blank, or for each wrapped paragraph."""
    with open_source(path) as source:
        if kind == "table":
            yield from table_items(open_spreadsheet(source))
        elif source.path.is_dir():
            yield from _folder_items(source, kind, wrapped)
        elif kind == "jsonl" and is_one_json_value(source):
            yield from _json_items(source)
        else:
            yield from line_items(source.lines(LONGEST_LINE), kind, wrapped)


def line_items(lines: Iterable[str | None], kind: str, wrapped: bool | None) -> Iterator[Item]:
    for passage in passages(lines, wrapped) if kind == "text" else _single_lines(lines):
        if passage is None:
            yield PAUSE
            continue
        number, line, is_wrapped = passage
        record: Any
        if is_undecodable(line):
            record = {"error": UNDECODABLE}
        elif kind == "jsonl":
            yield Item(parse_line(line), f"line {number}", number=number)
            continue
        elif kind == "tokens":
            record = {"tokens": line.split()}
        elif kind == "text":
            for offset, text in excerpts(line, is_wrapped):
                record = {"text": text, "wrapped": is_wrapped}
                yield Item(record, f"line {number}", number, number=number, offset=offset)
            continue
        else:
            record = {"sentence": line}
        yield Item(record, f"line {number}", number, number=number)


def table_items(table: Spreadsheet) -> Iterator[Item]:
    for sheet, (number, text, cells, error) in table.entries():
        record = {"error": error} if error else {"text": str(text)}
        place = f"row {number}" if sheet is None else f"sheet {quote(sheet)}, row {number}"
        yield Item(record, place, number=number, cells=cells, sheet=sheet)


def read_sentences(path: PathLike, use_predicates: bool, use_heads: bool) -> Iterator[Item]:
    """A record for each sentence of a corpus. It holds only the layers that were asked for."""
    items = _corpus_items(path, use_predicates, use_heads)
    return (item._replace(number=number) for number, item in enumerate(items, 1))


def text_files(folder: Source, kind: str) -> tuple[list[Source], list[Source]]:
    """The files of a folder that we read, and the others."""
    wanted = _JSON_LINES_NAME.search if kind == "jsonl" else _TEXT_NAME.fullmatch
    files = list(map(folder.member, walk(folder.path)))
    return (
        [file for file in files if wanted(file.path.name)],
        [file for file in files if not wanted(file.path.name)],
    )


def is_one_json_value(source: Source) -> bool:
    """Whether a file is an array, or an object over several lines, rather than JSON lines."""
    lines = list(islice(filter(str.strip, source.lines(LONGEST_LINE)), 2))
    if not lines or lines[0].lstrip()[0] not in "[{":
        return False
    is_array = lines[0].lstrip()[0] == "["
    if not lines[1:]:
        return is_array
    if is_array and lines[0].strip() == "[":
        return True
    is_unfinished = lines[0].rstrip()[-1] in ",[{" and (is_array or lines[1].lstrip()[0] != "{")
    return is_unfinished or (is_array and lines[1].strip() == "]")


def _single_lines(lines: Iterable[str | None]) -> Iterator[Passage | None]:
    """Each line that is not blank, with its number. Pauses pass."""
    number = 0
    for line in lines:
        number += line is not None
        if line is None or line.strip():
            yield None if line is None else (number, line, None)


def _folder_items(folder: Source, kind: str, wrapped: bool | None) -> Iterator[Item]:
    for file in text_files(folder, kind)[0]:
        name = file.path.relative_to(folder.path).as_posix()
        is_empty = True
        try:
            for item in line_items(file.lines(LONGEST_LINE), kind, wrapped):
                is_empty = False
                yield item._replace(place=f"{file.name}:{item.number}", file=name)
        except CorpusError as error:  # one file that cannot be read costs no others
            yield Item({"error": error.cause}, file.name, line=1, number=1, file=name)
            continue
        if is_empty:  # it still gets its row in a table
            yield Item({"text": ""}, file.name, line=1, number=1, file=name)


def _json_items(source: Source) -> Iterator[Item]:
    text = "\n".join(source.lines(LONGEST_LINE))
    if is_undecodable(text):
        raise source.error(None, UNDECODABLE)
    try:
        value = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise source.error(getattr(error, "lineno", None), f"not valid JSON: {cause}") from None
    for number, record in enumerate(value if isinstance(value, list) else [value], 1):
        yield Item(record, f"record {number}", number=number)


def _corpus_items(path: PathLike, use_predicates: bool, use_heads: bool) -> Iterator[Item]:
    malformed: list[Item] = []

    def keep_its_place(error: CorpusError) -> None:
        malformed.append(Item({"error": error.cause}, f"{error.path}:{error.line}"))

    for sentence in read_corpus(path, skip_bad=True, allow_cycles=True, on_skip=keep_its_place):
        yield from malformed
        malformed.clear()
        record: Any = {"tokens": sentence.words, "lemmas": sentence.lemmas}
        if use_predicates and sentence.frames is not None:
            record["predicates"] = [frame.predicate for frame in sentence.frames]
        if use_heads:
            record["heads"] = sentence.heads
        yield Item(record, sentence.place, sentence=sentence)
    yield from malformed
