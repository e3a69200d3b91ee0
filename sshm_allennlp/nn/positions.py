"""Ways to tell a layer where the words are."""

import math
from bisect import bisect

import numpy
import torch
from torch import Tensor


def add_sinusoids(vectors: Tensor) -> Tensor:
    """AllenNLP's `add_positional_features`, which would be exported for one length only."""
    width, device = int(vectors.size(2)), vectors.device
    step = math.log(1e4) / (width // 2 - 1)
    frequencies = (torch.arange(width // 2, device=device).float() * -step).exp()
    angles = torch.arange(vectors.size(1), device=device).float()[:, None] * frequencies
    return vectors + torch.cat([angles.sin(), angles.cos(), angles[:, : width % 2] * 0], dim=1)


def rotate(vectors: Tensor) -> Tensor:
    """Rotary positions: a dot product of two results depends on their distance alone.

    `vectors` is (batch, words, heads, head_dim), and `head_dim` is even.
    """
    length, head_dim = vectors.size(1), int(vectors.size(3))
    device = vectors.device
    # Sentences are short, so the slowest rotation is far quicker than in a language model.
    frequencies = 200.0 ** (-torch.arange(0, head_dim, 2, device=device) / head_dim)
    angles = torch.arange(length, device=device)[:, None, None] * frequencies
    if torch.jit.is_tracing():
        return _rotate_in_reals(vectors, angles)
    pairs = torch.view_as_complex(vectors.float().unflatten(-1, (-1, 2)))
    turned = pairs * torch.polar(torch.ones_like(angles), angles)
    return torch.view_as_real(turned).flatten(-2).to(vectors.dtype)


def _rotate_in_reals(vectors: Tensor, angles: Tensor) -> Tensor:
    """The same without complex numbers, which are quicker to train but cannot be exported."""
    half = int(vectors.size(3)) // 2
    quarter_turn = torch.tensor(numpy.kron(numpy.eye(half), [[0, 1], [-1, 0]]), dtype=torch.float)
    angles = torch.stack([angles, angles], dim=3).flatten(2)
    return vectors * angles.cos() + (vectors @ quarter_turn) * angles.sin()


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
