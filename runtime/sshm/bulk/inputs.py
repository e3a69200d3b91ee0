"""Read a file of text, JSON lines or annotated sentences as a stream of records."""

import os
import re
from itertools import groupby
from typing import Any, Iterator, List, NamedTuple, Optional, Tuple

from sshm.analysis.records import looks_like_json, parse_line
from sshm.formats import detect_format, read_corpus
from sshm.io import CorpusError
from sshm.io.files import UNDECODABLE, PathLike, is_undecodable, open_source
from sshm.sentence import Sentence

KINDS = ("text", "sentences", "tokens", "jsonl", "corpus")

_LONGEST_LINE = 100_000_000  # a line may be a whole document
_CORPUS_NAME = re.compile(r"\.conll\w*(\.gz)?$|#", re.IGNORECASE)
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)


class Item(NamedTuple):
    record: Any
    place: str  # for messages
    line: Optional[int] = None  # for plain text: the line that offsets count from
    sentence: Optional[Sentence] = None  # for a corpus: everything that the file said


def detect_kind(path: PathLike) -> str:
    name = os.fspath(path)
    if _JSON_NAME.search(name):
        return "jsonl"
    try:
        detect_format(path)
        return "corpus"
    except CorpusError:
        if os.path.isdir(name) or (_CORPUS_NAME.search(name) and not name.endswith(".txt")):
            return "corpus"  # reading it will say what is wrong
    first = next((line for _, line in _lines(path) if line.strip()), "")
    return "jsonl" if looks_like_json(first) else "text"


def read_text(path: PathLike, kind: str, wrapped: bool = False) -> Iterator[Item]:
    """A record for each line that is not blank, or for each paragraph of `wrapped` text."""
    lines = _paragraphs(path) if wrapped and kind == "text" else _lines(path)
    for number, line in lines:
        place = f"line {number}"
        if is_undecodable(line):
            yield Item({"error": UNDECODABLE}, place, number)
        elif not line.strip():
            continue
        elif kind == "jsonl":
            yield Item(parse_line(line), place)
        elif kind == "tokens":
            yield Item({"tokens": line.split()}, place, number)
        else:
            yield Item({"text" if kind == "text" else "sentence": line}, place, number)


def read_sentences(path: PathLike, use_predicates: bool, use_heads: bool) -> Iterator[Item]:
    """A record for each sentence of a corpus. It holds only the layers that were asked for."""
    malformed: List[Item] = []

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


def _lines(path: PathLike) -> Iterator[Tuple[int, str]]:
    with open_source(path) as source:
        yield from enumerate(source.lines(_LONGEST_LINE), start=1)


def _paragraphs(path: PathLike) -> Iterator[Tuple[int, str]]:
    for _, group in groupby(_lines(path), key=lambda numbered: not numbered[1].strip()):
        numbers, lines = zip(*group)
        yield numbers[0], "\n".join(lines)
