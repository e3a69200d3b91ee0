"""Annotate a whole file: read, analyse and write as one stream, and count what happened."""

import logging
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from sshm.analysis.analyser import Analyser
from sshm.bulk import writing
from sshm.bulk.opening import Input, Reading, open_input
from sshm.bulk.reading import PAUSE, Item
from sshm.bulk.selection import Selection
from sshm.bulk.workers import in_order
from sshm.errors import InputError
from sshm.io import atomic_output, refuse_overwrite, with_encoding
from sshm.io.encoding import encodings_note
from sshm.io.files import PathLike
from sshm.results import Failure, Result, sentences_of

logger = logging.getLogger(__name__)

_MOST_WARNINGS = 20
_CHUNK_IN_BATCHES = 16  # of characters: about as much as the analyser sorts by length at once


@dataclass
class Summary:
    sentences: int = 0
    words: int = 0
    split: int = 0  # of the sentences, the pieces of overlong ones
    failed: int = 0  # records
    internal: int = 0  # of the failures, those of the model itself
    encodings: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = f"{self.sentences:,} sentence(s), {self.words:,} words; {self.failed:,} failed"
        if self.internal:
            text += f" ({self.internal:,} through a fault of the model, not of the input)"
        if self.split:
            text += f"; {self.split:,} sentences are pieces of overlong ones"
        return text + encodings_note(self.encodings)

    def add(self, result: Result) -> None:
        if isinstance(result, Failure):
            self.failed += 1
            self.internal += result.internal
        for analysis in sentences_of(result):
            self.sentences += bool(analysis.words)
            self.words += len(analysis.words)
            self.split += analysis.split

    def merge(self, other: "Summary") -> None:
        for name in ("sentences", "words", "split", "failed", "internal"):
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
    encoding: str | None = None,
    min_prob: float = 0.0,
    status: Collection[str] | None = None,
    workers: int = 1,
    load: Callable[[], Analyser] | None = None,
) -> Summary:
    """Analyse `source` into `target`, in order. The arguments are those of `sshm annotate`.

    Args:
        kind: what `source` holds; by default we look.
        load: gives each of several workers its analyser, as `partial(sshm.load, MODEL)` does.
    """
    if format not in writing.FORMATS:
        raise InputError(f"cannot write {format!r}; use one of {', '.join(writing.FORMATS)}")
    selection = Selection(min_prob, status)
    selection.check(analyser.layers)
    if workers < 1:
        raise InputError(f"--workers must be at least 1, not {workers}")
    if workers > 1 and load is None:
        raise InputError("several workers need `load`, such as partial(sshm.load, MODEL)")

    reading = Reading(kind, column, sheet, use_predicates, use_heads, analyser.wrapped)
    with open_input(with_encoding(source, encoding), reading) as opened:
        refuse_overwrite(target, *(opened.files or [source]))
        writer = writing.make_writer(format, analyser.layers, opened)
        chunks = _chunks(opened.items(), _CHUNK_IN_BATCHES * analyser.batch_words)
        if load and workers > 1:
            parts = in_order(partial(_worker, load, writer, selection), chunks, workers)
        else:
            parts = (_part(analyser, writer, selection, chunk) for chunk in chunks if chunk)
        with closing(parts):
            summary = _write(parts, writer, target, opened if progress else None)
        return replace(summary, encodings=tuple(opened.source.encodings_met))


class _Part(NamedTuple):
    """All that comes back for one chunk. Text crosses between processes faster than results."""

    text: str
    records: int
    summary: Summary
    warnings: list[str]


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


def _worker(
    load: Callable[[], Analyser], writer: writing.Writer, selection: Selection
) -> Callable[[list[Item]], _Part]:
    return partial(_part, load(), writer, selection)


def _part(
    analyser: Analyser, writer: writing.Writer, selection: Selection, items: list[Item]
) -> _Part:
    texts, summary, warnings = [], Summary(), []
    for item, result in zip(items, analyser.stream(item.record for item in items), strict=True):
        summary.add(result)
        if isinstance(result, Failure):
            warnings.append(f"{item.place}: {result.error}")
        texts.append(writer.text(item, selection(result)))
    return _Part("".join(texts), len(items), summary, warnings[:_MOST_WARNINGS])


def _write(
    parts: Iterable[_Part], writer: writing.Writer, target: PathLike, watched: Input | None
) -> Summary:
    summary = Summary()
    with ExitStack() as stack:
        file = stack.enter_context(atomic_output(target))
        bar = None
        if watched:
            from tqdm import tqdm  # slow to import

            total = None if watched.is_live else sum(1 for _ in watched.items())
            bar = stack.enter_context(tqdm(total=total, unit=" records", file=sys.stderr))
        file.write(writer.start)
        for part in parts:
            for warning in part.warnings[: max(0, _MOST_WARNINGS - summary.failed)]:
                logger.warning("%s", warning)
            summary.merge(part.summary)
            file.write(part.text)
            file.flush()  # someone may be waiting at the other end of a pipe
            if bar is not None:
                bar.update(part.records)
        file.write(writer.end)
    return summary
