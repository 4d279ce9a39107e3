"""Concepts that came, went or moved."""

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.release.diff.comparison import NAMED, Comparison, one_sided, side_by_side
from mvso_kg.release.diff.terms import is_any

_TIES = (
    "skos:broader skos:narrower skos:hasTopConcept skos:related skos:relatedMatch skos:closeMatch"
    " skos:exactMatch mvso:rejectedMatch mvso:spellingVariant"
)
"""Statements that point at a concept as part of its own description."""


def membership(comparison: Comparison) -> DataFrame:
    """What was added, removed, deprecated, restored, split or merged."""
    old, new = comparison.old, comparison.new
    tombstones = (side.kinds.filter(kind="concept") for side in (old, new))
    both = pl.concat([old.concepts, new.concepts, *tombstones]).unique("s", keep="first")
    states = (
        both.join(old.states(both), on="s", how="left")
        .join(new.states(both), on="s", how="left", suffix="_new")
        .filter(col("is_live").ne_missing(col("is_live_new")))
    )
    was, now = col("is_live"), col("is_live_new")
    is_cluster = col("kind").is_in(["subcluster", "noun_cluster"])
    # A deprecated cluster's fate is that of its members. Elsewhere, deprecation is the news.
    heirs = _heirs(comparison, states.filter(was, now.is_null() | (is_cluster & ~now)))
    stated = new.named["dcterms:isReplacedBy"].join(states.filter(~now), on="s", how="semi")
    successors = pl.concat([heirs, stated.join(heirs, on="s", how="anti")])
    change = (
        pl.when(col("len") > 1)
        .then(lit("split"))
        .when(col("len") == 1)
        .then(lit("merged"))
        .when(now.is_null())
        .then(lit("removed"))
        .when(~now)
        .then(lit("deprecated"))
        .when(was.is_null())
        .then(lit("added"))
        .otherwise(lit("restored"))
    )
    names = comparison.with_labels(successors).group_by("s").agg(new=NAMED.sort().str.join("; "))
    rows = (
        states.join(heirs.group_by("s").len(), on="s", how="left")
        .join(names, on="s", how="left")
        .join(old.labels.rename({"label": "old"}), on="s", how="left")
        .join(new.labels, on="s", how="left")
    )
    _explain_membership(comparison, states)
    return rows.select(
        "s",
        change=change,
        old=pl.when(~now.fill_null(False)).then("old"),
        new=pl.when(now).then("label").otherwise("new"),
    )


def _explain_membership(comparison: Comparison, states: DataFrame) -> None:
    comparison.explain(comparison.passing)
    is_tie = is_any("p", _TIES) | (
        is_any("p", "skos:member") & comparison.is_ours("theme collection")
    )
    comparison.explain(comparison.passing.rename({"s": "o"}), is_tie)
    comparison.explain(
        comparison.passing.filter(side="old").rename({"s": "o"}), is_any("p", "skos:member")
    )
    is_tombstone = (
        is_any("p", "owl:deprecated dcterms:isReplacedBy mvso:formerLevel")
        | is_any("o", "mvso:DeprecatedConcept")
        | (is_any("p", "skos:prefLabel") & comparison.is_ours("concept"))
    )
    for side, state in (("old", "is_live"), ("new", "is_live_new")):
        deprecated = states.filter(~col(state)).select("s", side=lit(side))
        comparison.explain(deprecated, is_tombstone)
    comparison.explain(states.select("s"), is_any("p", "owl:deprecated"))


def _heirs(comparison: Comparison, gone: DataFrame) -> DataFrame:
    """For each vanished parent `s`, the `o`s that took all of its remaining children.

    A parent that a child had already is no heir. Nor is an ancestor, to which children are handed
    up when their parent is deleted.
    """
    old, new = comparison.old.parents, comparison.new.parents
    children = (
        old.join(comparison.new.concepts, on="s", how="semi")
        .select(child="s", s="o")
        .join(gone, on="s", how="semi")
    )
    gained = new.join(old, on=["s", "o"], how="anti").rename({"s": "child"})
    heirs = children.join(gained, on="child").select("s", "o").unique()
    heirs = heirs.join(_ancestors(old, heirs), on=["s", "o"], how="anti")
    placed = children.join(new.rename({"s": "child"}), on="child").join(heirs, on=["s", "o"])
    stranded = children.join(placed, on=["s", "child"], how="anti")
    return heirs.join(stranded, on="s", how="anti")


def _ancestors(parents: DataFrame, concepts: DataFrame) -> DataFrame:
    found = latest = parents.join(concepts, on="s", how="semi")
    while latest.height:
        above = latest.join(parents, left_on="o", right_on="s").select("s", o="o_right")
        latest = above.unique().join(found, on=["s", "o"], how="anti")
        found = pl.concat([found, latest])
    return found


def clusterings(comparison: Comparison) -> DataFrame:
    """The collections of our stored clusterings that came or went."""
    nodes = comparison.passing_nodes.filter(comparison.is_ours("collection"))
    comparison.explain(nodes)
    return nodes.select("s", change=col("side").replace({"old": "removed", "new": "added"}))


def moves(comparison: Comparison) -> DataFrame:
    """Not a concept that only lost a parent that is gone, and still has another."""
    old, new = comparison.old, comparison.new
    lasting = old.concepts.join(new.concepts, on="s", how="semi")
    pairs = one_sided(old.parents, new.parents).join(lasting, on="s", how="semi")
    moved = pl.concat(
        [
            pairs.filter(side="new"),
            comparison.lasting(pairs, "o"),
            pairs.join(new.parents, on="s", how="anti"),
        ]
    )
    comparison.explain(pairs, is_any("p", "skos:broader"))
    comparison.explain(pairs.select("side", s="o", o="s"), is_any("p", "skos:narrower"))
    parents = pl.concat(
        version.parents.join(moved, on="s", how="semi").with_columns(side=lit(side))
        for side, version in (("old", old), ("new", new))
    )
    rows = side_by_side(comparison.with_labels(parents).with_columns(value=NAMED))
    return rows.with_columns(change=lit("moved"))
