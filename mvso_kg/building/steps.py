"""The computed steps of a build. None reads a sentiment or an emotion."""

from functools import cached_property

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.progress import Progress
from mvso_kg.building.curation.edits import edits_of
from mvso_kg.building.curation.storing import rearranged, store_matches, store_words
from mvso_kg.building.encoders import graph_encoder, stored_vectors
from mvso_kg.building.hierarchy import store_hierarchy, unnamed
from mvso_kg.methods.embedding import Embedding
from mvso_kg.methods.embedding_links import MatchSettings, match
from mvso_kg.methods.nouns import find_nouns
from mvso_kg.methods.placing import place_newcomers
from mvso_kg.methods.space import Space, concept_space, texts_to_encode
from mvso_kg.methods.ward_hierarchy import HierarchySettings, hierarchy
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.models.text.vectors import Vectors, embed
from mvso_kg.store.partition import current_partition
from mvso_kg.store.runs import forget_runs, record_run
from mvso_kg.store.schema import DEFAULT
from mvso_kg.store.transaction import Transaction


class Steps:
    """Steps on one graph, which share its vectors. Those are made when a step first needs them."""

    def __init__(self, graph: Transaction, encoder: str | None, progress: Progress) -> None:
        self.graph, self.progress, self._choice = graph, progress, encoder
        self.encoded = 0
        """How many strings had no stored vector."""

    @cached_property
    def encoder(self) -> Encoder:
        return graph_encoder(self.graph["runs"], self._choice)

    @cached_property
    def vectors(self) -> Vectors:
        graph = self.graph
        known = stored_vectors(graph.before, self.encoder)
        vectors, self.encoded = embed(
            texts_to_encode(graph["anps"]), self.encoder, known, self.progress
        )
        graph["vectors"] = vectors.frame
        forget_runs(graph, "embed")
        self.record("embed", "encoder")
        return vectors

    @cached_property
    def space(self) -> Space:
        words = self.graph["words"].select("adjective", "noun", id="anp")
        anps = self.graph["anps"]["id", "language", "key"].join(words, on="id").sort("id")
        return concept_space(anps, self.vectors)

    def embedding(self, name: str) -> Embedding:
        if name == DEFAULT:
            return Embedding.from_space(self.space)
        stored = self.graph["embeddings"]
        if name not in stored["embedding"]:
            names = ", ".join([DEFAULT, *stored["embedding"].unique().sort()])
            raise InputError(f"there is no embedding {name!r}. The graph has {names}")
        return Embedding.from_rows(stored.filter(embedding=name))

    def record(self, stage: str, method: str, settings: object = None) -> str:
        inputs = digest(*self.graph["anps"]["id"])
        model = self.encoder.name, self.encoder.revision
        return record_run(self.graph, stage, method, inputs, settings, *model)

    def find_words(self, keep: bool = False) -> None:
        vectors, graph = self.vectors, self.graph
        self.progress("Finding nouns", 0, 1)
        found = find_nouns(graph["anps"]["id", "language", "key"], vectors).rename({"id": "anp"})
        found = found.with_columns(run=pl.lit(self.record("nouns", "classifier")))
        kept = graph["words"].select(found.columns) if keep else found.clear()
        store_words(graph, pl.concat([kept, found]).unique("anp", keep="first"))

    def link(self, settings: MatchSettings, newcomers: pl.Series | None = None) -> None:
        """Find all links by embedding anew, or only those of the newcomers."""
        self.progress("Matching", 0, 1)
        is_redone = pl.lit(True)
        if newcomers is not None:
            is_redone = pl.any_horizontal(col("anp", "other").is_in(newcomers.implode()))
        links = match(self.space, settings).rename({"match": "other"}).filter(is_redone)
        run = self.record("match", "embedding", settings)
        links = links.with_columns(method=pl.lit("embedding"), run=pl.lit(run))
        others = self.graph["matches"].filter(~is_redone | (col("method") != "embedding"))
        store_matches(self.graph, pl.concat([others, links], how="diagonal"))

    def fit_hierarchy(self, settings: HierarchySettings) -> None:
        self.progress("Clustering", 0, 1)
        partition = rearranged(
            unnamed(hierarchy(self.space, settings)), edits_of(self.graph["edits"])
        )
        store_hierarchy(self.graph, partition, self.record("cluster", "ward", settings), DEFAULT)

    def place(self, newcomers: pl.Series) -> None:
        self.progress("Placing new ANPs", 0, 1)
        settings = HierarchySettings()
        partition = place_newcomers(
            current_partition(self.graph), unnamed(hierarchy(self.space, settings))
        )
        returning = (edit for edit in edits_of(self.graph["edits"]) if edit.subject in newcomers)
        store_hierarchy(
            self.graph, rearranged(partition, returning), self.record("place", "ward", settings)
        )
