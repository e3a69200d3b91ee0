"""What all heads share."""

from typing import Any, Dict, FrozenSet, List, Optional, Tuple

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.arrays import unpadded
from sshm.labels import MISSING


class UnannotatedTaskError(ConfigurationError):
    """The vocabulary lacks the labels that a head needs."""

    def __init__(self, namespace: str, lack: str = "is empty") -> None:
        super().__init__(
            f"label_namespace: {namespace!r} {lack}, so either no training sentence has this "
            "annotation or the name is mistyped"
        )
        self.namespace = namespace


Scores = Dict[str, Tensor]


class TaskHead(Head):
    """A head that reads `encoded_text` and `encoded_text_mask`, and names its own targets.

    `forward` returns predictions, `loss` when it got targets, and what `offers` lists for later
    stages and heads, such as the fields of `Feedback`. Targets change nothing but the loss.

    Our heads do that in three parts. `scores` is pure arithmetic, and is what gets exported; `loss`
    sets scores against targets; and `decoder`, from `sshm.decoding`, turns scores into labels.
    """

    default_predictor = "sshm_head"  # within AllenNLP's MultiTaskModel

    kind: Optional[str] = None  # one of `sshm.layers`; unset, the task's name decides
    field_prefix: Optional[str] = None  # of the fields that it reads, where its kind does not say
    offers: FrozenSet[str] = frozenset()

    def __init__(self, vocab: Vocabulary, label_namespace: str) -> None:
        super().__init__(vocab)
        # Ask by token: a namespace can be missing from a loaded vocabulary's other table.
        indexes = vocab.get_token_to_index_vocabulary(label_namespace)
        self.labels: List[str] = sorted(indexes, key=indexes.__getitem__)
        if not set(self.labels) - {vocab._padding_token, vocab._oov_token}:
            raise UnannotatedTaskError(label_namespace)

    def sentences_needed(self, **inputs: Any) -> Optional[Tensor]:
        """Which sentences' states `forward` will look at, given the same inputs. `None`: all."""
        return None

    def is_known(self, labels: Tensor) -> Tensor:
        """Where the targets are labels that this head can output."""
        return (labels >= 0) & (labels < len(self.labels))

    def label_names(self, indexes: Tensor, mask: Tensor) -> List[List[str]]:
        return [[self.labels[index] for index in row] for row in unpadded(indexes, mask)]


def mean_cross_entropy(
    logits: Tensor, targets: Tensor, known: Tensor, smoothing: float = 0.0
) -> Tensor:
    """The mean over known targets. Without any, a zero that is still attached to the graph."""
    total = nn.functional.cross_entropy(
        logits.flatten(0, -2),
        targets.masked_fill(~known, MISSING).flatten(),
        ignore_index=MISSING,
        reduction="sum",
        label_smoothing=smoothing,
    )
    return total / known.sum().clamp(min=1)


def likeliest(logits: Tensor) -> Tuple[Tensor, Tensor]:
    """Each row's best label and its probability. In training, this stands in for a decoder."""
    probs, best = logits.detach().softmax(-1).max(-1)
    return best, probs


def picked(values: Tensor, indexes: Tensor) -> Tensor:
    """`values[..., index]`, with an index for each row."""
    return values.gather(-1, indexes[..., None]).squeeze(-1)


def checked_temperature(temperature: float) -> float:
    if temperature <= 0:
        raise ConfigurationError(f"temperature: must be above 0, not {temperature}")
    return temperature


def given_or_open(given: Optional[Tensor], mask: Tensor) -> Tensor:
    return torch.full_like(mask, MISSING, dtype=torch.long) if given is None else given


def chosen_predicates(
    mask: Tensor, given: Optional[Tensor], selected: Optional[Tensor], gold: Optional[Tensor]
) -> Tensor:
    """The words to label: those given, else those an earlier head selected, else the corpus's."""
    if selected is None:
        selected = torch.zeros_like(mask) if gold is None else gold
    if given is not None:
        selected = torch.where(given == MISSING, selected.bool(), given == 1)
    return selected.bool() & mask
