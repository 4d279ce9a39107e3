"""The explorer's pages. Each is drawn on the server, and has a URL."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from mvso_kg.base.errors import ModelError
from mvso_kg.mapping.rdf.reader import ntriples
from mvso_kg.mapping.rdf.statements import triples_about
from mvso_kg.query.catalogue.header import named_query, query_names
from mvso_kg.query.lookup.compare import compare
from mvso_kg.store.runs import last_run
from mvso_kg.store.schema import LEXICON
from mvso_kg.web.api import By, Text, described, found
from mvso_kg.web.figures import concepts as figures
from mvso_kg.web.figures.pages import templates
from mvso_kg.web.protocol import RDF_TYPES, rdf_response
from mvso_kg.web.requests import Current, in_turn, preferred

router = APIRouter(include_in_schema=False)

_TEMPLATES = templates(Path(__file__).with_name("templates"))
_SYNTAXES = {"turtle": "text/turtle", "jsonld": "application/ld+json"}
_EXAMPLES = {
    "sparql": "SELECT ?label ?sentiment\nWHERE {\n  ?anp a mvso:ANP ; skos:prefLabel ?label ;"
    " marl:hasOpinion ?opinion .\n  ?opinion a mvso:LexiconOpinion ; marl:polarityValue ?sentiment"
    " .\n}\nORDER BY DESC(?sentiment) ?label\nLIMIT 20",
    "cypher": "MATCH (a:ANP)-[:IN_SUBCLUSTER]->(s:Subcluster)\nRETURN s.label AS subcluster,"
    " count(DISTINCT a.language) AS languages\nORDER BY languages DESC, subcluster\nLIMIT 20",
}


def page(name: str, status: int = 200, /, **values: Any) -> Response:
    text = _TEMPLATES.get_template(f"{name}.html").render(page=name, **values)
    return HTMLResponse(text, status, {"Vary": "Accept"})


@router.get("/")
def home(state: Current) -> Response:
    origin = last_run(state.projection.disclosure.read("runs"), "source").get("method", "")
    return page("home", concept_pages=state.concept_pages, origin=origin)


@router.get("/search")
async def search(
    request: Request, state: Current, q: Text = "", language: str = "", by: By | None = None
) -> Response:
    """By label, and where no label has the text, by meaning."""
    results = await found(request, state, q, language, by or "label", 60)
    if not (results or by):
        with suppress(ModelError):
            results, by = await found(request, state, q, language, "meaning", 60), "meaning"
    return page(
        "search", concept_pages=state.concept_pages, q=q, language=language, by=by, results=results
    )


@router.get("/concept/{id:path}")
async def concept(
    request: Request, state: Current, id: str, format: Literal["turtle", "jsonld"] | None = None
) -> Response:
    about = state.concept(id)
    kind = (
        _SYNTAXES[format]
        if format
        else preferred(request, ["text/html", *RDF_TYPES, "application/json"])
    )
    if kind in RDF_TYPES:
        triples = await in_turn(
            request, "rdf", partial(triples_about, state.projection, about["id"])
        )
        return rdf_response(state, ntriples(triples), kind)
    if kind == "application/json":
        return JSONResponse(about, headers={"Vary": "Accept"})
    if about["level"] == "deprecated":
        return page("deprecated", concept=about)
    if about["level"] != "anp":
        scored = [group for group in about["by_language"] if group["sentiment"] is not None]
        return page("cluster", concept=about, scored=scored, figure=figures.member_scores(scored))
    matches = defaultdict(list)
    for match in about["matches"]:
        matches[match["language"]].append(match)
    has_wheel = about["emotions"] and not about["uniform_emotions"]
    return page(
        "anp", concept=about, matches=matches, figure=has_wheel and figures.wheel(about["emotions"])
    )


@router.get("/compare")
def compare_languages(
    state: Current, first: str = "", second: str = "", source: str = LEXICON
) -> Response:
    concept_pages, comparison = state.concept_pages, None
    if len(concept_pages.languages) > 1:
        first = first or next(code for code in concept_pages.languages if code != second)
        second = second or next(code for code in concept_pages.languages if code != first)
        comparison = compare(concept_pages, first, second, source) if first != second else None
    figure = comparison and comparison["shared"] and figures.two_languages(comparison)
    chosen = {"first": first, "second": second, "source": source}
    has_crowd = concept_pages.frame["crowd"].count() > 0
    return page(
        "compare",
        concept_pages=concept_pages,
        comparison=comparison,
        figure=figure,
        has_crowd=has_crowd,
        **chosen,
    )


@router.get("/map")
async def map_of_concepts() -> Response:
    return page("map")


@router.get("/photo")
async def photo(request: Request, state: Current) -> Response:
    return page("photo", concept_pages=state.concept_pages, limits=request.app.state.site.limits)


@router.post("/photo")
async def described_photo(request: Request, state: Current, language: str = "") -> Response:
    return page("description", seen=await described(request, state, language))


@router.get("/console")
def console(
    request: Request,
    state: Current,
    dialect: Literal["sparql", "cypher"] = "sparql",
    query: str = "",
    name: str = "",
) -> Response:
    """The page itself runs nothing. Its script asks the API."""
    return page(
        "console",
        queries=query_names(),
        named=named_query(name) if name else None,
        given=request.query_params,
        dialect=dialect,
        query=query or _EXAMPLES[dialect],
        runs=bool(query or name),
        engines=state.queries,
        limits=request.app.state.site.limits,
    )


@router.get("/api")
def api(request: Request) -> Response:
    return page("api", paths=request.app.openapi()["paths"])
