"""Eight-bit weights for a traced graph.

ONNX Runtime's own dynamic quantisation scales activations by the extremes of a whole batch, so
that a sentence's result would depend on its neighbours. Here every word is scaled by itself.
"""

from typing import Any, Dict, List

import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper

_SMALLEST = 8192  # weights; a smaller product costs less than its scaling would
# Without VNNI, a processor adds pairs of products in 16 bits, which 255 * 127 * 2 would overflow.
_WEIGHT_LEVELS = 63


def quantise(content: bytes) -> bytes:
    model = onnx.load_from_string(content)
    _Rewriter(model.graph).run()
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return model.SerializeToString()


class _Rewriter:
    def __init__(self, graph: Any) -> None:
        self._graph = graph
        self._weights = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
        self._nodes: List[Any] = []
        self._rows: Dict[str, List[str]] = {}  # activations that are quantised already

    def run(self) -> None:
        for node in self._graph.node:
            source = self._weights.get(node.input[0]) if node.input else None
            if node.op_type == "Identity" and source is not None:  # a weight that is used again
                self._weights[node.output[0]] = source
            elif node.op_type == "MatMul" and self._is_large(node.input[1]):
                self._product(node.input[0], node.input[1], node.output[0])
            elif node.op_type == "Gather" and self._is_large(node.input[0]):
                self._look_up(node.input[0], node.input[1], node.output[0])
            else:
                self._nodes.append(node)
        used = {name for node in self._nodes for name in node.input}
        tensors = [numpy_helper.from_array(w, n) for n, w in self._weights.items() if n in used]
        nodes = [onnx.NodeProto.FromString(node.SerializeToString()) for node in self._nodes]
        for name, content in (("node", nodes), ("initializer", tensors)):
            self._graph.ClearField(name)
            getattr(self._graph, name).extend(content)

    def _is_large(self, name: str) -> bool:
        weight = self._weights.get(name)
        return weight is not None and weight.ndim == 2 and weight.size >= _SMALLEST

    def _product(self, inputs: str, weight: str, output: str) -> None:
        levels, scales = self._split(weight, axis=0, levels=_WEIGHT_LEVELS)
        rows, peaks = self._rows.get(inputs) or self._quantised_rows(inputs)
        step, zero = self._steps()
        arguments = [rows, levels, step, scales, zero]
        product = self._add("MatMulIntegerToFloat", arguments, domain="com.microsoft")
        self._nodes.append(helper.make_node("Mul", [product, peaks], [output]))

    def _quantised_rows(self, inputs: str) -> List[str]:
        peaks = self._add("ReduceMax", [self._add("Abs", [inputs])], axes=[-1])
        peaks = self._add("Max", [peaks, self._constant("tiny", numpy.float32(1e-20))])
        rows = self._add("Mul", [inputs, self._add("Reciprocal", [peaks])])
        self._rows[inputs] = [self._add("QuantizeLinear", [rows, *self._steps()]), peaks]
        return self._rows[inputs]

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

    def _steps(self) -> List[str]:
        """The scale and zero point that put -1 to 1 into a byte."""
        return [
            self._constant("step", numpy.float32(1 / 127)),
            self._constant("zero", numpy.uint8(128)),
        ]

    def _constant(self, name: str, value: Any) -> str:
        self._weights[f"int8.{name}"] = numpy.asarray(value)
        return f"int8.{name}"

    def _add(self, operator: str, inputs: List[str], **attributes: Any) -> str:
        output = f"int8.{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
