"""Runs again only the shapes whose statements have changed since they were last run.

A shape of SHACL Core that is not closed reads only the properties and classes that it names. Its
results are remembered under a digest of those statements.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import polars as pl

from mvso_kg.base.files import digest
from mvso_kg.mapping.rdf.reader import ntriples
from mvso_kg.mapping.rdf.statements import Statements, term
from mvso_kg.release.validation.engines import RESULT, run_shacl
from mvso_kg.release.validation.remembering import Memory, content_digest
from mvso_kg.release.validation.shape_graph import ShapeGraph
from mvso_kg.release.validation.shapes import Shapes
from mvso_kg.release.validation.targets import instances

_NAME_PROPERTIES = (
    "sh:targetSubjectsOf sh:targetObjectsOf sh:equals sh:disjoint sh:lessThan sh:lessThanOrEquals"
)
_READ_ANYTHING = "sh:closed sh:sparql sh:target sh:qualifiedValueShapesDisjoint sh:parameter"
_MOST_TRIPLES_APART = 400_000
"""Past this, the whole export in Turtle is quicker to read than a part in N-Triples."""

Input = tuple[str, str]
"""A `class` or a `property`, and its IRI."""


def can_remember(shapes: Shapes) -> bool:
    """Whether each result belongs to one shape with a target, whose inputs can be told."""
    graph = shapes.graph
    owned = [shape for root in graph.targeted() for shape in _reporting(graph, root)]
    return not shapes.users and not graph.pairs(_READ_ANYTHING) and len(owned) == len(set(owned))


class Incremental:
    def __init__(self, engine: str, shapes: Shapes, data: Statements, memory: Memory) -> None:
        self._engine, self._shapes, self._data, self._memory = engine, shapes, data, memory
        self._statements = cache(self._read)
        self._inputs = {root: _inputs(shapes.graph, root) for root in shapes.graph.targeted()}
        contents = {
            input: content_digest(self._statements(input).select("s", "o"))
            for input in set().union(*self._inputs.values())
        }
        self._keys = {
            root: digest(root, [(input, contents[input]) for input in sorted(inputs)], length=64)
            for root, inputs in self._inputs.items()
        }
        self._known = memory.read("shapes")
        self.stale = [root for root, key in self._keys.items() if key not in self._known]

    def unchanged(self) -> int:
        graph = self._shapes.graph
        return len(graph.reached(graph.targeted()) - graph.reached(self.stale))

    def results(self, scratch: Path, export: Callable[[], Path]) -> pl.DataFrame:
        """Of all shapes. `export` writes the whole graph."""
        if self.stale:
            text = self._shapes.text_of(self.stale)
            fresh = run_shacl(self._engine, text, self._stale_data(scratch) or export())
            for root in self.stale:
                own = pl.col("shape").is_in(_reporting(self._shapes.graph, root))
                self._known[self._keys[root]] = fresh.filter(own).rows()
        current = {key: self._known[key] for key in self._keys.values()}
        self._memory.write("shapes", current)
        rows = [tuple(row) for rows in current.values() for row in rows]
        return pl.DataFrame(rows, schema=RESULT, orient="row")

    def _stale_data(self, scratch: Path) -> Path | None:
        needed = {input for root in self.stale for input in self._inputs[root]}
        frames = list(map(self._statements, needed))
        if sum(frame.height for frame in frames) > _MOST_TRIPLES_APART:
            return None
        (path := scratch / "changed.nt").write_bytes(ntriples(pl.concat(frames)))
        return path

    def _read(self, input: Input) -> pl.DataFrame:
        kind, iri = input
        if kind == "class":
            return instances(self._data, {iri}).with_columns(p=pl.lit(term("rdf:type")))
        return self._data.with_predicate(iri).with_columns(p=pl.lit(iri))


def _reporting(graph: ShapeGraph, root: str) -> list[str]:
    """The shapes that this one's results name."""
    found = [root]
    for shape in found:
        found += [part for part in graph.values(shape, "sh:property") if part not in found]
    return found


def _inputs(graph: ShapeGraph, root: str) -> set[Input]:
    inputs = {("property", term("rdfs:subClassOf"))}
    for shape in graph.reached([root]):
        paths = " ".join(map(graph.path, graph.values(shape, "sh:path")))
        properties = [*re.findall("<[^>]*>", paths), *graph.values(shape, _NAME_PROPERTIES)]
        inputs |= {("property", iri) for iri in properties}
        inputs |= {("class", iri) for iri in graph.values(shape, "sh:targetClass sh:class")}
    return inputs
