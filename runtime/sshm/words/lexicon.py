"""Cut runs of Chinese characters into words the way the training corpus does.

jieba and a treebank disagree on what a word is: jieba keeps 天津市政府 whole, where a treebank may
have three words that the model knows well. Adding the corpus to jieba's dictionary hardly helps,
because the long entries still win. So we run jieba's method, the likeliest sequence of words, over
a mixture of three sources: the corpus's words, jieba's dictionary, and a spelling model for words
that are in neither. The constants were chosen on the zh-gsd development set.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import NamedTuple

import regex

from sshm.features.folding import fold_characters
from sshm.text.seams import jieba_folder

_HAN_WORD = regex.compile(r"\p{Han}+")
_LONGEST_WORD = 8
_EVEN_TRUST = 1000  # a corpus with this many distinct words halves the other sources' weight
_DICTIONARY_SHARE = 0.6  # of the words that the corpus lacks; the spelling model has the rest
_LONG_ENTRY_WEIGHT = 5e-5  # jieba's entries beyond two characters are mostly phrases to a treebank
_NEW_WORD_LENGTHS = {1: 0.04, 2: 0.75, 3: 0.1, 4: 0.03, 5: 0.03}
_ANY_CHARACTER = 1 / 5000
_SPELLING_SMOOTHING = 2000


class Lexicon:
    """Word probabilities from `corpus_words`, most frequent first, and from jieba."""

    def __init__(self, corpus_words: Iterable[str] = ()) -> None:
        # An archive keeps ranks but no counts; Zipf's law turns one into the other.
        weights: dict[str, float] = defaultdict(float)
        for rank, word in enumerate(corpus_words):
            if _HAN_WORD.fullmatch(word):
                weights[fold_characters(word)] += 1 / (rank + 3)

        total_weight = sum(weights.values())
        self._corpus = {word: weight / total_weight for word, weight in weights.items()}

        # That a small corpus lacks a word means little, so jieba keeps its say. That a large one
        # lacks it means that the corpus would have cut it differently.
        trust = len(weights) / (len(weights) + _EVEN_TRUST)
        self._dictionary, self._quantities, jieba_places = _jieba()
        self._flattening = 1 - 0.6 * trust
        self._long_entry_weight = _LONG_ENTRY_WEIGHT**trust
        total = sum(count**self._flattening for count in self._dictionary.values())
        self._dictionary_scale = (1 - trust) * _DICTIONARY_SHARE / total

        self._first, self._middle, self._last = _character_places(weights, jieba_places)
        self._spelling_scale = (1 - trust) * (1 - _DICTIONARY_SHARE) * max(trust, 0.1)

    def cuts(self, characters: str) -> list[int]:
        """Where each word ends in the likeliest reading of a run of Chinese characters."""
        folded = fold_characters(characters)
        scores, starts = [0.0], [0]
        for end in range(1, len(folded) + 1):
            score, start = max(
                (scores[start] + math.log(probability), start)
                for start in range(max(0, end - _LONGEST_WORD), end)
                if (probability := self._probability(folded[start:end]))
            )
            scores.append(score)
            starts.append(start)

        ends = [len(folded)]
        while starts[ends[-1]]:
            ends.append(starts[ends[-1]])
        return ends[::-1]

    def is_term(self, word: str) -> bool:
        """Whether a word is listed, and not merely as a quantity: 十三陵, but not 三十年."""
        word = fold_characters(word)
        return word in self._corpus or (word in self._dictionary and word not in self._quantities)

    def _probability(self, word: str) -> float:
        probability = self._corpus.get(word, 0.0) + self._spelling(word)
        if count := self._dictionary.get(word):
            weight = 1 if len(word) <= 2 else self._long_entry_weight / 10 ** (len(word) - 3)
            probability += self._dictionary_scale * weight * count**self._flattening
        return probability

    def _spelling(self, word: str) -> float:
        """The chance of a word that nobody has listed, from where its characters tend to stand."""
        if len(word) not in _NEW_WORD_LENGTHS:
            return 0.0
        probability = self._spelling_scale * _NEW_WORD_LENGTHS[len(word)]
        if len(word) == 1:
            return probability * _ANY_CHARACTER
        for character in word[1:-1]:
            probability *= self._middle[character]
        return probability * self._first[word[0]] * self._last[word[-1]]


class _Place(dict[str, float]):
    """The chance of each character at one place in a word: first, middle or last."""

    def __init__(self, corpus_counts: Counter, jieba_log_probs: dict[str, float]) -> None:
        self._counts = corpus_counts
        self._total = sum(corpus_counts.values()) + _SPELLING_SMOOTHING
        self._jieba = jieba_log_probs

    def __missing__(self, character: str) -> float:
        prior = (math.exp(self._jieba.get(character, -math.inf)) + _ANY_CHARACTER) / 2
        self[character] = (self._counts[character] + _SPELLING_SMOOTHING * prior) / self._total
        return self[character]


def _character_places(words: Iterable[str], jieba: dict[str, dict[str, float]]) -> list[_Place]:
    long_words = [word for word in words if len(word) > 1]
    return [
        _Place(Counter(word[0] for word in long_words), jieba["B"]),
        _Place(Counter("".join(word[1:-1] for word in long_words)), jieba["M"]),
        _Place(Counter(word[-1] for word in long_words), jieba["E"]),
    ]


class _Jieba(NamedTuple):
    counts: dict[str, int]
    quantities: set[str]  # its entries such as 三十年, which are a number and its unit
    places: dict[str, dict[str, float]]  # the log chance of a character at each place in a word


@cache
def _jieba() -> _Jieba:
    folder = jieba_folder()
    counts, quantities = {}, set()
    for line in (folder / "dict.txt").read_text(encoding="utf-8").splitlines():
        word, count, tag = line.split()
        counts[word] = int(count)
        if tag in ("m", "mq", "t"):
            quantities.add(word)

    places = ModuleType("prob_emit")
    SourceFileLoader(places.__name__, str(folder / "finalseg/prob_emit.py")).exec_module(places)
    return _Jieba(counts, quantities, places.P)
