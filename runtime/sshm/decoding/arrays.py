"""Small steps that all decoders take."""

from functools import reduce
from typing import Any

import numpy as np


def softmax(logits: np.ndarray, temperature: float = 1.0) -> np.ndarray:
    labels_first = logits.swapaxes(0, -1).copy()  # NumPy is slow along many short rows
    weights = np.exp((labels_first - labels_first.max(0)) / temperature)
    # `sum` groups its terms by the array's shape, so a batch would change the last bit.
    return (weights / reduce(np.add, weights)).swapaxes(0, -1)


def picked(values: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """`values[..., index]`, with an index for each row."""
    return values[(*np.indices(indexes.shape, sparse=True), indexes)]


def unpadded(values: Any, mask: Any) -> list[list[Any]]:
    """The rows of an array or a tensor as lists, each as long as its row of `mask` says."""
    return [row[:length] for row, length in zip(values.tolist(), mask.sum(1).tolist())]
