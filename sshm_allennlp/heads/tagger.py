"""One label for each word: parts of speech, predicates, or anything else."""

from typing import Any, Dict, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm_allennlp.heads.base import (
    TaskHead,
    UnannotatedTaskError,
    mean_cross_entropy,
    picked,
    unpadded,
)
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.labels import MISSING, NO_LABEL, PREDICATE
from sshm_allennlp.nn.biaffine import hidden_layer


@Head.register("sshm_tagger")
class TaggerHead(TaskHead):
    """A softmax over labels. Metric: `accuracy`.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the labels. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the hidden layer.
    label_smoothing: The share of each target that is spread over all labels.
    """

    offers = frozenset({"label_probs"})

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "labels",
        hidden_dim: int = 200,
        dropout: float = 0.1,
        label_smoothing: float = 0.1,
    ) -> None:
        super().__init__(vocab, label_namespace)
        self.hidden = hidden_layer(input_dim, hidden_dim, dropout)
        self.output = nn.Linear(hidden_dim, len(self.labels))
        self._label_smoothing = label_smoothing
        self._counts = Counts("words", "correct")

    def forward(
        self, encoded_text: Tensor, encoded_text_mask: Tensor, labels: Optional[Tensor] = None
    ) -> Dict[str, Any]:
        logits = self._logits(encoded_text)
        return self._output(
            logits, logits.softmax(-1), logits.argmax(-1), encoded_text_mask, labels
        )

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        return {
            "labels": self.label_names(output["label_ids"], output["mask"]),
            "confidences": unpadded(output["confidences"], output["mask"]),
        }

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return {"accuracy": counts["correct"] / counts["words"]} if counts["words"] else {}

    def _logits(self, encoded_text: Tensor) -> Tensor:
        return self.output(self.hidden(encoded_text)).float()

    def _output(
        self, logits: Tensor, probs: Tensor, best: Tensor, mask: Tensor, labels: Optional[Tensor]
    ) -> Dict[str, Any]:
        output = {
            "label_probs": probs,
            "label_ids": best,
            "confidences": picked(probs.detach(), best),
            "mask": mask,
        }
        if labels is not None:
            annotated = mask & (labels != MISSING)
            known = mask & self.is_known(labels)
            output["loss"] = mean_cross_entropy(logits, labels, known, self._label_smoothing)
            self._counts.add(words=annotated, correct=annotated & (best == labels))
        return output


@Head.register("sshm_pos")
class PosHead(TaggerHead):
    """`sshm_tagger`, reading `pos_labels` unless told otherwise."""

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "pos_labels",
        hidden_dim: int = 200,
        dropout: float = 0.1,
        label_smoothing: float = 0.1,
    ) -> None:
        super().__init__(vocab, input_dim, label_namespace, hidden_dim, dropout, label_smoothing)


@Head.register("sshm_pre")
class PredicateHead(TaggerHead):
    """`sshm_tagger` for predicates. It outputs their mask as `positives`, and adds the metric `f1`.

    # Parameters

    threshold: The probability above which a word is a predicate.
    """

    offers = frozenset({"label_probs", "positives"})

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "pre_labels",
        hidden_dim: int = 200,
        dropout: float = 0.1,
        label_smoothing: float = 0.1,
        threshold: float = 0.5,
    ) -> None:
        super().__init__(vocab, input_dim, label_namespace, hidden_dim, dropout, label_smoothing)
        if PREDICATE not in self.labels:
            raise UnannotatedTaskError(label_namespace, f"lacks {PREDICATE!r}")
        if sorted(self.labels) != sorted([PREDICATE, NO_LABEL]):
            raise ConfigurationError(
                f"label_namespace: {label_namespace!r} must hold {PREDICATE!r} and {NO_LABEL!r} "
                f"alone, not {self.labels}"
            )
        self._positive = self.labels.index(PREDICATE)
        self._threshold = threshold
        self._positive_counts = Counts("correct", "predicted", "gold")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        labels: Optional[Tensor] = None,
        given: Optional[Tensor] = None,  # 1 and 0 replace the prediction; MISSING keeps it
    ) -> Dict[str, Any]:
        logits = self._logits(encoded_text)
        probs = logits.softmax(-1)
        positives = probs[..., self._positive] > self._threshold
        if given is not None:
            positives = torch.where(given == MISSING, positives, given == 1)
        best = torch.where(positives, self._positive, 1 - self._positive)
        if given is not None:
            certain = nn.functional.one_hot(best, 2).to(probs.dtype)
            probs = torch.where((given == MISSING)[..., None], probs, certain)

        positives = positives & encoded_text_mask
        if labels is not None:
            gold = (labels == self._positive) & encoded_text_mask
            predicted = positives & (labels != MISSING)
            self._positive_counts.add(correct=gold & predicted, predicted=predicted, gold=gold)
        output = self._output(logits, probs, best, encoded_text_mask, labels)
        return {**output, "positives": positives}

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        metrics, counts = super().get_metrics(reset), self._positive_counts.totals(reset)
        return metrics and {**metrics, "f1": f1(**counts)}
