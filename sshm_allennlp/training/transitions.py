"""Starting the CRF from the training corpus's role bigrams."""

from typing import Any, Iterable

import torch
from allennlp.data import Instance
from allennlp.nn.util import dist_reduce_sum
from allennlp.training import GradientDescentTrainer, TrainerCallback
from torch import Tensor

from sshm_allennlp.heads.srl import RoleHead


@TrainerCallback.register("sshm_transition_counts")
class TransitionCounts(TrainerCallback):
    """Sets the transitions of every `sshm_srl` head, unless it is resumed or already trained."""

    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        for path, head in trainer.model.named_modules():
            if isinstance(head, RoleHead) and _is_fresh(head):
                task = path.rpartition(".")[2]
                counts = _count_bigrams(head, task, trainer.data_loader.iter_instances())
                head.start_transitions(dist_reduce_sum(counts))  # each worker reads one shard


def _is_fresh(head: RoleHead) -> bool:
    # An initializer copies a trained model's transitions, but not the buffer that marks them.
    return not (head.transitions_counted or head.crf.transitions.any())


def _count_bigrams(head: RoleHead, task: str, instances: Iterable[Instance]) -> Tensor:
    size = len(head.labels)
    counts = torch.zeros(size * size, dtype=torch.long)
    for instance in instances:
        if f"{task}_labels" in instance:
            fields = instance[f"{task}_predicates"], instance[f"{task}_labels"]
            predicates, labels = (f.as_tensor(f.get_padding_lengths())[None] for f in fields)
            tags = head.gold_tags(predicates == 1, labels)
            bigrams = tags[:, :-1] * size + tags[:, 1:]
            counts += bigrams.flatten().bincount(minlength=size * size)
    return counts.view(size, size)
