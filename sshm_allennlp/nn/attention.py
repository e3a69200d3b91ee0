"""Multi-head self-attention (eq. 2), one head of which may follow the parse (eq. 15)."""

from typing import Optional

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
        values = self._by_head(self.value(inputs)).transpose(1, 2)
        weights = self._learned_weights(inputs, mask)  # (batch, heads, words, words)
        if self.syntactic_head:
            assert arc_probs is not None
            parse = arc_probs[:, None].to(values.dtype)
            weights = parse if weights is None else torch.cat([weights.to(parse.dtype), parse], 1)
        assert weights is not None
        return self.output((weights @ values).transpose(1, 2).flatten(2))

    def _by_head(self, vectors: Tensor) -> Tensor:
        batch, length, width = vectors.shape
        return vectors.view(batch, length, int(width) // self.head_dim, self.head_dim)

    def _learned_weights(self, inputs: Tensor, mask: Tensor) -> Optional[Tensor]:
        if self.query_key is None:
            return None
        vectors = self._by_head(self.query_key(inputs))
        if self.rotary:
            vectors = rotate(vectors)
        queries, keys = vectors.transpose(1, 2).chunk(2, dim=1)
        scores = (queries * self.head_dim**-0.5) @ keys.transpose(2, 3)
        # Adding a row is several times quicker than `masked_fill`, and as exact after the softmax.
        scores += (~mask)[:, None, None, :] * (torch.finfo(scores.dtype).min / 2)
        return self.dropout(scores.softmax(-1))
