"""A table's strings as numbers, keys and languages. Each error names its line."""

from collections.abc import Sequence

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import language_code
from mvso_kg.readers.placeholders import MISSING, NO_VALUE, SUMMARY
from mvso_kg.readers.table import Column, Table
from mvso_kg.readers.text import shown

KEY = Column("key", ("anp", "anps", "adjective noun pair", "concept", "phrase", "name", "term"))
LANGUAGE = Column("language", ("lang", "language code"))

NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"
_MAYBE_THOUSANDS = r"^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$"
MAX_KEY_LENGTH = 1_000


def numbers(table: Table, name: str) -> pl.Series:
    """A column as finite floats, each equal to `float()` of its text. Empty cells stay null.

    A decimal comma is read as a point, unless it may as well separate thousands.
    """
    text = table.rows[name]
    values = text.cast(pl.Float64, strict=False)
    if values.null_count() == text.null_count() and values.is_finite().all():
        return values

    text = text.str.replace("−", "-", literal=True)
    values = text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    bad = text.is_not_null() & ~values.is_finite().fill_null(False)
    problem = "is not a finite number"
    if bad[0] and not table.has_header:
        problem += f". If this row is a header, write it as {','.join(table.rows.columns[:-1])}"
    refuse(table, name, bad, problem)

    commas = text.str.contains(",", literal=True)
    if commas.any():
        doubtful = text.str.contains(_MAYBE_THOUSANDS)
        # Spreadsheets separate with semicolons exactly where the comma is the decimal mark.
        proven = table.separator == ";" or (commas & ~doubtful).any()
        if text.str.contains(".", literal=True).any() or not proven:
            refuse(
                table,
                name,
                doubtful & (commas | proven),
                "may have a decimal mark or a thousands mark. Write the whole column with "
                "decimal points and no thousands marks",
            )
    return values


def prose(table: Table, name: str) -> pl.Series:
    """A column of free text that every export can carry."""
    text = table.rows[name]
    refuse(table, name, text.str.contains(NOT_IN_XML), "holds a control character. Remove it")
    return text


def keys(table: Table, name: str = "key") -> pl.Series:
    """A column of keys, spelled exactly as in the file, that every export can carry."""
    text = prose(table, name)
    refuse(table, name, text.str.contains("\n"), "holds a line break. Is a quotation mark astray?")
    too_long = text.str.len_chars() > MAX_KEY_LENGTH
    refuse(table, name, too_long, f"is longer than the limit of {MAX_KEY_LENGTH:,} characters")
    return text


def languages(table: Table, name: str = "language") -> pl.Series:
    """A column of language names or codes, as BCP 47 codes."""
    # NA would otherwise be Nauru.
    refuse(table, name, table.rows[name].str.contains(MISSING), "stands for an empty cell")
    codes = {}
    firsts = table.rows.drop_nulls(name).unique(name, keep="first", maintain_order=True)
    for text, line in firsts.select(name, "line").iter_rows():
        try:
            codes[text] = language_code(text)
        except InputError as error:
            raise InputError(str(error), table.file, line) from error
    return table.rows[name].replace(codes)


def refuse_placeholders(table: Table, name: str) -> None:
    """For a column in which `NA`, `-` and the like can only mean that the value is not known."""
    is_placeholder = table.rows[name].str.contains(NO_VALUE)
    refuse(table, name, is_placeholder, "stands for an empty cell. Fill it in, or remove the row")


def refuse_summaries(table: Table, name: str, is_suspect: pl.Series | bool = True) -> None:
    is_summary = table.rows[name].str.contains(SUMMARY) & is_suspect
    refuse(table, name, is_summary, "marks a spreadsheet's summary. Remove the row")


def refuse(table: Table, name: str, bad: pl.Series, problem: str) -> None:
    """Raise for the first row that `bad` marks, quoting its cell of the column `name`."""
    if bad.any():
        cell, line = table.rows.filter(bad).select(name, "line").row(0)
        raise InputError(f"the {name} {shown(cell)} {problem}", table.file, line)


def without_repeats(rows: pl.DataFrame, identity: Sequence[str], file: str) -> pl.DataFrame:
    """Keep the first of identical rows, and refuse rows that share `identity` but differ.

    `rows` has a `line` column, and values already converted, so that 0.5 repeats 0.50.
    """
    if not rows.select(identity).is_duplicated().any():
        return rows
    distinct = rows.unique(rows.drop("line").columns, keep="first", maintain_order=True)
    first_line = pl.col("line").first().over(identity)
    clashes = distinct.with_columns(first_line=first_line).filter(pl.col("line") != first_line)
    for row in clashes.head(1).iter_rows(named=True):
        raise InputError(
            f"{shown(row[identity[-1]])} is also on line {row['first_line']}, with different "
            "values. Keep one of the two",
            file,
            row["line"],
        )
    return distinct
