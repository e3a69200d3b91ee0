"""Look up every stretch of a few characters in a text at once.

A sorted array of hashes is several times as quick as a `dict` of strings, and a tenth of the size.
"""

from collections.abc import Sequence

import numpy as np

# Hashes have 64 bits, so about one look-up in 10**14 takes a stretch for an entry that it is not.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Stretches:
    """A number for each entry of `length` characters. Of an entry's several, the highest counts."""

    def __init__(self, length: int, hashes: np.ndarray, numbers: np.ndarray) -> None:
        order = hashes.argsort()
        hashes = hashes[order]
        is_new = np.ones(len(hashes), dtype=bool)
        is_new[1:] = hashes[1:] != hashes[:-1]
        self._length = length
        self._hashes = hashes[is_new]
        self._numbers = np.maximum.reduceat(numbers[order], is_new.nonzero()[0])

    def find(self, codes: np.ndarray, default: int) -> np.ndarray:
        """The number of the stretch that starts at each character, while one fits."""
        hashes = _hashes(codes, self._length)
        if not len(self._hashes):
            return np.full(len(hashes), default)
        order = hashes.argsort()  # searches in order are quicker, sorting included
        at = np.empty_like(order)
        at[order] = self._hashes[:-1].searchsorted(hashes[order])
        return np.where(self._hashes[at] == hashes, self._numbers[at], default)


def by_length(
    entries: Sequence[str], numbers: np.ndarray, lengths: Sequence[int]
) -> list[Stretches]:
    """A table for each of the `lengths`."""
    codes = code_points("".join(entries))
    sizes = np.fromiter(map(len, entries), np.int64, len(entries))
    starts = sizes.cumsum() - sizes
    return [
        Stretches(length, _hashes(codes, length)[starts[sizes == length]], numbers[sizes == length])
        for length in lengths
    ]


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.uint64)


def _hashes(codes: np.ndarray, length: int) -> np.ndarray:
    hashes = codes
    for place in range(1, length):
        hashes = hashes[:-1] * _MULTIPLIER + codes[place:]
    return hashes
