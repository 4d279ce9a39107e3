"""A curator's flags, which outrank the bundled list."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import KEY, LANGUAGE, keys, languages, refuse, without_repeats
from mvso_kg.readers.table import Column, read_table

_CHOICES = ("sexual", "demeaning", "sensitive", "blocked", "none")


def read_flags(path: Path) -> pl.DataFrame:
    """language, key, flag, line."""
    table = read_table(path, (LANGUAGE, KEY, Column("flag", blank=True)))
    flags = table.rows["flag"].str.to_lowercase()
    problem = "has no flag. Write none to clear its flag, or remove the row to leave it as it is"
    refuse(table, "key", flags.is_null(), problem)
    refuse(table, "flag", ~flags.is_in(_CHOICES), f"is not one of {', '.join(_CHOICES)}")
    rows = table.rows.with_columns(languages(table), keys(table), flags)
    return without_repeats(rows, ("language", "key"), table.file)
