"""Small steps that all decoders take."""

from typing import Any

import numpy as np


def softmax(logits: np.ndarray, temperature: float = 1.0) -> np.ndarray:
    weights = np.exp((logits - logits.max(-1, keepdims=True)) / temperature)
    # `sum` groups its terms by the row's length, so a batch's padding would change the last bit.
    return weights / weights.cumsum(-1)[..., -1:]


def picked(values: np.ndarray, indexes: np.ndarray) -> np.ndarray:
    """`values[..., index]`, with an index for each row."""
    rows = values.reshape(indexes.size, values.shape[-1])  # `take_along_axis` is slow to start
    return rows[np.arange(indexes.size), indexes.ravel()].reshape(indexes.shape)


def unpadded(values: Any, mask: Any) -> list[list[Any]]:
    """The rows of an array or a tensor as lists, each as long as its row of `mask` says."""
    return [row[:length] for row, length in zip(values.tolist(), mask.sum(1).tolist())]
