"""Entries of the user's dictionary that have a type: `奔驰,ORG`, or jieba's `奔驰 5 nt`.

The model reads a plain name of that type in the entry's place, so that its tags, tree and roles
agree with the type. Whatever it then says, the result has the name and no frame on it.
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from sshm.analysis.raw import Characters
from sshm.document import Entity, Sentence
from sshm.features.folding import fold_characters
from sshm.io import reusable
from sshm.languages import Language
from sshm.words.constraints import INSIDE, START
from sshm.words.dictionary_file import dictionary_lines, read_dictionary

_TYPES = {"PER": "PER", "LOC": "LOC", "ORG": "ORG"}
_TYPES |= {"nr": "PER", "nrt": "PER", "nrfg": "PER", "ns": "LOC", "nt": "ORG"}  # jieba's
_IN_CELLS = re.compile(r'("(?:[^"]|"")*"|[^,;，\t]+)([,;，\t].*)')
_AFTER_SPACES = re.compile(r"(.*?\S)(?:\s+\d+)?\s+([A-Za-z]+)(?:\s+\d+)?")


class UserNames:
    """The dictionary's `words`, and what their types mean for a sentence of raw text."""

    def __init__(self, dictionary: Any, language: Language) -> None:
        if isinstance(dictionary, (str, os.PathLike)):
            with reusable(dictionary) as file:
                entries = read_dictionary(file)
                lines = [line for _, line in dictionary_lines(file)]
        else:
            entries = lines = list(dictionary or ())
        self.words = [found[0] if (found := _typed(each)) else each for each in entries]
        known = set(map(str, self.words))  # the segmenter refuses what is no string
        typed = filter(None, map(_typed, lines))
        self._types = {_key(word): kind for word, kind in typed if word in known}
        self._stand_ins: Mapping[str | None, str] = dict(language.plain_names)

    def in_characters(self, given: Characters) -> Characters:
        """With stand-ins, each of which still points at its entry in the source."""
        if not self._types:
            return given
        text, starts, places = list(given.text), [*given.starts, START], list(given.places)
        edges = [at for at, start in enumerate(starts) if start != INSIDE]
        for a, b in reversed(list(pairwise(edges))):
            if starts[a] == starts[b] == START and (name := self._stand_in(given.text[a:b])):
                text[a:b] = name
                starts[a + 1 : b] = [INSIDE] * (len(name) - 1)
                places[a:b] = [places[a]] * (len(name) - 1) + [places[b - 1]]
        return Characters("".join(text), starts[:-1], places, given.source)

    def in_words(self, given: Sentence) -> Sentence:
        """With stand-ins."""
        if not self._types:
            return given
        return replace(given, words=[self._stand_in(word) or word for word in given.words])

    def hold(self, found: Sentence, given: Sentence) -> None:
        """Overrule the model in `found`, but not the predicates that the user has `given`."""
        types = self._types and self._types_in(found.words)
        if not types:
            return
        own = [Entity(kind, (at, at), found.words[at - 1]) for at, kind in types.items()]
        others = [each for each in found.entities or () if types.keys().isdisjoint(_words(each))]
        found.entities = sorted([*own, *others], key=lambda each: each.span)
        if found.lemmas:  # the model has spelt its stand-ins
            pairs = enumerate(zip(found.words, found.lemmas), 1)
            found.lemmas = [word if at in types else lemma for at, (word, lemma) in pairs]
        if found.frames and given.frames is None:
            found.frames = [frame for frame in found.frames if frame.predicate not in types]

    def _types_in(self, words: Sequence[str]) -> dict[int, str]:
        keys = enumerate(map(_key, words), 1)
        return {at: self._types[key] for at, key in keys if key in self._types}

    def _stand_in(self, word: str) -> str | None:
        return self._stand_ins.get(self._types.get(_key(word)))


def _typed(line: Any) -> tuple[str, str] | None:
    """A line's word and type, if it has a type."""
    line = line.strip() if isinstance(line, str) else ""
    if found := _IN_CELLS.fullmatch(line) or _AFTER_SPACES.fullmatch(line):
        word = found[1].strip().removeprefix('"').removesuffix('"').replace('""', '"')
        for tag in re.split("[,;，\t]", found[2]):
            if kind := _TYPES.get(tag.strip(' "')):
                return " ".join(word.split()), kind
    return None


def _key(word: str) -> str:
    return "".join(fold_characters(word).split())


def _words(name: Entity) -> Iterable[int]:
    return range(name.span[0], name.span[1] + 1)
