"""One label for each word: parts of speech, predicates, or anything else."""

from typing import Any, Dict, Optional, Tuple

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.tags import PredicateDecoder, TagDecoder
from sshm.labels import MISSING, NO_LABEL, PREDICATE
from sshm.layers import PREDICATES, TAGS
from sshm_allennlp.heads.base import (
    Scores,
    TaskHead,
    UnannotatedTaskError,
    checked_temperature,
    given_or_open,
    likeliest,
    mean_cross_entropy,
    unpadded,
)
from sshm_allennlp.heads.counts import Counts, f1
from sshm_allennlp.nn.arrays import on_arrays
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
    temperature: Divides the logits behind the confidences, to calibrate them.
    """

    kind = TAGS
    metric_names: Tuple[str, ...] = ("accuracy",)
    offers = frozenset({"label_probs"})

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "labels",
        hidden_dim: int = 200,
        dropout: float = 0.1,
        label_smoothing: float = 0.1,
        temperature: float = 1.0,
    ) -> None:
        super().__init__(vocab, label_namespace)
        self.decoder: Any = TagDecoder(checked_temperature(temperature))
        self.hidden = hidden_layer(input_dim, hidden_dim, dropout)
        self.output = nn.Linear(hidden_dim, len(self.labels))
        self._label_smoothing = label_smoothing
        self._counts = Counts("words", "correct")

    def forward(
        self, encoded_text: Tensor, encoded_text_mask: Tensor, labels: Optional[Tensor] = None
    ) -> Dict[str, Any]:
        scores = self.scores(encoded_text, encoded_text_mask)
        if self.training:
            best, probs = likeliest(scores["logits"])
        else:
            best, probs = on_arrays(self.decoder, scores["logits"], encoded_text_mask)
        return self._output(scores, best, probs, encoded_text_mask, labels)

    def scores(self, encoded_text: Tensor, encoded_text_mask: Tensor) -> Scores:
        logits = self.output(self.hidden(encoded_text)).float()
        return {"logits": logits, "label_probs": logits.softmax(-1)}

    def loss(self, scores: Scores, mask: Tensor, labels: Tensor) -> Tensor:
        known = mask & self.is_known(labels)
        return mean_cross_entropy(scores["logits"], labels, known, self._label_smoothing)

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        if not output:  # MultiTaskModel also asks the heads that did not run
            return {}
        return {
            "labels": self.label_names(output["label_ids"], output["mask"]),
            "confidences": unpadded(output["confidences"], output["mask"]),
        }

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return {"accuracy": counts["correct"] / counts["words"]} if counts["words"] else {}

    def _output(
        self, scores: Scores, best: Tensor, probs: Tensor, mask: Tensor, labels: Optional[Tensor]
    ) -> Dict[str, Any]:
        output = {key: scores[key] for key in self.offers if key in scores}
        output.update(label_ids=best, confidences=probs, mask=mask)
        if labels is not None:
            output["loss"] = self.loss(scores, mask, labels)
            self._measure(best, labels, mask & (labels != MISSING))
        return output

    def _measure(self, best: Tensor, labels: Tensor, annotated: Tensor) -> None:
        self._counts.add(words=annotated, correct=annotated & (best == labels))


@Head.register("sshm_pos")
class PosHead(TaggerHead):
    """`sshm_tagger`, reading `pos_labels` unless told otherwise."""

    field_prefix = "pos"

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "pos_labels",
        hidden_dim: int = 200,
        dropout: float = 0.1,
        label_smoothing: float = 0.1,
        temperature: float = 1.0,
    ) -> None:
        super().__init__(
            vocab, input_dim, label_namespace, hidden_dim, dropout, label_smoothing, temperature
        )


@Head.register("sshm_pre")
class PredicateHead(TaggerHead):
    """`sshm_tagger` for predicates. It outputs their mask as `positives`, and adds the metric `f1`.

    # Parameters

    threshold: The probability above which a word is a predicate.
    """

    kind = PREDICATES
    metric_names = ("accuracy", "f1")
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
        temperature: float = 1.0,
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
        self.decoder = PredicateDecoder(self._positive, threshold, checked_temperature(temperature))
        self._positive_counts = Counts("correct", "predicted", "gold")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        labels: Optional[Tensor] = None,
        given: Optional[Tensor] = None,  # 1 and 0 replace the prediction; MISSING keeps it
    ) -> Dict[str, Any]:
        scores = self.scores(encoded_text, encoded_text_mask, given)
        given = given_or_open(given, encoded_text_mask)
        best, probs = on_arrays(self.decoder, scores["logits"], given)
        scores["positives"] = (best == self._positive) & encoded_text_mask
        return self._output(scores, best, probs, encoded_text_mask, labels)

    def scores(
        self, encoded_text: Tensor, encoded_text_mask: Tensor, given: Optional[Tensor] = None
    ) -> Scores:
        scores = super().scores(encoded_text, encoded_text_mask)
        if given is not None:
            marked = given[..., None].float()
            certain = torch.cat([1 - marked, marked][:: 1 if self._positive else -1], dim=-1)
            scores["label_probs"] = torch.where(marked == MISSING, scores["label_probs"], certain)
        return scores

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        metrics, counts = super().get_metrics(reset), self._positive_counts.totals(reset)
        return metrics and {**metrics, "f1": f1(**counts)}

    def _measure(self, best: Tensor, labels: Tensor, annotated: Tensor) -> None:
        super()._measure(best, labels, annotated)
        predicted, gold = (annotated & (each == self._positive) for each in (best, labels))
        self._positive_counts.add(correct=gold & predicted, predicted=predicted, gold=gold)
