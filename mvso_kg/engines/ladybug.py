"""Cypher on embedded Ladybug."""

import glob
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import ladybug
import polars as pl

from mvso_kg.engines.base import Engine, Parameters, frame_of
from mvso_kg.errors import QueryError, one_line
from mvso_kg.mapping.entries import ONTOLOGY_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.property_graph import edge_frames, node_frames
from mvso_kg.store.cache import cached

_DATABASE = "graph.lbug"
_MEMORY = 2 << 30
_MOST_BYTES = 1 << 36  # address space only; the default of 8 TiB fails under `ulimit -v`


def _columns(rows: pl.DataFrame) -> list[str]:
    names = {pl.String: "STRING", pl.Float64: "DOUBLE", pl.Boolean: "BOOLEAN", pl.Int64: "INT64"}
    return [f"`{name}` {names[type(dtype)]}" for name, dtype in rows.schema.items()]


def _fill(projection: Projection, folder: Path) -> None:
    nodes = node_frames(projection)
    edges = list(edge_frames(projection, nodes))
    ends: dict[str, list[str]] = {}
    for edge, _ in edges:
        ends.setdefault(edge.type, []).append(f"FROM {edge.start[0]} TO {edge.end[0]}")
    properties = {edge.type: _columns(rows)[2:] for edge, rows in edges}
    scratch = folder / "rows.parquet"
    # Ladybug takes a path as a quoted string, and expands wildcards in it.
    source = re.sub(r"(['\\])", r"\\\1", glob.escape(scratch.as_posix()))

    with (
        open_database(folder, read_only=False) as database,
        ladybug.Connection(database) as connection,
    ):

        def copy(table: str, rows: pl.DataFrame, options: str = "") -> None:
            if rows.height:
                rows.write_parquet(scratch, compression="uncompressed")
                connection.execute(f"COPY {table} FROM '{source}' {options}")
                scratch.unlink()

        for label, rows in nodes.items():
            columns = ", ".join(_columns(rows))
            connection.execute(f"CREATE NODE TABLE {label} ({columns}, PRIMARY KEY (id))")
            copy(label, rows)
        for name, pairs in ends.items():
            connection.execute(f"CREATE REL TABLE {name} ({', '.join(pairs + properties[name])})")
        for edge, rows in edges:
            copy(edge.type, rows, f"(from='{edge.start[0]}', to='{edge.end[0]}')")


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
    opened: ladybug.Database, query: str, parameters: Parameters, most_rows: int | None = None
) -> tuple[list[str], list[Any]]:
    """The columns' names, and the rows."""
    # Ladybug cannot tell the type of an empty list, so write those out.
    empty = {name for name, value in parameters.items() if value == []}
    for name in empty:
        query = re.sub(rf"\${re.escape(name)}\b", "CAST([] AS STRING[])", query)
    given = {name: value for name, value in parameters.items() if name not in empty}
    with ladybug.Connection(opened) as connection:
        try:
            result = connection.execute(query, given)
            last = result[-1] if isinstance(result, list) else result
            rows: list[Any] = last.get_n(most_rows) if most_rows else last.get_all()
        except RuntimeError as error:
            raise QueryError(f"the Cypher query failed: {one_line(error)}") from error
        if any(re.search("NODE|REL", kind) for kind in last.get_column_data_types()):
            rows = _plain(rows)
        return last.get_column_names(), rows


@contextmanager
def connect(projection: Projection) -> Iterator[Engine]:
    with database(projection) as folder, open_database(folder) as opened:
        yield Engine("cypher", lambda query, given: frame_of(*execute(opened, query, given)))
