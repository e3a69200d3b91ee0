"""Results as the text of JSON lines, a table, CoNLL, HTML or a terminal's table."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from sshm.analysis import records
from sshm.bulk import fields
from sshm.bulk.conll import for_conllu, in_identifier, to_sentence, with_text
from sshm.bulk.opening import Input
from sshm.bulk.reading import Item
from sshm.bulk.resuming import Pack
from sshm.bulk.tables.sheets import unique_names
from sshm.bulk.workbook import Workbook
from sshm.document import Sentence
from sshm.errors import InputError
from sshm.events import EventTypes
from sshm.formats import conll09, conllu
from sshm.io.files import PathLike
from sshm.labels import UNIVERSAL_TAGS
from sshm.layers import FRAMES, PREDICATES, Layer
from sshm.results import Analyses, Analysis, Failure, Result, sentences_of
from sshm.views import html, page, rows, terminal

logger = logging.getLogger(__name__)

FORMATS = ("jsonl", "xlsx", "csv", "tsv", "conll09", "conllu", "html", "table")

_EXTENSIONS = {"": "jsonl", "ndjson": "jsonl", "htm": "html", **{each: each for each in FORMATS}}
_NOT_TEXT = ("xls", "ods", "doc", "pdf", "xml", "parquet", "zip")  # how such extensions start
_LONGEST_REPEATED_CELL = 1000  # characters


def format_of(target: PathLike) -> str:
    """The format that a file's extension asks for."""
    name = os.fspath(target)
    extension = PurePath(name.lower().removesuffix(".gz")).suffix.lstrip(".")
    if extension.startswith((*_NOT_TEXT, "conll")) and extension not in _EXTENSIONS:
        raise InputError(
            f"{name}: cannot tell what to write as .{extension}; use --to, or one of the "
            f"extensions {', '.join(FORMATS)} (Excel opens xlsx)"
        )
    if extension not in _EXTENSIONS:
        logger.warning("%s: writing JSON lines; choose a format with --to", name)
    return _EXTENSIONS.get(extension, "jsonl")


class Writer:
    """A file is `start`, the text of each result, and `end`. Any process can make any part."""

    start = ""
    end = ""
    pack: Pack | None = None  # for a file that is made from that text

    def text(self, item: Item, result: Result) -> str:
        raise NotImplementedError


def make_writer(
    format: str,
    layers: Sequence[Layer],
    source: Input | None = None,
    events: EventTypes | None = None,
) -> Writer:
    if format in ("xlsx", "csv", "tsv") and source:
        return _Rows(layers, events, source, format)
    if format == "html" and source:
        return _Page(layers, source)
    if format in ("conll09", "conllu"):
        return _Conll(layers, format)
    return {"jsonl": _JsonLines, "table": _Tables}[format]()


class _JsonLines(Writer):
    def text(self, item: Item, result: Result) -> str:
        origin: dict[str, Any] = {} if item.file is None else {"file": item.file}
        if item.cells is not None:
            origin = {} if item.sheet is None else {"sheet": item.sheet}
            origin |= {"row": item.number, "columns": item.cells}
        if item.line is None:
            return records.format_line(origin | records.answer(item.record, result))
        # Plain text has no records to mirror, so each sentence gets a line.
        origin["line"] = item.line
        parts = result if isinstance(result, Analyses) else [result]
        return "".join([records.format_line(origin | each.to_json()) for each in parts])


