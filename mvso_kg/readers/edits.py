"""A curator's table of edits."""

from pathlib import Path

import polars as pl

from mvso_kg.base.spreadsheet import without_guard
from mvso_kg.readers.cells import KEY, LANGUAGE, keys, languages, prose
from mvso_kg.readers.table import Column, read_table

COLUMNS = (
    Column("action", ("edit", "operation")),
    Column("language", LANGUAGE.aliases, required=False),
    Column("key", (*KEY.aliases, "subject", "id")),
    Column("value", ("target", "text"), required=False),
    Column("target_language", ("value language",), required=False),
    Column("author", ("curator", "by"), required=False),
    Column("reason", ("comment", "why"), required=False),
)


def read_edits(path: Path) -> pl.DataFrame:
    """The columns of `COLUMNS` and `line`, in the file's order."""
    table = read_table(path, COLUMNS)
    action = pl.col("action").str.to_lowercase().str.replace(r"^alt[\s_-]*label$", "alt-label")
    codes = languages(table), languages(table, "target_language")
    texts = [keys(table), *(prose(table, name) for name in ("value", "author", "reason"))]
    return table.rows.with_columns(action, *codes, *map(without_guard, texts))
