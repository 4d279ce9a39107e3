"""Visitors' queries on one state of a graph. The server builds databases, and workers read them."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import polars as pl
from pyoxigraph import QueryResultsFormat, parse_query_results

from mvso_kg.mapping.entries import ONTOLOGY_MODULES
from mvso_kg.mapping.projection import Projection
from mvso_kg.query.catalogue.answers import answer
from mvso_kg.query.engines import ladybug, oxigraph
from mvso_kg.query.engines.base import Engine, Parameters, frame_of, one_frame
from mvso_kg.query.engines.cypher import check_parameters
from mvso_kg.query.engines.sparql import frame_from, frame_from_ntriples
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.web.confinement import landlock_version
from mvso_kg.web.limits import Limits, Refusal
from mvso_kg.web.pool import Pool

_DATABASES = {"sparql": oxigraph.database, "cypher": ladybug.database}
_NAMED_ROWS = 2_000_000


class Queries:
    def __init__(self, graph: Snapshot, pool: Pool, limits: Limits) -> None:
        self._graph, self._pool, self._limits = graph, pool, limits
        self._held = ExitStack()  # a release's databases are temporary, and last as long as this
        self._folders: dict[tuple[str, ...], Path] = {}
        self._locks: dict[tuple[str, ...], threading.Lock] = {}
        self.sparql_has_photos = graph.rows("images") <= oxigraph.MOST_PHOTOS
        self.takes_cypher = landlock_version() > 0

    def close(self) -> None:
        self._held.close()

    def _ask(self, dialect: str, projection: Projection, **request: Any) -> tuple[str, bytes]:
        key = (dialect, *projection.widened(ONTOLOGY_MODULES).modules)
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._folders or not self._folders[key].exists():
                self._folders[key] = self._held.enter_context(_DATABASES[dialect](projection))
        return self._pool.ask(dialect, self._folders[key], request)

    def sparql(
        self, query: str, dataset: Mapping[str, list[str]] | None = None
    ) -> tuple[str, bytes]:
        """`solutions` as TSV, or `triples` as N-Triples."""
        projection = Projection(self._graph, () if self.sparql_has_photos else ONTOLOGY_MODULES)
        given = {"prefixes": projection.prefixes, "dataset": dataset or {}}
        return self._ask("sparql", projection, query=query, rows=self._limits.rows, **given)

    def sparql_rows(self, query: str) -> pl.DataFrame:
        kind, body = self.sparql(query)
        if kind == "solutions":
            return frame_from(parse_query_results(body, QueryResultsFormat.TSV))
        return frame_from_ntriples(body)

    def cypher_rows(self, query: str) -> pl.DataFrame:
        if not self.takes_cypher:
            raise Refusal(403, "this system cannot confine Cypher, so only named queries run")
        check_parameters(query, {})
        return self._cypher(Projection(self._graph), query, {}, is_free=True)

    def _cypher(
        self, projection: Projection, query: str, parameters: Parameters, is_free: bool
    ) -> pl.DataFrame:
        rows = self._limits.rows if is_free else _NAMED_ROWS
        request = {"query": query, "parameters": parameters, "is_free": is_free, "rows": rows}
        batches = self._ask("cypher", projection, **request)[1].splitlines()
        return one_frame([frame_of(*json.loads(batch)) for batch in batches])

    def named(self, name: str, parameters: Mapping[str, str]) -> pl.DataFrame:
        @contextmanager
        def connect(projection: Projection) -> Iterator[Engine]:
            yield Engine(
                "cypher", lambda query, given: self._cypher(projection, query, given, False)
            )

        return answer(self._graph, name, parameters, connect)
