"""The ways to cluster a graph's ANPs, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base import defaults
from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import InputError
from mvso_kg.building.steps import SENSES, Steps
from mvso_kg.methods import paper_clusterings, ward_hierarchy
from mvso_kg.methods.embedding import Embedding
from mvso_kg.methods.ward_hierarchy import HierarchySettings
from mvso_kg.store.schema import DEFAULT, NOUN_CLUSTER, SUBCLUSTER


@dataclass(frozen=True)
class ClusterSettings:
    name: str | None = None
    method: str = SENSES
    embedding: str = defaults.EMBEDDING
    clusters: int | None = None
    parents: int | None = None
    min_size: int = defaults.MIN_CLUSTER_SIZE
    source: str = defaults.SENTIMENT_SOURCE
    seed: int = defaults.SEED

    def __post_init__(self) -> None:
        HierarchySettings(self.clusters, self.parents)
        if self.method not in METHODS:
            raise InputError(
                f"there is no method {self.method!r}. Choose from {', '.join(METHODS)}"
            )
        if self.embedding != DEFAULT and not METHODS[self.method].takes_embedding:
            raise InputError(
                f"{self.method} runs on the default embedding. Choose another --method"
            )
        if self.method == SENSES and (self.clusters or self.parents):
            raise InputError("senses decide how many clusters there are. Choose another --method")
        if self.min_size < 2 or not 0 <= self.seed < 2**32:
            raise InputError("a cluster's least size is 2 or more, and a seed 0 or more")


def _nouns(embedding: Embedding) -> Floats:
    return embedding.nouns


def _adjectives(embedding: Embedding) -> Floats:
    return embedding.adjectives


@dataclass(frozen=True)
class Method:
    fit: Callable[[Steps, ClusterSettings], pl.DataFrame]
    """Gives `anp`, `number` and `parent`, for the ANPs that are in a cluster."""
    takes_embedding: bool = True
    first_words: Callable[[Embedding], Floats] | None = None
    """For a method in two stages, the words that the first stage clusters."""


def _senses(steps: Steps, settings: ClusterSettings) -> pl.DataFrame:
    partition, _ = steps.partition_by_senses()
    return partition.select(
        "anp", number=col(SUBCLUSTER).rank("dense") - 1, parent=col(NOUN_CLUSTER).rank("dense") - 1
    )


def _ward(steps: Steps, settings: ClusterSettings, sentiment: Floats | None = None) -> pl.DataFrame:
    counts = HierarchySettings(settings.clusters, settings.parents)
    tree = ward_hierarchy.hierarchy(steps.space, counts, sentiment)
    return tree.select("anp", number=SUBCLUSTER, parent=NOUN_CLUSTER)


def _ward_with_sentiment(steps: Steps, settings: ClusterSettings) -> pl.DataFrame:
    return _ward(steps, settings, _sentiment(steps, settings.source))


def _sentiment(steps: Steps, source: str) -> Floats:
    """In the space's order. An ANP with no score gets the mean."""
    scores = steps.graph["sentiments"].filter(source=source)
    values = steps.space.ids.to_frame("anp").join(
        scores, on="anp", how="left", maintain_order="left"
    )["value"]
    if not values.count():
        raise InputError(f"the graph has no sentiment from the source {source}")
    return values.fill_null(strategy="mean").to_numpy().astype(np.float32)


def _k_means(steps: Steps, settings: ClusterSettings) -> pl.DataFrame:
    embedding = steps.embedding(settings.embedding)
    count = settings.clusters or ward_hierarchy.usual_subclusters(len(embedding.ids))
    numbers = paper_clusterings.k_means(embedding.phrases, count, settings.seed)
    return pl.DataFrame({"anp": embedding.ids, "number": numbers, "parent": None})


def _two_stage(
    first_words: Callable[[Embedding], Floats], steps: Steps, settings: ClusterSettings
) -> pl.DataFrame:
    embedding = steps.embedding(settings.embedding)
    count = settings.clusters or ward_hierarchy.usual_subclusters(len(embedding.ids))
    usual_parents = min(ward_hierarchy.usual_noun_clusters(count), max(1, count // 3))
    numbers, parents = paper_clusterings.two_stage(
        first_words(embedding),
        embedding.phrases,
        settings.parents or usual_parents,
        count,
        settings.seed,
    )
    return pl.DataFrame({"anp": embedding.ids, "number": numbers, "parent": parents})


def _hdbscan(steps: Steps, settings: ClusterSettings) -> pl.DataFrame:
    embedding = steps.embedding(settings.embedding)
    numbers = paper_clusterings.hdbscan(embedding.phrases, settings.min_size)
    rows = pl.DataFrame({"anp": embedding.ids, "number": numbers, "parent": None})
    clustered = rows.filter(col("number") != paper_clusterings.NOISE)
    if clustered.is_empty():
        raise InputError("HDBSCAN found only noise. Try a smaller --min-size")
    return clustered


METHODS = {
    SENSES: Method(_senses, takes_embedding=False),
    "ward": Method(_ward, takes_embedding=False),
    "sentiment": Method(_ward_with_sentiment, takes_embedding=False),
    "kmeans": Method(_k_means),
    "noun-first": Method(partial(_two_stage, _nouns), first_words=_nouns),
    "adjective-first": Method(partial(_two_stage, _adjectives), first_words=_adjectives),
    "hdbscan": Method(_hdbscan),
}
