"""Ways to tell a layer where the words are."""

import torch
from torch import Tensor


def rotate(vectors: Tensor) -> Tensor:
    """Rotary positions: a dot product of two results depends on their distance alone.

    `vectors` is (batch, words, heads, head_dim), and `head_dim` is even.
    """
    _, length, _, head_dim = vectors.shape
    device = vectors.device
    # Sentences are short, so the slowest rotation is far quicker than in a language model.
    frequencies = 200.0 ** (-torch.arange(0, head_dim, 2, device=device) / head_dim)
    angles = torch.arange(length, device=device)[:, None, None] * frequencies
    pairs = torch.view_as_complex(vectors.float().unflatten(-1, (-1, 2)))
    turned = pairs * torch.polar(torch.ones_like(angles), angles)
    return torch.view_as_real(turned).flatten(-2).to(vectors.dtype)


_DISTANCE_BOUNDS = (1, 2, 3, 4, 5, 7, 10, 15, 24)
NUM_DISTANCES = 2 * len(_DISTANCE_BOUNDS) + 1


def distance_buckets(length: int, device: torch.device) -> Tensor:
    """(words, words): the signed distance from row to column, exact nearby and coarse afar."""
    positions = torch.arange(length, device=device)
    offsets = positions[None, :] - positions[:, None]
    bounds = torch.tensor(_DISTANCE_BOUNDS, device=device)
    return torch.bucketize(offsets.abs(), bounds, right=True) * offsets.sign() + len(bounds)
