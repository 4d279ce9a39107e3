"""The Python API. Each call imports what it needs, so that a quick command starts quickly."""

from __future__ import annotations

from collections.abc import Callable

from mvso_kg.api.arguments import AnyPath, checks_keywords
from mvso_kg.api.building import BuildingCalls
from mvso_kg.api.curation import CurationCalls
from mvso_kg.api.discovery import DiscoveryCalls
from mvso_kg.api.photos import PhotoCalls
from mvso_kg.api.query import QueryCalls
from mvso_kg.api.release import ReleaseCalls
from mvso_kg.api.web import WebCalls


class Graph(
    CurationCalls, BuildingCalls, QueryCalls, ReleaseCalls, PhotoCalls, DiscoveryCalls, WebCalls
):
    """A graph folder. Each call sees the graph as it then stands."""


@checks_keywords
def open(path: AnyPath, *, ask_password: Callable[[str], str] | None = None) -> Graph:
    """Open a graph folder.

    - `path`: a folder that `build` or `release` wrote.
    - `ask_password`: such as `getpass.getpass`. It is called if a server wants a password that
      the environment does not hold.
    """
    return Graph(path, ask_password)
