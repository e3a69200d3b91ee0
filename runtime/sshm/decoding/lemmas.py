"""Lemmas, as the rules that make them from words. `["lower", "ought", "uy"]` turns Bought into buy.

A rule is a case, an ending to take off and an ending to put on, so it serves unseen words too.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

import numpy as np

_CASES: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "keep": str,
    "capital": str.capitalize,
    "upper": str.upper,
}


@lru_cache(maxsize=2**16)
def lemma_rule(word: str, lemma: str) -> str:
    """The rule that keeps most of the word."""
    spelt = {case: _spelt(word, case) for case in _CASES}
    kept = {case: sum(takewhile(bool, map(str.__eq__, spelt[case], lemma))) for case in _CASES}
    case = max(kept, key=kept.__getitem__)
    return json.dumps([case, spelt[case][kept[case] :], lemma[kept[case] :]])


@dataclass(frozen=True)
class LemmaDecoder:
    labels: list[str]

    def __call__(self, logits: np.ndarray, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """By each word's likeliest rule among those that fit it. Failing that, the word itself."""
        return [
            [
                self._applied(rule, word) or self._next_best(logits[row, at], word)
                for at, (word, rule) in enumerate(zip(words, best))
            ]
            for row, (words, best) in enumerate(zip(sentences, logits.argmax(-1).tolist()))
        ]

    @cached_property
    def _rules(self) -> list[list[str]]:
        return list(map(json.loads, self.labels))

    def _applied(self, rule: int, word: str) -> str | None:
        case, old, new = self._rules[rule]
        word = _spelt(word, case)
        return word.removesuffix(old) + new if word.endswith(old) else None

    def _next_best(self, logits: np.ndarray, word: str) -> str:
        lemmas = (self._applied(rule, word) for rule in np.argsort(-logits).tolist())
        return next(filter(None, lemmas), word)


def _spelt(word: str, case: str) -> str:
    return _CASES[case](word.replace("’", "'"))
