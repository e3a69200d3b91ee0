"""Trace the encoder so that it does no work on padding, which is a sixth of a batch of raw text.

Most of its arithmetic takes each word by itself, and so runs as well on all the words of a batch
in one column, (words, 1, width). Only the modules that look at other words need another `forward`.
"""

from contextlib import contextmanager
from functools import partial
from typing import Any, Callable, Dict, Iterator, Optional, Tuple

import torch
from torch import Tensor, nn

from sshm_allennlp.encoders import SemiSharedHierarchicalEncoder
from sshm_allennlp.nn.attention import SelfAttention
from sshm_allennlp.nn.mixing import NeighbourMixing, RecurrentMixing
from sshm_allennlp.nn.positions import rotary_angles, turn
from sshm_allennlp.nn.transformer import Stack


@contextmanager
def without_padding(model: Any, mask: Tensor) -> Iterator[None]:
    """Meanwhile, the model's costly parts skip what `mask` leaves out."""
    forwards = dict(_forwards(model, _Packing(mask)))
    try:
        for module, forward in forwards.items():
            module.forward = forward
        yield
    finally:
        for module in forwards:
            del module.forward


def _forwards(model: Any, packing: "_Packing") -> Iterator[Tuple[nn.Module, Callable]]:
    if type(model.encoder) is not SemiSharedHierarchicalEncoder:
        return
    packed = [] if model.characters is None else [model.characters.pooling]
    for name, module in model.encoder.named_modules():
        if isinstance(module, Stack) or name.endswith("_projection"):
            packed.append(module)
        elif isinstance(module, SelfAttention):
            yield module, partial(packing.attend, module)
        elif isinstance(module, NeighbourMixing):
            yield module, partial(packing.mix_neighbours, module)
        elif isinstance(module, RecurrentMixing):
            yield module, partial(packing.on_padded, module.forward)
    for module in packed:
        yield module, partial(packing.on_packed, module.forward)


class _Packing:
    def __init__(self, mask: Tensor) -> None:
        flat, length = mask.flatten(), mask.size(1)
        # Where each word is in the padded batch, and the reverse. Padding repeats the last word.
        self._padded_at = flat.nonzero()
        self._packed_at = (flat.long().cumsum(0) - 1).view_as(mask)
        self._sentences = self._each_word(torch.arange(mask.size(0))[:, None].expand_as(mask))
        self._positions = self._each_word(torch.arange(length).expand_as(mask))
        self._length = length
        # Adding a whole matrix to each head's scores is quicker than adding a row to each row.
        ruled_out = (~mask).float() * (torch.finfo(torch.float32).min / 2)
        self._attention_bias = ruled_out[:, None, None, :].expand(-1, 1, length, -1)
        # Counted from 1, with 0 for none.
        numbers = nn.functional.pad((self._packed_at + 1) * mask, (1, 1))
        self._previous, self._next = map(self._each_word, (numbers[:, :-2], numbers[:, 2:]))
        self._unpacked: Dict[Tensor, Tensor] = {}  # so that packing one again costs nothing

    def on_packed(self, function: Callable, padded: Tensor, *more: Any, **named: Any) -> Tensor:
        return self._unpack(function(self._pack(padded), *more, **named))

    def on_padded(self, function: Callable, packed: Tensor, *more: Any) -> Tensor:
        return self._pack(function(self._unpack(packed), *more))

    def mix_neighbours(self, module: NeighbourMixing, inputs: Tensor, mask: Tensor) -> Tensor:
        words = nn.functional.pad(inputs, (0, 0, 0, 0, 1, 0))
        previous, following = _rows(words, self._previous), _rows(words, self._next)
        return inputs + previous * module.previous + following * module.next

    def attend(
        self,
        module: SelfAttention,
        inputs: Tensor,
        mask: Tensor,
        arc_probs: Optional[Tensor] = None,
    ) -> Tensor:
        """Padding comes and goes in the same copy that puts each head's features together."""
        size, weights = module.head_dim, []
        if module.query_key is not None:
            queries, keys = module.queries_and_keys(inputs)
            if module.rotary:
                queries, keys = self._rotate(queries, size), self._rotate(keys, size)
            scores = self._by_head(queries, size) @ self._by_head(keys, size).transpose(2, 3)
            weights.append((scores * size**-0.5 + self._attention_bias).softmax(-1))
        if module.syntactic_head:
            assert arc_probs is not None
            weights.append(arc_probs[:, None])
        every_head = torch.cat(weights, dim=1) if weights[1:] else weights[0]
        mixed = every_head @ self._by_head(module.value(inputs), size)
        heads = module.value.out_features // size
        at = (self._sentences * heads + torch.arange(heads)) * self._length + self._positions
        return module.output(_rows(mixed, at).view(-1, 1, heads * size))

    def _by_head(self, packed: Tensor, size: int) -> Tensor:  # (batch, heads, words, size)
        heads = int(packed.size(2)) // size
        at = self._packed_at[:, None] * heads + torch.arange(heads)[:, None]
        return _rows(packed.view(-1, size), at)

    def _rotate(self, packed: Tensor, size: int) -> Tensor:
        angles = rotary_angles(self._length, size, packed.device)
        return _Rotation.apply(packed, self._positions, angles.cos(), angles.sin())

    def _pack(self, padded: Tensor) -> Tensor:
        known = self._unpacked.get(padded)
        return _rows(padded, self._padded_at) if known is None else known

    def _unpack(self, packed: Tensor) -> Tensor:
        self._unpacked[padded := _rows(packed, self._packed_at)] = packed
        return padded

    def _each_word(self, numbers: Tensor) -> Tensor:  # (batch, words) -> (all words, 1)
        return _rows(numbers.reshape(-1, 1), self._padded_at).view(-1, 1)


def _rows(vectors: Tensor, at: Tensor) -> Tensor:
    """Some vectors, counted through all axes but the last. This is traced as a single copy."""
    return nn.functional.embedding(at, vectors.reshape(-1, int(vectors.size(-1))))


class _Rotation(torch.autograd.Function):
    """Rotary positions, which ONNX Runtime has as one operator in place of a dozen."""

    @staticmethod
    def forward(ctx: Any, packed: Tensor, positions: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        at = positions.flatten()
        return turn(packed.transpose(0, 1), cos[at], sin[at]).transpose(0, 1).contiguous()

    @staticmethod
    def symbolic(graph: Any, *inputs: Any) -> Any:
        node = graph.op("com.microsoft::RotaryEmbedding", *inputs, interleaved_i=1)
        return node.setType(inputs[0].type())
