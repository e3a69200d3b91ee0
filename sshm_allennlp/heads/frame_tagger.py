"""One label for each frame: whether its event happened, or anything else."""

from typing import Any, Dict, Optional

import torch
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.tags import TagDecoder
from sshm.labels import MISSING
from sshm.layers import FRAME_TAGS
from sshm_allennlp.heads.base import (
    Scores,
    TaskHead,
    checked_temperature,
    chosen_predicates,
    likeliest,
    mean_cross_entropy,
    unpadded,
)
from sshm_allennlp.heads.counts import Counts
from sshm_allennlp.nn.arrays import on_arrays
from sshm_allennlp.nn.biaffine import hidden_layer


@Head.register("sshm_frame_tagger")
class FrameTaggerHead(TaskHead):
    """A softmax over labels at each predicate, whose frame gets the label under the task's name.

    It labels the predicates in `given`, else those in `selected`, else the gold ones. Its metric,
    `accuracy`, is over the frames that have a gold label, whether their predicate was found or not.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the labels. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the hidden layer.
    label_smoothing: The share of each target that is spread over all labels.
    temperature: Divides the logits behind the confidences, to calibrate them.
    """

    kind = FRAME_TAGS
    metric_names = ("accuracy",)

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "labels",
        hidden_dim: int = 96,
        dropout: float = 0.1,
        label_smoothing: float = 0.0,
        temperature: float = 1.0,
    ) -> None:
        super().__init__(vocab, label_namespace)
        self.decoder = TagDecoder(checked_temperature(temperature))
        self.hidden = hidden_layer(input_dim, hidden_dim, dropout)
        self.output = nn.Linear(hidden_dim, len(self.labels))
        self._label_smoothing = label_smoothing
        self._counts = Counts("frames", "correct")

    def forward(
        self,
        encoded_text: Tensor,
        encoded_text_mask: Tensor,
        labels: Optional[Tensor] = None,  # gold; MISSING at other words, and where it is unknown
        selected: Optional[Tensor] = None,
        given: Optional[Tensor] = None,
    ) -> Dict[str, Any]:
        mask = encoded_text_mask
        gold = torch.zeros_like(mask) if labels is None else mask & (labels != MISSING)
        logits = self.rescore(encoded_text)
        best, probs = likeliest(logits) if self.training else on_arrays(self.decoder, logits, mask)
        chosen = chosen_predicates(mask, given, selected, gold)
        output = {
            "label_ids": best.masked_fill(~chosen, MISSING),
            "confidences": probs,
            "mask": mask,
        }
        if labels is not None:
            known = mask & self.is_known(labels)
            output["loss"] = mean_cross_entropy(logits, labels, known, self._label_smoothing)
            self._counts.add(frames=gold, correct=gold & (best == labels))
        return output

    def scores(self, encoded_text: Tensor, encoded_text_mask: Tensor) -> Scores:
        """What `rescore` needs. An exported model scores the chosen predicates alone."""
        return {"states": encoded_text}

    def rescore(self, states: Tensor) -> Tensor:
        return self.output(self.hidden(states)).float()

    def make_output_human_readable(self, output: Dict[str, Any]) -> Dict[str, Any]:
        if not output:  # MultiTaskModel also asks the heads that did not run
            return {}
        indexes, probs = (unpadded(output[k], output["mask"]) for k in ("label_ids", "confidences"))
        return {
            "labels": [
                [None if at == MISSING else self.labels[at] for at in row] for row in indexes
            ],
            "confidences": [
                [None if at == MISSING else prob for at, prob in zip(*rows)]
                for rows in zip(indexes, probs)
            ],
        }

    def get_metrics(self, reset: bool = False) -> Dict[str, float]:
        counts = self._counts.totals(reset)
        return {"accuracy": counts["correct"] / counts["frames"]} if counts["frames"] else {}
