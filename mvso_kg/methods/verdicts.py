"""From single answers to a verdict on each ANP."""

import polars as pl
from polars import col

from mvso_kg.readers.judgements import RATINGS, VOTES

PASS_MARK = 0.7
FEWEST_JUDGEMENTS = {VOTES: 3, RATINGS: 5}
_LENIENCE = {VOTES: 0, RATINGS: 1}
"""A rating one step from the expected one is right: "very" and "slightly" are a matter of taste."""


def graded(judgements: pl.DataFrame, kind: str) -> pl.DataFrame:
    """With `is_trusted`: whether the worker got 7 in 10 of a language's test questions right.

    Where nobody met a test question, all are trusted. Elsewhere, one who met none is not.
    """
    is_right = (col("answer") - col("expected")).abs() <= _LENIENCE[kind]
    has_passed = is_right.mean().over("language", "worker") >= PASS_MARK - 1e-9
    is_tested = col("expected").is_not_null().any().over("language")
    return judgements.with_columns(is_trusted=has_passed.fill_null(False) | ~is_tested)


def verdicts(judgements: pl.DataFrame, kind: str) -> pl.DataFrame:
    """Each `anp` with enough trusted answers: their mean, and the share that give the commonest."""
    return (
        judgements.filter("is_trusted", col("anp").is_not_null())
        .group_by("anp")
        .agg(
            judgements=pl.len(),
            mean=col("answer").sum() / pl.len(),
            agreement=col("answer").unique_counts().max() / pl.len(),
        )
        .filter(col("judgements") >= FEWEST_JUDGEMENTS[kind])
        .with_columns(kind=pl.lit(kind))
    )
