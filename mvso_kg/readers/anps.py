"""Further ANPs: a table of them, with or without scores, or files in MVSO's layout."""

from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.readers.cells import KEY, LANGUAGE, keys, numbers, refuse, without_repeats
from mvso_kg.readers.header import MissingColumnError
from mvso_kg.readers.lexicon import languages_or_the_files
from mvso_kg.readers.mvso import Source, read_source
from mvso_kg.readers.table import Column, read_table

_COLUMNS = (
    KEY,
    Column("language", LANGUAGE.aliases, required=False),
    Column("sentiment", ("score", "sentiment score"), required=False),
    *(Column(name, required=False) for name in EMOTIONS),
)


def read_anps(path: Path) -> Source:
    if path.is_dir() or path.suffix.lower() == ".zip":
        return read_source(path)
    try:
        table = read_table(path, _COLUMNS)
    except MissingColumnError:  # MVSO's sentiment files have no header
        return read_source(path)
    scores = (numbers(table, name) for name in ("sentiment", *EMOTIONS))
    rows = table.rows.with_columns(keys(table), languages_or_the_files(table, path), *scores)
    given = rows.select(pl.sum_horizontal(col(EMOTIONS).is_not_null())).to_series()
    refuse(table, "key", given.is_between(1, len(EMOTIONS) - 1), "has only some of the 24 emotions")
    rows = without_repeats(rows, ["language", "key"], table.file).sort("language", "key")
    emotions = rows.unpivot(list(EMOTIONS), index=["language", "key"], variable_name="emotion")
    return Source(rows["language", "key", "sentiment"], emotions.drop_nulls(), table.notes)
