"""Merges a model's results into the tables by photo, and sums up what follows from them."""

from collections.abc import Mapping

import polars as pl
from polars import col

from mvso_kg.store.schema import TABLES
from mvso_kg.store.spans import Spill, spans
from mvso_kg.store.transaction import Transaction

_BASES = ("tags", "detections")


def merge_results(
    graph: Transaction, seen: Spill, results: Mapping[str, Spill], anps: pl.Series | None = None
) -> None:
    """They replace the earlier rows of the photos `seen`, or those rows that name one of `anps`."""
    old = graph.restart(*results)
    for span in spans(old):
        is_replaced = col("image").is_in(seen.read(span)["image"].implode())
        for name, spill in results.items():
            table = TABLES[name]
            is_ours = (
                col("anp").is_in(anps.implode()) if anps is not None and table.anp_columns else True
            )
            kept = span.of(old.scan(name)).filter(~(is_replaced & is_ours))
            new = table.conform(spill.read(span).unique(table.key))
            graph.append(name, pl.concat([kept, new]))
    summarise_portraits(graph)


def withdraw_detections(graph: Transaction, anps: pl.DataFrame) -> int:
    """Remove those of the ANPs with a `flag`, and say how many there were."""
    old, flagged = graph.restart("detections"), anps.drop_nulls("flag")["id"].implode()
    for span in spans(old):
        graph.append(
            "detections", span.of(old.scan("detections")).filter(~col("anp").is_in(flagged))
        )
    summarise_portraits(graph)
    return old.rows("detections") - graph.photos.rows("detections")


def summarise_portraits(graph: Transaction) -> None:
    """For each ANP, its photos that were searched for faces, and the faces in them."""
    photos, sums = graph.photos, []
    if not photos.rows("face_counts"):
        return
    for span in spans(photos):
        # Whole millionths add up alike in any order.
        sizes = (
            span.of(photos.scan("faces"))
            .group_by("image")
            .agg((col("size") * 1e6).round().cast(pl.Int64).sum())
        )
        searched = span.of(photos.scan("face_counts")).join(sizes, on="image", how="left")
        for basis in _BASES:
            edges = span.of(photos.scan(basis).select("image", "anp")).join(searched, on="image")
            totals = edges.group_by("anp").agg(col("faces", "size").sum(), images=pl.len())
            sums.append(totals.with_columns(basis=pl.lit(basis)))
    totals = pl.concat(sums).group_by("anp", "basis").sum()
    graph["portraits"] = totals.with_columns(
        face_size=(col("size") / 1e6 / col("faces")).fill_nan(None).round(6)
    )
