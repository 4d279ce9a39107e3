"""Adds a few ANPs to a hierarchy without moving any other."""

import polars as pl
from polars import col

from mvso_kg.methods.ward_hierarchy import LARGEST_SUBCLUSTER


def _commonest(rows: pl.DataFrame, group: str, choice: str) -> pl.DataFrame:
    return rows.group_by(group).agg(col(choice).mode().sort().first())


def place_newcomers(kept: pl.DataFrame, fresh: pl.DataFrame) -> pl.DataFrame:
    """`kept`, and the further ANPs of `fresh`. Both have `anp`, `subcluster` and `noun_cluster`.

    A newcomer goes where most of its companions in `fresh` already are. With none there, or no
    room, it keeps its fresh subcluster.
    """
    fresh = fresh.rename({"subcluster": "fresh_sub", "noun_cluster": "fresh_top"})
    both = kept.join(fresh, on="anp")
    sizes = kept.group_by("subcluster").agg(size=pl.len(), parent=col("noun_cluster").first())
    newcomers = (
        fresh.join(kept, on="anp", how="anti")
        .join(_commonest(both, "fresh_sub", "subcluster"), on="fresh_sub", how="left")
        .join(_commonest(both, "fresh_top", "noun_cluster"), on="fresh_top", how="left")
        .join(sizes, on="subcluster", how="left")
        .sort("anp")
    )
    fits = col("size") + pl.int_range(pl.len()).over("subcluster") < LARGEST_SUBCLUSTER
    placed = newcomers.select(
        "anp",
        subcluster=pl.when(fits).then("subcluster").otherwise("fresh_sub"),
        noun_cluster=pl.coalesce("parent", "noun_cluster", "fresh_top"),
    )
    return pl.concat([kept, placed])
