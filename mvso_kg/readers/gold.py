"""A user's gold pairs: ANPs with the English ANPs that translate them."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import KEY, LANGUAGE, keys, languages, refuse_placeholders
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (LANGUAGE, KEY, Column("english", ("english anps", "english anp", "translation", "en")))


def read_gold(path: Path) -> pl.DataFrame:
    """language, key, english, line. Several answers take a row each, or have `|` between them."""
    table = read_table(path, _COLUMNS)
    refuse_placeholders(table, "english")
    answers = pl.col("english").str.split("|")
    return table.rows.with_columns(languages(table), keys(table), answers).explode("english")
