"""Spelling variants: keys of one language that differ only in case, accents or Unicode form."""

import polars as pl

_ACCENTS = "[\u0300-\u036f\u064b-\u0655]"  # not the vowel signs of Indic scripts, which are letters


def folded(text: pl.Expr) -> pl.Expr:
    """Text without the differences that a variant or a look-up ignores."""
    plain = text.str.normalize("NFKD").str.to_lowercase().str.replace_all(_ACCENTS, "")
    return plain.str.replace_all("ı", "i").str.replace_all(r"[\s_]+", " ").str.strip_chars()


def spelling_variants(anps: pl.DataFrame) -> pl.DataFrame:
    """Each pair once, as `anp` and `other`."""
    spellings = anps.select("language", anp="id", spelling=folded(pl.col("key")))
    pairs = spellings.join(spellings.rename({"anp": "other"}), on=["language", "spelling"])
    return pairs.filter(pl.col("anp") < pl.col("other")).select("anp", "other")
