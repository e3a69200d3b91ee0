"""A predicate's roleset, among those that its lemma had in training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sshm.decoding.arrays import picked
from sshm.features.folding import fold
from sshm.labels import MISSING


@dataclass(frozen=True)
class SenseDecoder:
    labels: list[str]
    lexicon: dict[str, list[int]]  # each folded lemma's rolesets, most frequent first
    default_sense: str

    def candidates(self, lemmas: Sequence[str]) -> np.ndarray:
        """(lemmas, rolesets), padded with `MISSING`."""
        rows = [self.lexicon.get(fold(lemma), []) for lemma in lemmas]
        width = max([1, *map(len, rows)])
        padded = [row + [MISSING] * (width - len(row)) for row in rows]
        return np.array(padded, dtype=np.int64).reshape(len(rows), width)

    def __call__(
        self, logits: np.ndarray, candidates: np.ndarray, lemmas: Sequence[str]
    ) -> list[str]:
        best = picked(candidates, logits.argmax(-1)).tolist()
        return [
            f"{lemma}.{self.default_sense}" if index == MISSING else self.labels[index]
            for lemma, index in zip(lemmas, best)
        ]
