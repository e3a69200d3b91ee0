"""A copy of a trained model, with room for a corpus's new words and labels."""

import copy
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from typing import Any, Collection, Dict, Iterable

import torch
from allennlp.common.params import remove_keys_from_params
from allennlp.data import Instance, Vocabulary
from allennlp.models import Model
from allennlp.models.archival import Archive
from allennlp.modules import Embedding
from allennlp.nn import InitializerApplicator
from torch import Tensor, nn

from sshm_allennlp.training import ArchiveInitializer


def grown(archive: Archive, folder: Path, instances: Iterable[Instance]) -> Model:
    """`folder` is the archive, unpacked."""
    settings = archive.config.duplicate()["model"]
    remove_keys_from_params(settings)
    settings["skip_idle_sentences"] = False  # a sentence without gold roles rehearses them
    vocab = _extended(archive.model.vocab, instances)
    model: Any = Model.from_params(settings, vocab=vocab, serialization_dir=str(folder))
    model.initialize(InitializerApplicator([(".", ArchiveInitializer(vocab, str(folder)))]))

    modules = dict(archive.model.named_modules())
    for name, module in model.named_modules():
        if isinstance(module, Embedding) and len(module.weight) > len(modules[name].weight):
            # A new word starts as what it has been so far, the unknown word.
            unknown = vocab.get_token_index(vocab._oov_token, str(module._vocab_namespace))
            module.weight.data[len(modules[name].weight) :] = module.weight.data[unknown]
        elif isinstance(module, nn.Embedding) and len(module.weight) > len(modules[name].weight):
            # Later stages hear a new label as an average one.
            module.weight.data[len(modules[name].weight) :] = modules[name].weight.data.mean(0)
    return model


def freeze_shared_parts(model: Model, original: Model, idle_heads: Collection[str]) -> None:
    """Leave only the heads that have something to learn, and the rows of new words and labels.

    Every layer reads the encoder. Without general text to rehearse on, it soon loses them.
    """
    old = dict(original.named_parameters())
    for name, weight in model.named_parameters():
        part, task = name.split(".")[:2]
        if part == "heads" and task not in idle_heads:
            continue
        if weight.shape == old[name].shape:
            weight.requires_grad_(False)
        elif weight.requires_grad:
            weight.register_hook(partial(_without_rows, len(old[name])))


def _without_rows(count: int, gradient: Tensor) -> Tensor:
    return torch.cat([torch.zeros_like(gradient[:count]), gradient[count:]])


def _extended(old: Vocabulary, instances: Iterable[Instance]) -> Vocabulary:
    vocab = copy.deepcopy(old)
    counts: Dict[str, Any] = defaultdict(Counter)
    for instance in instances:
        instance.count_vocab_items(counts)
    for namespace, entries in counts.items():
        if vocab.get_vocab_size(namespace):  # labels in an empty one would bring a new task in
            vocab.add_tokens_to_namespace([entry for entry, _ in entries.most_common()], namespace)
    return vocab
