"""Sentiment and emotion scores that changed."""

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.mapping.rdf.statements import Statements, number_of
from mvso_kg.release.diff.comparison import Comparison, one_sided, side_by_side
from mvso_kg.release.diff.terms import is_any, name_of


def sentiment_changes(comparison: Comparison) -> DataFrame:
    rows = _changed(
        comparison, _sentiments(comparison.old.named), _sentiments(comparison.new.named)
    )
    comparison.explain(
        rows.select(s="node"), is_any("p", "marl:polarityValue marl:hasPolarity mvso:givenValue")
    )
    comparison.explain(rows.select("s", "side", o="node"), is_any("p", "marl:hasOpinion"))
    return side_by_side(rows, "what").with_columns(change=lit("score changed"))


def emotion_changes(comparison: Comparison) -> DataFrame:
    touched = pl.concat([comparison.differing.select("s"), comparison.differing.select(s="o")])
    old, new = (_emotions(side.named, touched) for side in (comparison.old, comparison.new))
    rows = _changed(comparison, old, new)
    comparison.explain(
        rows.select("side", s="node"),
        is_any("p", "onyx:hasEmotionIntensity onyx:hasEmotionCategory"),
    )
    comparison.explain(rows.select("side", s="set", o="node"), is_any("p", "onyx:hasEmotion"))
    comparison.explain(rows.select("s", "side", o="set"), is_any("p", "onyx:hasEmotionSet"))
    comparison.explain(rows.select(s="set"), is_any("p", "mvso:isUniform mvso:checksum"))
    comparison.explain(rows.select("s"), is_any("p", "mvso:topEmotion"))
    scores = rows.with_columns(value=pl.format("{} {}", name_of(col("what")), "value"))
    return side_by_side(scores, separator=", ").with_columns(
        change=lit("score changed"), what=lit("emotions")
    )


def _changed(comparison: Comparison, old: DataFrame, new: DataFrame) -> DataFrame:
    return comparison.lasting(one_sided(old, new, on=["s", "what", "value"]))


def _sentiments(data: Statements) -> DataFrame:
    values = data["marl:polarityValue"].select(node="s", value=number_of(col("o")))
    source = name_of(col("node")).str.extract(r"([^.]*)$")
    opinions = data["marl:hasOpinion"].rename({"o": "node"}).join(values, on="node")
    return opinions.with_columns(what=source + " sentiment").drop_nulls()


def _emotions(data: Statements, among: DataFrame) -> DataFrame:
    """Only the scores whose node is an `s` of `among`, since there are 24 for each ANP."""
    values = data["onyx:hasEmotionIntensity"].join(among, on="s", how="semi")
    return (
        values.select(node="s", value=number_of(col("o")))
        .join(data["onyx:hasEmotionCategory"].select(node="s", what="o"), on="node")
        .join(data["onyx:hasEmotion"].select(set="s", node="o"), on="node")
        .join(data["onyx:hasEmotionSet"].rename({"o": "set"}), on="set")
        .drop_nulls()
    )
