"""The JSON API."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

import polars as pl
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse

from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.query.catalogue.answers import listing
from mvso_kg.query.lookup.compare import compare
from mvso_kg.store.schema import LEXICON
from mvso_kg.web.figures.maps import concept_map
from mvso_kg.web.limits import QUERY_BYTES
from mvso_kg.web.requests import Current, body_of, in_turn
from mvso_kg.web.site import State

router = APIRouter(prefix="/api")

Format = Literal["json", "csv"]
By = Literal["label", "meaning"]
Text = Annotated[str, Query(max_length=300)]
Statement = Annotated[str, Query(max_length=QUERY_BYTES)]
_PHOTO = {"content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}


def rows_response(rows: pl.DataFrame, format: Format) -> Response:
    if format == "json":
        return Response(rows.write_json(), media_type="application/json")
    download = {"Content-Disposition": 'attachment; filename="answer.csv"'}
    return Response(spreadsheet_safe(rows).write_csv(include_bom=True), 200, download, "text/csv")


async def _answer(request: Request, ask: Callable[[], pl.DataFrame], format: Format) -> Response:
    return await in_turn(request, "queries", lambda: rows_response(ask(), format))


async def found(
    request: Request, state: State, text: str, language: str, by: By, limit: int
) -> list[dict[str, Any]]:
    work = partial(state.search, text, language, by, limit)
    return await in_turn(request, "encoder", work) if by == "meaning" else work()


@router.get("/search")
async def search(
    request: Request,
    state: Current,
    q: Text,
    language: str = "",
    by: By = "label",
    limit: Annotated[int, Query(ge=1, le=500)] = 10,
) -> Response:
    """Concepts whose label or English holds the text, or ANPs that are near it in meaning."""
    return JSONResponse(await found(request, state, q, language, by, limit))


@router.get("/concepts/{id:path}")
async def concept(state: Current, id: str) -> Response:
    """All that the graph says of an ANP, a cluster or a deprecated concept."""
    return JSONResponse(state.concept(id))


@router.get("/clusters")
async def clusters(state: Current) -> Response:
    """The noun clusters, the largest first."""
    return JSONResponse(state.concept_pages.noun_clusters())


@router.get("/themes")
async def themes(state: Current) -> Response:
    """The themes, each with its noun clusters."""
    return JSONResponse(state.concept_pages.themes())


@router.get("/compare")
def compare_languages(state: Current, first: str, second: str, source: str = LEXICON) -> Response:
    """Two languages' mean sentiment in each subcluster that they share."""
    return JSONResponse(compare(state.concept_pages, first, second, source))


@router.get("/map")
async def map_of_concepts(request: Request, state: Current) -> Response:
    """The map of all concepts, as a Vega-Lite specification with its data."""
    return await in_turn(
        request,
        "map",
        lambda: JSONResponse(concept_map(state.concept_pages.frame, state.positions())),
    )


@router.get("/queries")
def queries() -> Response:
    """The named queries, with their parameters."""
    return rows_response(listing(), "json")


@router.get("/queries/{name}")
async def named_query(
    request: Request, state: Current, name: str, format: Format = "json"
) -> Response:
    """A named query's rows. Its parameters are further parameters of the URL."""
    given = {key: value for key, value in request.query_params.items() if key != "format"}
    return await _answer(request, partial(state.queries.named, name, given), format)


@router.get("/sparql")
async def sparql_rows(
    request: Request, state: Current, query: Statement, format: Format = "json"
) -> Response:
    """A SPARQL query's rows, as plain values."""
    return await _answer(request, partial(state.queries.sparql_rows, query), format)


@router.get("/cypher")
async def cypher_rows(
    request: Request, state: Current, query: Statement, format: Format = "json"
) -> Response:
    """A Cypher query's rows. It is refused where the system cannot confine it."""
    return await _answer(request, partial(state.queries.cypher_rows, query), format)


@router.get("/photos/{image:path}")
def photo(state: Current, image: str) -> Response:
    """A small JPEG of a photo that a concept lists."""
    return Response(state.thumbnail(image), media_type="image/jpeg")


async def described(request: Request, state: State, language: str) -> dict[str, Any]:
    data = await body_of(request, request.app.state.site.limits.upload_megabytes * 2**20)
    return await in_turn(request, "vision", partial(state.describe, data, language))


@router.post("/describe", openapi_extra={"requestBody": _PHOTO})
async def describe(request: Request, state: Current, language: str = "") -> Response:
    """The ANPs, sentiment, emotions and faces of the photo that is the request's body."""
    return JSONResponse(await described(request, state, language))
