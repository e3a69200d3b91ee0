"""The paper's role head: a bilinear scorer and a CRF over each predicate's words."""

import torch
from allennlp.data import Vocabulary
from allennlp.models.heads import Head
from torch import Tensor, nn

from sshm.decoding.roles import RoleDecoder
from sshm_allennlp.heads.frames import FrameHead, RoleScorer
from sshm_allennlp.nn.biaffine import Biaffine, hidden_layer
from sshm_allennlp.nn.crf import BatchedCrf


@Head.register("sshm_srl")
class RoleHead(FrameHead):
    """Labels each word's role for each predicate, and outputs `frames`.

    The loss uses gold predicates. Output and metrics use those in `given`, else those in
    `selected`, else the gold ones. Metrics: `argument_f1`, and `f1`, which also counts each
    predicate found. Nothing is decoded or measured while training.

    # Parameters

    input_dim: The width of the encoder's output. The `sshm` model supplies it.
    label_namespace: Where the vocabulary keeps the roles. The `sshm` model supplies it.
    predicate_dim: The width of a word's vector as a predicate.
    role_dim: The width of a word's vector as an argument.
    dropout: The rate on those vectors.
    arc_features: Also score the arc between word and predicate, from the input `arc_probs`.
    """

    transitions_counted: Tensor

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        label_namespace: str = "srl_labels",
        predicate_dim: int = 200,
        role_dim: int = 200,
        dropout: float = 0.1,
        arc_features: bool = False,
    ) -> None:
        super().__init__(vocab, label_namespace)
        self.as_predicate = hidden_layer(input_dim, predicate_dim, dropout)
        self.as_argument = hidden_layer(input_dim, role_dim, dropout)
        self.scorer = Biaffine(predicate_dim, role_dim, len(self.labels))
        self.arc_scorer = nn.Linear(role_dim, 2 * len(self.labels)) if arc_features else None
        self.crf = BatchedCrf(len(self.labels))
        nn.init.zeros_(self.crf.transitions)
        self.register_buffer("transitions_counted", torch.tensor(0))

    @property
    def decoder(self) -> RoleDecoder:
        return RoleDecoder(self.labels, self.crf.transitions.tolist())

    def start_transitions(self, counts: Tensor) -> None:
        """Start the CRF from each role's observed shares of the roles that follow it."""
        with torch.no_grad():
            self.crf.transitions.copy_(counts / counts.sum(1, keepdim=True).clamp(min=1))
            self.transitions_counted.fill_(1)

    def _role_scorer(self, states: Tensor, arc_probs: Tensor) -> RoleScorer:
        arguments = self.as_argument(states)

        def role_logits(places: Tensor) -> Tensor:
            sentences, words = places.unbind(1)
            queries = self.scorer.queries(self.as_predicate(states[sentences, words]))
            candidates = arguments.index_select(0, sentences)
            logits = self.scorer.score(queries, candidates).transpose(1, 2)
            if self.arc_scorer is not None:
                as_child, as_head = self.arc_scorer(candidates).chunk(2, dim=-1)
                logits = logits + arc_probs[sentences, :, words][..., None] * as_child
                logits = logits + arc_probs[sentences, words][..., None] * as_head
            return logits

        return role_logits

    def _log_likelihood(self, logits: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        return self.crf.log_likelihood(logits, tags, mask)
