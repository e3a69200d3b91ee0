"""Multi-head self-attention (eq. 2), one head of which may follow the parse (eq. 15)."""

from typing import Optional, Tuple

import torch
from torch import Tensor, nn

from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.positions import rotate


class SelfAttention(nn.Module):
    """With `syntactic_head`, the last head has values only: the caller supplies its weights."""

    def __init__(
        self,
        num_heads: int,
        head_dim: int,
        dropout: float = 0.0,
        rotary: bool = False,
        syntactic_head: bool = False,
    ) -> None:
        super().__init__()
        width = num_heads * head_dim
        learned_heads = num_heads - syntactic_head
        self.head_dim = head_dim
        self.rotary = rotary
        self.syntactic_head = syntactic_head
        self.query_key = nn.Linear(width, 2 * learned_heads * head_dim) if learned_heads else None
        self.value = nn.Linear(width, width)
        self.output = nn.Linear(width, width)
        self.dropout = Dropout(dropout)

    def forward(self, inputs: Tensor, mask: Tensor, arc_probs: Optional[Tensor] = None) -> Tensor:
        values, outputs = self.value(inputs), []
        if self.query_key is not None:
            own = values[..., : -self.head_dim] if self.syntactic_head else values
            outputs.append(self._learned(inputs, own, mask))
        if self.syntactic_head:
            assert arc_probs is not None
            outputs.append(arc_probs.to(values.dtype) @ values[..., -self.head_dim :])
        return self.output(torch.cat(outputs, dim=-1) if outputs[1:] else outputs[0])

    def queries_and_keys(self, inputs: Tensor) -> Tuple[Tensor, Tensor]:
        layer = self.query_key
        assert layer is not None
        width = layer.out_features // 2
        queries, keys = (
            nn.functional.linear(inputs, layer.weight[half], layer.bias[half])
            for half in (slice(width), slice(width, None))
        )
        return queries, keys

    def _learned(self, inputs: Tensor, values: Tensor, mask: Tensor) -> Tensor:
        queries, keys = self.queries_and_keys(inputs)
        if self.rotary:
            queries, keys = rotate(queries, self.head_dim), rotate(keys, self.head_dim)
        queries, keys, values = (
            each.view(*each.shape[:2], -1, self.head_dim).transpose(1, 2)
            for each in (queries, keys, values)
        )
        scores = (queries * self.head_dim**-0.5) @ keys.transpose(2, 3)
        # Adding a row is several times quicker than `masked_fill`, and as exact after the softmax.
        scores += (mask == 0)[:, None, None, :] * (torch.finfo(scores.dtype).min / 2)
        return (self.dropout(scores.softmax(-1)) @ values).transpose(1, 2).flatten(2)
