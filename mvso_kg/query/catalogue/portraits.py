"""The finishes of the portrait queries: Pearson's correlations, which neither language has."""

from typing import Any

import polars as pl
from polars import DataFrame, col

from mvso_kg.base.errors import QueryError


def _of_languages_with_enough(anps: DataFrame, parameters: dict[str, Any]) -> DataFrame:
    anps = anps.with_columns(is_face=col("score") > parameters["min_score"]).sort(pl.all())
    enough = anps.filter(col("is_face").sum().over("language") >= max(1, parameters["min_anps"]))
    if enough.is_empty():
        raise QueryError(
            f"no language has {parameters['min_anps']} ANPs with a portrait score above"
            f" {parameters['min_score']}. Add photos, or lower min_anps"
        )
    return enough


def portraits_by_language(anps: DataFrame, parameters: dict[str, Any]) -> DataFrame:
    is_face, sentiment = col("is_face"), col("sentiment")
    gap = col("face_sentiment") - sentiment
    return (
        _of_languages_with_enough(anps, parameters)
        .group_by("language")
        .agg(
            anps=pl.len().cast(pl.Int64),
            face_anps=is_face.sum().cast(pl.Int64),
            correlation=pl.corr("score", "sentiment").fill_nan(None),
            face_sentiment=sentiment.filter(is_face).mean(),
            sentiment=sentiment.mean(),
            face_size=col("face_size").filter(is_face).mean(),
            faces_per_image=col("faces").filter(is_face).sum()
            / col("images").filter(is_face).sum(),
        )
        .with_columns(
            difference=gap,
            percent=pl.when(parameters["source"] == "crowd").then(100 * gap / sentiment),
        )
    )


def portrait_clusters(anps: DataFrame, parameters: dict[str, Any]) -> DataFrame:
    means = col("sentiment", "face_size").mean()
    clusters = (
        _of_languages_with_enough(anps, parameters)
        .filter("is_face")
        .group_by("subcluster")
        .agg(means, languages=col("language").n_unique().cast(pl.Int64))
    )
    correlations = clusters.select(
        pl.corr("languages", name).fill_nan(None).alias(f"{name}_correlation")
        for name in ("sentiment", "face_size")
    )
    shares = clusters.group_by("languages").agg(
        pl.len().cast(pl.Int64).alias("clusters"),
        (pl.len() / clusters.height).alias("share"),
        means,
    )
    return shares.join(correlations, how="cross")
