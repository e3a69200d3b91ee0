"""Eight-bit weights for a traced graph.

ONNX Runtime's own dynamic quantisation scales activations by the extremes of a whole batch, so
that a sentence's result would depend on its neighbours. Here an activation has a scale that is
fixed at export, where its range is known, and otherwise every word is scaled by itself.
"""

from typing import Any, Dict, List, Mapping, Optional, Tuple

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

Range = Tuple[float, float]

_SMALLEST = 8192  # weights; a smaller product costs less than its scaling would
_SMALLEST_TABLE = 2**17  # a smaller one saves little space, and is quicker as it is
# Without VNNI, a processor adds pairs of products in 16 bits, which 255 * 127 * 2 would overflow.
_WEIGHT_LEVELS = 63
_MOVES = ("Gather", "Reshape", "Slice")  # they only copy from their first input


def quantise(content: bytes, ranges: Optional[Mapping[str, Range]] = None) -> bytes:
    model = onnx.load_from_string(content)
    _Rewriter(model.graph, ranges or {}).run()
    if all(each.domain != "com.microsoft" for each in model.opset_import):
        model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model.SerializeToString()


def activations(graph: Any) -> List[str]:
    """The values that `quantise` can use a range for."""
    weights = _weights(graph)
    products = (node for node in graph.node if _is_large_product(node, weights))
    return list(dict.fromkeys(node.input[0] for node in products))


def _weights(graph: Any) -> Dict[str, numpy.ndarray]:
    weights = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "Identity" and node.input[0] in weights:  # a weight that is used again
            weights[node.output[0]] = weights[node.input[0]]
    return weights


def _is_matrix(weight: Optional[numpy.ndarray], size: int) -> bool:
    return weight is not None and weight.ndim == 2 and weight.size >= size


def _is_large_product(node: Any, weights: Mapping[str, numpy.ndarray]) -> bool:
    return node.op_type == "MatMul" and _is_matrix(weights.get(node.input[1]), _SMALLEST)


