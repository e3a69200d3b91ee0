"""Ways to tell a layer where the words are."""

import math
from bisect import bisect

import torch
from torch import Tensor


def add_sinusoids(vectors: Tensor) -> Tensor:
    """AllenNLP's `add_positional_features`, which would be exported for one length only."""
    width, device = int(vectors.size(2)), vectors.device
    step = math.log(1e4) / (width // 2 - 1)
    frequencies = (torch.arange(width // 2, device=device).float() * -step).exp()
    angles = torch.arange(vectors.size(1), device=device).float()[:, None] * frequencies
    return vectors + torch.cat([angles.sin(), angles.cos(), angles[:, : width % 2] * 0], dim=1)


def rotate(vectors: Tensor, head_dim: int) -> Tensor:
    """Rotary positions: within a head, a dot product of two results depends on distance alone.

    `vectors` is (batch, words, heads * head_dim), and `head_dim` is even.
    """
    angles = rotary_angles(vectors.size(1), head_dim, vectors.device)
    return turn(vectors, angles.cos(), angles.sin())


def rotary_angles(length: int, head_dim: int, device: torch.device) -> Tensor:
    # Sentences are short, so the slowest rotation is far quicker than in a language model.
    frequencies = 200.0 ** (-torch.arange(0, head_dim, 2, device=device) / head_dim)
    return torch.arange(length, device=device)[:, None] * frequencies


def turn(vectors: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
    """Turn each pair of neighbouring features."""
    shape = *vectors.shape[:2], -1, int(sines.size(1)), 2  # torch 1.12 cannot trace `unflatten`
    pairs = torch.view_as_complex(vectors.float().view(shape))
    turned = pairs * torch.complex(cosines, sines)[:, None]
    return torch.view_as_real(turned).flatten(2).to(vectors.dtype)


_DISTANCE_BOUNDS = (1, 2, 3, 4, 5, 7, 10, 15, 24)
NUM_DISTANCES = 2 * len(_DISTANCE_BOUNDS) + 1
_BUCKETS = [
    len(_DISTANCE_BOUNDS) + bisect(_DISTANCE_BOUNDS, abs(offset)) * (-1 if offset < 0 else 1)
    for offset in range(-_DISTANCE_BOUNDS[-1], _DISTANCE_BOUNDS[-1] + 1)
]


def distance_buckets(length: int, device: torch.device) -> Tensor:
    """(words, words): the signed distance from row to column, exact nearby and coarse afar."""
    positions = torch.arange(length, device=device)
    offsets = positions[None, :] - positions[:, None]
    far = _DISTANCE_BOUNDS[-1]
    return torch.tensor(_BUCKETS, device=device)[offsets.clamp(-far, far) + far]
