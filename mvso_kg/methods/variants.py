"""Spelling variants: keys of one language that differ only in case, accents or Unicode form."""

import polars as pl

from mvso_kg.base.folding import folded


def spelling_variants(anps: pl.DataFrame) -> pl.DataFrame:
    """Each pair once, as `anp` and `other`."""
    spellings = anps.select("language", anp="id", spelling=folded(pl.col("key")))
    pairs = spellings.join(spellings.rename({"anp": "other"}), on=["language", "spelling"])
    return pairs.filter(pl.col("anp") < pl.col("other")).select("anp", "other")
