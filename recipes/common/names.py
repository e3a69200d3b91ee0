"""Exchange the names of labelled sentences. All their labels stay true."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from sshm.document import NAMES, Sentence
from sshm.labels import entity_spans

Shape = tuple[str, tuple[str, ...]]  # a name's type, and its words' tags

_SWAPPED = 0.8  # the share of names


class NameSwapper:
    """Replaces names by others of the same shape.

    A small model learns a name by heart, and then misses those that it has not met. With each name
    in other names' sentences too, it has to read the context and the spelling.
    """

    def __init__(self, sentences: Iterable[Sentence], random: Random) -> None:
        names: dict[Shape, set[tuple[str, ...]]] = defaultdict(set)
        for sentence in sentences:
            for shape, place in names_in(sentence):
                names[shape].add(tuple(sentence.words[place]))
        # Each distinct name counts once, which favours the rare ones.
        self._names = {shape: sorted(found) for shape, found in names.items()}
        self._random = random

    def __call__(self, sentence: Sentence) -> Sentence:
        words = list(sentence.words)
        swaps: dict[tuple[str, ...], tuple[str, ...]] = {}  # a name that recurs stays one name
        for shape, place in names_in(sentence):
            old = tuple(words[place])
            if old not in swaps:
                swaps[old] = self._another(shape, old) if self._random.random() < _SWAPPED else old
            words[place] = swaps[old]
        return replace(sentence, words=words)

    def _another(self, shape: Shape, old: tuple[str, ...]) -> tuple[str, ...]:
        new, other = self._random.choices(self._names.get(shape, [old]), k=2)
        if shape[0] == "PER" and len(new) == 2 and len(new[0]) == len(other[0]) == 1:
            return new[0], other[1]  # one person's surname, and another's given name
        return new


def names_in(sentence: Sentence) -> Iterator[tuple[Shape, slice]]:
    for kind, (first, last) in entity_spans(sentence.tags[NAMES]):
        place = slice(first - 1, last)
        # A single character, as in 中美 or 李先生, is no stand-in for a longer name.
        if len("".join(sentence.words[place])) > 1:
            yield (kind, tuple(sentence.tags["pos"][place])), place
