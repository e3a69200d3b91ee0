"""Write the teacher's corpus: the English Web Treebank, with a status on some sentences' frames.

python -m recipes.en.labelled EWT WORK [--sentences N]
"""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

from recipes.common.files import write_lines
from sshm.datasets.en_ewt import FACTUAL
from sshm.document import NAMES, STATUS, Sentence
from sshm.formats import read_corpus
from sshm.formats.misc import with_misc_layers
from sshm.views.glossary import HAPPENED

PARTS = 4  # as en_teacher.jsonnet has it

_STATUSES = {"n": "not_happened", "p": "planned", "r": "requested", "u": "uncertain"}


def read_split(ewt: Path, split: str) -> list[Sentence]:
    sentences = read_corpus(ewt / f"{split}.conllu")
    return [with_misc_layers(each, [NAMES], [FACTUAL]) for each in sentences]


def text_of(sentence: Sentence) -> str:
    return next(line[9:] for line in sentence.comments if line.startswith("# text = "))


def with_status(sentences: list[Sentence], split: str) -> list[Sentence]:
    """A line of labels is a sentence's number, then its predicates that did not simply happen."""
    for line in Path(__file__).with_name(f"status-{split}.txt").read_text("utf-8").splitlines():
        number, *marks = line.split()
        add_status(sentences[int(number) - 1], {int(m[:-1]): _STATUSES[m[-1]] for m in marks})
    return sentences


def add_status(sentence: Sentence, statuses: dict[int, str]) -> None:
    """An auxiliary has the status of its verb."""
    frames = {frame.predicate: frame for frame in sentence.frames or ()}
    if stray := statuses.keys() - frames.keys():
        raise ValueError(f"{sentence.place}: the words {sorted(stray)} are no predicates")
    for word, frame in frames.items():
        frame.tags[STATUS] = statuses.get(_main_verb(sentence, word), HAPPENED)


def _main_verb(sentence: Sentence, word: int) -> int:
    heads, relations = sentence.heads or (), sentence.relations or ()
    if not relations[word - 1].startswith("aux"):
        return word
    head = heads[word - 1]
    copulas = (at for at, arc in enumerate(zip(heads, relations), 1) if arc == (head, "cop"))
    return next(copulas, head)


def write_sentences(sentences: Iterable[Sentence], path: Path) -> None:
    write_lines((replace(each, comments=(), probs={}).to_json() for each in sentences), path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ewt", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sentences", type=int, help="of each split, for a trial")
    args = parser.parse_args()
    train, dev = (with_status(read_split(args.ewt, split), split) for split in ("train", "dev"))
    for sentences in (train, dev):
        Random(0).shuffle(sentences)
    for part in range(PARTS):
        write_sentences(train[part : args.sentences : PARTS], args.work / f"labelled/{part}.jsonl")
    write_sentences(dev[: args.sentences], args.work / "labelled/dev.jsonl")


if __name__ == "__main__":
    main()
