"""What a language's file may say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    code: str  # as spaCy has it
    name: str = ""
    script: str = ""  # as Unicode has it
    example: str = ""  # for a page to offer
    # Where a model does not segment, its words are found by dictionary.
    by_dictionary: bool = False
    inflects: bool = True  # otherwise a word is its own lemma
    respell: Callable[[str, str], str] | None = None  # a word's lemma, given a model's guess at it
    # A type of name, and what a model reads for a dictionary's entry of that type.
    plain_names: tuple[tuple[str, str], ...] = ()

    # For phrases:
    role_markers: tuple[str, ...] = ()  # say who does what, as the role does, so they are left out
    place_words: tuple[str, ...] = ()  # head their object in the tree, but belong to its phrase
    split_modals: tuple[str, ...] = ()  # two words to a treebank, of which the second misleads
    agent_markers: tuple[str, ...] = ()  # left out before a passive's agent, and nowhere else
    contractions: frozenset[tuple[str, str]] = (
        frozenset()
    )  # two words, of which neither reads alone
    commas_end_clauses: bool = False  # lists have a mark of their own
    names_end_in_head: bool = False

    def whole_word(self, words: Sequence[str], word: int) -> tuple[int, int]:
        """The span of the contraction that a word is part of, or else of that word alone."""
        for first in (word - 1, word) if self.contractions else ():
            if 1 <= first < len(words):
                pair = words[first - 1].lower(), words[first].lower()
                if pair in self.contractions:
                    return first, first + 1
        return word, word
