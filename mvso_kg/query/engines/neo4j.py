"""Cypher on a Neo4j server, in a session that the server keeps from writing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl
from neo4j.graph import Node, Path, Relationship

from mvso_kg.query.engines.base import Engine, Parameters, frame_of
from mvso_kg.query.servers import bolt
from mvso_kg.query.servers.address import Address


def _plain(value: Any) -> Any:
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(item) for key, item in sorted(value.items())}
    if isinstance(value, Path):
        return {"nodes": _plain(list(value.nodes)), "relationships": _plain(list(value))}
    return [_plain(item) for item in value] if isinstance(value, list) else value


@contextmanager
def connect(address: Address) -> Iterator[Engine]:
    with bolt.session(address) as session:

        def run(query: str, parameters: Parameters) -> pl.DataFrame:
            with session.begin_transaction() as transaction:
                result = transaction.run(query, dict(parameters))
                rows = frame_of(result.keys(), _plain(result.values()))
                transaction.rollback()
            return rows

        yield Engine("cypher", run)
