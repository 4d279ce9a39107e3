"""A transformer as an ONNX graph with int8 matrix products.

ONNX Runtime's own quantiser needs an export through torch, and gives a whole batch one scale, so a
string's vector would depend on its neighbours. Here each token has its own scale.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from mvso_kg.base.arrays import Floats

# Without VNNI, x86 adds pairs of products in 16 bits, which full 8-bit weights would overflow.
_LARGEST_WEIGHT = 63
_RUNTIME_OPERATORS = {"MatMulIntegerToFloat", "MultiHeadAttention", "BiasGelu", "FastGelu"}


class Int8Graph:
    def __init__(self, weight: Callable[[str], Floats], heads: int, epsilon: float) -> None:
        self._weight = weight
        self._heads, self._epsilon = heads, epsilon
        self._nodes: list[Any] = []
        self._constants: list[TensorProto] = []

    def attend(self, tokens: str, names: Sequence[str], only: int | None) -> str:
        """`names` are the query's, key's and value's. With `only`, just that token asks."""
        queries = everything = self.quantise(tokens)
        if only is not None:
            queries = self.quantise(self.token(tokens, only))
        inputs = map(self.linear, (queries, everything, everything), names)
        return self.node("MultiHeadAttention", *inputs, num_heads=self._heads)

    def token(self, tokens: str, only: int | None) -> str:
        return tokens if only is None else self.node("Gather", tokens, np.array([only]), axis=1)

    def normalise(self, tokens: str, name: str) -> str:
        gain, bias = self._weight(f"{name}.weight"), self._weight(f"{name}.bias")
        return self.node("LayerNormalization", tokens, gain, bias, epsilon=self._epsilon)

    def quantise(self, tokens: str) -> tuple[str, str]:
        """The tokens as bytes around 128, and the size of each token's step."""
        largest = self.node("ReduceMax", self.node("Abs", tokens), axes=[-1])
        step = self.node("Div", largest, np.float32(127))
        steps = self.node("Mul", tokens, self.node("Reciprocal", step))
        return self.node("QuantizeLinear", steps, np.float32(1), np.uint8(128)), step

    def linear(self, quantised: tuple[str, str], name: str, then: str = "Add") -> str:
        tokens, token_step = quantised
        matrix = self._weight(f"{name}.weight")
        step = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(matrix / step[:, None]).astype(np.int8).T
        product = self.node(
            "MatMulIntegerToFloat", tokens, rounded, np.float32(1), step, np.uint8(128)
        )
        return self.node(then, self.node("Mul", product, token_step), self._weight(f"{name}.bias"))

    def node(self, operator: str, *inputs: str | NDArray[Any] | np.number, **settings: Any) -> str:
        """Add an operator over earlier results and constants, and return its result's name."""
        names = [x if isinstance(x, str) else self._constant(np.asarray(x)) for x in inputs]
        result = f"{operator}_{len(self._nodes)}"
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [result], domain=domain, **settings))
        return result

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def session(self, result: str) -> onnxruntime.InferenceSession:
        graph = helper.make_graph(
            self._nodes,
            "transformer",
            [helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, None)],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)],
            self._constants,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )
