"""YFCC100M: tab-separated with no header, in 23 columns, or in 25 with a line number and a hash."""

from urllib.parse import unquote

import polars as pl
from polars import col

from mvso_kg.readers.photos.fields import TAG_SEPARATOR
from mvso_kg.readers.streams import Block, Tally

_POSITIONS = {
    "id": 0,
    "uploader": 1,
    "title": 6,
    "description": 7,
    "tags": 8,
    "url": 14,
    "license": 16,
    "is_video": 22,
}
_WIDTHS = (23, 25)
_ASCII = {f"%{code:02X}": chr(code) for code in range(128)}


def is_yfcc(text: str) -> bool:
    rows = [line.split("\t") for line in text[:100_000].split("\n")[:20]]
    return any(
        len(row) in _WIDTHS and row[0].isdigit() and row[-1] in "01" and "@N" in row[1] + row[3]
        for row in rows
    )


def yfcc_rows(block: Block, tally: Tally, text: bool) -> pl.DataFrame:
    """The photos of a block. Videos are left out."""
    lines = pl.read_csv(
        block.text.encode(),
        has_header=False,
        separator="\0",
        quote_char=None,
        schema={"cells": pl.String},
        row_index_name="line",
        row_index_offset=block.line,
    ).drop_nulls()
    rows = lines.with_columns(col("line").cast(pl.Int64), col("cells").str.split("\t"))
    width = col("cells").list.len().cast(pl.Int64)
    is_odd = ~width.is_in(_WIDTHS)
    for line, count in rows.filter(is_odd).select("line", width).rows():
        tally.skip(line, f"has {count} columns, and YFCC100M has 23 or 25")
    shift = width - _WIDTHS[0]
    wanted = [name for name in _POSITIONS if text or name not in ("title", "description")]
    cells = {
        name: col("cells").list.get(_POSITIONS[name] + (shift // 2 if name == "id" else shift))
        for name in wanted
    }
    rows = rows.filter(~is_odd).select("line", **cells).filter(col("is_video") != "1")
    # A comma inside a tag is encoded, so the tags are split before they are decoded.
    rows = rows.with_columns(col("tags").str.replace_all(",", TAG_SEPARATOR, literal=True))
    return rows.with_columns(
        _decoded(rows[name]) for name in ("title", "description", "tags") if name in wanted
    )


def _decoded(cells: pl.Series) -> pl.Series:
    """`unquote_plus`, which only text beyond ASCII needs Python for."""
    cells = cells.str.replace_all("+", " ", literal=True)
    is_wide = cells.str.contains("%[89a-fA-F]")
    plain = cells.str.replace_many(list(_ASCII), list(_ASCII.values()), ascii_case_insensitive=True)
    return plain.scatter(is_wide.arg_true(), list(map(unquote, cells.filter(is_wide))))
