"""Decoders that give each word, or each character, one label.

Each returns the labels' indexes and their probabilities, both (batch, words).
"""

from dataclasses import dataclass

import numpy as np

from sshm.decoding.arrays import picked, softmax
from sshm.decoding.chains import best_tags
from sshm.labels import MISSING

Choices = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class TagDecoder:
    temperature: float = 1.0

    def __call__(self, logits: np.ndarray, mask: np.ndarray) -> Choices:
        best = logits.argmax(-1)
        return best, picked(softmax(logits, self.temperature), best)


@dataclass(frozen=True)
class EntityDecoder:
    """BIO tags in which every I continues a name of its own type."""

    labels: list[str]
    temperature: float = 1.0
    threshold: float = 0.0  # the least probability of a name as a whole
    per_word: bool = False  # the threshold is for each of its words, on average

    def __call__(self, logits: np.ndarray, mask: np.ndarray) -> Choices:
        inner = np.array([label.startswith("I-") for label in self.labels])
        types = np.array([label[2:] for label in self.labels])
        forbidden = inner & (types[:, None] != types)  # (from, to)
        best = logits.argmax(-1)
        rows = inner[best[:, 0]] | (forbidden[best[:, :-1], best[:, 1:]] & mask[:, 1:]).any(1)
        if rows.any():
            scores = logits[rows]
            scores[:, 0, inner] = -np.inf
            best[rows] = best_tags(scores, mask[rows], np.where(forbidden, -np.inf, 0))
        probs = softmax(logits, self.temperature)
        if self.threshold and "O" in self.labels:
            best[self._in_doubt(best, probs, mask, inner & ~forbidden)] = self.labels.index("O")
        return best, picked(probs, best)

    def _in_doubt(
        self, best: np.ndarray, probs: np.ndarray, mask: np.ndarray, continues: np.ndarray
    ) -> np.ndarray:
        """The words of names whose type or either edge is too unlikely."""
        in_name = (best != self.labels.index("O")) & mask
        starts = in_name & np.array([label.startswith("B-") for label in self.labels])[best]
        is_last = (starts | ~in_name)[:, 1:] & mask[:, 1:]
        factors = picked(probs, best)
        factors[:, :-1] *= 1 - (probs[:, 1:] * continues[best[:, :-1]]).sum(-1) * is_last
        names = starts.cumsum().reshape(best.shape) * in_name  # numbered from 1
        whole = np.ones(names.max() + 1)
        np.multiply.at(whole, names[in_name], factors[in_name])
        words = np.bincount(names.ravel()) if self.per_word else 1
        return (whole < self.threshold**words)[names] & in_name


@dataclass(frozen=True)
class PredicateDecoder:
    positive: int  # which of the two labels marks a predicate
    threshold: float = 0.5
    temperature: float = 1.0

    def __call__(self, logits: np.ndarray, given: np.ndarray) -> Choices:
        """Where `given` is 1 or 0, it replaces the prediction and is certain."""
        is_open = given == MISSING
        found = np.where(is_open, softmax(logits)[..., self.positive] > self.threshold, given == 1)
        best = np.where(found, self.positive, 1 - self.positive)
        return best, np.where(is_open, picked(softmax(logits, self.temperature), best), 1)
