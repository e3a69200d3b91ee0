"""A short training whose length and batches follow from the size of the corpus."""

import math
import random
import re
from typing import Any, Collection, Dict, Iterator, List, Mapping, NamedTuple, Optional

import torch
from allennlp.common import Params
from allennlp.data import DataLoader, Instance, TensorDict, Vocabulary, allennlp_collate
from allennlp.models import Model
from allennlp.nn.util import move_to_device
from allennlp.training import Trainer
from more_itertools import chunked

from sshm_allennlp.tuning.rehearsal import Kept, Rehearsing

# Every layer reads the encoder, so it moves slowly. Most of a new convention is a head's to learn.
_RATE, _HEAD_RATE, _TRANSFORMER_RATE = 0.0004, 0.002, 0.00003
_NEW_WORD_RATE = 0.005
# A pair of characters is seldom in other text, so it can learn a word quickly and harm little.
_BIGRAMS, _BIGRAM_RATE = r"token_embedder_bigrams\.", 0.003
_GENERAL_BATCH = 16
_FEWEST_STEPS = 100  # a new label must overtake old ones that the model is sure of


class Schedule(NamedTuple):
    epochs: int
    batch_size: int
    steps: int

    @classmethod
    def fitting(cls, sentences: int) -> "Schedule":
        """50 sentences get 14 epochs in batches of 7, and 500 get 6 in batches of 16."""
        root = sentences ** (1 / 3)
        epochs, size = max(3, round(50 / root)), min(32, round(2 * root))
        batches = math.ceil(sentences / size)
        epochs = max(epochs, math.ceil(_FEWEST_STEPS / batches))
        return cls(epochs, size, epochs * batches)

    def trainer(self, supplied: Collection[str]) -> Dict[str, Any]:
        heads = [rf"^model\.heads\.{task}\." for task in sorted(supplied)]
        return {
            "num_epochs": self.epochs,
            "grad_norm": 5,
            "optimizer": {
                "type": "adam",
                "lr": _RATE,
                "betas": [0.9, 0.98],
                "parameter_groups": [[heads, {"lr": _HEAD_RATE}]],
            },
            "learning_rate_scheduler": {
                "type": "linear_with_warmup",
                "warmup_steps": max(1, self.steps // 10),
            },
            "callbacks": [{"type": "sshm_console"}],
            "checkpointer": None,
        }


def fit(
    model: Model,
    new: List[Instance],
    general: List[Instance],
    kept: Mapping[str, Kept],
    supplied: Collection[str],
    cuda_device: int = -1,
) -> Dict[str, Any]:
    """Train the model in place, as `Rehearsing` describes. Returns the settings."""
    schedule = Schedule.fitting(len(new))
    settings = schedule.trainer(supplied)
    if any(".transformer." in name and p.requires_grad for name, p in model.named_parameters()):
        settings["optimizer"]["parameter_groups"].append(
            [[r"\.transformer\."], {"lr": _TRANSFORMER_RATE}]
        )
    if any(re.search(_BIGRAMS, name) for name, _ in model.named_parameters()):
        settings["optimizer"]["parameter_groups"].append([[_BIGRAMS], {"lr": _BIGRAM_RATE}])
    encoder = model.get_submodule("encoder")
    if not any(weight.requires_grad for weight in encoder.parameters() if weight.dim() == 1):
        settings["optimizer"]["lr"] = _NEW_WORD_RATE  # outside the heads, only new rows learn
    loader = _PairedBatches(new, general if kept else [], schedule.batch_size)
    loader.index_with(model.vocab)
    params = Params({**settings, "cuda_device": cuda_device}).duplicate()
    rehearsing = Rehearsing(model, kept, supplied)
    Trainer.from_params(
        params, model=rehearsing, data_loader=loader, serialization_dir=None
    ).train()
    return settings


class _PairedBatches(DataLoader):
    """The new sentences once an epoch, each batch of them with a batch of general ones."""

    def __init__(self, new: List[Instance], general: List[Instance], size: int) -> None:
        self._new, self._general, self._size = new, general, size
        self._random = random.Random(0)
        self._reminders = self._general_batches()
        self._device: Optional[torch.device] = None

    def __len__(self) -> int:
        return math.ceil(len(self._new) / self._size)

    def __iter__(self) -> Iterator[TensorDict]:
        order = self._random.sample(self._new, len(self._new))
        for first in range(len(self)):
            batch: Any = {"new": allennlp_collate(order[first :: len(self)])}
            if self._general:
                batch["general"] = allennlp_collate(next(self._reminders))
            yield move_to_device(batch, self._device or -1)

    def iter_instances(self) -> Iterator[Instance]:
        return iter(self._new + self._general)

    def index_with(self, vocab: Vocabulary) -> None:
        for instance in self.iter_instances():
            instance.index_fields(vocab)

    def set_target_device(self, device: torch.device) -> None:
        self._device = device

    def _general_batches(self) -> Iterator[List[Instance]]:
        """Without end. Sentences of like length go together, which saves padding."""
        while True:
            order = self._random.sample(self._general, len(self._general))
            order.sort(key=lambda instance: len(instance["tokens"]))
            batches = list(chunked(order, _GENERAL_BATCH))
            yield from self._random.sample(batches, len(batches))
