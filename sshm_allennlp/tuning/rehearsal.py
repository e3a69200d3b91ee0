"""A loss that holds some tag layers to what the original model says."""

import copy
from typing import Any, Collection, Dict, Tuple

import torch
from allennlp.models import Model
from torch import Tensor

_WEIGHT = 1.0


class Rehearsing(Model):
    """Trains `model` while the logits of the tasks in `kept` stay as they are now.

    The original's best tags alone would not do: nearly all say "no name", and names fade. Its
    logits also tell how nearly each word is one.
    """

    def __init__(self, model: Model, kept: Collection[str]) -> None:
        super().__init__(model.vocab)
        self.model = model
        self._kept = kept
        original = copy.deepcopy(model, {id(model.vocab): model.vocab})
        self._original = (original.eval(),)  # in a tuple, torch leaves it untrained

    def forward(self, **batch: Any) -> Dict[str, Any]:  # type: ignore[override]
        output, ours = self._run(self.model, batch)
        if ours:
            inputs = {k: v for k, v in batch.items() if not k.endswith(("_labels", "_starts"))}
            with torch.no_grad():
                _, theirs = self._run(self._original[0].to(output["loss"].device), inputs)
            drift = sum((ours[name] - theirs[name]).square().mean() for name in ours)
            output["loss"] = output["loss"] + _WEIGHT * drift
        return output

    def _run(self, model: Any, batch: Dict[str, Any]) -> Tuple[Dict[str, Any], Dict[str, Tensor]]:
        """The model's output, and for each kept task its words' logits, less their mean."""
        logits: Dict[str, Tensor] = {}

        def watch(name: str) -> Any:
            def record(head: Any, inputs: Tuple[Tensor, ...], output: Dict[str, Any]) -> None:
                found = output["label_probs"][inputs[1]].clamp(min=1e-30).log()
                logits[name] = found - found.mean(-1, keepdim=True)

            return model.heads[name].register_forward_hook(record)

        hooks = [watch(name) for name in self._kept]
        try:
            return model(**batch), logits
        finally:
            for hook in hooks:
                hook.remove()
