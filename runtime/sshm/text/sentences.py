"""Where sentences begin, and where to divide one that is too long."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from sshm.text.characters import LINE_BREAK, Offsets, visible_part
from sshm.text.layout import PlainText
from sshm.text.stops import CLOSERS, OPENERS, sentence_ends

if TYPE_CHECKING:
    from spacy.tokens import Doc

_PAUSES = ("。！？.!?…", "；;", "：:", "，,", "、—")  # the strongest first


def sentence_spans(text: str, words: Iterable[Offsets] = ()) -> list[Offsets]:
    """Where each sentence of `text` lies, without the blanks around it.

    A line break ends a sentence. No stop within any `words` that are already known, such as
    Yahoo!, ends one.
    """
    unbroken = bytearray(len(text))
    for start, end in words:
        unbroken[start:end] = b"\1" * (end - start)
    edges = [0]
    for start, end in _lines(text):
        edges += [start + at for at in sentence_ends(text[start:end], unbroken[start:end])]
        edges.append(end)
    return [span for start, end in pairwise(edges) if (span := visible_part(text, start, end))]


def group_words(text: str, words: Sequence[Offsets]) -> list[range]:
    """Group the `words` of `text` into sentences."""
    return _grouped(words, (start for start, _ in sentence_spans(text, _spelt(text, words))))


def find_sentences(doc: "Doc", words: Sequence[Offsets], wrapped: bool | None) -> list[range]:
    """Group the `words` of a spaCy document into sentences, by its own boundaries if it has any."""
    if doc.has_annotation("SENT_START"):
        return _grouped(words, (sentence.start_char for sentence in doc.sents))
    plain = PlainText(doc.text, wrapped)
    if plain.is_as_given:
        return group_words(doc.text, words)
    return _grouped(words, (plain.in_source(span)[0] for span in sentence_spans(plain.text)[1:]))


def divide(words: Sequence[str], limit: int) -> list[range]:
    """Divide a sentence into pieces of at most `limit` words, at the strongest punctuation."""
    pieces = []
    first = 0
    while len(words) - first > limit:
        # Even pieces leave no scrap at the end; a stronger mark is worth an uneven cut.
        count = -((first - len(words)) // limit)
        even = first + (len(words) - first) // count
        stop = min(
            range(first + max(1, limit // 4), first + limit + 1),
            key=lambda stop: (_weakness(words, stop), abs(stop - even)),
        )
        pieces.append(range(first, stop))
        first = stop
    return [*pieces, range(first, len(words))]


def _weakness(words: Sequence[str], stop: int) -> int:
    """How bad it is to cut before word `stop`."""
    if words[stop] in CLOSERS or words[stop - 1] in OPENERS:
        return len(_PAUSES) + 1
    last = words[stop - 2] if words[stop - 1] in CLOSERS and stop > 1 else words[stop - 1]
    return next((rank for rank, marks in enumerate(_PAUSES) if last[0] in marks), len(_PAUSES))


def _lines(text: str) -> Iterator[Offsets]:
    done = 0
    for found in LINE_BREAK.finditer(text):
        yield done, found.start()
        done = found.end()
    yield done, len(text)


def _spelt(text: str, words: Iterable[Offsets]) -> Iterator[Offsets]:
    return (word for word in words if any(map(str.isalnum, text[word[0] : word[1]])))


def _grouped(words: Sequence[Offsets], sentence_starts: Iterable[int]) -> list[range]:
    word_starts = [start for start, _ in words]
    firsts = {bisect_left(word_starts, start) for start in sentence_starts}
    return [range(first, stop) for first, stop in pairwise(sorted(firsts | {0, len(words)}))]
