"""Frames from the scores of each word's role for each predicate."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from sshm.decoding import chains
from sshm.decoding.arrays import picked, softmax
from sshm.decoding.edges import EDGES, best_phrases
from sshm.labels import NO_LABEL

_PAIRS_AT_ONCE = 2**14  # of a predicate and a word; this bounds memory

# By sentence, predicate, word and role: the argument's "prob" and, if it is learned, its "span".
Found = dict[tuple[int, int, int, int], dict[str, Any]]
_InRow = Iterator[tuple[int, int, int, dict[str, Any]]]  # the same, by row, word and role


@dataclass(frozen=True)
class RoleDecoder:
    labels: list[str]
    transitions: list[list[float]] | None = None  # of a CRF; without them each word stands alone
    threshold: float = 0.5
    unique: list[str] = field(default_factory=list)  # roles that a frame has at most once
    temperature: float = 1.0
    phrases: bool = False  # the scores of a phrase's edges follow those of the roles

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
            logits, present, rows = score(places), mask[places[:, 0]], places.tolist()
            if self.phrases:
                arguments = self._phrases(logits, present, places[:, 1])
            else:
                arguments = self._heads(logits[..., : len(self.labels)], present)
            for row, word, role, values in arguments:
                found[rows[row][0], rows[row][1], word, role] = values
        return found

    def frames(self, chosen: np.ndarray, found: Found) -> list[list[dict[str, Any]]]:
        """Each sentence's frames as plain values, with words counted from 1."""
        frames: list[dict[int, Any]] = [{} for _ in range(len(chosen))]
        for sentence, predicate in np.argwhere(chosen).tolist():
            frames[sentence][predicate] = {"predicate": predicate + 1, "arguments": []}
        for (sentence, predicate, word, role), values in found.items():
            argument = {"role": self.labels[role], "head": word + 1, **values}
            frames[sentence][predicate]["arguments"].append(argument)
        return [list(by_predicate.values()) for by_predicate in frames]

    def _phrases(self, logits: np.ndarray, mask: np.ndarray, predicates: np.ndarray) -> _InRow:
        probs = self._role_probs(logits[..., :-EDGES], mask)
        edges = np.where(mask[..., None], logits[..., -EDGES:], -np.inf)
        for each in best_phrases(probs, edges, predicates, self.threshold, self._unique_roles()):
            values = {"prob": each.prob, "span": (each.first + 1, each.last + 1)}
            yield each.row, each.head, each.role, values

    def _heads(self, logits: np.ndarray, mask: np.ndarray) -> _InRow:
        roles, probs = self._best_roles(logits, mask)
        found = (mask & (roles != self.labels.index(NO_LABEL))).nonzero()
        for row, word, role, prob in zip(
            *(a.tolist() for a in (*found, roles[found], probs[found]))
        ):
            yield row, word, role, {"prob": prob}

    def _best_roles(self, logits: np.ndarray, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.transitions is not None:
            transitions = np.array(self.transitions, dtype=logits.dtype)
            roles = chains.best_tags(logits, mask, transitions)
            return roles, picked(chains.marginals(logits, mask, transitions), roles)

        probs = self._role_probs(logits, mask)
        for role in self._unique_roles():
            losers = np.arange(mask.shape[1]) != probs[..., role].argmax(1)[:, None]
            probs[..., role][losers] = 0
        best = probs.argmax(-1)
        confidences = picked(probs, best)
        no_role = self.labels.index(NO_LABEL)
        return np.where(confidences > self.threshold, best, no_role), confidences

    def _role_probs(self, logits: np.ndarray, mask: np.ndarray) -> np.ndarray:
        probs = softmax(logits, self.temperature) * mask[..., None]
        probs[..., self.labels.index(NO_LABEL)] = 0
        return probs

    def _unique_roles(self) -> list[int]:
        return [self.labels.index(name) for name in self.unique if name in self.labels]
