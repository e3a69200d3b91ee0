"""The model's arithmetic as ONNX graphs, cut as `sshm.exported.backend` describes."""

import io
import warnings
from functools import partial
from typing import Any, Callable, Dict, List, Mapping, Tuple

import torch
from torch import Tensor, nn

from sshm.labels import MISSING
from sshm.layers import Predicates, Tree
from sshm.layers.base import Arrays
from sshm_allennlp.embedders import TransformerEmbedding
from sshm_allennlp.export.packing import without_padding
from sshm_allennlp.model import SemiSharedHierarchicalModel
from sshm_allennlp.tasks import head_arguments

Tensors = Dict[str, Tensor]

# The last axis of these is a width. All other axes vary with the batch.
_WIDE = ("states", "relations", "dependents", "governors", "slots", "bounds")
# The newer exporter does not exist on the legacy stack.
_TRACER: Dict[str, Any] = {"dynamo": False} if torch.__version__ >= "2.5" else {}
_OPSET = 17 if torch.__version__ >= "1.13" else 16  # 17 has layer normalisation


def trace_graphs(model: SemiSharedHierarchicalModel, example: Arrays) -> Dict[str, bytes]:
    """`example` is what the runtime's indexers make of some sentences."""
    inputs = _tensors(example)
    graphs = {}
    if model.characters is not None:
        graphs["characters"], found = _trace(model, partial(_characters, model), inputs)
        first = torch.arange(inputs["mask"].size(1)).expand_as(inputs["mask"])
        bounds = torch.stack([first, first + 1], dim=-1)[:, 1:]
        inputs = {"states": found["states"], "bounds": bounds, "mask": inputs["mask"][:, 1:]}
    for name in ("given_heads", "given_predicates"):
        inputs[name] = torch.full_like(inputs["mask"], MISSING, dtype=torch.long)
    graphs["words"], found = _trace(model, partial(_words, model), inputs)

    for layer in model.layers:
        choices = layer.example({key: found[f"{layer.name}.{key}"].numpy() for key in layer.kept})
        if choices is not None:
            again = partial(_again, model.heads[layer.name])
            graphs[f"{layer.name}.again"], _ = _trace(model, again, _tensors(choices))
    return graphs


def _tensors(arrays: Arrays) -> Tensors:
    return {name: torch.tensor(array) for name, array in arrays.items()}


def _characters(model: Any, inputs: Tensors) -> Tensors:
    states = model.characters(_embedded(model, inputs), inputs["mask"])
    return {"states": states, **model.heads[model.layers[0].name].scores(states, inputs["mask"])}


def _words(model: Any, inputs: Tensors) -> Tensors:
    fields = {
        f"{Tree.prefix}_given": inputs["given_heads"],
        f"{Predicates.prefix}_given": inputs["given_predicates"],
    }
    with without_padding(model, inputs["mask"]):
        if model.characters is None:
            vectors = _embedded(model, inputs)
        else:
            vectors = model.characters.words(inputs["states"], inputs["bounds"])
        scores = model.run_tasks(vectors, inputs["mask"], fields, _scores)
    return {
        f"{layer.name}.{key}": scores[layer.name][key].clone()  # two outputs may not be one tensor
        for layer in model.layers
        for key in layer.kept
    }


def _again(head: Any, inputs: Tensors) -> Tensors:
    return {"logits": head.rescore(**inputs)}


def _scores(head: Any, states: Tensor, mask: Tensor, inputs: Dict[str, Any]) -> Tensors:
    taken = head_arguments(head, "scores")
    return head.scores(states, mask, **{key: inputs[key] for key in taken if key in inputs})


def _embedded(model: Any, inputs: Tensors) -> Tensor:
    vectors = []
    for name, embedder in sorted(model.text_field_embedder._token_embedders.items()):
        own = [tensor for key, tensor in inputs.items() if key.rpartition(".")[0] == name]
        is_transformer = isinstance(embedder, TransformerEmbedding)
        vectors.append(embedder.embed_windows(*own) if is_transformer else embedder(*own))
    return torch.cat(vectors, dim=-1)


class _Positional(nn.Module):
    """A function of named tensors, in the form that torch traces."""

    def __init__(self, model: nn.Module, function: Callable, names: List[str]) -> None:
        super().__init__()
        self.model, self._function, self._names = model, function, names

    def forward(self, *tensors: Tensor) -> Tuple[Tensor, ...]:
        return tuple(self._function(dict(zip(self._names, tensors))).values())


def _trace(
    model: nn.Module, function: Callable[[Tensors], Tensors], inputs: Mapping[str, Tensor]
) -> Tuple[bytes, Tensors]:
    file = io.BytesIO()
    with torch.no_grad(), warnings.catch_warnings():
        # The tracer warns of every width that it fixes. The finished file is checked instead.
        warnings.simplefilter("ignore")
        outputs = function(dict(inputs))
        axes = {
            name: {axis: f"{name}_{axis}" for axis in range(tensor.dim() - name.endswith(_WIDE))}
            for name, tensor in {**inputs, **outputs}.items()
        }
        torch.onnx.export(
            _Positional(model, function, list(inputs)).eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes,
            opset_version=_OPSET,
            **_TRACER,
        )
    return file.getvalue(), outputs
