"""What every engine offers."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

Scalar = str | int | float | bool
Parameters = Mapping[str, Scalar | Sequence[Scalar]]
Dialect = Literal["sparql", "cypher"]


@dataclass(frozen=True)
class Engine:
    dialect: Dialect
    run: Callable[[str, Parameters], pl.DataFrame]


def frame_of(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> pl.DataFrame:
    """Rows of Python values as a frame. A column of mixed types, or of maps, becomes text."""
    by_column = list(zip(*rows, strict=True)) or [()] * len(columns)
    return pl.DataFrame([_series(*pair) for pair in zip(columns, by_column, strict=True)])


def one_frame(batches: list[pl.DataFrame]) -> pl.DataFrame:
    """A column that is all null in one batch takes its type from the others."""
    typed = (
        rows.with_columns(pl.lit(None).alias(c.name) for c in rows if not c.count())
        for rows in batches
    )
    return pl.concat(typed, how="vertical_relaxed") if batches[1:] else batches[0]


def _series(name: str, values: Sequence[Any]) -> pl.Series:
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {int, float}:
        return pl.Series(name, values, pl.Float64, strict=False)
    inner = (
        {type(item) for value in values if value for item in value} if kinds == {list} else kinds
    )
    if len(inner - {type(None)}) <= 1 and inner <= {str, int, float, bool, type(None)}:
        return pl.Series(name, values, None if kinds else pl.String)
    return pl.Series(name, [_as_text(value) for value in values], pl.String)


def _as_text(value: Any) -> str | None:
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return None if value is None else str(value)
