"""Sentences as a model's input, and its scores on them."""

import sys
from typing import Dict, List

from allennlp.data import Instance
from allennlp.data.data_loaders import SimpleDataLoader
from allennlp.models import Model
from allennlp.models.archival import Archive
from allennlp.training.util import evaluate

from sshm.document import Sentence
from sshm_allennlp.backend import Analyser, ArchiveBackend


def instances(archive: Archive, sentences: List[Sentence], labelled: bool = True) -> List[Instance]:
    reader = ArchiveBackend(archive.model, archive.validation_dataset_reader).reader
    made = [
        reader.sentence_to_instance(each) if labelled else reader.text_to_instance(each.words)
        for each in sentences
    ]
    for instance in made:
        reader.apply_token_indexers(instance)
    return made


def answers_to(archive: Archive, sentences: List[Sentence]) -> List[Sentence]:
    """What the archive's model makes of the same words."""
    analyser = Analyser(archive.model.eval(), archive.validation_dataset_reader, sys.maxsize)
    return analyser([{"tokens": each.words} for each in sentences])


def metrics(archive: Archive, model: Model, sentences: List[Sentence]) -> Dict[str, float]:
    by_length = sorted(sentences, key=lambda sentence: len(sentence.words))
    loader = SimpleDataLoader(instances(archive, by_length), 32, vocab=model.vocab)
    model.train().get_metrics(reset=True)  # what training counted is no score
    found = evaluate(model.cpu(), loader)
    return {name: value for name, value in found.items() if name not in ("loss", "macro")}


def drift(archive: Archive, tuned: Model, answers: List[Sentence]) -> Dict[str, float]:
    """How much worse than the archive's own model `tuned` matches that model's `answers`."""
    if not answers:
        return {}
    before, after = (metrics(archive, model, answers) for model in (archive.model, tuned))
    return {name: max(0.0, value - after.get(name, 0.0)) for name, value in before.items()}
