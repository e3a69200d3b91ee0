"""Annotate a whole file: read, analyse and write as one stream, and count what happened."""

import logging
import os
import sys
from dataclasses import dataclass
from itertools import tee
from typing import Iterator, Optional, Tuple

from tqdm import tqdm

from sshm.analysis.analyser import Analyser
from sshm.bulk import inputs, outputs
from sshm.bulk.inputs import Item
from sshm.errors import InputError
from sshm.io import reusable
from sshm.io.files import PathLike
from sshm.results import Failure, Result

logger = logging.getLogger(__name__)

_MOST_WARNINGS = 20


@dataclass
class Summary:
    sentences: int = 0
    words: int = 0
    split: int = 0  # of the sentences, the pieces of overlong ones
    failed: int = 0  # records

    def __str__(self) -> str:
        text = f"{self.sentences:,} sentence(s), {self.words:,} words; {self.failed:,} failed"
        if self.split:
            text += f"; {self.split:,} sentences are pieces of overlong ones"
        return text

    def add(self, result: Result) -> None:
        self.failed += isinstance(result, Failure)
        for analysis in outputs.sentences_of(result):
            self.sentences += bool(analysis.words)
            self.words += len(analysis.words)
            self.split += analysis.split


def annotate_file(
    analyser: Analyser,
    source: PathLike,
    target: PathLike,
    format: str = "jsonl",
    kind: Optional[str] = None,
    use_predicates: bool = False,
    use_heads: bool = False,
    progress: bool = False,
) -> Summary:
    """Analyse `source` into `target`, in order. `kind` says what `source` holds; else we look."""
    if format not in outputs.FORMATS:
        raise InputError(f"cannot write {format!r}; use one of {', '.join(outputs.FORMATS)}")
    if kind not in (None, *inputs.KINDS):
        raise InputError(f"cannot read {kind!r}; use one of {', '.join(inputs.KINDS)}")

    summary = Summary()
    with reusable(source) as path:
        found = kind or inputs.detect_kind(path)
        if (use_predicates or use_heads) and found not in ("corpus", "jsonl"):
            raise InputError(f"{os.fspath(source)}: plain text has no predicates or heads to use")

        def read() -> Iterator[Item]:
            if found == "corpus":
                return inputs.read_sentences(path, use_predicates, use_heads)
            return inputs.read_text(path, found, analyser.wrapped)

        def answered() -> Iterator[Tuple[Item, Result]]:
            total = sum(1 for _ in read()) if progress else None
            items, ahead = tee(read())
            pairs = zip(items, analyser.stream(item.record for item in ahead))
            for item, result in tqdm(
                pairs, total=total, unit=" records", disable=not progress, file=sys.stderr
            ):
                summary.add(result)
                if isinstance(result, Failure) and summary.failed <= _MOST_WARNINGS:
                    logger.warning("%s: %s", item.place, result.error)
                yield item, result

        outputs.write(answered(), target, format)
    return summary
