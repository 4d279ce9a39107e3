"""Puts the routes together, behind what guards them all."""

import ipaddress
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import anyio
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mvso_kg.base.errors import InputError, MvsoError, QueryError
from mvso_kg.base.redaction import public_text
from mvso_kg.web import api, pages, protocol
from mvso_kg.web.figures import drawing
from mvso_kg.web.figures.pages import STYLE
from mvso_kg.web.limits import Refusal
from mvso_kg.web.site import Site

_HEADERS = {
    # Vega styles its tooltips and canvases itself. Nothing else is inline, and no script is.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none';"
    " style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; form-action 'self'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_STATIC = Path(__file__).with_name("static")
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Guard:
    """Refuses a Host that is not ours, which is how another site's page would reach loopback."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], is_public: bool) -> None:
        self._app, self._is_public = app, is_public
        self._hosts = {"localhost", *(host.lower() for host in hosts)}

    def _is_ours(self, header: str) -> bool:
        with suppress(ValueError):
            host = urlsplit(f"//{header}").hostname or ""
            return host in self._hosts or ipaddress.ip_address(host).is_loopback or self._is_public
        return False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and not self._is_ours(Headers(scope=scope).get("host", "")):
            app = PlainTextResponse("Unknown Host. `mvso-kg serve --allow-host` adds one.\n", 400)
        await app(scope, receive, guarded)


async def _failure(request: Request, error: Exception) -> Response:
    status, message = 400 if isinstance(error, InputError | QueryError) else 500, str(error)
    if isinstance(error, Refusal):
        status = error.status
    elif isinstance(error, HTTPException):
        status = error.status_code
        message = {404: "there is no such page", 405: "this server is read-only"}.get(
            status, error.detail
        )
    elif isinstance(error, RequestValidationError):
        status, message = 400, "; ".join(f"{e['loc'][-1]}: {e['msg']}" for e in error.errors())
    message = public_text(message) if status >= 500 or getattr(error, "file", None) else message
    message = message.encode(errors="replace").decode()
    if request.url.path == "/sparql":
        return PlainTextResponse(message + "\n", status)
    if "text/html" in request.headers.get("accept", ""):
        return pages.page("error", status, message=message, is_missing=status == 404)
    return JSONResponse({"error": message}, status)


@cache
def _asset(name: str) -> bytes:
    if name == "vega.js":
        return drawing.script().encode()
    for path in (STYLE, *_STATIC.iterdir()):
        if path.name == name:
            return path.read_bytes()
    raise Refusal(404, "there is no such file")


def make_app(site: Site, hosts: Collection[str], is_public: bool) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        turns = {"queries": site.limits.workers, "encoder": 2, "rdf": 2, "map": 2, "vision": 1}
        app.state.lanes = {lane: anyio.CapacityLimiter(count) for lane, count in turns.items()}
        yield
        site.close()

    # FastAPI's own pages for OpenAPI load their scripts from the internet.
    app = FastAPI(
        title="mvso-kg",
        version=version("mvso-kg"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    app.state.site = site
    for router in (pages.router, api.router, protocol.router):
        app.include_router(router)
    for kind in (MvsoError, OSError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _failure)

    @app.get("/static/{name}", include_in_schema=False)
    def static(name: str) -> Response:
        return Response(
            _asset(name), 200, {"Cache-Control": "max-age=3600"}, _TYPES[Path(name).suffix]
        )

    return Guard(app, hosts, is_public)
