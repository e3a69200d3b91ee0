"""How many sentences and labels each layer really gets, counted in the batches themselves."""

from collections import Counter
from typing import Any, List, Mapping, Optional

from torch import Tensor

from sshm.labels import MISSING, NO_LABEL
from sshm.layers import FRAMES, SEGMENTS, SENSES, TREE, Layer


class Coverage:
    """Totals by task. A model that is not ours has no layers, and so no lines."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._layers: List[Layer] = model.layers if hasattr(model, "data_name") else []
        self._seen = 0
        self.sentences: Counter[str] = Counter()
        self.labels: Counter[str] = Counter()

    def add(self, batch: Mapping[str, Any]) -> None:
        self._seen += len(batch.get("words", ()))
        for layer in self._layers:
            counts = self._counts(layer, batch)
            self.sentences[layer.name] += sum(count is not None for count in counts)
            self.labels[layer.name] += sum(filter(None, counts))

    def lines(self) -> List[str]:
        width = max(map(len, self.sentences), default=0)
        return [
            f"  {name:{width}} {count:7,} of {self._seen:,} sentences, {self.labels[name]:,} labels"
            for name, count in self.sentences.items()
        ]

    def _counts(self, layer: Layer, batch: Mapping[str, Any]) -> List[Optional[int]]:
        """The labels of each sentence, or `None` where it says nothing about the layer."""
        prefix = layer.name if layer.kind == SEGMENTS else self._model.data_name(layer.name)
        key = {SEGMENTS: "starts", TREE: "heads", SENSES: "rolesets"}.get(layer.kind, "labels")
        gold = batch.get(f"{prefix}_{key}", batch.get(f"{layer.name}_{key}"))
        if not isinstance(gold, Tensor):
            return [sum(map(bool, senses)) or None for senses in gold or ()]
        if layer.kind == FRAMES:  # a frame without roles teaches them too
            roles, flags = gold[..., 2], batch[f"{prefix}_predicates"]
            counts = ((roles != MISSING) & (roles != layer.labels.index(NO_LABEL))).sum(1).tolist()
            return [n if known else None for n, known in zip(counts, (flags > 0).any(1).tolist())]
        known = gold == 1 if layer.kind == SEGMENTS else gold != MISSING
        return [count or None for count in known.flatten(1).sum(1).tolist()]
