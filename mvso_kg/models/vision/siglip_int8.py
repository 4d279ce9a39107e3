"""SigLIP's towers in int8, for processors without bf16, where that is twice as fast as fp32."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mvso_kg.base.arrays import Floats, unit
from mvso_kg.base.workers import threads
from mvso_kg.models.text.int8_graph import Int8Graph

_LAYERS, _HEADS, _PATCH, _EPSILON = 12, 12, 16, 1e-6
_HEAD = "vision_model.head"


def _layers(graph: Int8Graph, tokens: str, tower: str, last: int | None = None) -> str:
    """With `last`, the final layer computes only that token."""
    for layer in range(_LAYERS):
        name, only = f"{tower}.encoder.layers.{layer}", last if layer == _LAYERS - 1 else None
        parts = [f"{name}.self_attn.{part}_proj" for part in "qkv"]
        attended = graph.attend(graph.normalise(tokens, f"{name}.layer_norm1"), parts, only)
        update = graph.linear(graph.quantise(attended), f"{name}.self_attn.out_proj")
        tokens = graph.node("Add", graph.token(tokens, only), update)
        tokens = _mlp(graph, tokens, f"{name}.layer_norm2", f"{name}.mlp")
    return tokens


def _mlp(graph: Int8Graph, tokens: str, norm: str, name: str) -> str:
    wide = graph.linear(graph.quantise(graph.normalise(tokens, norm)), f"{name}.fc1", "FastGelu")
    return graph.node("Add", tokens, graph.linear(graph.quantise(wide), f"{name}.fc2"))


def _each(session: Any, inputs: Floats) -> Floats:
    """One input for each core is faster than all cores on a batch."""
    with threads(ahead=len(inputs)) as workers:
        rows = workers.map(lambda one: session.run(None, {"embeddings": one[None]})[0], inputs)
        return unit(np.stack([row.ravel() for row in rows]))


def vision_tower(weights: Any) -> Callable[[NDArray[np.uint8]], Floats]:
    """From photos shaped (3, side, side)."""
    pooling = {
        f"pooling.{part}.{kind}": third
        for kind in ("weight", "bias")
        for part, third in zip(
            "qkv", np.split(weights.get_tensor(f"{_HEAD}.attention.in_proj_{kind}"), 3), strict=True
        )
    }

    def weight(name: str) -> Floats:
        return np.asarray(pooling[name] if name in pooling else weights.get_tensor(name))

    graph, name = Int8Graph(weight, _HEADS, _EPSILON), "vision_model.embeddings"
    patch = weight(f"{name}.patch_embedding.weight")
    places = weight(f"{name}.position_embedding.weight") + weight(f"{name}.patch_embedding.bias")
    tokens = graph.node("MatMul", "embeddings", patch.reshape(len(patch), -1).T)
    tokens = _layers(graph, graph.node("Add", tokens, places), "vision_model")
    seen = graph.quantise(graph.normalise(tokens, "vision_model.post_layernorm"))
    probe = weight(f"{_HEAD}.probe") @ weight("pooling.q.weight").T + weight("pooling.q.bias")
    keys, values = (graph.linear(seen, f"pooling.{part}") for part in "kv")
    pooled = graph.node("MultiHeadAttention", probe, keys, values, num_heads=_HEADS)
    pooled = graph.linear(graph.quantise(pooled), f"{_HEAD}.attention.out_proj")
    session = graph.session(_mlp(graph, pooled, f"{_HEAD}.layernorm", f"{_HEAD}.mlp"))

    def encode(pixels: NDArray[np.uint8]) -> Floats:
        across = pixels.shape[-1] // _PATCH
        grid = pixels.reshape(-1, 3, across, _PATCH, across, _PATCH).transpose(0, 2, 4, 1, 3, 5)
        return _each(session, grid.reshape(len(pixels), across**2, -1).astype("f") / 127.5 - 1)

    return encode


def text_tower(weights: Any) -> Callable[[NDArray[np.int64]], Floats]:
    """From rows of token ids. Only the rows of the vocabulary that are used are ever read."""
    graph, name = Int8Graph(weights.get_tensor, _HEADS, _EPSILON), "text_model.embeddings"
    words = weights.get_slice(f"{name}.token_embedding.weight")
    places = weights.get_tensor(f"{name}.position_embedding.weight")
    last = _layers(graph, graph.node("Add", "embeddings", places), "text_model", len(places) - 1)
    pooled = graph.quantise(graph.normalise(last, "text_model.final_layer_norm"))
    session = graph.session(graph.linear(pooled, "text_model.head"))
    return lambda ids: _each(
        session, np.array([[words[i : i + 1][0] for i in row] for row in ids.tolist()])
    )
