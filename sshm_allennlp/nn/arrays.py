"""The way from tensors to the decoders of `sshm`, which work on arrays, and back."""

from typing import Any, Callable

import numpy
import torch
from torch import Tensor


def to_array(tensor: Tensor) -> numpy.ndarray:
    tensor = tensor.detach().cpu()
    return (tensor.float() if tensor.dtype in (torch.bfloat16, torch.half) else tensor).numpy()


def on_arrays(function: Callable, *tensors: Tensor) -> Any:
    """Call `function` with arrays, and put the array or arrays that it returns beside `tensors`."""
    result, device = function(*map(to_array, tensors)), tensors[0].device
    if isinstance(result, tuple):
        return tuple(torch.as_tensor(each, device=device) for each in result)
    return torch.as_tensor(result, device=device)
