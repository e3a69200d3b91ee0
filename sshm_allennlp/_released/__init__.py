"""Keeps released import paths working after their code has moved.

The modules beside this one hold the few released names that nothing else uses any more.
"""

import sys
from importlib import import_module
from types import ModuleType

# A released module of `sshm_allennlp`, and where its names are now. A later home wins.
_HOMES = {
    "cli.annotate": ["sshm.cli.annotate"],
    "cli.convert": ["sshm.cli.convert"],
    "cli.corpus": ["sshm.cli.corpus"],
    "cli.experiments": ["sshm_allennlp.commands.experiments"],
    "cli.path": ["sshm_allennlp.commands.path"],
    "cli.score": ["sshm.cli.score"],
    "cli.vectors": ["sshm_allennlp.commands.vectors"],
    "corpus.blocks": ["sshm.formats.blocks"],
    "corpus.cells": ["sshm.formats.cells"],
    "corpus.conll09": ["sshm.formats.conll09"],
    "corpus.conllu": ["sshm.formats.conllu"],
    "corpus.conllx": ["sshm.formats.conllx"],
    "corpus.ctb": ["sshm.formats.ctb"],
    "corpus.ctb.brackets": ["sshm.formats.ctb.brackets"],
    "corpus.ctb.heads": ["sshm.formats.ctb.heads"],
    "corpus.ctb.split": ["sshm.formats.ctb.split"],
    "corpus.ctb.trees": ["sshm.formats.ctb.trees"],
    "corpus.detect": ["sshm.formats.detect"],
    "corpus.download": ["sshm.io.download"],
    "corpus.encoding": ["sshm.io.encoding"],
    "corpus.errors": ["sshm.io.errors"],
    "corpus.files": ["sshm.io.files"],
    "corpus.locate": ["sshm.formats.locate"],
    "corpus.output": ["sshm.io.output"],
    "corpus.propositions": ["sshm.formats.propositions"],
    "corpus.punctuation": ["sshm.text.punctuation"],
    "corpus.reading": ["sshm.formats.reading"],
    "corpus.report": ["sshm.scoring.report"],
    "corpus.scoring": ["sshm.scoring.measures"],
    "corpus.sentence": ["sshm.sentence"],
    "corpus.table": ["sshm.formats.table"],
    "corpus.writing": ["sshm.formats.writing"],
    "corpus.zh_gsd": ["sshm.datasets.zh_gsd"],
    "errors": ["sshm.errors"],
    "inference.analyser": [
        "sshm.analysis.analyser",
        "sshm_allennlp.backend",
        "sshm_allennlp.archives",
    ],
    "inference.assembly": ["sshm.analysis.assembly", "sshm_allennlp._released.assembly"],
    "inference.batching": ["sshm.analysis.batching"],
    "inference.bulk": ["sshm.bulk.annotate"],
    "inference.html": ["sshm.views.html"],
    "inference.inputs": ["sshm.bulk.inputs"],
    "inference.outputs": ["sshm.bulk.outputs", "sshm_allennlp._released.outputs"],
    "inference.phrases": ["sshm.analysis.phrases"],
    "inference.predictor": ["sshm_allennlp.predictor"],
    "inference.records": ["sshm.analysis.records"],
    "inference.results": ["sshm.results"],
    "inference.spacy_component": ["sshm.spacy_component"],
    "inference.table": ["sshm.views.table"],
    "labels": ["sshm.labels"],
    "text": ["sshm.text"],
    "text.characters": ["sshm.text.characters"],
    "text.chinese": ["sshm.text.chinese", "sshm.spacy_component.tokenizer"],
    "text.folding": ["sshm.text.folding"],
    "text.lexicon": ["sshm.text.lexicon"],
    "text.segmenter": ["sshm.text.segmenter"],
    "text.sentences": ["sshm.text.sentences"],
}


def restore_paths() -> None:
    for path, homes in _HOMES.items():
        name = f"sshm_allennlp.{path}"
        parent, _, child = name.rpartition(".")
        modules = [import_module(home) for home in homes]
        module = modules[0]
        if len(modules) > 1:
            module = ModuleType(name, module.__doc__)
            for home in modules:
                vars(module).update(each for each in vars(home).items() if each[0][:2] != "__")
        sys.modules[name] = module
        setattr(import_module(parent), child, module)
