"""Cypher on embedded Ladybug."""

import glob
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import starmap
from pathlib import Path
from typing import Any

import ladybug
import polars as pl

from mvso_kg.base.errors import GraphError, QueryError, one_line
from mvso_kg.base.files import remove
from mvso_kg.mapping.entries import ONTOLOGY_MODULES
from mvso_kg.mapping.projection import MOST_PHOTOS_AT_ONCE, Projection
from mvso_kg.mapping.property_graph import property_graph
from mvso_kg.mapping.terms import Edge
from mvso_kg.query.engines.base import Engine, Parameters, frame_of, one_frame
from mvso_kg.store.cache import cached

_DATABASE = "graph.lbug"
_ROWS_A_BATCH = 100_000
_MEMORY = 2 << 30
_MOST_BYTES = 1 << 36  # address space only; the default of 8 TiB fails under `ulimit -v`


def _columns(rows: pl.DataFrame) -> list[str]:
    names = {pl.String: "STRING", pl.Float64: "DOUBLE", pl.Boolean: "BOOLEAN", pl.Int64: "INT64"}
    return [f"`{name}` {names[type(dtype)]}" for name, dtype in rows.schema.items()]


def _fill(projection: Projection, folder: Path) -> None:
    """Each table's rows are gathered as Parquet files, and then copied in at once.

    Millions of edges into a few ANPs do not fit in memory, so only their photo indexes them.
    """
    columns: dict[str | Edge, list[str]] = {}
    places: dict[str | Edge, Path] = {}
    for n, (kind, rows) in enumerate(property_graph(projection)):
        columns[kind] = _columns(rows)
        if rows.height:
            places.setdefault(kind, folder / f"rows-{n}").mkdir(exist_ok=True)
            rows.write_parquet(places[kind] / f"{n:06}.parquet", compression="snappy")
    ends: dict[str, list[Edge]] = {}
    for edge in (kind for kind in columns if isinstance(kind, Edge)):
        ends.setdefault(edge.type, []).append(edge)

    with open_database(folder, read_only=False) as opened, ladybug.Connection(opened) as connection:

        def run(statement: str) -> None:
            try:
                connection.execute(statement)
            except RuntimeError as error:
                raise GraphError(f"cannot build the Cypher database: {one_line(error)}") from error

        def copy(kind: str | Edge, table: str, options: str = "") -> None:
            if place := places.get(kind):
                # Ladybug takes a path as a quoted string, and expands wildcards in it.
                source = re.sub(r"(['\\])", r"\\\1", glob.escape(place.as_posix()))
                run(f"COPY {table} FROM '{source}/*.parquet' {options}")
                remove(place)

        for label in (kind for kind in columns if isinstance(kind, str)):
            run(f"CREATE NODE TABLE {label} ({', '.join(columns[label])}, PRIMARY KEY (id))")
            copy(label, label)
        for name, edges in ends.items():
            pairs = [f"FROM {edge.start[0]} TO {edge.end[0]}" for edge in edges]
            is_one_way = edges[0].start[0] == "Image" and projection.photos > MOST_PHOTOS_AT_ONCE
            storage = " WITH (storage_direction = 'fwd')" * is_one_way
            run(f"CREATE REL TABLE {name} ({', '.join(pairs + columns[edges[0]][2:])}){storage}")
            for edge in edges:
                copy(edge, name, f"(from='{edge.start[0]}', to='{edge.end[0]}')")


def open_database(folder: Path, read_only: bool = True) -> ladybug.Database:
    try:
        return ladybug.Database(
            folder / _DATABASE,
            read_only=read_only,
            buffer_pool_size=_MEMORY,
            max_db_size=_MOST_BYTES,
        )
    except RuntimeError as error:
        raise QueryError(
            f"the Cypher engine cannot start ({one_line(error)}). It reserves"
            f" {_MOST_BYTES >> 30} GB of address space, which `ulimit` may forbid"
        ) from error


def _plain(value: Any) -> Any:
    """A node or relationship without the engine's own bookkeeping."""
    if isinstance(value, dict):
        hidden = ("_ID", "_SRC", "_DST")
        return {k: _plain(v) for k, v in value.items() if k not in hidden and v is not None}
    return [_plain(item) for item in value] if isinstance(value, list) else value


def database(projection: Projection) -> AbstractContextManager[Path]:
    projection = projection.widened(ONTOLOGY_MODULES)
    name = f"ladybug-{ladybug.__version__}-{projection.fingerprint()}"
    return cached(projection.graph.folder, name, lambda folder: _fill(projection, folder))


def execute(
    opened: ladybug.Database, query: str, parameters: Parameters
) -> Iterator[tuple[list[str], list[Any]]]:
    """The columns' names with the rows, in batches. The first comes even if it is empty."""
    # Ladybug cannot tell the type of an empty list, so write those out.
    empty = {name for name, value in parameters.items() if value == []}
    for name in empty:
        query = re.sub(rf"\${re.escape(name)}\b", "CAST([] AS STRING[])", query)
    given = {name: value for name, value in parameters.items() if name not in empty}
    with ladybug.Connection(opened) as connection:
        try:
            result = connection.execute(query, given)
        except RuntimeError as error:
            raise QueryError(f"the Cypher query failed: {one_line(error)}") from error
        last = result[-1] if isinstance(result, list) else result
        has_nodes = any(re.search("NODE|REL", kind) for kind in last.get_column_data_types())
        while True:
            rows = last.get_n(_ROWS_A_BATCH)
            yield last.get_column_names(), _plain(rows) if has_nodes else rows
            if not last.has_next():
                return


@contextmanager
def connect(projection: Projection) -> Iterator[Engine]:
    with database(projection) as folder, open_database(folder) as opened:

        def run(query: str, parameters: Parameters) -> pl.DataFrame:
            batches = starmap(frame_of, execute(opened, query, parameters))
            return one_frame(list(batches))

        yield Engine("cypher", run)
