"""Which nodes the shapes check, and which of a user's shapes check none."""

from collections.abc import Iterator
from functools import cached_property

import polars as pl
from polars import col
from pyoxigraph import QuerySolutions, RdfFormat, Store, parse

from mvso_kg.base.errors import InputError, one_line
from mvso_kg.mapping.rdf.reader import ntriples
from mvso_kg.mapping.rdf.statements import Statements, term
from mvso_kg.release.validation.files import check_findings
from mvso_kg.release.validation.shape_graph import SH, TARGETS, short
from mvso_kg.release.validation.shape_queries import query_text
from mvso_kg.release.validation.shapes import Shapes

_NO_CONSTRAINTS = f"{TARGETS} rdf:type rdfs:label rdfs:comment sh:message sh:severity sh:name"


def instances(data: Statements, classes: set[str]) -> pl.DataFrame:
    """The rdf:type statements of these classes and their subclasses."""
    subclasses = data["rdfs:subClassOf"]
    while more := set(subclasses.filter(col("o").is_in(classes))["s"]) - classes:
        classes = classes | more
    return data["rdf:type"].filter(col("o").is_in(classes))


class Targets:
    def __init__(self, shapes: Shapes, data: Statements) -> None:
        self._shapes, self._graph, self._data = shapes, shapes.graph, data
        self._found: dict[tuple[str, str], pl.Series] = {}

    def count(self, even_deactivated: bool = False) -> int:
        """Of distinct focus nodes."""
        graph = self._graph
        shapes = [s for s in graph.targeted() if even_deactivated or not graph.is_deactivated(s)]
        targets = {target for shape in shapes for target in self._of(shape)}
        classes = {value for kind, value in targets if kind == "sh:targetClass"}
        others = (self._nodes(*target) for target in targets if target[0] != "sh:targetClass")
        return pl.concat([instances(self._data, classes)["s"], *others]).hash().n_unique()

    def findings(self, results: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """A node that is not in the data counts as matched only if the engine reported it."""
        reported = results["focus"]
        for shape in self._users_shapes():
            targets = self._of(shape)
            idle = [value for kind, value in targets if self._is_idle(kind, value, reported)]
            code = "unmatched-shape" if len(idle) == len(targets) else "unmatched-target"
            if code == "unmatched-target":  # being a class is no request that it have instances
                idle = [value for value in idle if value != shape]
            # Shapes for checking shapes cover all of SHACL, of which any one graph uses a part.
            if idle := [value for value in idle if not value.startswith(SH)]:
                yield check_findings(code, pl.DataFrame({"s": shape, "o": idle}))

    def _is_idle(self, kind: str, value: str, reported: pl.Series) -> bool:
        if kind == "sh:targetNode":
            return value[0] == "<" and value not in self._mentioned and value not in reported
        return self._nodes(kind, value).is_empty()

    def notes(self) -> Iterator[str]:
        """What SHACL allows, and yet leaves something unchecked."""
        graph = self._graph
        for shape in sorted(
            {s for s, _ in graph.pairs("sh:qualifiedMinCount sh:qualifiedMaxCount")}
        ):
            if not graph.values(shape, "sh:qualifiedValueShape"):
                yield f"Not run, as it has no sh:qualifiedValueShape: a count of {short(shape)}"
        for shape in self._users_shapes():
            if graph.facts[shape].keys() <= set(map(term, _NO_CONSTRAINTS.split())):
                yield f"Has no constraints: {short(shape)}"
        used = graph.reached(graph.targeted()) | {o for _, o in graph.pairs("sh:parameter")}
        declared = graph.instances("sh:NodeShape sh:PropertyShape")
        declared |= {shape for shape, _ in graph.pairs("sh:property")}
        for node in sorted(self._shapes.users - used):
            if graph.is_deactivated(node):
                yield f"Not run, as it is deactivated: {short(node)}"
            elif node in declared:
                yield f"Not run, as no target leads to it: {short(node)}"
        for name in ("shapesGraph", "shape", "nodeShape"):
            for named in self._data.with_predicate(f"{SH}{name}>")["o"].unique().sort():
                yield f"Not followed: the data's sh:{name} {named}. Only --shapes adds shapes"

    def _users_shapes(self) -> list[str]:
        shapes = self._shapes.users.intersection(self._graph.targeted())
        return sorted(shape for shape in shapes if not self._graph.is_deactivated(shape))

    def _of(self, shape: str) -> list[tuple[str, str]]:
        return [(kind, v) for kind in TARGETS.split() for v in self._graph.values(shape, kind)]

    def _nodes(self, kind: str, value: str) -> pl.Series:
        if (kind, value) not in self._found:
            self._found[kind, value] = self._find(kind, value)
        return self._found[kind, value]

    def _find(self, kind: str, value: str) -> pl.Series:
        match kind:
            case "sh:targetNode":
                return pl.Series([value])
            case "sh:targetClass":
                return instances(self._data, {value})["s"]
            case "sh:targetSubjectsOf":
                return self._data.with_predicate(value)["s"]
            case "sh:targetObjectsOf":
                return self._data.with_predicate(value)["o"]
        return self._selected(query_text(self._graph, value))

    def _selected(self, query: str) -> pl.Series:
        try:
            rows = self._store.query(query)
            if not isinstance(rows, QuerySolutions):
                raise SyntaxError("it is not a SELECT")
            return pl.Series([str(row["this"]) for row in rows if row["this"]], dtype=pl.String)
        except (SyntaxError, RuntimeError) as error:
            raise InputError(f"a sh:target cannot be run: {one_line(error)}") from error

    def _statements(self) -> Iterator[pl.DataFrame]:
        for predicate in {term("rdf:type"), *self._data.predicates}:
            yield self._data.with_predicate(predicate).with_columns(p=pl.lit(predicate))

    @cached_property
    def _mentioned(self) -> set[str]:
        nodes = [node for _, node in self._graph.pairs("sh:targetNode")]
        columns = (rows[end] for rows in self._statements() for end in "so")
        return {node for column in columns for node in column.filter(column.is_in(nodes)).unique()}

    @cached_property
    def _store(self) -> Store:
        store = Store()
        for rows in self._statements():
            store.extend(parse(ntriples(rows), RdfFormat.N_TRIPLES))
        return store
