"""A curator's table of edits."""

from pathlib import Path

import polars as pl

from mvso_kg.base.spreadsheet import without_guard
from mvso_kg.readers.cells import KEY, LANGUAGE, keys, languages, prose, refuse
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
UNDECIDED = "?"
_ACCEPT = Column("accept", required=False)
"""On a review sheet: whether the curator takes the row's edit."""


def read_edits(path: Path) -> pl.DataFrame:
    """The columns of `COLUMNS`, `accept` and `line`, in the file's order."""
    table = read_table(path, (*COLUMNS, _ACCEPT), may_be_empty=True)
    accept = table.rows["accept"].str.to_lowercase().replace({"y": "yes", "n": "no"})
    refuse(table, "accept", ~accept.is_in(["yes", "no", UNDECIDED]), "is not yes, no or ?")
    action = pl.col("action").str.to_lowercase().str.replace(r"^alt[\s_-]*label$", "alt-label")
    codes = languages(table), languages(table, "target_language")
    texts = [keys(table), *(prose(table, name) for name in ("value", "author", "reason"))]
    return table.rows.with_columns(action, accept, *codes, *map(without_guard, texts))
