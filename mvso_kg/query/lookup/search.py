"""Finds concepts by meaning, from text in any language."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.words import phrase
from mvso_kg.building.encoders import graph_encoder
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.models.text.vectors import Vectors, embed
from mvso_kg.query.lookup.concepts import placed_concepts
from mvso_kg.query.lookup.show import names
from mvso_kg.store.cache import cached
from mvso_kg.store.languages import known_languages
from mvso_kg.store.snapshot import Snapshot


class Meanings:
    """The vector of each of a graph's ANPs, in the order of `anps`."""

    def __init__(self, graph: Snapshot) -> None:
        self.anps = graph.read("anps")
        self._english = graph.read("english")
        self._runs = graph.read("runs")
        phrases = [phrase(*row) for row in self.anps.select("key", "language").iter_rows()]
        known = Vectors(graph.read("vectors")) if graph.rows("vectors") else None
        if known is None or not all(text in known for text in phrases):
            known = _cached_vectors(graph, graph_encoder(self._runs))
        self._known, self.rows = known, known.of(phrases)

    def nearest(self, text: str, languages: Collection[str], limit: int) -> pl.DataFrame:
        """ANPs with the cosine as `score`. One with that very label or English scores 1."""
        query = phrase(text, "und")
        vectors = (
            self._known if query in self._known else embed([query], graph_encoder(self._runs))[0]
        )
        cosines = pl.Series(self.rows @ vectors.of([query])[0], dtype=pl.Float64)
        translated = self._english.filter(names(text, "english"))["anp"]
        says_it = names(text) | pl.col("id").is_in(translated.implode())
        score = pl.when(says_it).then(1.0).otherwise(cosines.clip(upper_bound=1).round(4))
        scored = self.anps.with_columns(score=score)
        scored = scored.filter(not languages or pl.col("language").is_in(list(languages)))
        return scored.sort(-pl.col("score"), ~names(text), "id").head(limit)


def search(graph: Snapshot, text: str, languages: Collection[str], limit: int) -> pl.DataFrame:
    if not text.strip():
        raise InputError("give some text to search for")
    codes = known_languages(graph, languages)
    best = Meanings(graph).nearest(text, codes, limit)
    columns = ("language", "key", "label", "english", "score", "sentiment", "top_emotion")
    placed = placed_concepts(graph, best).sort(-pl.col("score"), ~names(text), "id")
    return placed.select(*columns, "subcluster", "subcluster_label")


def _cached_vectors(graph: Snapshot, encoder: Encoder) -> Vectors:
    """For a graph restored from RDF, which holds none."""

    def fill(folder: Path) -> None:
        phrases = (phrase(*row) for row in graph.read("anps")["key", "language"].rows())
        embed(phrases, encoder)[0].frame.write_parquet(folder / "vectors")

    name = f"phrases-{digest(encoder.name, encoder.revision, graph.checksums('anps'))}"
    with cached(graph.folder, name, fill) as folder:
        return Vectors(pl.read_parquet(folder / "vectors", glob=False))
