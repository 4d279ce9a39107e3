"""Links that changed in kind or in score."""

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.mapping.rdf.statements import Statements, number_of
from mvso_kg.release.diff.comparison import NAMED, Comparison, counted
from mvso_kg.release.diff.terms import is_any

REFIT_DRIFT = 0.05
"""A refit shifts every link's score a little. Between two runs, less than this is only counted."""

_RELATIONS = "skos:related skos:relatedMatch skos:closeMatch skos:exactMatch"
_EVIDENCE = "mvso:score mvso:confidence prov:wasGeneratedBy"


def link_changes(comparison: Comparison) -> list[DataFrame]:
    """Not those of a concept that came or went."""
    passing = comparison.passing["s"].implode()
    rows = (
        _links(comparison.old.named)
        .join(_links(comparison.new.named), on=["s", "o"], how="full", coalesce=True, suffix="_new")
        .filter(~pl.any_horizontal(col("s", "o").is_in(passing)))
    )
    shift = (col("score") - col("score_new")).abs()
    is_retyped = col("relation").ne_missing(col("relation_new"))
    is_drift = ~is_retyped & col("run").ne_missing(col("run_new")) & (shift < REFIT_DRIFT)
    shifted = rows.filter(is_retyped | (shift > 0))
    drifted, listed = shifted.filter(is_drift), shifted.filter(~is_drift.fill_null(False))

    retyped = listed.filter(is_retyped)
    for pairs in (retyped.select("s", "o"), retyped.select(s="o", o="s")):
        comparison.explain(pairs, is_any("p", f"{_RELATIONS} mvso:rejectedMatch"))
    for side, node, other in (("old", "node", "node_new"), ("new", "node_new", "node")):
        comparison.explain(drifted.select(s=node), is_any("p", _EVIDENCE))
        comparison.explain(
            listed.select(s=node), is_any("p", f"{_EVIDENCE} mvso:method mvso:origin")
        )
        comparison.explain(retyped.filter(col(other).is_null()).select(s=node, side=lit(side)))

    # The row is about our concept, not the outside one that it maps to.
    is_known = col("s").is_in(comparison.new.concepts["s"].implode())
    listed = listed.with_columns(
        s=pl.when(is_known).then("s").otherwise("o"), o=pl.when(is_known).then("o").otherwise("s")
    )
    what = f"link scores that a refit moved by under {REFIT_DRIFT}"
    return [
        comparison.with_labels(listed).select(
            "s", change=lit("link changed"), what=NAMED, old=_state(""), new=_state("_new")
        ),
        counted("score changed", comparison.everything, "links", what, drifted.height),
    ]


def _state(side: str) -> pl.Expr:
    text = pl.concat_str(f"relation{side}", f"score{side}", separator=" ", ignore_nulls=True)
    return pl.when(col(f"relation{side}").is_not_null()).then(text)


def _links(data: Statements) -> DataFrame:
    """Each pair once, with its `relation`s, and any `node` that gives a `score` and a `run`."""

    def ordered(pairs: DataFrame) -> DataFrame:
        return pairs.with_columns(s=pl.min_horizontal("s", "o"), o=pl.max_horizontal("s", "o"))

    stated = pl.concat(
        ordered(data[name].filter(col("o").str.starts_with("<"))).with_columns(
            relation=lit(name.removeprefix("skos:"))
        )
        for name in _RELATIONS.split()
    )
    links = (
        stated.unique(maintain_order=True).group_by("s", "o").agg(col("relation").str.join(", "))
    )
    evidence = data["mvso:first"].select(node="s", s="o")
    for column, name in (
        ("o", "mvso:second"),
        ("score", "mvso:score"),
        ("run", "prov:wasGeneratedBy"),
    ):
        # A node with two scores, say, has no one value, and is compared triple by triple.
        values = data[name].unique("s", keep="none").rename({"s": "node", "o": column})
        evidence = evidence.join(values, on="node", how="left")
    evidence = ordered(evidence).unique(["s", "o"], keep="none")
    score = number_of(col("score")).fill_nan(None)
    return links.join(evidence.with_columns(score=score), on=["s", "o"], how="left")
