"""Exact decoding of trees without crossing arcs (Eisner's algorithm), batched over sentences."""

from typing import List

import numpy as np

from sshm.decoding.trees import are_trees

_LEFT, _RIGHT, _ARC = range(3)  # spans headed at their last word, at their first, or by an arc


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


def _eisner(scores: np.ndarray, lengths: List[int]) -> List[List[int]]:
    """`scores` is (batch, dependent, head), with the roots' scores on the diagonal."""
    batch, size, _ = scores.shape
    # Best scores by (width, sentence, word). Keeping a span under both its first and its last word
    # makes every step a sum of two slices.
    left_from, left_to, right_from, right_to, leftward_to, rightward_from = np.zeros(
        (6, size, batch, size), dtype=np.float32
    )
    splits = np.zeros((3, size, batch, size), dtype=np.int32)  # by kind, then as above

    for width in range(1, size):
        first, last = slice(size - width), slice(width, size)
        sums = right_from[:width, :, first] + left_to[width - 1 :: -1, :, last]
        splits[_ARC, width, :, first], inside = sums.argmax(0), sums.max(0)
        leftward_to[width, :, last] = inside + scores.diagonal(width, 1, 2)
        rightward_from[width, :, first] = inside + scores.diagonal(-width, 1, 2)

        sums = left_from[:width, :, first] + leftward_to[width:0:-1, :, last]
        splits[_LEFT, width, :, first] = sums.argmax(0)
        left_from[width, :, first] = left_to[width, :, last] = sums.max(0)

        sums = rightward_from[1 : width + 1, :, first] + right_to[width - 1 :: -1, :, last]
        splits[_RIGHT, width, :, first] = sums.argmax(0) + 1
        right_from[width, :, first] = right_to[width, :, last] = sums.max(0)

    trees = []
    for row, length in enumerate(lengths):
        sides = left_from[:length, row, 0] + right_to[length - 1 :: -1, row, length - 1]
        root = int((sides + scores[row].diagonal()[:length]).argmax())
        trees.append(_follow(splits[:, :, row], root, length))
    return trees


def _follow(splits: np.ndarray, root: int, length: int) -> List[int]:
    heads = [root] * splits.shape[-1]
    spans = [(_LEFT, 0, root), (_RIGHT, root, length - 1)]
    while spans:
        kind, first, last = spans.pop()
        if first == last:
            continue
        middle = first + splits.item(kind, last - first, first)
        if kind == _LEFT:
            heads[middle] = last
            spans += [(_LEFT, first, middle), (_ARC, middle, last)]
        elif kind == _RIGHT:
            heads[middle] = first
            spans += [(_ARC, first, middle), (_RIGHT, middle, last)]
        else:
            spans += [(_RIGHT, first, middle), (_LEFT, middle + 1, last)]
    return heads
