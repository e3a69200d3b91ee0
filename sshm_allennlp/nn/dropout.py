"""Dropout that is cheap on a CPU, where drawing random numbers can cost more than the model."""

import torch
from torch import Tensor, nn

_LEVELS = 2**16


class Dropout(nn.Module):
    """Drops single units or, with `per_sentence`, the same units at every word of a sentence."""

    def __init__(self, rate: float, per_sentence: bool = False) -> None:
        super().__init__()
        if not 0 <= rate < 1:
            raise ValueError(f"a dropout rate must be at least 0 and below 1, not {rate}")
        self.rate = rate
        self.per_sentence = per_sentence

    def forward(self, inputs: Tensor) -> Tensor:  # (..., words, features)
        if not self.training or self.rate == 0:
            return inputs
        if self.per_sentence:
            return inputs * nn.functional.dropout(torch.ones_like(inputs[..., :1, :]), self.rate)
        if inputs.device.type != "cpu":
            return nn.functional.dropout(inputs, self.rate)
        # One 64-bit draw decides four units.
        count = inputs.numel()
        draws = torch.empty((count + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        levels = draws.view(torch.int16)[:count].view(inputs.shape)
        kept = levels >= int(self.rate * _LEVELS) - _LEVELS // 2
        return inputs * kept.to(inputs.dtype).mul_(1 / (1 - self.rate))
