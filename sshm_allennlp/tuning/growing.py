"""A copy of a trained model, with room for a corpus's new words and labels."""

import copy
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, Dict, Iterable

from allennlp.common.params import remove_keys_from_params
from allennlp.data import Instance, Vocabulary
from allennlp.models import Model
from allennlp.models.archival import Archive
from allennlp.modules import Embedding
from allennlp.nn import InitializerApplicator

from sshm_allennlp.training import ArchiveInitializer


def grown(archive: Archive, folder: Path, instances: Iterable[Instance]) -> Model:
    """`folder` is the archive, unpacked."""
    settings = archive.config.duplicate()["model"]
    remove_keys_from_params(settings)
    vocab = _extended(archive.model.vocab, instances)
    model = Model.from_params(settings, vocab=vocab, serialization_dir=str(folder))
    InitializerApplicator([(".", ArchiveInitializer(vocab, str(folder)))])(model)

    buffers, modules = dict(archive.model.named_buffers()), dict(archive.model.named_modules())
    for name, buffer in model.named_buffers():
        if name in buffers and buffers[name].shape == buffer.shape:
            buffer.copy_(buffers[name])
    for name, module in model.named_modules():
        if isinstance(module, Embedding) and len(module.weight) > len(modules[name].weight):
            # A new word starts as what it has been so far, the unknown word.
            unknown = vocab.get_token_index(vocab._oov_token, str(module._vocab_namespace))
            module.weight.data[len(modules[name].weight) :] = module.weight.data[unknown]
    return model


def _extended(old: Vocabulary, instances: Iterable[Instance]) -> Vocabulary:
    vocab = copy.deepcopy(old)
    counts: Dict[str, Any] = defaultdict(Counter)
    for instance in instances:
        instance.count_vocab_items(counts)
    for namespace, entries in counts.items():
        if vocab.get_vocab_size(namespace):  # labels in an empty one would bring a new task in
            vocab.add_tokens_to_namespace([entry for entry, _ in entries.most_common()], namespace)
    return vocab
