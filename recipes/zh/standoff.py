"""Labels that are spans of characters: ours, which are stand-off, and other people's names."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from recipes.zh.quotes import Span
from recipes.zh.texts import sentences

LABELS = Path(__file__).parent / "labels"
HELD_OUT = ("dev", "dev-real", "negation")
TRAINING = ("real*", "untidy*", "public*", "own*", "extra*")

_BRACKETS = {"[": "PER", "(": "LOC", "<": "ORG"}


class Labelled(NamedTuple):
    """A line of a label file, as README.md describes it, with its text. `None` is unknown."""

    source: str
    text: str
    frames: list[Any] | None = None
    names: list[Any] | None = None
    whole: Sequence[Span] = ()
    heads: bool = False  # the arguments are head words, not whole phrases


def read_labels(data: Path, *patterns: str) -> Iterator[Labelled]:
    """The sentences of the label files whose names match, with their text from `data`."""
    texts: dict[str, dict[str, str]] = {}
    for path in (path for pattern in patterns for path in sorted(LABELS.glob(f"{pattern}.jsonl"))):
        for record in map(json.loads, path.read_text("utf-8").split("\n")[:-1]):
            if key := record.pop("key", None):
                source = record["source"]
                if source not in texts:
                    texts[source] = sentences(data, source)
                record["text"] = texts[source][key]
            yield Labelled(**record)


def spoken_names(data: Path) -> Iterator[Labelled]:
    """AISHELL-NER's clauses, in which people have put brackets around names."""
    for path in sorted(data.glob("labelled/AISHELL-NER/data/*.txt")):
        for line in path.read_text("utf-8").splitlines():
            text, names = "", []
            for bracket, piece in re.findall(r"([\[(<]?)([^\[\]()<>]+)", line.split(maxsplit=1)[1]):
                if bracket:
                    names.append([_BRACKETS[bracket], len(text), len(text) + len(piece)])
                text += piece
            yield Labelled("aishell", text, names=names)


def offsets_of(words: Sequence[str], text: str) -> list[Span]:
    offsets, end = [], 0
    for word in words:
        start = text.index(word, end)
        offsets.append((start, end := start + len(word)))
    return offsets
