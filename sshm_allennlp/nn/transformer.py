"""The transformer layer (eq. 1-3) and a stack of them."""

from dataclasses import dataclass
from typing import Callable, List, Optional, Tuple

from torch import Tensor, nn

from sshm_allennlp.nn.attention import SelfAttention
from sshm_allennlp.nn.dropout import Dropout
from sshm_allennlp.nn.mixing import NeighbourMixing, RecurrentMixing
from sshm_allennlp.nn.norm import LayerNorm

LEAKY_SLOPE = 0.1


@dataclass(frozen=True)
class LayerStyle:
    """What all layers of one encoder have in common. The defaults are the paper's."""

    head_dim: int = 25
    feedforward_dims: Tuple[int, ...] = (800, 800)
    dropout: float = 0.1
    attention_dropout: float = 0.1
    per_sentence_dropout: bool = False
    pre_norm: bool = False
    rotary: bool = False
    neighbour_mixing: bool = False
    recurrent_layers: int = 0


class Layer(nn.Module):
    def __init__(
        self, num_heads: int, style: LayerStyle, syntactic_head: bool, recurrent: bool
    ) -> None:
        super().__init__()
        width = num_heads * style.head_dim
        self.pre_norm = style.pre_norm
        self.dropout = Dropout(style.dropout, style.per_sentence_dropout)
        self.recurrence = RecurrentMixing(width) if recurrent else None
        self.recurrence_norm = LayerNorm(width) if recurrent else None
        self.attention = SelfAttention(
            num_heads, style.head_dim, style.attention_dropout, style.rotary, syntactic_head
        )
        self.attention_norm = LayerNorm(width)
        self.neighbours = NeighbourMixing(width) if style.neighbour_mixing else None
        self.feedforward = _feedforward(width, style)
        self.feedforward_norm = LayerNorm(width)

    def forward(self, states: Tensor, mask: Tensor, arc_probs: Optional[Tensor] = None) -> Tensor:
        def feed_forward(inputs: Tensor) -> Tensor:
            return self.feedforward(self.neighbours(inputs, mask) if self.neighbours else inputs)

        if self.recurrence and self.recurrence_norm:
            states = self._residual(states, self.recurrence_norm, self.recurrence, mask)
        states = self._residual(states, self.attention_norm, self.attention, mask, arc_probs)
        return self._residual(states, self.feedforward_norm, feed_forward)

    def _residual(
        self, states: Tensor, norm: nn.Module, sublayer: Callable, *context: Optional[Tensor]
    ) -> Tensor:
        if self.pre_norm:
            return states + self.dropout(sublayer(norm(states), *context))
        return norm(states + self.dropout(sublayer(states, *context)))


class Stack(nn.Module):
    """Layers with one more norm: on the input of post-norm layers, on the output of pre-norm ones.

    With `syntactic_head`, one head of the first layer attends by the `arc_probs` given.
    """

    def __init__(
        self, num_layers: int, num_heads: int, style: LayerStyle, syntactic_head: bool = False
    ) -> None:
        super().__init__()
        self.pre_norm = style.pre_norm
        self.norm = LayerNorm(num_heads * style.head_dim)
        self.layers = nn.ModuleList(
            Layer(num_heads, style, syntactic_head and depth == 0, depth < style.recurrent_layers)
            for depth in range(num_layers)
        )

    def forward(
        self,
        states: Tensor,  # (batch, words, width)
        mask: Tensor,
        arc_probs: Optional[Tensor] = None,
        num_layers: Optional[int] = None,  # run only the first few
    ) -> Tensor:
        states = states.float()  # under autocast too: torch 1.12 cannot train a norm on bfloat16
        if not self.pre_norm:
            states = self.norm(states)
        for layer in list(self.layers)[:num_layers]:
            states = layer(states, mask, arc_probs)
        return self.norm(states) if self.pre_norm else states


def _feedforward(width: int, style: LayerStyle) -> nn.Sequential:
    parts: List[nn.Module] = []
    for fan_in, fan_out in zip((width, *style.feedforward_dims), style.feedforward_dims):
        parts += [
            nn.Linear(fan_in, fan_out),
            nn.LeakyReLU(LEAKY_SLOPE, inplace=True),
            Dropout(style.dropout, style.per_sentence_dropout),
        ]
    return nn.Sequential(*parts, nn.Linear(style.feedforward_dims[-1], width))
