"""A table of the keywords that stand for each emotion."""

from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.readers.cells import LANGUAGE, languages, prose, refuse
from mvso_kg.readers.placeholders import MISSING
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (LANGUAGE, Column("emotion"), Column("keywords", ("keyword", "seeds", "seed", "words")))


def read_keywords(path: Path) -> pl.DataFrame:
    """language, emotion, keyword. A cell may list several keywords."""
    table = read_table(path, _COLUMNS)
    emotions = table.rows["emotion"].str.to_lowercase()
    refuse(table, "emotion", ~emotions.is_in(EMOTIONS), f"is not one of {', '.join(EMOTIONS)}")
    return (
        pl.DataFrame([languages(table), emotions, prose(table, "keywords").alias("keyword")])
        .with_columns(col("keyword").str.extract_all(r"[^,;|，、；،\n]+"))
        .explode("keyword")
        .with_columns(col("keyword").str.strip_chars())
        .filter(col("keyword") != "", ~col("keyword").str.contains(MISSING))
        .unique(maintain_order=True)
    )
