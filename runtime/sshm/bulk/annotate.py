"""Annotate a whole file: read, analyse and write as one stream, and count what happened."""

import logging
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from sshm.analysis.analyser import Analyser
from sshm.analysis.raw import shift
from sshm.bulk import workbook, writing
from sshm.bulk.dating import with_dates
from sshm.bulk.fingerprints import fingerprint
from sshm.bulk.linking import linked_results, with_lead_ins
from sshm.bulk.opening import Input, Reading, open_input
from sshm.bulk.reading import PAUSE, Item
from sshm.bulk.resuming import Output, open_output
from sshm.bulk.selection import Selection
from sshm.bulk.workers import in_order
from sshm.errors import InputError
from sshm.io import refuse_overwrite, with_encoding
from sshm.io.encoding import encodings_note
from sshm.io.files import PathLike
from sshm.results import Failure, Result, sentences_of
from sshm.views.terminal import FOREIGN_NOTE

logger = logging.getLogger(__name__)

_MOST_WARNINGS = 20
_LARGEST_RECORD = 5_000_000  # characters. Its results are held whole, since they make one line.
_CHUNK_IN_BATCHES = 16  # of characters: about as much as the analyser sorts by length at once


@dataclass
class Summary:
    sentences: int = 0
    words: int = 0
    split: int = 0  # of the sentences, the pieces of overlong ones
    foreign: int = 0  # of the sentences, those that are plainly not in `language`
    language: str = ""
    failed: int = 0  # records
    internal: int = 0  # of the failures, those of the model itself
    recalled: int = 0  # records whose results an interrupted run had left
    encodings: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = f"{self.sentences:,} sentence(s), {self.words:,} words; {self.failed:,} failed"
        if self.internal:
            text += f" ({self.internal:,} through a fault of the model, not of the input)"
        if self.split:
            text += f"; {self.split:,} sentences are pieces of overlong ones"
        if self.foreign:
            text += f"; {self.foreign:,} sentence(s) are {FOREIGN_NOTE.format(self.language)}"
        if self.recalled:
            text += f"; went on after {self.recalled:,} record(s) from an interrupted run"
        return text + encodings_note(self.encodings)

    def add(self, result: Result) -> None:
        if isinstance(result, Failure):
            self.failed += 1
            self.internal += result.internal
        for analysis in sentences_of(result):
            self.sentences += bool(analysis.words)
            self.words += len(analysis.words)
            self.split += analysis.split
            self.foreign += bool(analysis.foreign_to)

    def merge(self, other: "Summary") -> None:
        for name in ("sentences", "words", "split", "foreign", "failed", "internal", "recalled"):
            setattr(self, name, getattr(self, name) + getattr(other, name))


def annotate_file(
    analyser: Analyser,
    source: PathLike,
    target: PathLike,
    format: str = "jsonl",
    kind: str | None = None,
    use_predicates: bool = False,
    use_heads: bool = False,
    progress: bool = False,
    *,
    column: str | None = None,
    sheet: str | None = None,
    has_header: bool = True,
    date_column: str | None = None,
    encoding: str | None = None,
    min_prob: float = 0.0,
    status: Collection[str] | None = None,
    workers: int = 1,
    load: Callable[[], Analyser] | None = None,
    recipe: str | None = None,
) -> Summary:
    """Analyse `source` into `target`, in order. The arguments are those of `sshm annotate`.

    Args:
        kind: what `source` holds; by default we look.
        load: gives each of several workers its analyser, as `partial(sshm.load, MODEL)` does.
        recipe: names the model and its settings. An interrupted run of the same name is continued.
    """
    if format not in writing.FORMATS:
        raise InputError(f"cannot write {format!r}; use one of {', '.join(writing.FORMATS)}")
    if format == "xlsx":
        workbook.check_target(target)
    selection = Selection(min_prob, status)
    selection.check(analyser.layers)
    if workers < 1:
        raise InputError(f"--workers must be at least 1, not {workers}")
    if workers > 1 and load is None:
        raise InputError("several workers need `load`, such as partial(sshm.load, MODEL)")

    reading = Reading(kind, column, sheet, use_predicates, use_heads, analyser.wrapped, has_header)
    with ExitStack() as stack:
        opened = stack.enter_context(open_input(with_encoding(source, encoding), reading))
        opened = with_dates(opened, date_column)
        refuse_overwrite(target, *(opened.files or [source]))
        writer = writing.make_writer(format, analyser.layers, opened, analyser.event_types)
        recipe = recipe and fingerprint((recipe, writer, min_prob, sorted(status or ())))
        output = stack.enter_context(
            open_output(target, writer.start, writer.end, recipe, writer.pack)
        )
        tally = _Tally(stack.enter_context(_progress_bar(opened)) if progress else None)
        chunks = _chunks(opened.items(), _CHUNK_IN_BATCHES * analyser.batch_words)
        chunks = _not_yet_done(with_lead_ins(chunks), output, tally)
        if load and workers > 1:
            parts = in_order(partial(_worker, load, writer, selection), chunks, workers)
        else:
            parts = (_part(analyser, writer, selection, chunk) for chunk in chunks if chunk)
        for part in stack.enter_context(closing(parts)):
            output.add(part.source, part.text, (part.records, asdict(part.summary), part.warnings))
            tally.add(part.records, part.summary, part.warnings)
        encodings = tuple(opened.source.encodings_met)
        return replace(tally.summary, encodings=encodings, language=analyser.language.name)


