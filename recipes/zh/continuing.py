"""Prepare to go on from the first release of `zh`, which supplies the layers that the labels lack.

python -m recipes.zh.continuing WORK FIRST.sshm
"""

from pathlib import Path
from random import Random

import torch

import sshm
from recipes.common import files
from recipes.common.names import NameSwapper, names_in
from recipes.zh import labelled
from recipes.zh.variation import some_careless
from sshm.document import Sentence
from sshm_allennlp.data.distil import Teacher

_PATHS = "heads.srl.scorer.paths.weight"
_FEATURES = 13  # of a pair of words: nine paths, and the four counters of zh_real.jsonnet


def complete(model: sshm.Analyser, target: Path) -> None:
    sentences = files.read_sentences(target.parents[1] / "labelled" / target.name)
    files.write_sentences(Teacher(model).complete(sentences), target)


def with_other_names(sentences: list[Sentence], random: Random) -> list[Sentence]:
    swapper = NameSwapper(sentences, random)
    swapped = (swapper(each) for each in sentences if each.frames and any(names_in(each)))
    return list(some_careless(swapped, random))


def make_room_for_counters(file: Path) -> None:
    weights = torch.load(file)
    old = weights[_PATHS]
    weights[_PATHS] = torch.nn.Linear(_FEATURES, len(old)).weight.detach()
    weights[_PATHS][:, : old.size(1)] = old
    torch.save(weights, file)


def main() -> None:
    options = files.labelling_options(__doc__)
    parts = [options.work / f"completed/{part}.jsonl" for part in range(labelled.PARTS)]
    files.write_missing(complete, parts, options)
    make_room_for_counters(options.work / "first/weights.th")
    sentences = [each for part in parts for each in files.read_sentences(part)]
    files.write_sentences(with_other_names(sentences, Random(1)), options.work / "swapped.jsonl")


if __name__ == "__main__":
    main()
