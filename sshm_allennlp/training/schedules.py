"""One learning rate for all distributed workers."""

from typing import Any

from allennlp.nn.util import dist_reduce
from allennlp.training import GradientDescentTrainer, TrainerCallback
from torch.distributed import ReduceOp

# Where `polynomial_decay` with `linear_with_warmup`, and `slanted_triangular`, keep their lengths.
_LENGTHS = ("total_steps", "num_steps_per_epoch")


@TrainerCallback.register("sshm_equal_schedules")
class EqualSchedules(TrainerCallback):
    """Gives every distributed worker the shortest learning-rate schedule that any of them has.

    AllenNLP sizes each worker's schedule by its own number of batches. When those differ, so do
    the rates, and the workers' weights drift apart without an error.
    """

    def on_start(
        self, trainer: GradientDescentTrainer, is_primary: bool = True, **kwargs: Any
    ) -> None:
        super().on_start(trainer, is_primary, **kwargs)
        scheduler = trainer._learning_rate_scheduler
        for name in _LENGTHS:
            if (steps := getattr(scheduler, name, None)) is not None:
                # An epoch ends for all workers when the first runs out of batches.
                setattr(scheduler, name, dist_reduce(steps, ReduceOp.MIN))
