"""The compact model's role head: a hidden layer over each pair, and no CRF."""

from dataclasses import replace
from functools import partial
from typing import List, Optional

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.roles import RoleDecoder
from sshm.labels import MISSING
from sshm_allennlp.heads.base import Scores, checked_temperature
from sshm_allennlp.heads.frames import FrameHead, RoleScorer
from sshm_allennlp.nn.pairs import PairScorer


@Head.register("sshm_srl_pairs")
class PairRoleHead(FrameHead):
    """`sshm_srl` with a smaller scorer, which labels each word by itself.

    It sees the distance between predicate and word and, given the input `arc_probs`, the path
    between them in the tree. Inputs, outputs and metrics are those of `sshm_srl`.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the roles. The `sshm` model supplies it.
    hidden_dim: The width of the hidden layer.
    dropout: The rate on the encoder's output and on the hidden layer.
    threshold: The probability above which a word takes its likeliest role.
    unique_roles: Roles that only the likeliest word of a frame may take.
    temperature: Divides the logits, to calibrate the roles' probabilities.
    phrases: Learn each argument's phrase from the corpus's spans, instead of reading it off the
        tree. The words of one phrase then pool their probability for a role. Until training has
        met a span, the tree still serves.
    counters: How many kinds of word, such as commas, it learns to count between the two.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "srl_labels",
        hidden_dim: int = 96,
        dropout: float = 0.25,
        threshold: float = 0.5,
        unique_roles: Optional[List[str]] = None,
        temperature: float = 1.0,
        phrases: bool = False,
        counters: int = 0,
    ) -> None:
        super().__init__(vocab, label_namespace)
        if not 0 <= threshold < 1:
            raise ConfigurationError(f"threshold: must be at least 0 and below 1, not {threshold}")
        self.scorer = PairScorer(
            input_dim, hidden_dim, len(self.labels), dropout, counters, phrases
        )
        unique, temperature = unique_roles or [], checked_temperature(temperature)
        self._decoder = RoleDecoder(self.labels, None, threshold, unique, temperature)
        self.has_learned_phrases: Optional[Tensor]
        self.register_buffer("has_learned_phrases", torch.tensor(False) if phrases else None)

    @property
    def decoder(self) -> RoleDecoder:
        return replace(self._decoder, phrases=bool(self.has_learned_phrases))

    def loss(
        self,
        scores: Scores,
        mask: Tensor,
        predicates: Tensor,
        labels: Tensor,
        spans: Optional[Tensor] = None,
    ) -> Tensor:
        if self.training and self.has_learned_phrases is not None and spans is not None:
            self.has_learned_phrases |= (spans != MISSING).any()
        return super().loss(scores, mask, predicates, labels, spans)

    def _role_scorer(self, states: Tensor, arc_probs: Tensor) -> RoleScorer:
        return partial(self.scorer, states, arc_probs=arc_probs)

    def _log_likelihood(self, logits: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        return -nn.functional.cross_entropy(logits[mask], tags[mask], reduction="sum")
