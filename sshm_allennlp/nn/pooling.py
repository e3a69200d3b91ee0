"""From a vector for each character to a vector for each word."""

import torch
from torch import Tensor, nn


def pool_words(states: Tensor, bounds: Tensor) -> Tensor:
    """(batch, words, 3 * width): each word's first character, its last, and the mean of all.

    `bounds` is (batch, words, 2), as `sshm.decoding.segments.word_bounds` gives it.
    """
    batch, _, width = states.shape
    first, stop = bounds[..., 0], bounds[..., 1]
    rows = torch.arange(batch, device=states.device)[:, None]

    def at(vectors: Tensor, places: Tensor) -> Tensor:
        flat = (places + rows * vectors.size(1)).flatten()
        return vectors.flatten(0, 1).index_select(0, flat).view(batch, -1, width)

    sums = nn.functional.pad(states.float(), (0, 0, 1, 0)).cumsum(1)
    mean = (at(sums, stop) - at(sums, first)) / (stop - first).clamp(min=1)[..., None]
    last = (stop - 1).clamp(min=0)
    return torch.cat([at(states, first), at(states, last), mean.to(states.dtype)], dim=-1)
