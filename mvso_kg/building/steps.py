"""The computed steps of a build. None reads a sentiment, an emotion or an edit."""

from functools import cached_property

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.files import digest
from mvso_kg.base.progress import Progress
from mvso_kg.building.encoders import graph_encoder, stored_vectors
from mvso_kg.building.hierarchy import Fit, ids_by_meaning, is_by_senses, store_hierarchy, unnamed
from mvso_kg.building.meaning import (
    dictionary_of,
    links_by_senses,
    readings_table,
    references,
    store_english,
    store_senses,
    with_roles,
)
from mvso_kg.building.tables import of_live_anps, store_words
from mvso_kg.methods.embedding import Embedding
from mvso_kg.methods.embedding_links import MatchSettings, match
from mvso_kg.methods.nouns import find_nouns
from mvso_kg.methods.placing import place_newcomers
from mvso_kg.methods.senses.guessing import guess_senses, needs_guess
from mvso_kg.methods.senses.hierarchy import meanings, sense_hierarchy
from mvso_kg.methods.senses.links import alike_without_senses
from mvso_kg.methods.senses.reading import Reading, read_anps
from mvso_kg.methods.space import Space, concept_space, texts_to_encode
from mvso_kg.methods.ward_hierarchy import HierarchySettings, hierarchy
from mvso_kg.models.text.encoder import Encoder
from mvso_kg.models.text.vectors import Vectors, embed
from mvso_kg.readers.ontology import (
    ontology_checksum,
    shipped_ontology,
)
from mvso_kg.store.partition import current_partition
from mvso_kg.store.runs import forget_runs, record_run, settings_of
from mvso_kg.store.schema import BY_ENCODER, DEFAULT, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction

