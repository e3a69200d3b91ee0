"""Group sentences so that little time goes on padding and no batch outgrows its budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# One more call to the model costs about as much as this many words.
_WORTH_A_BATCH = 150


def windows(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """The items in order, in runs that end as soon as they reach `size`."""
    window, total = [], 0
    for item in items:
        window.append(item)
        total += size_of(item)
        if total >= size:
            yield window
            window, total = [], 0
    if window:
        yield window


def plan_batches(lengths: Sequence[int], budget: int) -> list[list[int]]:
    """Indices of sentences of similar length, at most `budget` words a batch with padding.

    A sentence longer than the budget goes alone.
    """
    batches: list[list[int]] = []
    words = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        padded = (len(batches[-1]) + 1) * length if batches else budget + 1
        if padded > budget or padded - (words + length) > _WORTH_A_BATCH:
            batches.append([])
            words = 0
        batches[-1].append(index)
        words += length
    return batches
