"""What earlier validations of a graph found.

It is kept in the user's cache, not in the graph, so that nobody can send a verdict with a graph.
"""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

import polars as pl

from mvso_kg import mapping
from mvso_kg.base.files import digest
from mvso_kg.base.user_cache import recall, remember
from mvso_kg.release.validation.shapes import Shapes

_KIND = "validation"


class Memory:
    """A record that is damaged, or that other shapes or another checker wrote, reads as empty."""

    def __init__(self, graph: Path, engine: str, shapes: Shapes) -> None:
        self._place = (graph.resolve(), engine)
        folders = (Path(__file__).parent, Path(mapping.__file__).parent)
        code = [path.read_text("utf-8") for f in folders for path in sorted(f.rglob("*.py"))]
        packages = (engine, "rdflib") if engine == "pyshacl" else (engine,)
        self._checker = digest(
            *map(version, packages), pl.__version__, shapes.text, *code, length=64
        )

    def read(self, name: str) -> dict[str, Any]:
        seal, _, text = recall(_KIND, (*self._place, name)).partition(" ")
        return json.loads(text) if text.isascii() and seal == self._seal(text) else {}

    def write(self, name: str, record: dict[str, Any]) -> None:
        text = json.dumps(record)
        remember(_KIND, (*self._place, name), f"{self._seal(text)} {text}")

    def _seal(self, text: str) -> str:
        return digest(self._checker, text, length=64)


def content_digest(rows: pl.DataFrame) -> str:
    """Of some rows, whatever their order."""
    hashes = rows.hash_rows()
    return digest(hashes.len(), hashes.sum(), hashes.hash(1).sum(), length=64)
