"""Which text encoder a graph uses."""

from functools import lru_cache

import polars as pl

from mvso_kg.pipeline.runs import last_run
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.text.encoder import Encoder
from mvso_kg.text.vectors import Vectors

_loaded = lru_cache(maxsize=2)(Encoder)


def graph_encoder(runs: pl.DataFrame, choice: str | None = None) -> Encoder:
    """The chosen encoder, or else the very one that the graph was built with. It loads once."""
    last = last_run(runs, "embed")
    named = Encoder(choice) if choice else Encoder(last.get("model", "best"), last.get("revision"))
    return _loaded(named.name, named.revision)


def stored_vectors(graph: Snapshot, encoder: Encoder) -> Vectors | None:
    """The graph's vectors, if this encoder made them."""
    last = last_run(graph.read("runs"), "embed")
    is_same = (last.get("model"), last.get("revision")) == (encoder.name, encoder.revision)
    return Vectors(graph.read("vectors")) if is_same and graph.rows("vectors") else None
