"""The finish of `score-gaps`, whose medians outside each cluster no query can express."""

from typing import Any

import polars as pl
from polars import DataFrame, col

EXPLAINED_SHARE = 0.5
_MEANING = ("subcluster", "senses")
_SIDE = (*_MEANING, "language")
_PARTS = ("noun", "adjective")


def score_gaps(anps: DataFrame, parameters: dict[str, Any]) -> DataFrame:
    """In each subcluster, the highest language beside the lowest, among ANPs of the same senses."""
    is_sentiment = parameters["measure"] == "sentiment"
    anps = anps.sort("language", "key")
    if not is_sentiment:  # languages differ in every emotion, so compare lifts
        lift = col("value") / col("value").mean().over("language")
        anps = anps.with_columns(lift).drop_nans("value")
    sides = anps.group_by(*_SIDE, "label").agg(
        col("value").mean(), members="key", english=col("english").drop_nulls().unique().sort()
    )
    for part in _PARTS:
        sides = sides.join(_word_pulls(anps, part), on=_SIDE, how="left")

    facts = pl.exclude(*_MEANING, "label")
    everyone = (col("language") + ":" + col("members").list.join("+")).sort()
    pairs = (
        sides.sort(col("value").round(9), "language")
        .group_by(*_MEANING, "label")
        .agg(facts.last().name.prefix("high_"), facts.first().name.prefix("low_"), members=everyone)
        .filter(col("members").list.len() > 1)
        .with_columns(gap=col("high_value") - col("low_value"))
        .sort(-col("gap").round(9), col("members").list.first())
        .unique("subcluster", keep="first")
    )
    word = pl.concat_list(map(_word_gap, _PARTS)).list.sort().list.last().struct
    explains = (word["gap"] >= (EXPLAINED_SHARE * col("gap")).round(9)) & (col("gap") > 1e-9)
    return pairs.select(
        "subcluster",
        "label",
        measure=pl.lit(parameters["measure"]),
        source=pl.lit(parameters["source"] if is_sentiment else "tags"),
        gap="gap",
        high_language="high_language",
        high="high_value",
        high_members="high_members",
        high_english="high_english",
        low_language="low_language",
        low="low_value",
        low_members="low_members",
        low_english="low_english",
        one_word_explains=explains,
        word=pl.when(explains).then(word["word"]),
        members="members",
    )


def _word_pulls(anps: DataFrame, part: str) -> DataFrame:
    """For each side, its commonest such word, and how far that word's other ANPs lie from usual."""
    commonest = anps.drop_nulls(part).group_by(_SIDE).agg(col(part).mode().sort().first())
    pulls = anps.with_columns(pull=col("value") - col("value").median().over("language"))
    return (
        commonest.join(
            pulls.select("language", part, "pull", elsewhere="subcluster"), on=["language", part]
        )
        .group_by(*_SIDE, part)
        .agg(
            col("pull").filter(col("elsewhere") != col("subcluster")).median().alias(f"{part}_pull")
        )
    )


def _word_gap(part: str) -> pl.Expr:
    """The gap between the two sides' words outside the cluster, and the less usual of the two."""
    high, low = (col(f"{end}_{part}_pull").fill_null(0).round(9) for end in ("high", "low"))
    names = [col(f"{end}_language") + ":" + col(f"{end}_{part}") for end in ("high", "low")]
    word = pl.when(high.abs() >= low.abs()).then(names[0]).otherwise(names[1])
    return pl.struct(gap=(high - low).round(9), word=word)
