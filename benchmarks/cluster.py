"""The hierarchy against scikit-learn's k-means, and on ten times the concepts."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import job, real_graph, report
from mvso_kg.base.arrays import unit
from mvso_kg.base.progress import silent
from mvso_kg.base.words import phrase
from mvso_kg.building.steps import Steps
from mvso_kg.methods.embedding_links import match
from mvso_kg.methods.space import concept_space
from mvso_kg.methods.ward_hierarchy import hierarchy, usual_subclusters
from mvso_kg.models.text.vectors import Vectors
from mvso_kg.store.transaction import reading


def _steps(graph: str) -> Steps:
    steps = Steps(reading(Path(graph)), None, silent)
    assert steps.vectors
    return steps


def ours(graph: str) -> Callable[[], object]:
    """From the encoder's vectors, so the concept space and the neighbours are included."""
    steps = _steps(graph)
    return lambda: hierarchy(steps.space)


def k_means(graph: str) -> Callable[[], object]:
    from sklearn.cluster import KMeans

    steps = _steps(graph)
    rows = steps.vectors.of(phrase(*row) for row in steps.graph["anps"]["key", "language"].rows())
    return lambda: KMeans(usual_subclusters(len(rows)), random_state=0).fit(rows)


def tenfold(graph: str) -> Callable[[], object]:
    """Synthetic: each language's real words paired at random, with their vectors summed."""
    steps = _steps(graph)
    words = (
        steps.graph["words"].join(steps.graph["anps"], left_on="anp", right_on="id").drop_nulls()
    )
    anps = pl.concat(
        words.select("language", "noun", pl.col("adjective").shuffle(seed).over("language"))
        for seed in range(12)
    ).unique(maintain_order=True)
    anps = anps.head(10 * words.height).with_columns(key=pl.format("{}_{}", "adjective", "noun"))
    anps = anps.with_columns(id=pl.format("{}.{}", "language", "key")).sort("id")
    sums = unit(steps.vectors.of(anps["adjective"]) + steps.vectors.of(anps["noun"]))
    texts = [phrase(*row) for row in anps["key", "language"].rows()]
    phrases = pl.DataFrame({"text": texts, "vector": sums.astype(np.float16)})
    vectors = Vectors(pl.concat([steps.vectors.frame, phrases]))

    def work() -> object:
        space = concept_space(anps, vectors)
        return match(space), hierarchy(space)

    return work


def run() -> None:
    graph = real_graph()
    report(
        "The hierarchy (API)", job(ours, graph, runs=3), "scikit-learn KMeans", job(k_means, graph)
    )
    report("Match and cluster 156,300 synthetic ANPs", job(tenfold, graph))
