"""Exact single-root tree decoding, and the two ways of numbering heads.

Inside the model, words count from 0 and a root points at itself. Files and predictions use CoNLL
numbering: words count from 1 and a root points at 0. In both, a negative head means "unknown".
"""

from typing import List, Optional

import numpy as np


def to_self_loops(heads: np.ndarray) -> np.ndarray:
    return np.where(heads == 0, np.arange(heads.shape[-1]), heads - (heads > 0))


def to_conll(heads: np.ndarray) -> np.ndarray:
    return (heads + (heads >= 0)) * (heads != np.arange(heads.shape[-1]))


def best_trees(scores: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The best tree with exactly one root for each sentence, with self-loops.

    `scores` is (batch, dependent, head), with the score of being the root on the diagonal and
    padding columns already ruled out.
    """
    heads = scores.argmax(-1)
    for row in np.flatnonzero(~are_trees(heads, mask)):
        length = mask[row].sum()
        heads[row, :length] = to_self_loops(_best_tree(scores[row, :length, :length].astype(float)))
    return heads


def are_trees(heads: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """For each sentence, whether its self-loop heads form one tree."""
    rows = np.arange(len(heads))[:, None]
    is_root = (heads == np.arange(heads.shape[1])) & mask
    ancestors = heads
    for _ in range(heads.shape[1].bit_length()):  # each round doubles the distance climbed
        ancestors = ancestors[rows, ancestors]
    return (is_root.sum(1) == 1) & (is_root[rows, ancestors] | ~mask).all(1)


def _best_tree(scores: np.ndarray) -> np.ndarray:
    """CoNLL heads for one sentence."""
    scores = np.nan_to_num(scores, nan=-1e9, posinf=1e9, neginf=-1e9)
    graph = np.full((len(scores) + 1,) * 2, -np.inf)
    graph[1:, 1:] = scores
    np.fill_diagonal(graph, -np.inf)
    graph[1:, 0] = scores.diagonal()
    heads = _chu_liu_edmonds(graph.copy())[1:]
    if (heads == 0).sum() > 1:
        # No tree gains as much from a second root as this costs it.
        graph[1:, 0] -= 1 + len(scores) * (scores.max() - scores.min())
        heads = _chu_liu_edmonds(graph)[1:]
    return heads


def _chu_liu_edmonds(graph: np.ndarray) -> np.ndarray:
    """The best spanning tree from node 0 of `graph[dependent, head]`, which it overwrites.

    AllenNLP's `decode_mst` finds the same tree, but loops and recurses in Python, which takes
    seconds on a long sentence.
    """
    contractions = []
    heads = graph.argmax(1)
    while (cycle := _find_cycle(heads.tolist())) is not None:
        # The first node of the cycle stands for all of it from here on.
        gains = graph[cycle] - graph[cycle, heads[cycle]][:, None]
        gains[:, cycle] = -np.inf
        outgoing = graph[:, cycle]
        contractions.append((cycle, heads[cycle], gains.argmax(0), outgoing.argmax(1)))
        graph[:, cycle] = -np.inf
        graph[:, cycle[0]] = outgoing.max(1)
        graph[cycle] = -np.inf  # an empty row points at node 0, so it joins no cycle
        graph[cycle[0]] = gains.max(0)
        heads = graph.argmax(1)

    for cycle, inner_heads, entries, exits in reversed(contractions):
        outer_head = heads[cycle[0]]
        dependents = heads == cycle[0]
        heads[dependents] = cycle[exits[dependents]]
        heads[cycle] = inner_heads
        heads[cycle[entries[outer_head]]] = outer_head
    return heads


def _find_cycle(heads: List[int]) -> Optional[np.ndarray]:
    reached_from = [0] * len(heads)
    for start in range(1, len(heads)):
        node, path = start, []
        while node and not reached_from[node]:
            reached_from[node] = start
            path.append(node)
            node = heads[node]
        if reached_from[node] == start:
            return np.array(path[path.index(node) :])
    return None
