"""A BERT model's published weights as a graph for ONNX Runtime.

Most sentence encoders are published as safetensors only. Building the graph here also lets each
token be rounded to 8 bits on its own scale. The usual quantised files have one scale for a whole
batch, so that a text's vector would depend on its neighbours.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from conceptree.text import onnx_file

Weights = Mapping[str, np.ndarray]
_RUNTIME = "com.microsoft"
"""The domain of ONNX Runtime's own operators."""


def embed_tokens(weights: Weights, ids: np.ndarray) -> np.ndarray:
    """Return the graph's input for a batch of token numbers, a row a text."""
    word, position, kind = (
        weights[f"embeddings.{table}_embeddings.weight"]
        for table in ("word", "position", "token_type")
    )
    return word[ids] + position[: ids.shape[1]] + kind[0]


def build_graph(weights: Weights, config: Mapping[str, Any], *, integers: bool) -> bytes:
    """Return the layers as an ONNX model. It takes texts of equal length, so it has no mask."""
    graph, epsilon = _Graph(weights, integers), float(config["layer_norm_eps"])

    def add_and_normalise(x: str, skipped: str, part: str) -> str:
        names = "LayerNorm.weight", "LayerNorm.bias", "dense.bias"
        own = [weights[f"{part}.{name}"] for name in names]
        inputs = *graph.linear(x, f"{part}.dense"), skipped, *own
        return graph.add("SkipLayerNormalization", *inputs, domain=_RUNTIME, epsilon=epsilon)

    norm = (weights[f"embeddings.LayerNorm.{name}"] for name in ("weight", "bias"))
    x = graph.add("LayerNormalization", "tokens", *norm, epsilon=epsilon)
    for layer in (f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])):
        parts = [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = graph.add(
            "MultiHeadAttention",
            *graph.linear(x, *parts),
            np.concatenate([weights[f"{part}.bias"] for part in parts]),
            domain=_RUNTIME,
            num_heads=config["num_attention_heads"],
        )
        x = add_and_normalise(attended, x, f"{layer}.attention.output")
        wide = f"{layer}.intermediate.dense"
        inner = *graph.linear(x, wide), weights[f"{wide}.bias"]
        x = add_and_normalise(graph.add("BiasGelu", *inner, domain=_RUNTIME), x, f"{layer}.output")
    return graph.finish(x)


class _Graph:
    """Operators in order. An input is the name of an earlier result, or a constant."""

    def __init__(self, weights: Weights, integers: bool) -> None:
        self.weights, self.integers = weights, integers
        self.nodes: list[bytes] = []
        self.constants: list[bytes] = []

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        result = f"result{len(self.nodes)}"
        self.nodes.append(onnx_file.node(operator, names, result, **attributes))
        return result

    def linear(self, x: str, *layers: str) -> list[str]:
        """Multiply `x` by the weights of each layer, without its bias."""
        matrices = [self.weights[f"{layer}.weight"].T for layer in layers]
        if not self.integers:
            return [self.add("MatMul", x, matrix) for matrix in matrices]
        one, zero_point = np.float32(1), np.uint8(128)
        step = self.add("Div", self.add("ReduceMax", self.add("Abs", x), axes=[-1]), one * 127)
        rounded = self.add("QuantizeLinear", self.add("Div", x, step), one, zero_point)
        products = []
        for matrix in matrices:
            # Seven bits, because a processor without VNNI adds pairs of products in 16 bits.
            steps = np.abs(matrix).max(axis=0).clip(1e-30) / 63
            inputs = rounded, np.rint(matrix / steps).astype(np.int8), one, steps, zero_point
            product = self.add("MatMulIntegerToFloat", *inputs, domain=_RUNTIME)
            products.append(self.add("Mul", product, step))
        return products

    def finish(self, result: str) -> bytes:
        versions = {"": 17, _RUNTIME: 1}
        return onnx_file.model(self.nodes, self.constants, ("tokens", result), versions)

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(onnx_file.tensor(name, np.asarray(value)))
        return name
