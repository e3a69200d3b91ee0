"""Arguments as whole phrases, for a model that has learned where phrases begin and end.

Words count from 0 here, and a phrase holds both its ends.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

import numpy as np

EDGES = 2  # a word's scores as the first and as the last of a phrase, which follow those of roles

_FAINT = 0.05  # a less likely role adds too little to its phrase to be worth the time
_PROB = attrgetter("prob")


@dataclass(slots=True)
class Phrase:
    row: int  # its frame
    head: int
    role: int
    prob: float
    first: int
    last: int


def possible_edges(words: Any, heads: Any, predicates: Any) -> tuple[Any, Any]:
    """Where a phrase may begin, and where it may end: around its head, short of its predicate.

    For arrays or tensors. `words` is a row of word numbers, and the others are columns.
    """
    same_side = ((words < predicates) == (heads < predicates)) & (
        (words > predicates) == (heads > predicates)
    )
    return same_side & (words <= heads), same_side & (words >= heads)


def best_phrases(
    probs: np.ndarray,  # (frames, words, roles), with 0 for padding and for "no role"
    edges: np.ndarray,  # (frames, words, EDGES), with -inf for padding
    predicates: np.ndarray,
    threshold: float,
    unique: Container[int],
) -> Iterator[Phrase]:
    """Each frame's arguments in word order. No two of one frame overlap."""
    rows, heads, roles = (probs > min(_FAINT, threshold)).nonzero()
    allowed = possible_edges(np.arange(probs.shape[1]), heads[:, None], predicates[rows, None])
    ends = [np.where(allowed[end], edges[rows, :, end], -np.inf).argmax(1) for end in range(EDGES)]
    columns = rows, heads, roles, probs[rows, heads, roles], *ends
    candidates = map(Phrase, *(column.tolist() for column in columns))
    for row, own in groupby(candidates, attrgetter("row")):
        chosen = _chosen(_pooled(_likeliest_first(own)), threshold, unique)
        for before, after in pairwise(chosen):
            if before.last >= after.first:
                _divide(before, after, edges[row])
        yield from chosen


def _likeliest_first(phrases: Iterable[Phrase]) -> list[Phrase]:
    return sorted(phrases, key=_PROB, reverse=True)


def _pooled(candidates: list[Phrase]) -> list[Phrase]:
    """A phrase is one candidate, however its probability is divided among its words."""
    phrases: list[Phrase] = []
    for new in candidates:
        for old in phrases:
            if old.role == new.role and (
                old.first <= new.head <= old.last or new.first <= old.head <= new.last
            ):
                old.prob = min(1.0, old.prob + new.prob)
                break
        else:
            phrases.append(new)
    return phrases


def _chosen(phrases: list[Phrase], threshold: float, unique: Container[int]) -> list[Phrase]:
    by_head: dict[int, Phrase] = {}
    taken = set()
    for phrase in _likeliest_first(phrases):
        if phrase.prob > threshold and phrase.head not in by_head and phrase.role not in taken:
            by_head[phrase.head] = phrase
            if phrase.role in unique:
                taken.add(phrase.role)
    return [by_head[head] for head in sorted(by_head)]


def _divide(before: Phrase, after: Phrase, edges: np.ndarray) -> None:
    """Share out the words between two heads, as suits both phrases best."""
    opening = edges[before.head + 1 : after.head + 1, 0]
    closing = edges[before.head : after.head, 1]
    cut = int((np.maximum.accumulate(closing) + opening).argmax())
    before.last = before.head + int(closing[: cut + 1].argmax())
    after.first = before.head + 1 + cut
