"""Runs a named query, and gives its answer the same types and order on every engine."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from mvso_kg import engines
from mvso_kg.catalogue.header import named_query, query_names
from mvso_kg.catalogue.parameters import checked_parameters
from mvso_kg.mapping.projection import Projection
from mvso_kg.store.snapshot import Snapshot

LIST_SEPARATOR = "\x1f"
"""What GROUP_CONCAT puts between items, since SPARQL has no lists. No key or label holds it."""

_TYPES = {"text": pl.String, "integer": pl.Int64, "number": pl.Float64, "boolean": pl.Boolean}


def listing() -> pl.DataFrame:
    """A row a named query."""
    return pl.DataFrame(
        {
            "name": query.name,
            "purpose": query.purpose,
            "parameters": [
                name if parameter.default in (None, "") else f"{name}={parameter.default}"
                for name, parameter in query.parameters.items()
            ],
        }
        for query in map(named_query, query_names())
    )


def answer(graph: Snapshot, name: str, given: Mapping[str, Any], engine: str) -> pl.DataFrame:
    query = named_query(name)
    parameters = checked_parameters(query, given, graph)
    with engines.connect(engine, Projection(graph, query.modules)) as connection:
        rows = connection.run(query.text(connection.dialect), parameters)
    rows = rows.select(_typed(rows[column], kind) for column, kind in query.columns.items())
    rows = rows.sort(
        [column.removeprefix("-") for column in query.order],
        descending=[column.startswith("-") for column in query.order],
        nulls_last=True,
    )
    return rows.rename({"cluster": parameters["level"]}) if "level" in parameters else rows


def _typed(column: pl.Series, kind: str) -> pl.Series:
    if kind != "list":
        return column.cast(_TYPES[kind])
    items = column.str.split(LIST_SEPARATOR) if column.dtype == pl.String else column
    return items.cast(pl.List(pl.String)).list.sort()
