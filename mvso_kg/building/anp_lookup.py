"""Finds the ANPs that the rows of a user's table mean."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.folding import folded


def with_anps(
    rows: pl.DataFrame, anps: pl.DataFrame, language: str = "language", key: str = "key"
) -> pl.Series:
    """The id of each row's ANP: the one with that key, or else the only one spelt like it."""
    spelling = folded(col("key")).str.replace_all(" ", "")
    exact = anps.select("language", "key", exact="id")
    alike = anps.select("language", spelling=spelling, alike="id").unique(
        ["language", "spelling"], keep="none"
    )
    return (
        rows.select(language=language, key=key)
        .with_columns(spelling=spelling)
        .join(exact, on=["language", "key"], how="left", maintain_order="left")
        .join(alike, on=["language", "spelling"], how="left", maintain_order="left")
        .select(anp=pl.coalesce("exact", "alike"))
        .to_series()
    )


def known_rows(
    anps: pl.DataFrame, files: Sequence[Path], read: Callable[[Path], pl.DataFrame]
) -> tuple[pl.DataFrame, tuple[str, ...]]:
    """The rows that name an ANP, with its id as `anp`, and notes on those that do not."""
    known, notes = [], []
    for file in files:
        rows = read(file)
        rows = rows.with_columns(with_anps(rows, anps))
        unknown = rows.filter(col("anp").is_null())
        examples = ", ".join(
            f"{key!r} ({language}, line {line})"
            for language, key, line in unknown["language", "key", "line"].head(3).rows()
        )
        if unknown.height == rows.height:
            raise InputError(f"no row names an ANP of this graph: {examples}", file)
        if unknown.height:
            notes.append(
                f"{file}: left out {unknown.height:,} rows that name no ANP, such as {examples}"
            )
        known.append(rows.drop_nulls("anp"))
    return pl.concat(known), tuple(notes)