class _Rewriter:
    def __init__(self, graph: Any, ranges: Mapping[str, Range]) -> None:
        self._graph = graph
        self._ranges = ranges
        self._weights = _weights(graph)
        self._makers = {node.output[0]: node for node in graph.node}
        self._nodes: List[Any] = []
        self._bytes: Dict[Tuple[str, ...], str] = {}  # by a value, its step and its zero
        self._rows: Dict[str, List[str]] = {}  # activations that are quantised already
        self._fixed: Dict[str, List[str]] = {}  # by its output, the inputs of such a product

    def run(self) -> None:
        for node in self._graph.node:
            if _is_large_product(node, self._weights):
                self._product(node.input[0], node.input[1], node.output[0])
            elif node.op_type == "Gather" and self._is_large_table(node.input[0]):
                self._look_up(node.input[0], node.input[1], node.output[0])
            elif node.op_type == "Add" and self._is_bias(*node.input):
                self._fixed_product([*self._fixed[node.input[1]], node.input[0]], node.output[0])
            elif node.output[0] not in self._weights:
                self._nodes.append(node)
        used, nodes = {each.name for each in self._graph.output}, []
        for node in reversed(self._nodes):
            if used.intersection(node.output):
                used.update(node.input)
                nodes.append(onnx.NodeProto.FromString(node.SerializeToString()))
        tensors = [numpy_helper.from_array(w, n) for n, w in self._weights.items() if n in used]
        for name, content in (("node", nodes[::-1]), ("initializer", tensors)):
            self._graph.ClearField(name)
            getattr(self._graph, name).extend(content)

    def _is_large_table(self, name: str) -> bool:
        return _is_matrix(self._weights.get(name), _SMALLEST_TABLE)

    def _is_bias(self, bias: str, product: str) -> bool:
        return product in self._fixed and bias in self._weights and self._weights[bias].ndim == 1

    def _product(self, inputs: str, weight: str, output: str) -> None:
        levels, scales = self._split(weight, axis=0, levels=_WEIGHT_LEVELS)
        if inputs not in self._rows:
            self._rows[inputs] = self._quantised(inputs)
        rows, step, zero, *peaks = self._rows[inputs]
        arguments = [rows, levels, step, scales, zero, ""]
        if peaks:
            product = self._add("MatMulIntegerToFloat", arguments[:-1], domain="com.microsoft")
            self._nodes.append(helper.make_node("Mul", [product, *peaks], [output]))
        else:
            self._fixed[output] = arguments
            self._fixed_product(arguments[:-1], output)

    def _fixed_product(self, inputs: List[str], output: str) -> None:
        node = helper.make_node("MatMulIntegerToFloat", inputs, [output], domain="com.microsoft")
        self._nodes.append(node)

    def _quantised(self, inputs: str) -> List[str]:
        """Bytes, their step and their zero; and each word's peak, if it is scaled by itself."""
        if inputs in self._ranges:
            steps = self._steps(inputs, *self._ranges[inputs])
            return [self._as_bytes(inputs, *steps), *steps]
        peaks = self._add("ReduceMax", [self._add("Abs", [inputs])], axes=[-1])
        peaks = self._add("Max", [peaks, self._constant("tiny", numpy.float32(1e-20))])
        rows = self._add("Mul", [inputs, self._add("Reciprocal", [peaks])])
        steps = self._steps("word", -128 / 127, 1)
        return [self._add("QuantizeLinear", [rows, *steps]), *steps, peaks]

    def _as_bytes(self, value: str, step: str, zero: str) -> str:
        if (value, step, zero) not in self._bytes:
            self._bytes[value, step, zero] = self._quantised_early(value, step, zero)
        return self._bytes[value, step, zero]

    def _quantised_early(self, value: str, step: str, zero: str) -> str:
        """Where a value is made by copying, copy bytes, which are a quarter of the size."""
        node = self._makers.get(value, onnx.NodeProto())
        inputs = list(filter(None, node.input))
        settings = {each.name: helper.get_attribute_value(each) for each in node.attribute}
        pads_with_zeros = len(inputs) == 2 and settings.get("mode", b"constant") == b"constant"
        if node.op_type == "Concat":
            inputs = [self._as_bytes(each, step, zero) for each in inputs]
        elif node.op_type == "Pad" and pads_with_zeros:
            inputs = [self._as_bytes(inputs[0], step, zero), inputs[1], zero]
        elif node.op_type in _MOVES and inputs[0] not in self._weights:
            inputs[0] = self._as_bytes(inputs[0], step, zero)
        else:
            return self._add("QuantizeLinear", [value, step, zero])
        return self._add(node.op_type, inputs, **settings)

    def _look_up(self, table: str, ids: str, output: str) -> None:
        levels, scales = self._split(table, axis=1, levels=127)
        rows = self._add("Cast", [self._add("Gather", [levels, ids])], to=TensorProto.FLOAT)
        self._nodes.append(
            helper.make_node("Mul", [rows, self._add("Gather", [scales, ids])], [output])
        )

    def _split(self, name: str, axis: int, levels: int) -> List[str]:
        """Whole numbers, and a scale for each column of a product or each row of a table."""
        weight = self._weights[name]
        scales = (numpy.abs(weight).max(axis, keepdims=True) / levels).clip(1e-12)
        # The shared module's weights recur under several names, and are stored once.
        key = next(other for other, same in self._weights.items() if same is weight)
        return [
            self._constant(f"{key}.levels", numpy.round(weight / scales).astype(numpy.int8)),
            self._constant(f"{key}.scales", (scales if axis else scales[0]).astype(numpy.float32)),
        ]

    def _steps(self, name: str, low: float, high: float) -> List[str]:
        """The scale and zero point that put a range into a byte."""
        low, high = min(low, 0), max(high, 1e-6)
        step = (high - low) / 255
        return [
            self._constant(f"{name}.step", numpy.float32(step)),
            self._constant(f"{name}.zero", numpy.uint8(round(-low / step))),
        ]

    def _constant(self, name: str, value: Any) -> str:
        self._weights[f"int8.{name}"] = numpy.asarray(value)
        return f"int8.{name}"

    def _add(self, operator: str, inputs: List[str], **attributes: Any) -> str:
        output = f"int8.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
