"""SPARQL on any endpoint. The protocol's query operation cannot write."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qs

import polars as pl
from pyoxigraph import QueryResultsFormat, parse_query_results

from mvso_kg.base.errors import ServerError
from mvso_kg.mapping.projection import Projection
from mvso_kg.query.engines.base import Engine, Parameters
from mvso_kg.query.engines.sparql import bind, frame_from, frame_from_ntriples
from mvso_kg.query.servers.address import Address
from mvso_kg.query.servers.http import requests

_HEADERS = {
    "Content-Type": "application/sparql-query",
    "Accept": "application/sparql-results+json, application/n-triples;q=0.9",
}


@contextmanager
def connect(address: Address, projection: Projection) -> Iterator[Engine]:
    # On one line, so that the server's line numbers are the user's.
    prologue = "".join(f"PREFIX {name}: <{iri}> " for name, iri in projection.prefixes.items())
    dataset: dict[str, str] = {}
    with requests(address) as send:

        def run(query: str, parameters: Parameters) -> pl.DataFrame:
            response = send(
                "POST", dataset, _HEADERS, (prologue + bind(query, parameters)).encode()
            )
            try:
                if "n-triples" in response.headers.get("content-type", ""):
                    return frame_from_ntriples(response.content)
                return frame_from(parse_query_results(response.content, QueryResultsFormat.JSON))
            except SyntaxError as error:
                raise ServerError(f"{address} did not answer as a SPARQL endpoint does") from error

        # Look where `load` puts the graph, if it is there and the URL does not say otherwise.
        base = projection.graph.base_iri
        if "default-graph-uri" not in parse_qs(address.url.query):
            is_loaded = run(f"ASK {{ GRAPH <{base}> {{ scheme:mvso ?p ?o }} }}", {})
            dataset |= {"default-graph-uri": base} if is_loaded.rows() == [(True,)] else {}
        yield Engine("sparql", run)
