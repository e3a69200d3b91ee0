"""What a model looks up about words and characters. Indexers and exported models share it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import groupby, repeat
from operator import add

import numpy as np

from sshm.features.folding import fold

# A model reads both ends of a longer word, or one blob of base64 would pad a whole batch.
LONGEST_WORD = 100

CHARACTER_SLOTS = 4
_LONGEST_COUNTED = 5

_PREFIXES, _SUFFIXES = (1, 2, 3), (1, 2, 3, 4)  # their lengths
SPELLING_SLOTS = 1 + len(_PREFIXES) + len(_SUFFIXES)

END = "$"  # what follows the last character, in its bigram
ENTRY_LENGTHS = (2, 3, 4)  # of the dictionary words that are matched
DICTIONARY_SLOTS = sum(ENTRY_LENGTHS)


@lru_cache(maxsize=2**16)
def character_slots(word: str) -> tuple[str, ...]:
    word = fold(word)
    inner = word[-2] if len(word) > 2 else "<none>"
    return word[:1], inner, word[-1:], f"<length {min(len(word), _LONGEST_COUNTED)}>"


@lru_cache(maxsize=2**16)
def spelling_slots(word: str) -> tuple[str, ...]:
    """The shape, which alone keeps the case, then the prefixes and the suffixes."""
    folded = fold(word)
    return (
        f"shape {_shape(word)}",
        *(f"{length} {folded[:length]}-" for length in _PREFIXES),
        *(f"{length} -{folded[-length:]}" for length in _SUFFIXES),
    )


def _shape(word: str) -> str:
    """McDonald's is XxXxx'x, and 1,250 is 9,99: a run of one kind counts up to two."""
    kinds = (
        "X" if each.isupper() else "x" if each.isalpha() else "9" if each.isdigit() else fold(each)
        for each in word
    )
    return "".join(kind * min(2, len(list(run))) for kind, run in groupby(kinds))


def spelt_out(words: Sequence[str]) -> tuple[str, list[int]]:
    """The characters of `words`, and 1 or 0 for whether each starts a word."""
    visible = ["".join(word.split()) or word for word in words]
    starts = [0] * sum(map(len, visible))
    at = 0
    for word in visible:
        starts[at] = 1
        at += len(word)
    return "".join(visible), starts


def bigrams(folded: str) -> list[str]:
    """Each character with the next."""
    return list(map(add, folded, folded[1:] + END))


def dictionary_slots(folded: str, classes: Mapping[str, int]) -> np.ndarray:
    """(characters, 9): the class of each dictionary word that covers a character, or 0.

    There is a slot for every length of word and every place within it.
    """
    stretches, found = list(folded), []
    for length in ENTRY_LENGTHS:
        stretches = list(map(add, stretches, folded[length - 1 :]))  # each one character longer
        found.append(np.fromiter(map(classes.get, stretches, repeat(0)), np.int32, len(stretches)))
    return covering_slots(found, len(folded))


def covering_slots(found: Sequence[np.ndarray], characters: int) -> np.ndarray:
    """The same, from the class of the word of each length that starts at each character."""
    slots = np.zeros((characters, DICTIONARY_SLOTS), dtype=np.int32)
    slot = 0
    for length, classes in zip(ENTRY_LENGTHS, found):
        for place in range(length):
            slots[place : place + len(classes), slot] = classes
            slot += 1
    return slots
