"""Muon (Jordan et al., 2024): momentum made orthogonal, for the hidden matrices."""

import re
from typing import Any, Callable, Dict, List, Optional, Tuple

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.training.optimizers import Optimizer, make_parameter_groups
from torch import Tensor

from sshm_allennlp.nn.precision import has_fast_bfloat16

# One pass over each weight instead of a dozen, where torch can do that on a CPU.
_FUSED: Dict[str, Any] = {"fused": True} if torch.__version__ >= "2.4" else {}


@Optimizer.register("sshm_muon")
class Muon(Optimizer, torch.optim.AdamW):
    """Muon for the chosen matrices and AdamW for all other weights, at one learning rate.

    torch's own Muon takes matrices alone, and always works in bfloat16, which most CPUs only
    emulate.

    # Parameters

    matrices: A regular expression. Muon updates the matrices whose names contain a match.
    parameter_groups: AllenNLP's groups with their own settings, for the other weights.
    lr: The learning rate.
    momentum: Muon's momentum.
    betas: AdamW's two decay rates.
    weight_decay: Decoupled weight decay.
    """

    def __init__(
        self,
        model_parameters: List[Tuple[str, torch.nn.Parameter]],
        matrices: str = r"^encoder\.",
        parameter_groups: Optional[List[Tuple[List[str], Dict[str, Any]]]] = None,
        lr: float = 0.003,
        momentum: float = 0.95,
        betas: Tuple[float, float] = (0.9, 0.98),
        weight_decay: float = 0.1,
    ) -> None:
        # Distributed training wraps the model, which puts a prefix on every name.
        model_parameters = [(name.removeprefix("module."), p) for name, p in model_parameters]
        chosen = {n: p for n, p in model_parameters if p.dim() == 2 and re.search(matrices, n)}
        if not chosen:
            raise ConfigurationError(f"optimizer.matrices: {matrices!r} matches no matrix")
        others = [(name, weight) for name, weight in model_parameters if name not in chosen]
        groups: List[Any] = make_parameter_groups(others, parameter_groups)
        groups = groups if parameter_groups else [{"params": groups}]
        groups.append({"params": list(chosen.values()), "muon_momentum": momentum})
        super().__init__(params=groups, lr=lr, betas=betas, weight_decay=weight_decay, **_FUSED)

    @torch.no_grad()
    def step(self, closure: Optional[Callable] = None) -> Any:
        if closure is not None:
            raise ValueError("sshm_muon takes no closure")
        # A gradient scaler leaves it to a fused optimizer to unscale, and to skip an overflow.
        if getattr(self, "found_inf", False):
            return
        group, scale = self.param_groups[-1], getattr(self, "grad_scale", None)
        for weight in group["params"]:
            if weight.grad is not None:
                if scale is not None:
                    weight.grad /= scale
                self._update(weight, group)
                weight.grad = None  # so that AdamW passes it by
        torch.optim.AdamW.step(self)

    def _update(self, weight: Tensor, group: Dict[str, Any]) -> None:
        assert weight.grad is not None
        state, momentum = self.state[weight], group["muon_momentum"]
        if not state:  # AdamW expects a step in every state that it loads
            state.update(step=torch.tensor(0.0), velocity=torch.zeros_like(weight))
        state["velocity"].lerp_(weight.grad, 1 - momentum)
        direction = weight.grad.lerp(state["velocity"], momentum)
        # In float32, orthogonalising takes a fifth of a compact model's training time.
        halve = direction.device.type == "cpu" and has_fast_bfloat16()
        update = orthogonalise(direction.bfloat16() if halve else direction)
        # This scale gives the update the typical size of one of AdamW's.
        scale = 0.2 * max(weight.shape) ** 0.5
        weight.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update, alpha=group["lr"] * scale)


def orthogonalise(matrix: Tensor, steps: int = 3) -> Tensor:
    """Push the singular values towards 1 by Newton-Schulz steps, keeping the singular vectors."""
    if matrix.size(0) > matrix.size(1):
        return orthogonalise(matrix.t(), steps).t()
    matrix = matrix / (matrix.norm() + 1e-12)
    for step in range(steps):
        gram = matrix @ matrix.t()
        if step == 0:  # a tighter bound on the largest singular value saves a step
            bound = gram.norm() + 1e-12
            matrix, gram = matrix / bound.sqrt(), gram / bound
        polynomial = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=3.4445)
    return matrix
