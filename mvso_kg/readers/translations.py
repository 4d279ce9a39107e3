"""A user's translations of ANPs into English."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import KEY, LANGUAGE, keys, languages
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (LANGUAGE, KEY, Column("english", ("translation", "english translation", "en")))


def read_translations(path: Path) -> pl.DataFrame:
    """language, key, english, line, in the file's order.

    An ANP may have several translations, one a row. A repeated row counts once.
    """
    table = read_table(path, _COLUMNS)
    # Translations are compared as text, and pasted text brings no-break and doubled spaces.
    english = keys(table, "english").str.replace_all(r"\s+", " ")
    rows = table.rows.with_columns(languages(table), keys(table), english)
    return rows.unique(["language", "key", "english"], keep="first", maintain_order=True)
