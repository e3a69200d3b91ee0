"""Exact decoding of trees without crossing arcs (Eisner's algorithm), batched over sentences."""

import numpy as np

from sshm.decoding.trees import are_trees

_LEFT, _RIGHT, _ARC = range(3)  # spans headed at their last word, at their first, or by an arc
_highest = np.maximum.reduce  # along the first axis


def best_projective_trees(scores: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """As `best_trees`, among the trees in which no arc crosses another or passes over the root."""
    heads = scores.argmax(-1)
    rows = np.flatnonzero(~are_trees(heads, mask) | _have_crossings(heads, mask))
    if len(rows):
        lengths = mask[rows].sum(1).tolist()
        longest = max(lengths)
        heads[rows, :longest] = _eisner(np.nan_to_num(scores[rows, :longest, :longest]), lengths)
    return heads


def _have_crossings(heads: np.ndarray, mask: np.ndarray) -> np.ndarray:
    words = np.arange(heads.shape[1])
    heads = np.where(heads == words, -1, heads)  # the root's arc comes from before the sentence
    first, last = np.minimum(heads, words), np.maximum(heads, words)
    starts_inside = (first[:, :, None] < first[:, None]) & (first[:, None] < last[:, :, None])
    ends_outside = last[:, :, None] < last[:, None]
    return (starts_inside & ends_outside & mask[:, :, None] & mask[:, None]).any((1, 2))


def _eisner(scores: np.ndarray, lengths: list[int]) -> list[list[int]]:
    """`scores` is (batch, dependent, head), with the roots' scores on the diagonal."""
    batch, size, _ = scores.shape
    # Best scores by (width, word, sentence). Keeping a span under both its first and its last word
    # makes every step a sum of two slices.
    charts = np.zeros((6, size, size, batch), dtype=np.float32)
    left_from, left_to, right_from, right_to, leftward_to, rightward_from = charts

    for width in range(1, size):
        first, last = slice(size - width), slice(width, size)
        inside = _highest(right_from[:width, first] + left_to[width - 1 :: -1, last])
        leftward_to[width, last] = inside + scores.diagonal(width, 1, 2).T
        rightward_from[width, first] = inside + scores.diagonal(-width, 1, 2).T
        sums = left_from[:width, first] + leftward_to[width:0:-1, last]
        left_from[width, first] = left_to[width, last] = _highest(sums)
        sums = rightward_from[1 : width + 1, first] + right_to[width - 1 :: -1, last]
        right_from[width, first] = right_to[width, last] = _highest(sums)
    return [
        _follow(charts[..., row], scores[row].diagonal()[:length])
        for row, length in enumerate(lengths)
    ]


def _follow(charts: np.ndarray, root_scores: np.ndarray) -> list[int]:
    """Find again where each span of the best tree divides, which is quicker than noting all."""
    left_from, left_to, right_from, right_to, leftward_to, rightward_from = charts
    end = len(root_scores) - 1
    root = int((left_from[: end + 1, 0] + right_to[end::-1, end] + root_scores).argmax())
    heads = [root] * len(left_from)
    spans = [(_LEFT, 0, root), (_RIGHT, root, end)]
    while spans:
        kind, first, last = spans.pop()
        width = last - first
        if width < 2:  # there is nothing to choose
            if width and kind == _LEFT:
                heads[first] = last
            elif width and kind == _RIGHT:
                heads[last] = first
        elif kind == _LEFT:
            sums = left_from[:width, first] + leftward_to[width:0:-1, last]
            middle = first + int(sums.argmax())
            heads[middle] = last
            spans += [(_LEFT, first, middle), (_ARC, middle, last)]
        elif kind == _RIGHT:
            sums = rightward_from[1 : width + 1, first] + right_to[width - 1 :: -1, last]
            middle = first + 1 + int(sums.argmax())
            heads[middle] = first
            spans += [(_ARC, first, middle), (_RIGHT, middle, last)]
        else:
            sums = right_from[:width, first] + left_to[width - 1 :: -1, last]
            middle = first + int(sums.argmax())
            spans += [(_RIGHT, first, middle), (_LEFT, middle + 1, last)]
    return heads
