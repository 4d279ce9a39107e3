"""Exact matching through English (2016, section 4)."""

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError

MOST_ANPS_A_TRANSLATION = 200


def pivot_matches(anps: pl.DataFrame, translations: pl.DataFrame) -> pl.DataFrame:
    """Each pair of ANPs in different languages with one translation, as `anp` and `other`."""
    rows = translations.join(anps.select("language", anp="id"), on="anp")
    for english, count in (
        rows["english"].value_counts().filter(col("count") > MOST_ANPS_A_TRANSLATION).rows()
    ):
        raise InputError(
            f"{count:,} ANPs are all translated as {english!r}, and the limit is"
            f" {MOST_ANPS_A_TRANSLATION}. Is that a placeholder?"
        )
    pairs = rows.join(rows.rename({"anp": "other"}), on="english")
    foreign = pairs.filter(col("anp") < col("other"), col("language") != col("language_right"))
    return foreign.select("anp", "other").unique()
