"""A sentence as rules read it: in one script and case, and divided into clauses."""

from bisect import bisect_left
from functools import cached_property

from sshm.document import Sentence, Span
from sshm.features.folding import fold

_CLAUSE_ENDS = frozenset(",;:.!?")


class Folded:
    """`folded[3]` is the third word. Beyond the sentence's ends there are empty words."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.words = ["", *map(fold, sentence.words)]

    def __getitem__(self, word: int) -> str:
        return self.words[word] if 0 < word < len(self.words) else ""

    def text(self, first: int, last: int) -> str:
        """Some words run together, without spaces even in English."""
        return "".join(self.words[first if first > 0 else 0 : last + 1]) if last > 0 else ""

    def clause_number(self, word: int) -> int:
        return bisect_left(self._clause_ends, word)

    def clause(self, word: int) -> Span:
        """The stretch between pauses that holds a word, with the mark that ends it."""
        number = self.clause_number(word)
        return self._clause_ends[number - 1] + 1 if number else 1, self._clause_ends[number]

    @cached_property
    def _clause_ends(self) -> list[int]:
        """In Chinese a space may stand for a comma."""
        words, spaces = self.words, self.sentence.spaces
        inner = [
            at
            for at in range(1, len(words) - 1)
            if words[at] in _CLAUSE_ENDS or (spaces[at - 1] and _are_han(words[at], words[at + 1]))
        ]
        return [*inner, len(words) - 1]


def holds(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def overlap(one: Span, other: Span) -> bool:
    return one[0] <= other[1] and other[0] <= one[1]


def _are_han(before: str, after: str) -> bool:
    return "一" <= before[-1:] <= "鿿" and "一" <= after[:1] <= "鿿"
