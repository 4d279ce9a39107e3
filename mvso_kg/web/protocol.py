"""The query operation of the SPARQL 1.1 Protocol, and RDF in the syntax that is asked for."""

from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from pyoxigraph import (
    NamedNode,
    QueryResultsFormat,
    RdfFormat,
    parse,
    parse_query_results,
    serialize,
)

from mvso_kg.base.errors import InputError
from mvso_kg.web.limits import QUERY_BYTES, Refusal
from mvso_kg.web.requests import Current, body_of, in_turn, preferred
from mvso_kg.web.site import State

router = APIRouter()

RDF_TYPES = {
    "text/turtle": RdfFormat.TURTLE,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
}
_RESULT_TYPES = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
_DATASET = {"default-graph-uri": "default_graph", "named-graph-uri": "named_graphs"}
_READ_ONLY = "this endpoint is read-only"


def rdf_response(state: State, ntriples: bytes, kind: str) -> Response:
    used = {k: iri for k, iri in state.projection.prefixes.items() if iri.encode() in ntriples}
    text = serialize(parse(ntriples, RdfFormat.N_TRIPLES), format=RDF_TYPES[kind], prefixes=used)
    return Response(text, media_type=kind, headers={"Vary": "Accept"})


@router.get("/sparql", operation_id="sparql_get")
@router.post("/sparql", operation_id="sparql_post")
async def sparql(request: Request, state: Current) -> Response:
    """SPARQL 1.1 queries, as `query` in the URL or a form, or as `application/sparql-query`."""
    fields = await _fields(request)
    if not fields and request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return RedirectResponse("/console")
    if "update" in fields:
        raise Refusal(403, _READ_ONLY)
    if len(fields.get("query", ())) != 1:
        raise InputError("give exactly one query")
    dataset = _dataset(fields, state.graph.base_iri)

    def answer() -> Response:
        kind, body = state.queries.sparql(fields["query"][0], dataset)
        if kind == "triples":
            return rdf_response(state, body, preferred(request, list(RDF_TYPES)))
        wanted = preferred(request, list(_RESULT_TYPES))
        results = parse_query_results(body, QueryResultsFormat.TSV)
        text = results.serialize(format=_RESULT_TYPES[wanted])
        return Response(text, media_type=wanted, headers={"Vary": "Accept"})

    return await in_turn(request, "queries", answer)


async def _fields(request: Request) -> dict[str, list[str]]:
    fields = parse_qs(request.url.query)
    if request.method == "GET":
        return fields
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        text = (await body_of(request, QUERY_BYTES)).decode()
    except UnicodeDecodeError:
        raise InputError("the request is not UTF-8") from None
    if kind == "application/x-www-form-urlencoded":
        return fields | parse_qs(text)
    if kind == "application/sparql-query":
        return fields | {"query": [text]}
    if kind == "application/sparql-update":
        raise Refusal(403, _READ_ONLY)
    raise Refusal(415, "send a form, or application/sparql-query")


def _dataset(fields: dict[str, list[str]], base_iri: str) -> dict[str, list[str]]:
    """All is in the default graph, which clients that must name one may call by the base IRI."""
    given = {ours: fields.get(name, []) for name, ours in _DATASET.items()}
    try:
        [NamedNode(iri) for iris in given.values() for iri in iris]
    except ValueError as error:
        raise InputError(f"a graph's name is not an IRI ({error})") from error
    return given if any(given.values()) and base_iri not in given["default_graph"] else {}
