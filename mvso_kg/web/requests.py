"""What every route needs: the site, the visitor's wishes, and bounded bodies and turns."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

import anyio
from fastapi import Depends, Request

from mvso_kg.web.limits import Refusal
from mvso_kg.web.site import State

Result = TypeVar("Result")


async def _state(request: Request) -> State:
    state: State = request.app.state.site.state
    return state


Current = Annotated[State, Depends(_state)]


def preferred(request: Request, offered: Sequence[str]) -> str:
    """The media type that the Accept header ranks highest, or among equals the first offered."""
    weights = {}
    for wish in request.headers.get("accept", "").lower().split(","):
        kind, *parameters = (part.strip() for part in wish.split(";"))
        quality = next((p[2:] for p in parameters if p.startswith("q=")), "1")
        weights[kind or "*/*"] = float(quality) if quality.replace(".", "", 1).isdecimal() else 0

    def weight(kind: str) -> tuple[float, int]:
        ranges = (kind, kind.partition("/")[0] + "/*", "*/*")
        return next(((weights[r], -n) for n, r in enumerate(ranges) if r in weights), (0, 0))

    if not weight(best := max(offered, key=weight))[0]:
        raise Refusal(406, f"this can be had as {', '.join(offered)}")
    return best


async def body_of(request: Request, most: int) -> bytes:
    too_large = Refusal(413, f"the request passes the limit of {most:,} bytes")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > most:
            raise too_large
    return bytes(body)


async def in_turn(request: Request, lane: str, work: Callable[[], Result]) -> Result:
    """Slow work waits in a lane of its own, and takes no thread from the pages."""
    turns: anyio.CapacityLimiter = request.app.state.lanes[lane]
    if turns.statistics().tasks_waiting >= 16 * turns.total_tokens:
        raise Refusal(503, "too many requests are waiting. Try again shortly")
    return await anyio.to_thread.run_sync(work, limiter=turns)
