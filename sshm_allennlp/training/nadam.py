"""The paper's optimiser, which AllenNLP does not register."""

from typing import Any, Callable, Dict, List, Optional, Tuple

import torch
from allennlp.training.optimizers import Optimizer, make_parameter_groups
from torch import Tensor


@Optimizer.register("sshm_nadam")
class Nadam(Optimizer):
    """Adam with constant Nesterov momentum.

    torch's `NAdam` ramps its momentum up, and corrects its bias differently in torch 1.12.

    # Parameters

    parameter_groups: AllenNLP's groups with their own settings.
    lr: The learning rate. The `noam` schedule ignores it.
    betas: The decay of the mean gradient and of the mean squared gradient.
    eps: Added to the denominator.
    """

    def __init__(
        self,
        model_parameters: List[Tuple[str, torch.nn.Parameter]],
        parameter_groups: Optional[List[Tuple[List[str], Dict[str, Any]]]] = None,
        lr: float = 0.002,
        betas: Tuple[float, float] = (0.9, 0.98),
        eps: float = 1e-12,
    ) -> None:
        groups = make_parameter_groups(model_parameters, parameter_groups)
        super().__init__(groups, {"lr": lr, "betas": betas, "eps": eps})

    @torch.no_grad()
    def step(self, closure: Optional[Callable] = None) -> Any:
        if closure is not None:
            raise ValueError("sshm_nadam takes no closure")
        for group in self.param_groups:
            for weight in group["params"]:
                if weight.grad is not None:
                    self._update(weight, weight.grad, group)

    def _update(self, weight: Tensor, gradient: Tensor, group: Dict[str, Any]) -> None:
        state, rate, (beta1, beta2) = self.state[weight], group["lr"], group["betas"]
        if not state:
            state.update(step=0, mean=torch.zeros_like(weight), square=torch.zeros_like(weight))
        step = state["step"] = state["step"] + 1
        state["mean"].lerp_(gradient, 1 - beta1)
        state["square"].mul_(beta2).addcmul_(gradient, gradient, value=1 - beta2)
        size = (state["square"] / (1 - beta2**step)).sqrt_().add_(group["eps"])
        weight.addcdiv_(gradient, size, value=-rate * (1 - beta1) / (1 - beta1**step))
        weight.addcdiv_(state["mean"], size, value=-rate * beta1 / (1 - beta1 ** (step + 1)))
