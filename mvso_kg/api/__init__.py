"""The Python API. Each call imports what it needs, so that a quick command starts quickly."""

from collections.abc import Callable

from mvso_kg.api.arguments import AnyPath
from mvso_kg.api.building import Computing
from mvso_kg.api.photos import Seeing
from mvso_kg.api.release import Publishing


class Graph(Computing, Seeing, Publishing):
    """A graph folder. Each call sees the graph as it then stands."""


def open(path: AnyPath, *, ask_password: Callable[[str], str] | None = None) -> Graph:
    """Open a graph folder.

    `ask_password`, such as `getpass.getpass`, is called if a server wants one that the
    environment does not hold.
    """
    return Graph(path, ask_password)
