"""Which text encoder a graph uses."""

import polars as pl

from mvso_kg.base import defaults
from mvso_kg.models.text.encoder import Encoder, shared_encoder
from mvso_kg.models.text.vectors import Vectors
from mvso_kg.store.runs import last_run
from mvso_kg.store.snapshot import Snapshot


def graph_encoder(runs: pl.DataFrame, choice: str | None = None) -> Encoder:
    """The chosen encoder, or else the very one that the graph was built with. It loads once."""
    last = last_run(runs, "embed")
    if choice:
        return shared_encoder(choice)
    return shared_encoder(last.get("model", defaults.ENCODER), last.get("revision"))


def stored_vectors(graph: Snapshot, encoder: Encoder) -> Vectors | None:
    """The graph's vectors, if this encoder made them."""
    last = last_run(graph.read("runs"), "embed")
    is_same = (last.get("model"), last.get("revision")) == (encoder.name, encoder.revision)
    return Vectors(graph.read("vectors")) if is_same and graph.rows("vectors") else None
