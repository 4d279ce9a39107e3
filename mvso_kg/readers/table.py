"""The one reader of tables that people edit, as delimited text or as a workbook.

`read_table` gives strings and the line of each row. The functions of `cells` turn a column into
numbers, keys or language codes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.readers.header import Column, Shape, find_shape
from mvso_kg.readers.placeholders import FORMULA_ERROR, MISSING
from mvso_kg.readers.rows import Row, split_rows, take_separator_line
from mvso_kg.readers.text import Text, read_text, shown

__all__ = ["Column", "Table", "read_table"]


@dataclass(frozen=True)
class Table:
    """What a file holds."""

    file: str
    rows: pl.DataFrame
    """A string column for each `Column` asked for, null where empty or absent, and `line`."""
    separator: str = ","
    has_header: bool = True
    notes: tuple[str, ...] = ()
    """What was left out: a title, and columns that nobody asked for."""


def read_table(
    source: Path | Text,
    columns: Sequence[Column],
    *,
    header_optional: bool = False,
    may_be_empty: bool = False,
) -> Table:
    """Read a table of at least one row, or raise `InputError` with the file and line.

    `header_optional` is for tables of a key and a number, given as `columns` in that order.
    """
    text, separators = take_separator_line(
        source if isinstance(source, Text) else read_text(source)
    )
    if not text.content.strip():
        raise InputError("the file is empty", text.file)
    shape = find_shape(text, separators, columns, header_optional)
    header = shape.header.cells if shape.header else None
    margin = 0 if header else min(shape.positions.values())
    width = len(header) if header else margin + len(shape.positions)
    titles: list[Row] = []
    lines: list[int] = []
    body: list[list[str]] = []
    for row in split_rows(text, shape.separator):
        if row.cells == header:
            continue
        if row.line < shape.first_line:
            titles.append(row)
        elif len(row.cells) > width:
            raise _too_wide(row, width, shape.separator, text.file)
        elif margin and any(row.cells[:margin]):
            raise InputError("the row starts further left than those above", text.file, row.line)
        else:
            lines.append(row.line)
            body.append(row.cells + [""] * (width - len(row.cells)))
    if not body and not may_be_empty:
        raise InputError("the table has no rows", text.file)

    cells = list(zip(*body, strict=True)) or [()] * width
    rows = pl.DataFrame({"line": lines}, {"line": pl.Int64}).select(
        *(_column(column, cells, shape) for column in columns), "line"
    )
    _refuse_formula_errors(rows, columns, text.file)
    _refuse_blanks(rows, columns, text.file)
    return Table(text.file, rows, shape.separator, bool(header), _notes(titles, shape, text.file))


def _column(column: Column, cells: list[tuple[str, ...]], shape: Shape) -> pl.Expr | pl.Series:
    if column.name not in shape.positions:
        return pl.lit(None, pl.String).alias(column.name)
    values = pl.Series(column.name, cells[shape.positions[column.name]], pl.String)
    if column.blank or not column.required:
        values = values.str.replace(MISSING, "")
    return values.replace("", None)


def _refuse_formula_errors(rows: pl.DataFrame, columns: Sequence[Column], file: str) -> None:
    for name in (column.name for column in columns):
        failed = rows[name].str.contains(FORMULA_ERROR)
        if failed.any():
            cell, line = rows.filter(failed).select(name, "line").row(0)
            message = f"the {name} {shown(cell)} is a spreadsheet's error. Put a value in its place"
            raise InputError(message, file, line)


def _too_wide(row: Row, width: int, separator: str, file: str) -> InputError:
    advice = "Put quotation marks around a cell that holds the separator"
    if separator == ",":
        advice = "Write decimals with a point, and put quotation marks around text with a comma"
    message = f"the row has {len(row.cells)} cells and the table {width} columns. {advice}"
    return InputError(message, file, row.line)


def _refuse_blanks(rows: pl.DataFrame, columns: Sequence[Column], file: str) -> None:
    needed = [column.name for column in columns if column.required and not column.blank]
    gaps = rows.filter(pl.any_horizontal(False, *(pl.col(name).is_null() for name in needed)))
    for row in gaps.head(1).iter_rows(named=True):
        name = next(name for name in needed if row[name] is None)
        start = next((f" {shown(cell)}" for cell in row.values() if isinstance(cell, str)), "")
        message = f"the row{start} has no {name}"
        if sum(isinstance(cell, str) for cell in row.values()) == 1 and " " in start.strip():
            message += ". Separate its cells as in the other rows, with commas or tabs"
        raise InputError(message, file, row["line"])


def _notes(titles: list[Row], shape: Shape, file: str) -> tuple[str, ...]:
    notes = [
        f"{file}, line {line}: skipped as a title: {shown(' '.join(cells).strip())}"
        for line, cells in titles
    ]
    header = shape.header.cells if shape.header else []
    used = set(shape.positions.values())
    if unused := [shown(name) for i, name in enumerate(header) if name and i not in used]:
        notes.append(f"{file}: columns not used: {', '.join(unused)}")
    return tuple(notes)
