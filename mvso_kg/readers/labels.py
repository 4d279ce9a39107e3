"""A table that gives photo files their classes."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import keys, languages
from mvso_kg.readers.photos.fields import COLUMNS
from mvso_kg.readers.table import Column, read_table

_ALIASES = {column.name: column.aliases for column in COLUMNS}
_COLUMNS = (
    Column("file", _ALIASES["file"]),
    Column("label", ("class", "theme", "key", "anp")),
    *(Column(name, _ALIASES[name], required=False) for name in ("uploader", "language")),
)


def read_labels(path: Path, folder: Path | None) -> pl.DataFrame:
    """file, label, uploader, language, line. Files are relative to `folder`, or the table."""
    table = read_table(path, _COLUMNS)
    root = folder or path.parent
    files = [str((root / name.replace("\\", "/")).resolve()) for name in table.rows["file"]]
    return table.rows.with_columns(keys(table, "label"), languages(table), file=pl.Series(files))
