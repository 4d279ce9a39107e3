"""Listens, until it is interrupted."""

import gc
import ipaddress
import socket
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from mvso_kg.base.errors import ServerError, needs_extra, one_line
from mvso_kg.base.progress import Progress
from mvso_kg.web.limits import QUERY_BYTES, Limits

with needs_extra("web"):
    import uvicorn

    from mvso_kg.web.app import make_app
    from mvso_kg.web.site import Site


def serve(
    folder: Path,
    host: str,
    port: int,
    hosts: Collection[str],
    limits: Limits,
    progress: Progress,
    ready: Callable[[str], None],
) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise ServerError(f"cannot listen on {host} port {port}: {one_line(error)}") from error
    with listener:
        address, port = listener.getsockname()[:2]
        is_public = not ipaddress.ip_address(address).is_loopback
        app = make_app(Site(folder, limits, progress), [host, *hosts], is_public)
        gc.freeze()  # or each full collection walks every concept, and holds up every page
        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=2,
            h11_max_incomplete_event_size=4 * QUERY_BYTES,
        )
        ready(f"http://{f'[{address}]' if ':' in address else address}:{port}/")
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
