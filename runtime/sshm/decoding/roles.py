"""Frames from the scores of each word's role for each predicate."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sshm.decoding import chains
from sshm.decoding.arrays import picked, softmax
from sshm.labels import NO_LABEL

_PAIRS_AT_ONCE = 2**14  # of a predicate and a word; this bounds memory

Found = dict[tuple[int, int, int, int], float]  # sentence, predicate, word, role: probability


@dataclass(frozen=True)
class RoleDecoder:
    labels: list[str]
    transitions: list[list[float]] | None = None  # of a CRF; without them each word stands alone
    threshold: float = 0.5
    unique: list[str] = field(default_factory=list)  # roles that a frame has at most once
    temperature: float = 1.0

    def __call__(
        self, score: Callable[[np.ndarray], np.ndarray], chosen: np.ndarray, mask: np.ndarray
    ) -> Found:
        """The arguments of the `chosen` words.

        `score` takes places, each a sentence and a word, and gives (places, words, roles).
        """
        found: Found = {}
        all_places, step = np.argwhere(chosen), max(1, _PAIRS_AT_ONCE // mask.shape[1])
        for first in range(0, len(all_places), step):
            places = all_places[first : first + step]
            present = mask[places[:, 0]]
            roles, probs = self._best_roles(score(places), present)
            rows, words = (present & (roles != self.labels.index(NO_LABEL))).nonzero()
            arguments = np.column_stack([places[rows], words, roles[rows, words]])
            found.update(zip(map(tuple, arguments.tolist()), probs[rows, words].tolist()))
        return found

    def frames(self, chosen: np.ndarray, found: Found) -> list[list[dict[str, Any]]]:
        """Each sentence's frames as plain values, with words counted from 1."""
        frames: list[dict[int, Any]] = [{} for _ in range(len(chosen))]
        for sentence, predicate in np.argwhere(chosen).tolist():
            frames[sentence][predicate] = {"predicate": predicate + 1, "arguments": []}
        for (sentence, predicate, word, role), prob in found.items():
            argument = {"role": self.labels[role], "head": word + 1, "prob": prob}
            frames[sentence][predicate]["arguments"].append(argument)
        return [list(by_predicate.values()) for by_predicate in frames]

    def _best_roles(self, logits: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.transitions is not None:
            transitions = np.array(self.transitions, dtype=logits.dtype)
            roles = chains.best_tags(logits, mask, transitions)
            return roles, picked(chains.marginals(logits, mask, transitions), roles)

        no_role = self.labels.index(NO_LABEL)
        probs = softmax(logits, self.temperature) * mask[..., None]
        probs[..., no_role] = 0
        for role in (self.labels.index(name) for name in self.unique if name in self.labels):
            losers = np.arange(mask.shape[1]) != probs[..., role].argmax(1)[:, None]
            probs[..., role][losers] = 0
        best = probs.argmax(-1)
        confidences = picked(probs, best)
        return np.where(confidences > self.threshold, best, no_role), confidences
