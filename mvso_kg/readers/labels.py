"""A table that gives photo files their classes."""

from pathlib import Path

import polars as pl

from mvso_kg.readers.cells import keys, languages, refuse, refuse_placeholders, refuse_summaries
from mvso_kg.readers.photos.fields import COLUMNS
from mvso_kg.readers.placeholders import MISSING, NO_VALUE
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
    refuse_placeholders(table, "file")
    refuse_summaries(table, "file")
    is_missing = table.rows["label"].str.contains(MISSING)
    refuse(table, "label", is_missing, "stands for an empty cell. Fill it in, or remove the row")
    uploaders = table.rows["uploader"].str.replace(NO_VALUE, "").replace("", None)
    root = folder or path.parent
    files = [str((root / name.replace("\\", "/")).resolve()) for name in table.rows["file"]]
    return table.rows.with_columns(
        keys(table, "label"), languages(table), uploaders, file=pl.Series(files)
    )
