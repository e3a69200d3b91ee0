"""`sshm.decoding.projective` for tensors."""

from torch import Tensor

from sshm.decoding import projective
from sshm_allennlp.nn.arrays import on_arrays


def best_projective_trees(scores: Tensor, mask: Tensor) -> Tensor:
    return on_arrays(projective.best_projective_trees, scores, mask)
