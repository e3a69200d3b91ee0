"""Stand-off role labels: reading them, and attaching them to a sentence's words."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from recipes.zh.texts import sentences
from sshm.document import Argument, Frame

LABELS = Path(__file__).parent / "labels"

_NEGATORS = "不没未无别非莫勿"

Span = tuple[int, int]


class Labelled(NamedTuple):
    source: str
    text: str
    frames: list[Any]  # as `sheets.frames_of` gives them
    words: list[str] | None  # for our own sentences


def read_labels(data: Path, *patterns: str) -> Iterator[Labelled]:
    """The sentences of the label files whose names match, with their text from `data`."""
    texts: dict[str, dict[str, str]] = {}
    for path in (path for pattern in patterns for path in sorted(LABELS.glob(f"{pattern}.jsonl"))):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            source = record["source"]
            if source == "own":
                words = record["words"].replace("_", " ").split()
                text = record["words"].replace(" ", "").replace("_", " ")
                yield Labelled(source, text, record["frames"], words)
            else:
                if source not in texts:
                    texts[source] = sentences(data, source)
                yield Labelled(source, texts[source][record["key"]], record["frames"], None)


def offsets_of(words: Sequence[str], text: str) -> list[Span]:
    offsets, end = [], 0
    for word in words:
        start = text.index(word, end)
        offsets.append((start, end := start + len(word)))
    return offsets


def attach(
    labelled: Labelled, offsets: Sequence[Span], heads: Sequence[int] | None = None
) -> tuple[Frame, ...]:
    """The frames over these words. A label that covers several words goes to their head."""

    def word_of(start: int, end: int, usual: int) -> int:
        covered = [word for word, (a, b) in enumerate(offsets, 1) if a < end and start < b]
        tops = [word for word in covered if not heads or heads[word - 1] not in covered]
        return tops[usual]

    # Without a tree: a verb comes before its result, and a noun after its modifiers.
    predicates = {(start, end): word_of(start, end, 0) for start, end, _ in labelled.frames}
    frames = {}
    for start, end, arguments in labelled.frames:
        predicate = predicates[start, end]
        roles: dict[int, str] = {}
        for role, first, stop, *_ in arguments:
            if role == "AM-NEG":
                first += max(0, *map(labelled.text[first:stop].find, _NEGATORS))
                roles[word_of(first, first + 1, 0)] = role
            elif (word := predicates.get((first, stop)) or word_of(first, stop, -1)) != predicate:
                roles.setdefault(word, role)
        frames[predicate] = Frame(
            predicate, None, [Argument(*each) for each in sorted(roles.items())]
        )
    return tuple(frames[predicate] for predicate in sorted(frames))
