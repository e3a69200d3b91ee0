"""The whole numbers behind every metric."""

from typing import Dict, Union

import torch
from allennlp.nn.util import dist_reduce_sum
from torch import Tensor


class Counts:
    """Counts that stay with their worker until a pass over the data ends.

    AllenNLP's metrics synchronise on every update, so one worker that skips an update stalls
    the rest. All workers do reach the final `reset`.
    """

    def __init__(self, *names: str) -> None:
        self._counts = dict.fromkeys(names, 0)

    def add(self, **amounts: Union[int, Tensor]) -> None:
        """A tensor adds its sum."""
        for name, amount in amounts.items():
            self._counts[name] += int(amount.sum()) if isinstance(amount, Tensor) else amount

    def totals(self, reset: bool) -> Dict[str, int]:
        if not reset:
            return dict(self._counts)
        summed = dist_reduce_sum(torch.tensor(list(self._counts.values())))
        self._counts = dict.fromkeys(self._counts, 0)
        return dict(zip(self._counts, summed.tolist()))


def f1(correct: int, predicted: int, gold: int) -> float:
    return 2 * correct / (predicted + gold) if correct else 0.0