class _Rows(Writer):
    """Where the text came from, the source's own columns, and then ours."""

    def __init__(
        self, layers: Sequence[Layer], events: EventTypes | None, source: Input, format: str
    ) -> None:
        self._own_columns = dict.fromkeys(source.columns)
        self._matches_only = events is not None
        self._columns = [*(events.columns if events else rows.columns(layers)), "error"]
        origin = ["file"] * bool(source.files) + ["sheet"] * source.has_sheets + [source.unit]
        own = unique_names(source.columns, [*origin, *self._columns], prefix="source_")
        if format == "xlsx":
            workbook = Workbook(self._columns)
            self._lines, self.pack = workbook.lines, workbook.pack
        else:
            self._lines = partial(rows.csv_lines, delimiter="," if format == "csv" else "\t")
            self.start = rows.BYTE_ORDER_MARK
        self.start += self._lines([[*origin, *own, *self._columns]])

    def text(self, item: Item, result: Result) -> str:
        return self._lines(self._rows(item, result))

    def _rows(self, item: Item, result: Result) -> Iterator[list[Any]]:
        origin = [each for each in (item.file, item.sheet, item.number) if each is not None]
        cells = item.cells or fields.cells_of(item.record, self._own_columns)
        own = [cells.get(name) for name in self._own_columns]
        # An article repeated beside each of its frames would make the file quadratic in size.
        short = ["" if len(str(cell)) > _LONGEST_REPEATED_CELL else cell for cell in own]
        analyses = sentences_of(result)
        without_a_frame = {
            "sentence": "".join(each.text for each in analyses),
            "error": result.error if isinstance(result, Failure) else "",
        }
        found = Analyses(analyses).rows() if self._matches_only else rows.frame_rows(analyses)
        if not found and (isinstance(result, Failure) or not self._matches_only):
            found = [without_a_frame]
        for row in found:
            yield [*origin, *own, *map(row.get, self._columns)]
            own = short


class _Conll(Writer):
    def __init__(self, layers: Sequence[Layer], format: str) -> None:
        self._format = format
        self._has_frames = any(layer.kind in (PREDICATES, FRAMES) for layer in layers)
        tags = [tag for layer in layers if layer.name == "pos" for tag in layer.labels]
        self._pos_is_universal = bool(tags) and UNIVERSAL_TAGS.issuperset(tags)

    def text(self, item: Item, result: Result) -> str:
        if self._format == "conll09":
            return "".join(
                conll09.render(sentence, mark_unannotated=self._has_frames)
                for sentence in self._sentences(item, result)
            )
        keep_lemmas = any(each.lemmas for each in sentences_of(result))  # the model's own
        return "".join(
            conllu.render(for_conllu(sentence, self._pos_is_universal, keep_lemmas))
            for sentence in self._sentences(item, result)
        )

    def _sentences(self, item: Item, result: Result) -> Iterator[Sentence]:
        if item.sentence is not None:
            # A sentence that failed keeps its rows, so the output still lines up with the input.
            blank = Analysis(list(item.sentence.words))
            yield to_sentence(result if isinstance(result, Analysis) else blank, item.sentence)
            return
        analyses = [each for each in sentences_of(result) if each.words]
        for number, analysis in enumerate(analyses, start=1):
            lemmas = analysis.lemmas or item.record.get("lemmas")
            sentence = replace(to_sentence(analysis), lemmas=lemmas)
            if self._format == "conllu":
                name = _name_of(item) + (f"#{number}" if analyses[1:] else "")
                sentence = with_text(sentence, analysis, name)
            yield sentence


def _name_of(item: Item) -> str:
    within = [in_identifier(each, ":") for each in (item.file, item.sheet) if each is not None]
    if (name := item.record.get("id")) not in (None, ""):
        return ":".join([*within, in_identifier(str(name))])
    is_record = item.line is None and item.cells is None  # another may have its number as id
    number = f"{item.number}+{item.offset}" if item.offset else str(item.number)
    return ":".join([*within, "#" * is_record + number])


class _Page(Writer):
    end = page.END

    def __init__(self, layers: Sequence[Layer], source: Input) -> None:
        self._unit = source.unit
        self._columns = dict.fromkeys(source.columns)
        # Without its folder, or a URL's query, which the page's readers need not see.
        self.start = page.start(PurePath(source.source.name.partition("?")[0]).name, layers)

    def text(self, item: Item, result: Result) -> str:
        analyses = [each for each in sentences_of(result) if each.words]
        sections = "".join(html.render(each, each.left_out) for each in analyses)
        if isinstance(result, Failure):
            sections = html.render_failure(result.error)
        within = [each for each in (item.file, item.sheet) if each is not None]
        cells = item.cells or fields.cells_of(item.record, self._columns)
        shown = result.text if isinstance(result, Analyses) else None  # as its sentences
        columns = {name: str(cell) for name, cell in cells.items() if cell not in (None, shown)}
        place = page.place(within, self._unit, item.number)
        return sections and page.source(sections, place, columns)


class _Tables(Writer):
    def text(self, item: Item, result: Result) -> str:
        return "".join(terminal.render(each) + "\n" for each in sentences_of(result) if each.words)
