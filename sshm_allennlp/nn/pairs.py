"""A hidden layer for each pair of a predicate and a word."""

import torch
from torch import Tensor, nn

from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.positions import NUM_DISTANCES, distance_buckets
from sshm_allennlp.nn.transformer import LEAKY_SLOPE

_STEPS = 2  # up the tree, then down; in zh-gsd this reaches 97% of arguments
_FEATURE_SCALE = 3.0  # lets the few features of a pair keep up with the many of its words


class PairScorer(nn.Module):
    """Scores labels from two words, their product, their distance and the path between them.

    All labels share the hidden layer, so rare ones need fewer examples than under `Biaffine`.
    """

    def __init__(self, input_dim: int, hidden_dim: int, num_labels: int, dropout: float) -> None:
        super().__init__()
        self.predicate = nn.Linear(input_dim, 2 * hidden_dim)
        self.word = nn.Linear(input_dim, hidden_dim)
        self.distances = nn.Embedding(NUM_DISTANCES, hidden_dim)
        nn.init.normal_(self.distances.weight, std=0.1)
        self.paths = nn.Linear((_STEPS + 1) ** 2, hidden_dim, bias=False)
        self.output = nn.Linear(hidden_dim, num_labels)
        self.dropout = Dropout(dropout)

    def forward(self, states: Tensor, places: Tensor, arc_probs: Tensor) -> Tensor:
        """(predicates, words, labels), for `places` that each hold a sentence and a word."""
        sentences, predicates = places.unbind(1)
        states = self.dropout(states)
        gain, shift = self.predicate(states[sentences, predicates])[:, None].chunk(2, dim=-1)
        hidden = shift.addcmul(self.word(states).index_select(0, sentences), 1 + gain)
        features = self.distances(distance_buckets(states.size(1), states.device)[predicates])
        features = features + self.paths(path_probs(arc_probs, sentences, predicates))
        hidden = nn.functional.leaky_relu(hidden + features * _FEATURE_SCALE, LEAKY_SLOPE)
        return self.output(self.dropout(hidden)).float()


def path_probs(arc_probs: Tensor, sentences: Tensor, starts: Tensor) -> Tensor:
    """(rows, words, 9): how likely `up` arcs up from a start, then `down` arcs down, end at a word.

    `arc_probs` is (batch, dependent, head), and each row has a sentence and a start in it. The
    last index of the result is `3 * down + up`.
    """
    words = torch.arange(arc_probs.size(1), device=arc_probs.device)
    itself = (words[:, None] == words).float()
    arcs = (arc_probs * (1 - itself)).index_select(0, sentences)  # a self-loop leads nowhere
    upward = [itself[starts][:, None]]
    for _ in range(_STEPS):
        # ONNX Runtime sums a lone row in an order that depends on the batch's padding; two, not.
        upward.append((upward[-1].expand(-1, 2, -1) @ arcs)[:, :1])
    downward = [torch.cat(upward, dim=1)]
    for _ in range(_STEPS):
        downward.append(downward[-1] @ arcs.transpose(1, 2))
    return torch.cat(downward, dim=1).transpose(1, 2)
