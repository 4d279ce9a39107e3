"""Concept schemes and their top concepts."""

import polars as pl
from polars import DataFrame, col

from mvso_kg.release.validation.rules.rule import rule
from mvso_kg.release.validation.rules.vocabulary import Vocabulary, among, nodes_of


@rule(
    "loose-concept",
    "warning",
    "A concept is neither under another nor a top concept",
    "Give it a skos:broader or a skos:topConceptOf",
)
def _loose(data: Vocabulary) -> DataFrame:
    placed = nodes_of(data.hierarchy, data.entry_points, data.deprecated, data.mvso_concepts)
    return data.typed_concepts.join(placed, on="s", how="anti")


@rule(
    "no-top-concept",
    "info",
    "A concept scheme has no top concept, so a browser has nowhere to start",
    "Name its broadest concepts with skos:hasTopConcept",
)
def _no_top_concept(data: Vocabulary) -> DataFrame:
    return data.open_to_advice(data.schemes).filter(~among("s", data.tops.select(s="o")))


@rule(
    "top-concept-with-parent",
    "warning",
    "A top concept is under another concept of its scheme",
    "Remove its skos:topConceptOf and skos:hasTopConcept, or the link to its parent",
)
def _top_with_parent(data: Vocabulary) -> DataFrame:
    """A parent that names no scheme is taken to be in the same one, if it is described here."""
    upward = pl.concat([data.upward("skos:broader", "skos:narrower"), data.transitive])
    under = data.live(data.tops).rename({"o": "own"}).join(upward, on="s")
    placed = under.join(data.memberships.rename({"s": "o"}), on="o", how="left")
    is_inside = (col("scheme") == col("own")).fill_null(among("o", data.concepts))
    return placed.filter(is_inside).group_by("s").agg(col("o").min())
