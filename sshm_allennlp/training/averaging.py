"""Averaging the weights over a run, which evens out what the last batches happened to teach."""

from typing import Any, Dict, Iterable, Tuple

from allennlp.common.checks import ConfigurationError
from allennlp.training.moving_average import ExponentialMovingAverage, MovingAverage
from torch import Tensor


@MovingAverage.register("sshm_average")
class RunAverage(ExponentialMovingAverage):
    """A mean over all steps, in which later ones count more. It suits a run of any length.

    Validation and the archive use the mean, and training continues from the latest weights.

    # Parameters

    power: Step `n` counts about as `n ** power`. At 0 all steps count the same.
    """

    def __init__(self, parameters: Iterable[Tuple[str, Tensor]], power: float = 3.0) -> None:
        if power < 0:
            raise ConfigurationError(f"moving_average.power: must be at least 0, not {power}")
        # Step n then moves the mean by (power + 1) / (power + n).
        super().__init__(parameters, decay=1.0, numerator=-1.0, denominator=power)

    def state_dict(self) -> Dict[str, Any]:
        return {"shadows": self._shadows}

    def load_state_dict(self, state_dict: Dict[str, Any]) -> None:
        # AllenNLP's own would go on to average the checkpoint's copies instead of the model.
        for name, mean in self._shadows.items():
            mean.copy_(state_dict["shadows"][name])
