"""Runs a named query, and gives its answer the same types and order on every engine."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import polars as pl

from mvso_kg.catalogue.finishes import FINISHES
from mvso_kg.catalogue.header import NamedQuery, named_query, query_names
from mvso_kg.catalogue.inputs import check_inputs
from mvso_kg.catalogue.parameters import checked_parameters, for_engine
from mvso_kg.engines.base import Engine
from mvso_kg.errors import QueryError
from mvso_kg.mapping.projection import Projection
from mvso_kg.store.snapshot import Snapshot

LIST_SEPARATOR = "\x1f"
"""What GROUP_CONCAT puts between items, since SPARQL has no lists. No key or label holds it."""

Connect = Callable[[Projection], AbstractContextManager[Engine]]

_ANY_ANP = {
    "sparql": "SELECT ?anp { scheme:mvso skos:hasTopConcept ?anp } LIMIT 1",
    "cypher": "MATCH (a:ANP) RETURN a.id LIMIT 1",
}
_TYPES = {"text": pl.String, "integer": pl.Int64, "number": pl.Float64, "boolean": pl.Boolean}


def listing() -> pl.DataFrame:
    """A row a named query."""
    return pl.DataFrame(
        {
            "name": query.name,
            "purpose": query.purpose,
            "parameters": [
                name if parameter.default == "" else f"{name}={parameter.default}"
                for name, parameter in query.parameters.items()
            ],
            "note": query.note,
        }
        for query in map(named_query, query_names())
    )


def answer(graph: Snapshot, name: str, given: Mapping[str, Any], connect: Connect) -> pl.DataFrame:
    query = named_query(name)
    parameters = checked_parameters(query, given, graph)
    check_inputs(query, parameters, graph)
    with connect(Projection(graph, query.modules)) as engine:
        rows = engine.run(query.text(engine.dialect), for_engine(query, engine.dialect, parameters))
        if not engine.run(_ANY_ANP[engine.dialect], {}).height:
            raise QueryError("that server holds no graph yet. `mvso-kg load` puts one there")
    return finished(query, rows, parameters)


def finished(query: NamedQuery, rows: pl.DataFrame, parameters: dict[str, Any]) -> pl.DataFrame:
    """An engine's rows as the answer."""
    rows = rows.select(_typed(rows[column], kind) for column, kind in query.columns.items())
    if finish := FINISHES.get(query.name):
        rows = finish(rows, parameters)
    keys = [pl.col(column.removeprefix("-")) for column in query.order]
    rows = rows.sort(
        # Engines add in different orders, which must not reorder a tie.
        [key.round(9) if rows.select(key).dtypes[0].is_float() else key for key in keys],
        descending=[column.startswith("-") for column in query.order],
        nulls_last=True,
    )
    return rows.rename({"cluster": parameters.get("level", "cluster")}, strict=False)


def _typed(column: pl.Series, kind: str) -> pl.Series:
    if kind != "list":
        return column.cast(_TYPES[kind])
    items = column.str.split(LIST_SEPARATOR) if column.dtype == pl.String else column
    return items.cast(pl.List(pl.String)).list.drop_nulls().list.sort()
