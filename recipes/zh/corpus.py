"""Join the public corpora and our labels into the files that the teacher and the student read.

python -m recipes.zh.corpus DATA OUT
"""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from recipes.zh import treebank
from recipes.zh.standoff import Labelled, attach, offsets_of, read_labels
from sshm.document import Sentence
from sshm.formats import read_corpus, write_corpus
from sshm.labels import UNCHECKED_WORDS
from sshm.words.segmenter import Segmenter

_COMMON_SUFFIX = 8  # occurrences in the treebank


class WordStandard:
    """Brings other people's words in line with the treebank's, which has 成 为 and 图书 馆."""

    def __init__(self, treebank: Sequence[Sentence]) -> None:
        self._words = Counter(word for sentence in treebank for word in sentence.words)
        pairs = Counter(pair for sentence in treebank for pair in pairwise(sentence.words))
        self._splits = {
            "".join(pair): pair
            for pair, count in reversed(pairs.most_common())
            if count > max(2, self._words["".join(pair)])
        }
        tagged = (
            pair for sentence in treebank for pair in zip(sentence.words, sentence.tags["pos"])
        )
        suffixes = Counter(word for word, tag in tagged if tag == "SFN")
        self._suffixes = {word for word, count in suffixes.items() if count >= _COMMON_SUFFIX}
        self._segmenter = Segmenter([word for word, _ in self._words.most_common()])

    def words(self, labelled: Labelled) -> list[str]:
        rough = labelled.words or self._segment(labelled)
        return [part for word in rough for part in self._parts(word)]

    def _parts(self, word: str) -> Sequence[str]:
        if word in self._splits:
            return self._splits[word]
        has_suffix = len(word) == 3 and word[-1] in self._suffixes and word not in self._words
        return (word[:-1], word[-1]) if has_suffix else (word,)

    def _segment(self, labelled: Labelled) -> Iterator[str]:
        """A labelled word of two characters or more shows where two boundaries lie."""
        spans = {(start, end) for start, end, _ in labelled.frames}
        spans |= {(each[1], each[2]) for *_, arguments in labelled.frames for each in arguments}
        cuts = {edge for span in spans if span[1] - span[0] > 1 for edge in span}
        for start, end in pairwise(sorted({0, len(labelled.text), *cuts})):
            piece = labelled.text[start:end]
            if (start, end) in spans and len(piece) == 2:
                yield piece
            else:
                yield from (piece[a:b] for a, b in self._segmenter.words(piece))


def text_of(sentence: Sentence) -> str:
    return next(line[9:] for line in sentence.comments if line.startswith("# text = "))


def with_roles(
    trees: Iterable[Sentence], labels: Iterable[Labelled], standard: WordStandard
) -> Iterator[Sentence]:
    """The treebank, with frames where it is labelled, and then the other labelled sentences."""
    by_text = {labelled.text: labelled for labelled in labels}
    for sentence in trees:
        if labelled := by_text.pop(text_of(sentence), None):
            offsets = offsets_of(sentence.words, labelled.text)
            sentence = replace(sentence, frames=attach(labelled, offsets, sentence.heads))
        yield sentence
    for labelled in by_text.values():
        words = standard.words(labelled)
        frames = attach(labelled, offsets_of(words, labelled.text))
        comments = () if labelled.words else (UNCHECKED_WORDS,)
        yield Sentence(tuple(words), frames=frames, comments=comments)


def gold_split(data: Path, split: str) -> Iterator[Sentence]:
    """GSDSimp's dev or test sentences, with Universal NER's names where the words agree."""
    blocks = (data / f"entities/zh_gsdsimp-ud-{split}.iob2").read_text("utf-8").strip()
    names = {}
    for block in blocks.split("\n\n"):
        rows = re.findall(r"^\d+\t([^\t]+)\t([^\t]+)", block, re.MULTILINE)
        words, tags = zip(*rows)
        names[words] = tuple(f"NER={tag}" for tag in tags)
    for sentence in read_corpus(data / f"ud/zh_gsdsimp-ud-{split}.conllu"):
        misc = names.get(tuple(sentence.words), ("_",) * len(sentence.words))
        yield replace(sentence, other_columns={**sentence.other_columns, "misc": misc})


def main(data: Path, folder: Path) -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".conllu") as file:
        file.write(treebank.convert(data))
        file.flush()
        trees = list(read_corpus(file.name))
    standard = WordStandard(trees)
    held_out = {labelled.text for labelled in read_labels(data, "dev", "negation")}

    def unseen(*patterns: str) -> Iterator[Labelled]:
        return (each for each in read_labels(data, *patterns) if each.text not in held_out)

    parts = {
        "dev": with_roles(gold_split(data, "dev"), read_labels(data, "dev"), standard),
        # Written against the teacher's weak points, for the student alone.
        "extra": with_roles((), unseen("extra*"), standard),
        "names": trees,
        "train": with_roles(trees, unseen("public*", "own*"), standard),
    }
    for name, sentences in parts.items():
        write_corpus(sentences, folder / f"{name}.conllu", "conllu")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
