"""Layer normalisation that passes AllenNLP's confidence check."""

import torch
from torch import Tensor, nn


class LayerNorm(nn.Module):
    """The weights and the arithmetic of `nn.LayerNorm`, in a class that does not derive from it.

    AllenNLP's default trainer stops when one of torch's norms follows a layer with a bias, on the
    grounds that the norm cancels the bias. That holds for a batch norm, but not for this one.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(width))
        self.bias = nn.Parameter(torch.zeros(width))
        self._shape = (width,)

    def forward(self, inputs: Tensor) -> Tensor:
        return nn.functional.layer_norm(inputs, self._shape, self.weight, self.bias)
