"""The paper's optimiser, which AllenNLP does not register."""

from typing import Any, Dict, List, Optional, Tuple

import torch
from allennlp.training.optimizers import Optimizer, make_parameter_groups

# torch ramps momentum up from half of beta1 at this rate; so large a rate makes it constant.
_CONSTANT_MOMENTUM = 1e6


@Optimizer.register("sshm_nadam")
class Nadam(Optimizer, torch.optim.NAdam):
    """Adam with Nesterov momentum.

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
        super().__init__(
            params=make_parameter_groups(model_parameters, parameter_groups),
            lr=lr,
            betas=betas,
            eps=eps,
            momentum_decay=_CONSTANT_MOMENTUM,
        )
