"""Each ANP's English, and where it came from."""

import polars as pl
from polars import col

from mvso_kg.store.schema import BY_SOURCE, BY_TRANSLATOR, BY_USER


def english_of(
    anps: pl.DataFrame, translations: pl.DataFrame, readings: pl.DataFrame
) -> pl.DataFrame:
    """An English ANP is its own. Otherwise a stored translation wins over the words' senses."""
    is_english = col("language").str.contains("^en(-|$)")
    own = anps.filter(is_english).select(anp="id", english="label", origin=pl.lit(BY_SOURCE))
    maker = pl.when(col("run").is_null()).then(pl.lit(BY_USER)).otherwise(pl.lit(BY_TRANSLATOR))
    stored = translations.sort("anp", "english").select("anp", "english", origin=maker)
    glossed = readings.drop_nulls("gloss").select("anp", english="gloss", origin="origin")
    best = pl.concat([own, stored, glossed]).unique("anp", keep="first", maintain_order=True)
    return best.join(anps, left_on="anp", right_on="id", how="semi")
