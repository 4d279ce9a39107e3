"""Runs a named query, and gives its answer the same types and order on every engine."""

import math
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from itertools import pairwise
from typing import Any

import polars as pl

from mvso_kg.base.errors import QueryError
from mvso_kg.mapping.projection import Projection
from mvso_kg.query.catalogue.header import NamedQuery, named_query, query_names
from mvso_kg.query.catalogue.inputs import check_inputs
from mvso_kg.query.catalogue.parameters import checked_parameters, for_engine
from mvso_kg.query.catalogue.python_steps import FINISHES
from mvso_kg.query.engines.base import Engine
from mvso_kg.store.schema import SUBCLUSTER
from mvso_kg.store.snapshot import Snapshot

LIST_SEPARATOR = "\x1f"
"""What GROUP_CONCAT puts between items, since SPARQL has no lists. No key or label holds it."""

PHOTOS_A_SLICE = 750_000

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
        text, used = query.text(engine.dialect), for_engine(query, engine.dialect, parameters)
        slices = _slices(graph, parameters) if "$from_subcluster" in text else [{}]
        parts = [_finished(query, engine.run(text, used | one), parameters) for one in slices]
        if not engine.run(_ANY_ANP[engine.dialect], {}).height:
            raise QueryError("that server holds no graph yet. `mvso-kg load` puts one there")
    return _ordered(query, pl.concat(parts), parameters)


def _slices(graph: Snapshot, parameters: dict[str, Any]) -> list[dict[str, str]]:
    """Ranges of subclusters. Grouping all the edges of millions of photos outgrows the engine."""
    ids = graph.read("clusters").filter(level=SUBCLUSTER)["id"]
    count = 1 if parameters["cluster"] else 1 + graph.rows("images") // PHOTOS_A_SLICE
    step = math.ceil(len(ids) / count)
    cuts = ["", *ids.gather_every(step, offset=step), "~"]  # ids are ASCII
    return [{"from_subcluster": low, "to_subcluster": high} for low, high in pairwise(cuts)]


def _finished(query: NamedQuery, rows: pl.DataFrame, parameters: dict[str, Any]) -> pl.DataFrame:
    rows = rows.select(_typed(rows[column], kind) for column, kind in query.columns.items())
    return finish(rows, parameters) if (finish := FINISHES.get(query.name)) else rows


def _ordered(query: NamedQuery, rows: pl.DataFrame, parameters: dict[str, Any]) -> pl.DataFrame:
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
    items = items.cast(pl.List(pl.String)).fill_null([])
    # An absent item is null in Cypher, and empty in SPARQL.
    return items.list.filter(pl.element() != "").list.sort()
