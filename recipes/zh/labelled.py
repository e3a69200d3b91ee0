"""Write a training corpus: an earlier model finds words for the labelled sentences.

python -m recipes.zh.labelled WORK MODEL [--workers N]
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import sshm
from recipes.common import files
from recipes.zh.attaching import attach
from recipes.zh.mending import WordMender
from recipes.zh.standoff import Labelled
from recipes.zh.variation import carelessly_typed, with_commas
from sshm.document import NAMES, Sentence

PARTS = 15  # as zh_teacher.jsonnet has it

_CARELESS = 0.2  # the share of sentences with frames that come again, with less punctuation


def on_words(
    model: sshm.Analyser, mender: WordMender, labels: list[Labelled]
) -> Iterator[Sentence]:
    """The model's tags and trees serve to find heads, and are not passed on."""
    labels = [each._replace(text=with_commas(each.text)) for each in labels]
    found = model([{"sentence": each.text} for each in labels])
    offsets = [mender(each, result.offsets) for each, result in zip(labels, found)]
    words = ([each.text[a:b] for a, b in own] for each, own in zip(labels, offsets))
    for labelled, parsed, own in zip(labels, model([{"tokens": w} for w in words]), offsets):
        sentence = attach(labelled, files.labels_of(parsed), own)
        names = {} if labelled.names is None else {NAMES: sentence.tags[NAMES]}
        yield Sentence(sentence.words, names, frames=sentence.frames)


def write_part(model: sshm.Analyser, target: Path) -> None:
    work, is_dev = target.parents[1], target.stem == "dev"
    split, share = (
        ("dev", slice(None)) if is_dev else ("train", slice(int(target.stem), None, PARTS))
    )
    mender = WordMender(files.read_sentences(work / "train-trees.jsonl"))
    trees = files.read_sentences(work / f"{split}-trees.jsonl")
    labels = [Labelled(*each) for each in files.read_lines(work / f"{split}-labels.jsonl")[share]]
    sentences = [*trees[share], *on_words(model, mender, labels)]
    if not is_dev:
        random = Random(target.stem)
        again = [each for each in sentences if each.frames and random.random() < _CARELESS]
        sentences += [carelessly_typed(each, random) for each in again]
        sentences += trees[(share.start + 1) % PARTS :: PARTS]  # trees are few, so they count twice
    files.write_sentences(sentences, target)


def main() -> None:
    options = files.labelling_options(__doc__)
    targets = [options.work / f"labelled/{name}.jsonl" for name in ("dev", *range(PARTS))]
    files.write_missing(write_part, targets, options)


if __name__ == "__main__":
    main()
