"""A table of adjacent words to tag."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import LANGUAGE, keys, languages
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (
    LANGUAGE,
    Column("first", ("first word", "word 1")),
    Column("second", ("second word", "word 2")),
)


def read_pairs(path: Path) -> pl.DataFrame:
    """language, first, second."""
    table = read_table(path, _COLUMNS)
    return pl.DataFrame([languages(table), keys(table, "first"), keys(table, "second")])