class _Part(NamedTuple):
    """All that comes back for one chunk. Text crosses between processes faster than results."""

    source: str  # the chunk's fingerprint
    text: str
    records: int
    summary: Summary
    warnings: list[str]


class _Tally:
    """What the user is told while the parts come in."""

    def __init__(self, bar: Any) -> None:
        self.summary = Summary()
        self._bar = bar

    def add(self, records: int, summary: Summary, warnings: list[str]) -> None:
        for warning in warnings[: max(0, _MOST_WARNINGS - self.summary.failed)]:
            logger.warning("%s", warning)
        self.summary.merge(summary)
        if self._bar is not None:
            self._bar.update(records)


def _progress_bar(watched: Input) -> Any:
    from tqdm import tqdm  # slow to import

    total = None if watched.is_live else sum(1 for _ in watched.items())
    return tqdm(total=total, unit=" records", file=sys.stderr)


def _not_yet_done(
    chunks: Iterator[list[Item] | None], output: Output, tally: _Tally
) -> Iterator[list[Item] | None]:
    """Pass over the chunks at the start that an interrupted run has answered."""
    for chunk in filter(None, chunks):
        if not (notes := output.recall(fingerprint(chunk))):
            yield chunk
            break
        records, counts, warnings = notes
        tally.add(records, replace(Summary(**counts), recalled=records), warnings)
    yield from chunks


def _chunks(items: Iterable[Item], size: int) -> Iterator[list[Item] | None]:
    """The same for any number of workers, so that their output is too. `None` is a pause."""
    chunk: list[Item] = []
    characters = 0
    for item in items:
        if item is not PAUSE:
            chunk.append(item)
            characters += _length(item)
        if chunk and (item is PAUSE or characters >= size):
            yield chunk
            chunk, characters = [], 0
        if item is PAUSE:
            yield None
    if chunk:
        yield chunk


def _length(item: Item) -> int:
    values = item.record.values() if isinstance(item.record, Mapping) else ()
    return 1 + sum(len(each) for each in values if isinstance(each, (str, list, tuple)))


def _record(item: Item) -> Any:
    if _length(item) <= _LARGEST_RECORD:
        return item.dated_record
    return {"error": f"it has over {_LARGEST_RECORD:,} characters; give it as a text file"}


def _worker(
    load: Callable[[], Analyser], writer: writing.Writer, selection: Selection
) -> Callable[[list[Item]], _Part]:
    return partial(_part, load(), writer, selection)


def _part(
    analyser: Analyser, writer: writing.Writer, selection: Selection, items: list[Item]
) -> _Part:
    source, texts, summary, warnings = fingerprint(items), [], Summary(), []
    for item, result in zip(
        items, linked_results(analyser, items, map(_record, items)), strict=True
    ):
        for analysis in sentences_of(result) if item.offset else ():
            shift(analysis, item.offset)
        summary.add(result)
        if isinstance(result, Failure):
            warnings.append(f"{item.place}: {result.error}")
        texts.append(writer.text(item, selection(result)))
    return _Part(source, "".join(texts), len(items), summary, warnings[:_MOST_WARNINGS])
