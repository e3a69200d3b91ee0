"""The ranges that a graph's activations take on sample text, so that their scales can be fixed."""

from collections import defaultdict
from typing import Dict, List, Mapping, Tuple

import numpy
import onnx

from sshm.exported.graph import Graph
from sshm_allennlp.export.quantising import Range, activations

# In standard deviations. A wider range, as a pretrained transformer's outliers give, would leave
# too few of a byte's levels for ordinary values.
_WIDEST = 32


class WatchedGraph:
    """Runs as a `Graph` does, and notes what goes into its large products."""

    def __init__(self, content: bytes) -> None:
        model = onnx.load_from_string(content)
        self._outputs = [each.name for each in model.graph.output]
        self._watched = activations(model.graph)
        model.graph.output.extend(
            onnx.ValueInfoProto(name=name) for name in self._watched if name not in self._outputs
        )
        self._graph = Graph(model.SerializeToString())
        self._seen: Dict[str, List[Tuple[float, float, float]]] = defaultdict(list)

    def __call__(self, arrays: Mapping[str, numpy.ndarray]) -> Dict[str, numpy.ndarray]:
        found = self._graph(arrays)
        for name in self._watched:
            self._seen[name].append((found[name].min(), found[name].max(), found[name].std()))
        return {name: found[name] for name in self._outputs}

    def ranges(self) -> Dict[str, Range]:
        """A typical batch's extremes: the rarest values are cut off, to the gain of all others."""
        means = {name: numpy.mean(batches, axis=0) for name, batches in self._seen.items()}
        return {
            name: (float(low), float(high))
            for name, (low, high, spread) in means.items()
            if high - low <= _WIDEST * spread
        }
