"""The process that runs visitors' queries: `python -m mvso_kg.web.worker DIALECT FOLDER`.

A request is a line of JSON. A reply is a line of JSON with a `size`, and then that many bytes.
"""

import io
import json
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from mvso_kg.base.errors import QueryError, one_line
from mvso_kg.web import confinement
from mvso_kg.web.limits import RESULT_BYTES

Request = dict[str, Any]
Answer = Callable[[Request], tuple[str, bytes]]
"""It gives the kind of result, and its bytes."""


def _too_many(rows: int) -> QueryError:
    return QueryError(
        f"the answer passes the limit of {rows:,} rows or {RESULT_BYTES >> 20} MB. Ask for less"
    )


class _Lines(io.BytesIO):
    def __init__(self, most: int, heading: int) -> None:
        super().__init__()
        self._most, self._lines = most, -heading

    def write(self, data: Any) -> int:
        self._lines += data.count(b"\n")
        if self._lines > self._most or self.tell() > RESULT_BYTES:
            raise _too_many(self._most)
        return super().write(data)


def _names(tree: Any) -> Iterator[str]:
    """Of every node in one of rdflib's parse trees."""
    if isinstance(tree, dict):
        yield getattr(tree, "name", "")
    if hasattr(tree, "__iter__") and not isinstance(tree, str):
        for branch in dict.values(tree) if isinstance(tree, dict) else tree:
            yield from _names(branch)


def _sparql(folder: Path) -> Answer:
    from pyoxigraph import NamedNode, QueryResultsFormat, QueryTriples, RdfFormat
    from pyparsing import ParseBaseException
    from rdflib.plugins.sparql.parser import Query, expandUnicodeEscapes

    from mvso_kg.query.engines.oxigraph import explaining_errors, open_store

    def without_service(query: str) -> str:
        """Oxigraph does not show its parse, so both parsers get text that they must read alike."""
        try:
            query = expandUnicodeEscapes(query).replace("\r\n", "\n").replace("\r", "\n")
            if "ServiceGraphPattern" in _names(Query.parse_string(query, parse_all=True)):
                raise QueryError("SERVICE is refused: this endpoint makes no network requests")
        except (ParseBaseException, ValueError) as error:
            raise QueryError(f"not a valid SPARQL 1.1 query: {one_line(error)}") from error
        except RecursionError:
            raise QueryError("the query is nested too deeply") from None
        return query

    def answer(request: Request) -> tuple[str, bytes]:
        query = without_service(request["query"])
        dataset: Any = {key: list(map(NamedNode, iris)) for key, iris in request["dataset"].items()}
        with explaining_errors():
            results = store.query(query, prefixes=request["prefixes"], **dataset)
            if isinstance(results, QueryTriples):
                results.serialize(lines := _Lines(request["rows"], 0), RdfFormat.N_TRIPLES)
                return "triples", lines.getvalue()
            results.serialize(lines := _Lines(request["rows"], 1), QueryResultsFormat.TSV)
            return "solutions", lines.getvalue()

    sys.setrecursionlimit(20_000)  # rdflib's parser recurses for each triple pattern
    without_service("ASK {}")  # its late imports, while files can be read
    _confine(folder)
    store = open_store(folder)
    return answer


def _cypher(folder: Path) -> Answer:
    import ladybug

    from mvso_kg.query.engines.ladybug import execute, open_database

    def answer(request: Request) -> tuple[str, bytes]:
        body, count = bytearray(), 0
        for columns, rows in execute(opened, request["query"], request["parameters"]):
            body += json.dumps([columns, rows], default=_plain).encode() + b"\n"
            if (count := count + len(rows)) > request["rows"] or len(body) > RESULT_BYTES:
                raise _too_many(request["rows"])
        return "rows", bytes(body)

    # The engine imports Python's types for its values when it first meets them.
    with ladybug.Database(max_db_size=1 << 26, buffer_pool_size=1 << 25) as scratch:
        kinds = "$a, $b, date('2015-01-01'), interval('1 day'), gen_random_uuid()"
        list(execute(scratch, f"RETURN {kinds}, CAST(1 AS DECIMAL(2, 1))", {"a": ["x"], "b": 1.0}))
    _confine(folder)
    opened = open_database(folder)
    return answer


def _plain(value: Any) -> Any:
    """Ladybug sums whole numbers as decimals."""
    if hasattr(value, "to_integral"):
        return int(value) if value == value.to_integral() else float(value)
    return str(value)


def _confine(folder: Path) -> None:
    if confinement.landlock_version():
        confinement.confine_to_reading(folder)


def main(dialect: str, folder: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # pages come before queries
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a query can make an engine print

    def reply(head: Request, body: bytes = b"") -> None:
        replies.write(json.dumps(head | {"size": len(body)}).encode() + b"\n" + body)
        replies.flush()

    answer = {"sparql": _sparql, "cypher": _cypher}[dialect](Path(folder))
    confinement.open_nothing_more()
    reply({"kind": "ready"})
    for line in sys.stdin.buffer:
        try:
            kind, body = answer(json.loads(line))
            reply({"kind": kind}, body)
        except Exception as error:  # whatever a query provokes is its sender's to read
            reply({"error": one_line(error)})


if __name__ == "__main__":
    main(*sys.argv[1:])
