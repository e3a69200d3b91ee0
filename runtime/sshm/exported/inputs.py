"""From a batch of tokens to the arrays that the embedders read. Each class mirrors one indexer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any

import numpy as np

from sshm.errors import InputError
from sshm.exported.stretches import by_length, code_points
from sshm.features import lookups
from sshm.features.folding import fold
from sshm.features.pieces import PieceCutter, windows
from sshm.layers.base import Arrays

Batch = Sequence[Sequence[str]]  # for a model that segments, a sentence is a string

_SPELLINGS: dict[str, Callable[[str], str]] = {"folded": fold, "lower": str.lower, "exact": str}


def padded(values: Any, mask: np.ndarray, filler: int = 0) -> np.ndarray:
    """`values`, which has a row for each token of a batch, in the shape of `mask`."""
    values = np.asarray(values)
    array = np.full(mask.shape + values.shape[1:], filler, dtype=np.int64)
    array[mask] = values
    return array


@dataclass
class _Table:
    entries: list[str]  # by id
    unknown: int

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(zip(self.entries, range(len(self.entries))))

    def _look_up(self, keys: Any) -> list[int]:
        return list(map(self._ids.get, keys, repeat(self.unknown)))


@dataclass
class Words(_Table):
    spelling: str

    def __call__(self, batch: Batch, mask: np.ndarray) -> Arrays:
        spelt = map(_SPELLINGS[self.spelling], chain.from_iterable(batch))
        return {"tokens": padded(self._look_up(spelt), mask)}


class CharacterSlots(_Table):
    _slots_of = staticmethod(lookups.character_slots)

    def __call__(self, batch: Batch, mask: np.ndarray) -> Arrays:
        symbols = chain.from_iterable(map(self._slots_of, chain.from_iterable(batch)))
        return {"slots": padded(np.reshape(self._look_up(symbols), (mask.sum(), -1)), mask)}


class SpellingSlots(CharacterSlots):
    _slots_of = staticmethod(lookups.spelling_slots)


class Bigrams:
    def __init__(self, entries: list[str], unknown: int) -> None:
        (self._pairs,) = by_length(entries, np.arange(len(entries)), [2])
        self._unknown = unknown

    def __call__(self, batch: Sequence[str], mask: np.ndarray) -> Arrays:
        text = _rows(batch, mask, lookups.END) + lookups.END
        ids = self._pairs.find(code_points(text), self._unknown).astype(np.int64)
        return {"tokens": ids.reshape(len(batch), -1)[:, :-1] * mask}


class Dictionary:
    def __init__(self, classes: list[list[str]]) -> None:
        numbers = np.repeat(np.arange(1, len(classes) + 1), list(map(len, classes)))
        self._tables = by_length([*chain.from_iterable(classes)], numbers, lookups.ENTRY_LENGTHS)

    def __call__(self, batch: Sequence[str], mask: np.ndarray) -> Arrays:
        codes = code_points(_rows(batch, mask, "\n"))  # no word holds a line break
        found = [table.find(codes, 0) for table in self._tables]
        slots = lookups.covering_slots(found, len(codes)).astype(np.int64)
        return {"slots": slots.reshape(len(batch), -1, lookups.DICTIONARY_SLOTS)[:, :-1]}


def _rows(batch: Sequence[str], mask: np.ndarray, filler: str) -> str:
    """The whole batch as one text, with each sentence filled up to one more than the longest."""
    return "".join([sentence.ljust(mask.shape[1] + 1, filler) for sentence in batch])


class Pieces:
    """A transformer's windows, and for each word the places of its pieces among them."""

    def __init__(self, description: dict[str, Any], folded: bool, window: int) -> None:
        try:
            self._cut = PieceCutter(description)
        except ImportError:
            raise InputError(
                'a transformer model needs tokenizers: pip install "tokenizers<1"'
            ) from None
        self._first, self._last = description["first"], description["last"]
        self._spell = fold if folded else str
        self._window = window

    def __call__(self, batch: Batch, mask: np.ndarray) -> Arrays:
        rows, kept = [], []
        counts: list[int] = []
        for sentence in batch:
            words = [self._cut(self._spell(word)) for word in sentence]
            counts += map(len, words)
            ids = list(chain.from_iterable(words))
            for start, own in windows(len(ids), self._window):
                rows.append([self._first, *ids[start : start + self._window], self._last])
                kept.append(own)
        lengths = np.array([len(row) for row in rows])
        present = np.arange(lengths.max()) < lengths[:, None]
        places = np.arange(present.size).reshape(present.shape)[:, 1:]
        in_word = np.arange(max(counts)) < padded(counts, mask)[..., None]
        return {
            "ids": padded(list(chain.from_iterable(rows)), present, self._last),
            "present": present.astype(np.int64),
            "places": padded(np.concatenate([row[own] for row, own in zip(places, kept)]), in_word),
            "shares": (in_word / in_word.sum(-1, keepdims=True).clip(1)).astype(np.float32),
        }


INDEXERS: dict[str, Any] = {
    "words": Words,
    "character_slots": CharacterSlots,
    "spelling_slots": SpellingSlots,
    "bigrams": Bigrams,
    "dictionary": Dictionary,
    "pieces": Pieces,
}


def embedder_inputs(indexers: dict[str, Any], batch: Batch) -> Arrays:
    """Every indexer's arrays under `{indexer}.{array}`, and the `mask`."""
    lengths = np.array([len(sentence) for sentence in batch])
    mask = np.arange(lengths.max()) < lengths[:, None]
    arrays = {
        f"{name}.{key}": array
        for name, indexer in indexers.items()
        for key, array in indexer(batch, mask).items()
    }
    return {**arrays, "mask": mask}