SENSES, EMBEDDING = "senses", "embedding"
"""The two ways to compute links. Each replaces the other's."""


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
        return Embedding.from_rows(
            of_live_anps(self.graph, "embeddings", stored.filter(embedding=name))
        )

    def record(self, stage: str, method: str, settings: object = None) -> str:
        inputs = digest(*self.graph["anps"]["id"])
        model = self.encoder.name, self.encoder.revision
        return record_run(self.graph, stage, method, inputs, settings, *model)

    def read_anps(self, only: pl.Series | None = None) -> None:
        """Find the words, senses and English of all ANPs, or only of these and of any without."""
        graph, anps = self.graph, self.graph["anps"]["id", "language", "key"]
        guessed = find_nouns(anps, self.vectors).rename({"id": "anp"})
        self.progress("Finding nouns and senses", 0, 1)
        rows = anps.with_columns(noun=guessed["noun"], is_noun_fixed=False)
        readings = list(read_anps(rows, dictionary_of(graph)))

        words = with_roles(guessed, readings)
        words = words.with_columns(run=pl.lit(self.record("nouns", "lexicon and classifier")))
        store_words(graph, _renewed(graph["words"].select(words.columns), words, only))
        self.__dict__.pop("space", None)  # it rests on which word is the noun

        readings = self.with_guesses(readings)
        run = self.record("senses", "lexicon and encoder", self._lexicons())
        graph["readings"] = _renewed(graph["readings"], readings_table(readings, run), only)
        store_senses(graph)
        store_english(graph)

    def with_guesses(self, readings: list[Reading]) -> list[Reading]:
        """`readings` has one for each ANP, in order."""
        if not any(map(needs_guess, readings)):
            return readings
        return guess_senses(readings, self.space, references(self.encoder, self.progress))

    def follow_senses(self) -> None:
        """Read all ANPs again, and renew what the graph has by senses."""
        graph = self.graph
        self.read_anps()
        if graph["runs"].filter(stage="match", method=SENSES).height or is_by_senses(graph):
            self.link_as_before()
        if is_by_senses(graph):
            self.place(pl.Series(dtype=pl.String))

    def _lexicons(self) -> dict[str, str]:
        """What a run by senses read, beside the ANPs."""
        read = {"ontology": ontology_checksum()}
        if self.graph["lexicon"].height:
            read["lexicon"] = digest(self.graph["lexicon"].write_csv())
        return read

    def meanings(self) -> pl.DataFrame:
        if self.graph["readings"].height < self.graph["anps"].height:
            self.read_anps(only=pl.Series(dtype=pl.String))
        return meanings(self.graph["readings"], shipped_ontology())

    def link_by_senses(self, only: pl.Series | None = None) -> None:
        self.meanings()  # reads any ANP that has no reading
        links = links_by_senses(self.graph, self.space)
        self._store_links(links, SENSES, self._lexicons(), only)

    def link_by_embedding(self, settings: MatchSettings, only: pl.Series | None = None) -> None:
        self.progress("Matching", 0, 1)
        links = match(self.space, settings).rename({"match": "other"})
        links = links.with_columns(confidence="score", origin=pl.lit(BY_ENCODER))
        self._store_links(links, EMBEDDING, settings, only)

    def link_as_before(self, only: pl.Series | None = None) -> None:
        """By the method and settings that the graph's links have, or else by senses."""
        runs = self.graph["runs"]
        if EMBEDDING in self.graph["matches"]["method"]:
            self.link_by_embedding(settings_of(runs, "match", EMBEDDING, MatchSettings), only)
        else:
            self.link_by_senses(only)

    def _store_links(
        self, links: pl.DataFrame, method: str, settings: object, only: pl.Series | None
    ) -> None:
        """In place of the links by senses or by embedding: all of them, or only these ANPs'."""
        is_redone = pl.lit(True)
        if only is not None:
            is_redone = pl.any_horizontal(col("anp", "other").is_in(only.implode()))
        run = self.record("match", method, settings)
        links = links.filter(is_redone).with_columns(method=pl.lit(method), run=pl.lit(run))
        is_computed = col("method").is_in([SENSES, EMBEDDING])
        others = self.graph["matches"].filter(~(is_redone & is_computed))
        self.graph["matches"] = pl.concat([others, links], how="diagonal")

    def partition_by_senses(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        meant = self.meanings()
        return sense_hierarchy(meant, alike_without_senses(meant, self.space), shipped_ontology())

    def fit_by_senses(self, clustering: str = DEFAULT) -> None:
        graph = self.graph
        partition, meant = self.partition_by_senses()
        ids = ids_by_meaning(graph)
        partition = partition.with_columns(col(SUBCLUSTER, NOUN_CLUSTER).replace(ids))
        fit = Fit(
            run=self.record("cluster", SENSES, self._lexicons() | {"name": clustering}),
            evidence=graph["readings"]["anp", "confidence", "origin"],
            clustering=clustering,
            meanings=meant.with_columns(col("name").replace(ids)),
        )
        store_hierarchy(graph, partition, fit)

    def place(self, newcomers: pl.Series) -> None:
        """Give these ANPs their places in the hierarchy. No other ANP moves."""
        graph, settings = self.graph, HierarchySettings()
        self.progress("Placing ANPs", 0, 1)
        if graph["clusters"].is_empty() or is_by_senses(graph):
            self.fit_by_senses(str(graph["memberships"]["clustering"].first() or DEFAULT))
            return
        fresh = unnamed(hierarchy(self.space, settings))
        partition = place_newcomers(_with_returning(graph), fresh)
        evidence = self.closeness(partition).filter(col("anp").is_in(newcomers.implode()))
        fit = Fit(self.record("place", "ward", settings), evidence)
        store_hierarchy(graph, partition, fit)

    def closeness(self, partition: pl.DataFrame) -> pl.DataFrame:
        """The evidence for a partition by vectors: each ANP's cosine to its subcluster's centre."""
        rows = partition.sort("anp")
        groups = (rows[SUBCLUSTER].rank("dense") - 1).to_numpy().astype(np.intp)
        cosines = self.space.cosines_to_centres(groups).astype(np.float64).clip(0, 1).round(4)
        return rows.select("anp", confidence=cosines, origin=pl.lit(BY_ENCODER))


def _with_returning(graph: Transaction) -> pl.DataFrame:
    """The partition, with the ANPs that have come back in the places that they left."""
    placed = current_partition(graph)
    returning = of_live_anps(graph, "departed", graph["departed"]).join(
        placed, on="anp", how="anti"
    )
    graph["departed"] = graph["departed"].join(returning, on="anp", how="anti")
    both = pl.concat([placed, returning])
    return both.with_columns(col(NOUN_CLUSTER).first().over(SUBCLUSTER))


def _renewed(old: pl.DataFrame, new: pl.DataFrame, only: pl.Series | None) -> pl.DataFrame:
    """The new rows: all of them, or only those of these ANPs and of any that had none."""
    kept = old.clear() if only is None else old.filter(~col("anp").is_in(only.implode()))
    return pl.concat([kept, new]).unique("anp", keep="first")
