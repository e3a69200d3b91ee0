"""A hidden layer for each pair of a predicate and a word."""

import torch
from torch import Tensor, nn

from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.positions import NUM_DISTANCES, distance_buckets
from sshm_allennlp.nn.transformer import LEAKY_SLOPE

_STEPS = 2  # up the tree, then down; in zh-gsd this reaches 97% of arguments
_FEATURE_SCALE = 3.0  # lets the few features of a pair keep up with the many of its words
_COUNTER_BIAS = -2.0  # a counter starts by counting few words


class PairScorer(nn.Module):
    """Scores labels from two words, their product, their distance and the path between them.

    All labels share the hidden layer, so rare ones need fewer examples than under `Biaffine`.
    Each of the `counters` learns a kind of word, such as commas, to count between the two.
    With `edges`, two more scores follow the labels': the word's as the first of its phrase, and
    as the last.
    """

    def __init__(
        self,
        input_dim: int,
        hidden_dim: int,
        num_labels: int,
        dropout: float,
        counters: int = 0,
        edges: bool = False,
    ) -> None:
        super().__init__()
        self.predicate = nn.Linear(input_dim, 2 * hidden_dim)
        self.word = nn.Linear(input_dim, hidden_dim)
        self.distances = nn.Embedding(NUM_DISTANCES, hidden_dim)
        nn.init.normal_(self.distances.weight, std=0.1)
        self.counters = nn.Linear(input_dim, counters) if counters else None
        self.paths = nn.Linear((_STEPS + 1) ** 2 + counters, hidden_dim, bias=False)
        self.output = nn.Linear(hidden_dim, num_labels)
        self.edges = nn.Linear(hidden_dim, 3) if edges else None
        self.dropout = Dropout(dropout)

    def forward(self, states: Tensor, places: Tensor, arc_probs: Tensor) -> Tensor:
        """(predicates, words, labels), for `places` that each hold a sentence and a word."""
        sentences, predicates = places.unbind(1)
        states = self.dropout(states)
        gain, shift = self.predicate(states[sentences, predicates])[:, None].chunk(2, dim=-1)
        buckets = distance_buckets(states.size(1), states.device)[predicates]
        features = [
            torch.eye(NUM_DISTANCES, device=states.device)[buckets],
            path_probs(arc_probs, sentences, predicates),
        ]
        if self.counters is not None:
            seen = (self.counters(states).float() + _COUNTER_BIAS).sigmoid().cumsum(1)
            between = seen.index_select(0, sentences) - seen[sentences, predicates][:, None]
            features.append(1 / (1 + between.abs()))
        weights = torch.cat([self.distances.weight, self.paths.weight.t()]) * _FEATURE_SCALE
        hidden = torch.cat(features, dim=-1) @ weights + shift
        hidden = hidden + self.word(states).index_select(0, sentences) * (1 + gain)
        hidden = self.dropout(nn.functional.leaky_relu(hidden, LEAKY_SLOPE))
        if self.edges is None:
            return self.output(hidden).float()
        # A phrase scores the sum of its two ends and of every link between neighbours within it.
        opening, closing, link = self.edges(hidden).float().split(1, dim=-1)
        links = link.cumsum(1)
        return torch.cat([self.output(hidden).float(), opening - links, closing + links], dim=-1)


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
