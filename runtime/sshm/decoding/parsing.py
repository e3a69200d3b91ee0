"""A labelled tree from the scores of arcs and relations."""

from dataclasses import dataclass

import numpy as np

from sshm.decoding.arrays import picked, softmax
from sshm.decoding.projective import best_projective_trees
from sshm.decoding.trees import best_trees
from sshm.labels import MISSING

DECODINGS = ("tree", "projective", "greedy")


@dataclass(frozen=True)
class TreeDecoder:
    decoding: str
    allowed: list[list[bool]]  # the relations that other words may take, then those of the root
    temperature: float = 1.0

    def heads(
        self, scores: np.ndarray, mask: np.ndarray, given: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each word's head, with self-loops, and its probability.

        `scores` is (batch, dependent, head), and already allows only the heads in `given`.
        """
        probs = softmax(scores, self.temperature)
        if self.decoding == "greedy":
            heads = scores.argmax(-1)
        elif self.decoding == "tree":
            heads = best_trees(scores, mask)
        else:
            heads = best_projective_trees(probs, mask)
            if (rows := (given != MISSING).any(1)).any():
                heads[rows] = best_trees(scores[rows], mask[rows])  # a user's arcs may cross
        return heads, picked(probs, heads)

    def relations(self, logits: np.ndarray, heads: np.ndarray) -> np.ndarray:
        is_root = heads == np.arange(heads.shape[1])
        return np.where(np.array(self.allowed)[is_root.astype(int)], logits, -np.inf).argmax(-1)
