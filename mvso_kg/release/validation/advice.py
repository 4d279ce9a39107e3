"""Advice that applies all over a vocabulary is about its style, and is said once."""

from dataclasses import replace

import polars as pl
from polars import col

from mvso_kg.release.validation.report import Report
from mvso_kg.release.validation.rules import RULES

MOST_LISTED = 10
_ADVICE = [rule.code for rule in RULES if rule.severity == "info"]


def said_once(report: Report) -> Report:
    """Each such code keeps its first finding, whose message counts the rest."""
    count = pl.len().over("code")
    is_general = col("code").is_in(_ADVICE) & (col("severity") == "info") & (count > MOST_LISTED)
    counted = pl.format("{}: one of {}, which --all-advice lists", "message", count)
    results = report.results.with_columns(
        message=pl.when(is_general).then(counted).otherwise("message")
    ).filter(~is_general | col("code").is_first_distinct())
    return replace(report, results=results)
