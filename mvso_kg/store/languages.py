"""The languages that a graph has."""

from collections.abc import Collection

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import find_language
from mvso_kg.store.snapshot import Snapshot


def graph_languages(graph: Snapshot) -> list[str]:
    return graph.read("anps")["language"].unique().sort().to_list()


def known_languages(graph: Snapshot, names: Collection[str]) -> list[str]:
    present = graph_languages(graph)
    return sorted({known_language(present, name) for name in names})


def known_language(present: Collection[str], name: str) -> str:
    """The code of a language given by code or by name, which must be one of these."""
    code = name if name in present else find_language(name)
    if code is None or code not in present:
        raise InputError(f"the graph has no language {name!r}. It has {', '.join(present)}")
    return code
