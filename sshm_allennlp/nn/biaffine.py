"""Scores for pairs of words."""

from functools import reduce
from operator import add

import torch
from torch import Tensor, nn

from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.transformer import LEAKY_SLOPE

# ONNX Runtime groups the terms of a longer dot product in a way that depends on a batch's padding.
_MOST_TERMS = 128


def hidden_layer(input_dim: int, output_dim: int, dropout: float) -> nn.Sequential:
    """The layer that gives a head its own view of a word."""
    return nn.Sequential(
        nn.Linear(input_dim, output_dim), nn.LeakyReLU(LEAKY_SLOPE), Dropout(dropout)
    )


class Biaffine(nn.Module):
    """`[left; 1] · W[label] · [right; 1]`, in two steps so that callers choose the pairs.

    `queries` does the costly half once for each left word. `score` then sets those queries
    against any right words.
    """

    def __init__(self, left_dim: int, right_dim: int, num_labels: int = 1) -> None:
        super().__init__()
        self.num_labels = num_labels
        self._query_dim = right_dim + 1
        self.scale = right_dim**-0.25  # keeps early scores of wide layers in a learnable range
        self.linear = nn.Linear(left_dim, num_labels * (right_dim + 1))
        nn.init.zeros_(self.linear.weight)
        nn.init.zeros_(self.linear.bias)

    def queries(self, left: Tensor) -> Tensor:
        """(..., left_dim) -> (..., labels, right_dim + 1)"""
        return self.linear(left).view(*left.shape[:-1], self.num_labels, self._query_dim)

    def score(self, queries: Tensor, right: Tensor) -> Tensor:
        """(..., rows, right_dim + 1) and (..., words, right_dim) -> (..., rows, words)"""
        right = torch.cat([right * self.scale, torch.ones_like(right[..., :1])], dim=-1)
        if torch.jit.is_tracing() and self._query_dim > _MOST_TERMS:
            parts = [slice(at, at + _MOST_TERMS) for at in range(0, self._query_dim, _MOST_TERMS)]
            return reduce(add, (queries[..., p] @ right[..., p].transpose(-1, -2) for p in parts))
        return (queries @ right.transpose(-1, -2)).float()


class Diagonal(nn.Module):
    """`Biaffine` with diagonal matrices, for one right word each. It costs a tenth as much."""

    def __init__(self, width: int, num_labels: int) -> None:
        super().__init__()
        self.linear = nn.Linear(3 * width, num_labels)

    def queries(self, left: Tensor) -> Tensor:
        return left

    def score(self, queries: Tensor, right: Tensor) -> Tensor:
        """(..., width) and (..., 1, width) -> (..., labels, 1)"""
        right = right[..., 0, :]
        return self.linear(torch.cat([queries, right, queries * right], dim=-1))[..., None].float()
