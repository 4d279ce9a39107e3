"""Checks that a graph honours every concept IRI that an earlier release published."""

import polars as pl
from polars import col, lit

from mvso_kg.building.deprecation import identifiers
from mvso_kg.release.validation.files import LINEAGE_CHECKS
from mvso_kg.store.partition import placements
from mvso_kg.store.snapshot import Snapshot


def _published(graph: Snapshot) -> pl.DataFrame:
    live = identifiers(graph.read).with_columns(is_live=True)
    rows = pl.concat([live, graph.read("retired").with_columns(is_live=False)])
    return rows.with_columns(focus=f"<{graph.base_iri}concept/" + col("id") + ">")


def _members(graph: Snapshot) -> pl.DataFrame:
    placed = placements(graph.read("memberships"), graph.read("clusters"))
    return placed.unpivot(index="anp", value_name="id").select("anp", "id")


def lineage_findings(previous: Snapshot, graph: Snapshot) -> pl.DataFrame:
    """Each release holds all the identifiers before it, so one step vouches for a whole chain."""
    old, new = _members(previous), _members(graph)
    survivors = old.join(new, on="anp", how="semi")["id"].unique()
    estranged = survivors.filter(~survivors.is_in(old.join(new, on=["anp", "id"])["id"].implode()))
    # A dropped ANP that comes back is the same ANP. A cluster is not.
    is_reused = (col("level") != col("level_now")) | (
        col("is_live_now")
        & (col("level") != "anp")
        & (~col("is_live") | col("id").is_in(estranged.implode()))
    )
    code = (
        pl.when(col("level_now").is_null())
        .then(lit("iri-lost"))
        .when(is_reused)
        .then(lit("iri-reused"))
    )
    rows = _published(previous).join(_published(graph), on="focus", how="left", suffix="_now")
    return (
        rows.select("focus", "label", severity=lit("error"), code=code)
        .drop_nulls("code")
        .with_columns(
            col("code")
            .replace({code: texts[n] for code, texts in LINEAGE_CHECKS.items()})
            .alias(name)
            for n, name in enumerate(("message", "remedy"))
        )
        .sort("code", "focus")
    )
