"""Recovery from a kill at any moment."""

import copy
import logging
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.training import Checkpointer, Trainer
from allennlp.training.callbacks import ConfidenceChecksCallback
from allennlp.training.trainer import TrainerCheckpoint

from sshm_allennlp.unpacking import is_whole_state

logger = logging.getLogger(__name__)


@Checkpointer.register("sshm_whole")
class WholeCheckpoints(Checkpointer):
    """AllenNLP's checkpointer, except that `--recover` starts from the last whole checkpoint.

    It also mends `best.th`, which AllenNLP writes after the checkpoint that refers to it.
    """

    _resumed = False

    def load_checkpoint(self) -> Optional[TrainerCheckpoint]:
        if self._is_primary:
            self._discard_damaged()
        if torch.distributed.is_available() and torch.distributed.is_initialized():
            torch.distributed.barrier()
        checkpoint = super().load_checkpoint()
        if checkpoint is not None and not self.state_is_sharded:
            self._mend_best(checkpoint)
        self._resumed = checkpoint is not None
        return checkpoint

    def maybe_save_checkpoint(
        self, trainer: Trainer, num_epochs_completed: int, num_batches_in_epoch_completed: int
    ) -> bool:
        if self._resumed and self._is_primary:
            _end_confidence_checks(trainer)
        self._resumed = False
        return super().maybe_save_checkpoint(
            trainer, num_epochs_completed, num_batches_in_epoch_completed
        )

    def _discard_damaged(self) -> None:
        """AllenNLP never writes over a checkpoint's file, so a damaged one has to go."""
        for point in self._find_all_checkpoints():
            files = Path(self._model_state_path(*point)), Path(self._training_state_path(*point))
            if not all(map(is_whole_state, files)):
                logger.warning("The checkpoint %s was cut short, and is discarded", files[0])
                for file in files:
                    file.unlink(missing_ok=True)

    def _mend_best(self, checkpoint: TrainerCheckpoint) -> None:
        state, best = checkpoint.trainer_state, Path(self._serialization_dir, "best.th")
        tracker = state["metric_tracker"]
        if state["epochs_completed"] == 0:
            return
        state["best_model_filename"] = str(best)
        is_best = tracker["is_best_so_far"] and state["batches_in_epoch_completed"] == 0
        if not is_best:
            if is_whole_state(best):
                return
            logger.warning("%s is damaged, so the best epoch is chosen from here on", best)
            tracker.update(best_so_far=None, best_epoch_metrics={}, epochs_with_no_improvement=0)
            tracker["best_epoch"] = state["epochs_completed"] - 1
        if self._is_primary:
            weights = copy.deepcopy(checkpoint.model_state)
            for name, mean in state.get("moving_average", {}).get("shadows", {}).items():
                weights[name if name in weights else name.removeprefix("module.")].copy_(mean)
            # Not in place: the old file may be a hard link to a checkpoint.
            torch.save(weights, partial := best.with_suffix(".partial"))
            partial.replace(best)


def _end_confidence_checks(trainer: Any) -> None:
    """They record every layer's every call until batch 1 of epoch 0, which a resumed run skips."""
    for callback in trainer._callbacks:
        if isinstance(callback, ConfidenceChecksCallback):
            callback._verification.destroy_hooks()
