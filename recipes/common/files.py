"""The files that pass from one step to the next, and the processes that work through them."""

import argparse
import json
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from typing import Any

import sshm
from sshm.document import Argument, Frame, Sentence
from sshm.io import atomic_output

Job = Callable[[sshm.Analyser, Path], None]  # writes the file that it is given


def write_lines(values: Iterable[Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(path) as file:
        for value in values:
            file.write(json.dumps(value, ensure_ascii=False, separators=(",", ":")) + "\n")


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text("utf-8").split("\n")[:-1]]


def write_sentences(sentences: Iterable[Sentence], path: Path) -> None:
    write_lines((labels_of(sentence).to_json() for sentence in sentences), path)


def read_sentences(path: Path) -> list[Sentence]:
    return list(map(Sentence.from_json, read_lines(path)))


def labels_of(sentence: Sentence) -> Sentence:
    """What a model learns from, without text, probabilities or comments."""
    frames = sentence.frames and [
        Frame(
            frame.predicate,
            arguments=[Argument(each.head, each.role, each.span) for each in frame.arguments or ()],
            tags=frame.tags,
        )
        for frame in sentence.frames
    ]
    return Sentence(sentence.words, sentence.word_tags, sentence.heads, sentence.relations, frames)


def labelling_options(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("work", type=Path)
    parser.add_argument("model")
    parser.add_argument("--workers", type=int, default=1)
    return parser.parse_args()


def write_missing(job: Job, targets: Iterable[Path], options: argparse.Namespace) -> None:
    """Each file is written whole or not at all, so a kill loses only those in hand."""
    run = partial(_run, job, options.model)
    with ProcessPoolExecutor(options.workers) as pool:
        list(pool.map(run, [path for path in targets if not path.exists()]))


def _run(job: Job, model: str, target: Path) -> None:
    job(_loaded(model), target)


@cache
def _loaded(model: str) -> sshm.Analyser:
    return sshm.load(model)
