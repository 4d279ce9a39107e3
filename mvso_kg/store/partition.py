"""A graph's hierarchy as one table."""

import polars as pl

from mvso_kg.store.transaction import Transaction


def placements(memberships: pl.DataFrame, clusters: pl.DataFrame) -> pl.DataFrame:
    """Each `anp` with the ids of its `subcluster` and `noun_cluster`."""
    placed = memberships.join(clusters, left_on="cluster", right_on="id")
    return placed.select("anp", subcluster="cluster", noun_cluster="parent")


def current_partition(graph: Transaction) -> pl.DataFrame:
    placed = placements(graph["memberships"], graph["clusters"])
    return placed.join(graph["anps"], left_on="anp", right_on="id", how="semi")
