"""What Python adds to a query's rows: medians, ranks, and comparisons between its groups."""

from collections.abc import Callable
from typing import Any

import polars as pl
from polars import DataFrame, col

from mvso_kg.base.folding import squashed
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.query.catalogue.gaps import score_gaps
from mvso_kg.query.catalogue.language_groups import language_groups
from mvso_kg.query.catalogue.portraits import portrait_clusters, portraits_by_language
from mvso_kg.query.catalogue.statistics import median_interval, weighted_quantile

Parameters = dict[str, Any]

PAPER_COUNTS = {
    "en": 4421, "es": 3381, "it": 3349, "fr": 2349, "de": 804, "zh": 504,
    "nl": 348, "tr": 231, "ru": 129, "pl": 70, "ar": 29, "fa": 15,
}  # fmt: skip
"""2015, Table 2."""
QUANTILES = {"p05": 0.05, "q1": 0.25, "median": 0.5, "q3": 0.75, "p95": 0.95}


def _weighting(is_counted: pl.Expr) -> pl.Expr:
    return pl.when(is_counted).then(pl.lit("images")).otherwise(pl.lit("unweighted"))


def counts(rows: DataFrame, parameters: Parameters) -> DataFrame:
    return rows.with_columns(
        paper_anps=col("language").replace_strict(PAPER_COUNTS, default=None, return_dtype=pl.Int64)
    )


def alignment(rows: DataFrame, parameters: Parameters) -> DataFrame:
    """The whole matrix, zeros included. A language's totals are its pair with itself."""
    totals = rows.filter(col("language") == col("other_language")).select(
        "language", groups="shared", anps="aligned_anps"
    )
    return (
        totals.join(totals.select(other_language="language"), how="cross")
        .join(rows, on=["language", "other_language"], how="left")
        .fill_null(0)
        .select(
            "language",
            "other_language",
            "shared",
            "groups",
            share=col("shared") / col("groups"),
            aligned_anps="aligned_anps",
            anps="anps",
            anp_share=col("aligned_anps") / col("anps"),
        )
    )


def sentiment_by_language(rows: DataFrame, parameters: Parameters) -> DataFrame:
    """2015, section 4.2: an ANP counts once an image, up to alpha times its language's mean."""
    anps, images = col("anps"), col("images").fill_null(0)
    cap = parameters["alpha"] * ((images * anps).sum() / anps.sum()).over("language")
    rows = rows.with_columns(
        weight=pl.when(cap > 0).then(pl.min_horizontal(images, cap)).otherwise(1.0)
    )
    rows = rows.with_columns(weighting=_weighting(cap > 0)).sort("language", "value", "images")
    summaries = []
    for (language, weighting), group in rows.group_by("language", "weighting"):
        used = group.filter(col("weight") > 0)
        values, weights = used["value"].to_list(), used["weight"] * used["anps"]
        size = float(weights.sum()) ** 2 / float((weights * used["weight"]).sum())  # Kish's
        low, high = median_interval(values, weights.to_list(), size)
        summaries.append(
            {"language": language, "source": parameters["source"], "weighting": weighting}
            | {"anps": used["anps"].sum()}
            | {
                name: weighted_quantile(values, weights.to_list(), q)
                for name, q in QUANTILES.items()
            }
            | {"median_low": low, "median_high": high}
            | {"mean": float((used["value"] * weights).sum()) / float(weights.sum())}
        )
    for one in summaries:
        one["tied_with"] = sorted(
            other["language"]
            for other in summaries
            if other is not one
            and other["median_low"] <= one["median_high"]
            and one["median_low"] <= other["median_high"]
        )
    table = DataFrame(summaries, schema_overrides={"tied_with": pl.List(pl.String)})
    return table.with_columns(
        rank=col("median").round(9).rank("min", descending=True).cast(pl.Int64)
    )


def emotion_by_language(rows: DataFrame, parameters: Parameters) -> DataFrame:
    """2015, Eq. 3: each emotion's weighted sum over the sum for all 24."""
    is_counted = col("weighted").sum().over("language") > 0
    total = pl.when(is_counted).then("weighted").otherwise("plain")
    return (
        rows.with_columns(weighting=_weighting(is_counted), total=total)
        .with_columns(score=(col("total") / col("total").sum().over("language")).fill_nan(None))
        .select(
            "language",
            "emotion",
            "score",
            lift=col("score") * len(EMOTIONS),
            lift_over_languages=col("score") / col("score").mean().over("emotion"),
            anps="anps",
            uniform_anps="uniform_anps",
            weighting="weighting",
        )
    )


def concepts_by_emotion(rows: DataFrame, parameters: Parameters) -> DataFrame:
    ranked = rows.sort(-col("score"), "key").with_columns(
        rank=pl.int_range(pl.len()).over("language") + 1
    )
    return ranked.filter(col("rank") <= parameters["limit"])


def cluster_companions(rows: DataFrame, parameters: Parameters) -> DataFrame:
    place = pl.int_range(pl.len()).over("subcluster", "language")
    return rows.sort(-col("images"), "seen").filter(place < parameters["limit"])


def sign_shift(rows: DataFrame, parameters: Parameters) -> DataFrame:
    """Only ratings by people measure what the 2016 paper did, so the others are named apart."""
    is_rated = col("source") == "crowd"
    name = (
        pl.when(is_rated).then(pl.lit("sentiment shift")).otherwise(pl.lit("lexicon score shift"))
    )
    return rows.select(
        name.alias("analysis"),
        pl.all(),
        share_of_matched=(col("shifted") / col("matched")).fill_nan(None),
        share_of_all=col("shifted") / col("anps"),
    )


def adjectives_by_noun(rows: DataFrame, parameters: Parameters) -> DataFrame:
    """A stray link would bring in another noun, so keep those near their language's best."""
    is_given = col("noun") == parameters["noun"]
    return rows.filter(is_given | (4 * col("links") >= col("links").max().over("language")))


def co_occurrence(rows: DataFrame, parameters: Parameters) -> DataFrame:
    """Not left to the engines, which disagree on the lower case of some letters."""
    return rows.filter(squashed(col("key")) != squashed(col("other_key")))


def crowd_ratings(rows: DataFrame, parameters: Parameters) -> DataFrame:
    correlation = pl.when(col("lexicon").count() >= 3).then(pl.corr("rating", "lexicon"))
    return rows.group_by("language").agg(
        anps=pl.len().cast(pl.Int64),
        judgements=col("judgements").sum(),
        rating=col("rating").mean(),
        agreement=col("agreement").mean(),
        correlation=correlation.fill_nan(None),
    )


FINISHES: dict[str, Callable[[DataFrame, Parameters], DataFrame]] = {
    "adjectives-by-noun": adjectives_by_noun,
    "alignment": alignment,
    "concepts-by-emotion": concepts_by_emotion,
    "co-occurrence": co_occurrence,
    "counts": counts,
    "crowd-ratings": crowd_ratings,
    "emotion-by-language": emotion_by_language,
    "exact-alignment": alignment,
    "language-groups": language_groups,
    "cluster-companions": cluster_companions,
    "portrait-clusters": portrait_clusters,
    "portrait-groups": language_groups,
    "portraits-by-language": portraits_by_language,
    "score-gaps": score_gaps,
    "sentiment-by-language": sentiment_by_language,
    "sign-shift": sign_shift,
}
