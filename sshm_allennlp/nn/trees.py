"""`sshm.decoding.trees` for tensors. That module explains the two ways of numbering heads."""

import torch
from torch import Tensor

from sshm.decoding import trees
from sshm_allennlp.nn.arrays import on_arrays


def to_self_loops(heads: Tensor) -> Tensor:
    own = torch.arange(heads.size(-1), device=heads.device)
    return torch.where(heads == 0, own, heads - (heads > 0).long())


def to_conll(heads: Tensor) -> Tensor:
    return on_arrays(trees.to_conll, heads)


def best_trees(scores: Tensor, mask: Tensor) -> Tensor:
    return on_arrays(trees.best_trees, scores, mask)


def are_trees(heads: Tensor, mask: Tensor) -> Tensor:
    return on_arrays(trees.are_trees, heads, mask)
