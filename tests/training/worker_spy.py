"""A callback that writes down what one distributed worker saw, for test_distributed.py."""

from pathlib import Path

import torch
from allennlp.training import TrainerCallback

_GOLD = ("pos_labels", "dep_heads", "srl_predicates", "srl_labels")


@TrainerCallback.register("worker_spy")
class WorkerSpy(TrainerCallback):
    def on_start(self, trainer, is_primary=True, **kwargs):
        self.seen = {
            "read": [
                [token.text for token in instance["tokens"]]
                for instance in trainer.data_loader.iter_instances()
            ],
            "batches_in_shard": len(trainer.data_loader),
            "first_weights": _weights(trainer),
            "training": [],
            "validation": [],
        }

    def on_batch(
        self, trainer, batch_inputs, batch_outputs, metrics, epoch, number, is_training, **kwargs
    ):
        (inputs,), (outputs,) = batch_inputs, batch_outputs
        self.seen["training" if is_training else "validation"].append(
            {
                "epoch": epoch,
                "rate": trainer.optimizer.param_groups[0]["lr"],
                "loss": outputs["loss"].item(),
                "frames": outputs.get("srl_frames"),
                **{key: outputs[key] for key in ("pos_label_ids", "dep_head_ids")},
                **{key: inputs[key] for key in _GOLD},
            }
        )

    def on_epoch(self, trainer, metrics, epoch, is_primary=True, **kwargs):
        self.seen.update(last_weights=_weights(trainer), metrics=dict(metrics))
        torch.save(self.seen, Path(self.serialization_dir, f"spy{torch.distributed.get_rank()}.pt"))


def _weights(trainer):
    return {name: weight.clone() for name, weight in trainer.model.state_dict().items()}
