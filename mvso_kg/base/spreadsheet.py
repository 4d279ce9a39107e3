"""Rows that are safe to open in a spreadsheet."""

import polars as pl
import polars.selectors as cs


def _flat(name: str, dtype: pl.DataType) -> pl.Expr:
    column = pl.col(name)
    if isinstance(dtype, pl.List):
        item = pl.element()
        text = item.struct.json_encode() if dtype.inner == pl.Struct else item.cast(pl.String)
        return column.list.eval(text).list.join("; ")
    return column


def spreadsheet_safe(rows: pl.DataFrame) -> pl.DataFrame:
    """Lists are joined, and text that a spreadsheet would run as a formula gets an apostrophe."""
    flat = rows.select(_flat(name, dtype) for name, dtype in rows.schema.items())
    text = cs.string().as_expr()
    is_formula = text.str.contains(r"^[=+\-@\t\r]") & text.cast(pl.Float64, strict=False).is_null()
    return flat.with_columns(pl.when(is_formula).then("'" + text).otherwise(text).name.keep())


def without_guard(text: pl.Series) -> pl.Series:
    """Text as it was before `spreadsheet_safe`."""
    return text.str.replace(r"^'([=+\-@])", "$1")
