"""A user's translations of ANPs into English."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import KEY, LANGUAGE, keys, languages, refuse, refuse_placeholders
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (LANGUAGE, KEY, Column("english", ("translation", "english translation", "en")))


def read_translations(path: Path) -> pl.DataFrame:
    """language, key, english, line, in the file's order.

    An ANP may have several translations, one a row. A repeated row counts once.
    """
    table = read_table(path, _COLUMNS)
    refuse_placeholders(table, "english")
    # A spreadsheet's look-up gives 0 for an empty cell, and FALSE where a condition fails.
    is_no_text = table.rows["english"].str.contains("^(0|FALSE|False)$")
    refuse(table, "english", is_no_text, "is no translation. Fill it in, or remove the row")
    # Translations are compared as text, and pasted text brings no-break and doubled spaces.
    english = keys(table, "english").str.replace_all(r"\s+", " ")
    rows = table.rows.with_columns(languages(table), keys(table), english)
    return rows.unique(["language", "key", "english"], keep="first", maintain_order=True)
