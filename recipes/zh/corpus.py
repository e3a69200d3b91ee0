"""Gather the treebank and the labelled sentences, with their text.

python -m recipes.zh.corpus DATA WORK
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from recipes.common.files import write_lines, write_sentences
from recipes.zh import treebank
from recipes.zh.attaching import attach
from recipes.zh.held_out import HeldOut
from recipes.zh.standoff import HELD_OUT, TRAINING, Labelled, offsets_of, read_labels, spoken_names
from sshm.document import NAMES, Sentence
from sshm.formats import read_corpus
from sshm.formats.misc import with_misc_layers


def text_of(sentence: Sentence) -> str:
    return next(line[9:] for line in sentence.comments if line.startswith("# text = "))


def training_trees(data: Path) -> list[Sentence]:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".conllu") as file:
        file.write(treebank.convert(data))
        file.flush()
        trees = read_corpus(file.name, tag_columns={"upos": 4})
        return [with_misc_layers(each, [NAMES]) for each in trees]


def dev_trees(data: Path) -> Iterator[Sentence]:
    """GSDSimp's dev sentences, with Universal NER's names where the words agree."""
    blocks = (data / "entities/zh_gsdsimp-ud-dev.iob2").read_text("utf-8").strip().split("\n\n")
    rows = (re.findall(r"^\d+\t([^\t]+)\t([^\t]+)", block, re.MULTILINE) for block in blocks)
    names = {words: {NAMES: tags} for words, tags in (zip(*each) for each in rows)}
    for tree in read_corpus(data / "ud/zh_gsdsimp-ud-dev.conllu", tag_columns={"upos": 4}):
        yield replace(tree, tags={**tree.tags, **names.get(tuple(tree.words), {})})


def write_split(trees: list[Sentence], labels: list[Labelled], work: Path, split: str) -> None:
    """The treebank's sentences take their frames now. The others have no words yet."""
    by_text = {labelled.text: labelled for labelled in labels}
    for number, tree in enumerate(trees):
        if labelled := by_text.pop(text_of(tree), None):
            trees[number] = attach(labelled, tree, offsets_of(tree.words, labelled.text))
    write_sentences(trees, work / f"{split}-trees.jsonl")
    write_lines(by_text.values(), work / f"{split}-labels.jsonl")


def main(data: Path, work: Path) -> None:
    dev = list(read_labels(data, "dev", "dev-real"))
    write_split(list(dev_trees(data)), dev, work, "dev")

    held_out = HeldOut(data, read_labels(data, *HELD_OUT))
    labels = [*spoken_names(data), *read_labels(data, *TRAINING)]
    usable = [each for each in labels if each.text not in held_out]
    write_split(training_trees(data), usable, work, "train")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
