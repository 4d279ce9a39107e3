"""Finds concepts by meaning, from text in any language."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from mvso_kg.errors import InputError
from mvso_kg.files import digest
from mvso_kg.lookup.show import names, placed_concepts
from mvso_kg.mapping.projection import known_languages
from mvso_kg.pipeline.encoders import graph_encoder, stored_vectors
from mvso_kg.stages.words import phrase
from mvso_kg.store.cache import cached
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.text.encoder import Encoder
from mvso_kg.text.vectors import Vectors, embed


def search(graph: Snapshot, text: str, languages: Collection[str], limit: int) -> pl.DataFrame:
    """The nearest ANPs, with the cosine as `score`. One with that very label scores 1."""
    if not text.strip():
        raise InputError("give some text to search for")
    anps = graph.read("anps")
    if languages:
        anps = anps.filter(pl.col("language").is_in(known_languages(graph, languages)))
    encoder = graph_encoder(graph.read("runs"))
    phrases = [phrase(*row) for row in anps.select("key", "language").iter_rows()]
    query = phrase(text, "und")
    vectors, _ = embed(
        [query, *phrases],
        encoder,
        stored_vectors(graph, encoder) or _cached_vectors(graph, encoder),
    )
    cosines = pl.Series(vectors.of(phrases) @ vectors.of([query])[0], dtype=pl.Float64)
    score = pl.when(names(text)).then(1.0).otherwise(cosines.clip(upper_bound=1).round(4))
    best = anps.with_columns(score=score).sort(-pl.col("score"), "id").head(limit)
    columns = ("language", "key", "label", "score", "sentiment", "top_emotion")
    placed = placed_concepts(graph, best).sort(-pl.col("score"), "id")
    return placed.select(*columns, "subcluster", "subcluster_label")


def _cached_vectors(graph: Snapshot, encoder: Encoder) -> Vectors:
    """For a graph restored from RDF, which holds none."""

    def fill(folder: Path) -> None:
        phrases = (phrase(*row) for row in graph.read("anps")["key", "language"].rows())
        embed(phrases, encoder)[0].frame.write_parquet(folder / "vectors")

    def read(folder: Path) -> Vectors:
        return Vectors(pl.read_parquet(folder / "vectors", glob=False))

    name = f"phrases-{digest(encoder.name, encoder.revision, graph.checksums('anps'))}"
    with cached(graph.folder, name, fill, read) as vectors:
        return vectors
