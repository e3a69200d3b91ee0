"""Write the corpus of the student's second round, which is about names.

A small model learns a name by heart, and then misses those that it has not met. With each name in
other names' sentences too, it has to read the context and the spelling. The names come from a
teacher of their own. The other layers are the student's own answers, so that it forgets little.

python -m recipes.zh.second_round WORK
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from sshm.document import Sentence
from sshm.formats import read_corpus, write_corpus
from sshm.formats.misc import with_misc_layers
from sshm.io import read_lines
from sshm.labels import entity_spans
from sshm_allennlp.data.distil import Teacher

_SWAPPED = 0.5  # the share of names

Shape = tuple[str, tuple[str, ...]]  # a name's type, and its words' tags


class NameSwapper:
    """Replaces names by others of the same shape, so that every layer stays true."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        names: dict[Shape, set[tuple[str, ...]]] = defaultdict(set)
        for sentence in sentences:
            for shape, place in _names(sentence):
                names[shape].add(tuple(sentence.words[place]))
        # Each distinct name counts once, which favours the rare ones.
        self._names = {shape: sorted(found) for shape, found in names.items()}
        self._random = random.Random(0)

    def __call__(self, sentence: Sentence) -> Sentence:
        words = list(sentence.words)
        for shape, place in _names(sentence):
            if self._random.random() < _SWAPPED:
                words[place] = self._random.choice(self._names[shape])
        return replace(sentence, words=tuple(words))


def _names(sentence: Sentence) -> Iterator[tuple[Shape, slice]]:
    for kind, (first, last) in entity_spans(sentence.tags["ner"]):
        place = slice(first - 1, last)
        yield (kind, tuple(sentence.tags["pos"][place])), place


def _has_proper_noun(sentence: Sentence) -> bool:
    return "PROPN" in sentence.tags["upos"]


def _without_names(sentence: Sentence) -> Sentence:
    return replace(sentence, tags={k: tags for k, tags in sentence.tags.items() if k != "ner"})


def main(work: Path) -> None:
    cache = str(work / "teacher-labels")
    student = Teacher(str(work / "student.sshm"), cache)
    names_teacher = Teacher(str(work / "names-teacher.sshm"), cache)

    def read(name: str) -> Iterator[Sentence]:
        corpus = read_corpus(work / f"{name}.conllu", tag_columns={"upos": 4})
        return (with_misc_layers(each, ["ner"]) for each in corpus)

    def text(name: str) -> Iterator[Sentence]:
        return student.label(read_lines(work / f"{name}.txt"))

    def named(sentences: Iterable[Sentence]) -> list[Sentence]:
        """The slow teacher reads only the sentences that are likely to hold a name."""
        return list(
            names_teacher.complete(map(_without_names, filter(_has_proper_noun, sentences)))
        )

    labelled = [*read("train"), *read("extra")]
    gold = list(student.complete(each for each in labelled if "ner" in each.tags))
    own = [*student.complete(each for each in labelled if "ner" not in each.tags), *text("own")]
    nameless = list(filterfalse(_has_proper_noun, own))
    taught = [*named(own), *named(text("public")), *named(text("long"))]

    swap = NameSwapper([*gold, *taught])
    corpus = [*gold, *gold, *nameless, *nameless, *taught, *map(swap, [*gold, *gold, *taught])]
    write_corpus(corpus, work / "second.conllu", "conllu")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
