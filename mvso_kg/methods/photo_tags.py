"""Which ANPs a photo's tags spell."""

import polars as pl
from polars import col

from mvso_kg.base.folding import squashed

KEYWORD_SEPARATOR = "; "


def spellings(anps: pl.DataFrame) -> pl.DataFrame:
    """Each `anp` with its `language` and every `spelling` that tags it."""
    key = col("key")
    chinese = pl.when(col("language").str.starts_with("zh")).then(key.str.replace("_", "的"))
    forms = (anps.select("language", anp="id", spelling=squashed(form)) for form in (key, chinese))
    return pl.concat(forms).filter(col("spelling") != "").unique()


def tagged(images: pl.DataFrame, known: pl.DataFrame) -> pl.DataFrame:
    """`image` and `anp`. A tag counts in every language that has it, unless its own is known."""
    tags = images.select("image", "tag_language", tag=col("keywords").str.split(KEYWORD_SEPARATOR))
    tags = tags.explode("tag").drop_nulls("tag")
    distinct = tags.select("tag").unique().with_columns(spelling=squashed(col("tag")))
    found = tags.join(distinct.join(known, on="spelling"), on="tag")
    stated, own = (col(name).str.replace("-.*", "") for name in ("tag_language", "language"))
    in_language = (stated == own).fill_null(True)
    return found.filter(in_language).select("image", "anp").unique()
