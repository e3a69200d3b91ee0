"""The compact model's role head: a hidden layer over each pair, and no CRF."""

from functools import partial
from typing import List, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.roles import RoleDecoder
from sshm_allennlp.heads.base import checked_temperature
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
    ) -> None:
        super().__init__(vocab, label_namespace)
        if not 0 <= threshold < 1:
            raise ConfigurationError(f"threshold: must be at least 0 and below 1, not {threshold}")
        self.scorer = PairScorer(input_dim, hidden_dim, len(self.labels), dropout)
        self._decoder = RoleDecoder(
            self.labels, None, threshold, unique_roles or [], checked_temperature(temperature)
        )

    @property
    def decoder(self) -> RoleDecoder:
        return self._decoder

    def _role_scorer(self, states: Tensor, arc_probs: Tensor) -> RoleScorer:
        return partial(self.scorer, states, arc_probs=arc_probs)

    def _log_likelihood(self, logits: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        return -nn.functional.cross_entropy(logits[mask], tags[mask], reduction="sum")
