"""Arithmetic that export writes as one of ONNX Runtime's own operators, in place of a dozen."""

from typing import Any, Callable

import torch
from torch import Tensor


class _Fused(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, name: str, heads: int, function: Callable, *inputs: Tensor) -> Tensor:
        return function(*inputs)

    @staticmethod
    def symbolic(graph: Any, name: str, heads: int, function: Callable, *inputs: Any) -> Any:
        if name == "RotaryEmbedding":
            node = graph.op(f"com.microsoft::{name}", *inputs, interleaved_i=1)
        else:
            no_bias = graph.op("prim::Constant")
            no_bias.setType(torch._C.OptionalType.ofTensor())
            arguments = *inputs[:3], no_bias, inputs[3]
            node = graph.op(f"com.microsoft::{name}", *arguments, num_heads_i=heads)
        return node.setType(inputs[0].type())


def traced_rotation(function: Callable, vectors: Tensor, angles: Tensor) -> Tensor:
    """`function(vectors, cosines, sines)`, which turns each pair of neighbouring features."""
    inputs = vectors, torch.zeros(1, dtype=torch.long), angles.cos(), angles.sin()
    return _Fused.apply(
        "RotaryEmbedding", 0, lambda flat, _, *turns: function(flat, *turns), *inputs
    )


def traced_attention(
    function: Callable, heads: int, queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor
) -> Tensor:
    """`function(queries, keys, values, mask)`, which is scaled dot-product attention."""
    return _Fused.apply("MultiHeadAttention", heads, function, queries, keys, values, mask.int())
