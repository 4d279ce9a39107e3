"""A table of how many images each ANP has."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import (
    KEY,
    LANGUAGE,
    keys,
    languages,
    refuse,
    refuse_summaries,
    without_repeats,
)
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (LANGUAGE, KEY, Column("images", ("count", "image count", "photos", "frequency")))


def read_counts(path: Path) -> pl.DataFrame:
    """language, key, images, line."""
    table = read_table(path, _COLUMNS)
    refuse_summaries(table, "key")
    # A count is whole, so a mark before exactly three digits can only separate thousands.
    digits = (
        table.rows["images"].str.replace_all(r"[.,'\s](\d{3})\b", "$1").str.replace(r"[.,]00?$", "")
    )
    scientific = table.rows["images"].str.extract(r"(?i)^(\d(?:\.\d+)?e\+?\d+)$").cast(pl.Float64)
    counts = digits.cast(pl.Int64, strict=False).fill_null(scientific.cast(pl.Int64, strict=False))
    is_fraction = table.rows["images"].str.contains(r"^0[.,]\d*[1-9]")
    refuse(table, "images", counts.is_null() | (counts < 0) | is_fraction, "is not a whole number")
    rows = table.rows.with_columns(languages(table), keys(table), counts)
    return without_repeats(rows, ("language", "key"), table.file)
