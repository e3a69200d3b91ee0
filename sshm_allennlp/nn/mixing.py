"""Sublayers that favour nearby words, which attention needs a large corpus to learn."""

import torch
from torch import Tensor, nn


class NeighbourMixing(nn.Module):
    """Adds a learned share of the previous and the next word to each feature."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.previous = nn.Parameter(torch.randn(width) * 0.3)
        self.next = nn.Parameter(torch.randn(width) * 0.3)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        padded = nn.functional.pad(inputs * mask[..., None], (0, 0, 1, 1))
        return inputs.addcmul(padded[:, :-2], self.previous).addcmul(padded[:, 2:], self.next)


class RecurrentMixing(nn.Module):
    """A bidirectional LSTM that keeps the width. Padding must follow the words."""

    def __init__(self, width: int) -> None:
        super().__init__()
        # Two plain LSTMs, because packed sequences miss the fast CPU kernel.
        self.rightward = nn.LSTM(width, width - width // 2, batch_first=True)
        self.leftward = nn.LSTM(width, width // 2, batch_first=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        batch, length, _ = inputs.shape
        positions = torch.arange(length, device=inputs.device)
        mirrored = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)
        order = (mirrored + length * torch.arange(batch, device=inputs.device)[:, None]).flatten()

        def reverse(states: Tensor) -> Tensor:
            return states.flatten(0, 1).index_select(0, order).view(batch, length, -1)

        with torch.autocast(inputs.device.type, enabled=False):
            inputs = inputs.float()
            rightward, _ = self.rightward(inputs)
            leftward, _ = self.leftward(reverse(inputs))
        return torch.cat([rightward, reverse(leftward)], dim=-1)
