"""BERT's layers, in int8."""

from collections.abc import Callable, Mapping
from typing import Any

import onnxruntime

from mvso_kg.base.arrays import Floats
from mvso_kg.models.text.int8_graph import Int8Graph


def bert_session(
    weight: Callable[[str], Floats], config: Mapping[str, Any], first_token: bool
) -> onnxruntime.InferenceSession:
    """A session from `embeddings` (strings, tokens, width) to the first token or their mean."""
    graph = Int8Graph(weight, config["num_attention_heads"], config["layer_norm_eps"])

    def residual(tokens: str, update: str, name: str) -> str:
        update = graph.linear(graph.quantise(update), f"{name}.dense")
        return graph.normalise(graph.node("Add", tokens, update), f"{name}.LayerNorm")

    tokens = graph.normalise("embeddings", "embeddings.LayerNorm")
    for layer in range(layers := config["num_hidden_layers"]):
        name, only = f"encoder.layer.{layer}", 0 if first_token and layer == layers - 1 else None
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = graph.attend(tokens, parts, only)
        tokens = residual(graph.token(tokens, only), attended, f"{name}.attention.output")
        wide = graph.linear(graph.quantise(tokens), f"{name}.intermediate.dense", then="BiasGelu")
        tokens = residual(tokens, wide, f"{name}.output")
    return graph.session(graph.node("ReduceMean", tokens, axes=[1], keepdims=0))
