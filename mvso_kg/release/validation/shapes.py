"""A set of SHACL shapes, rewritten so that both engines read them alike."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import polars as pl
from pyoxigraph import Literal

from mvso_kg.base.errors import InputError
from mvso_kg.base.resources import shipped
from mvso_kg.mapping.rdf.reader import read_triples
from mvso_kg.mapping.rdf.statements import term
from mvso_kg.release.validation.shape_files import read_shape_files
from mvso_kg.release.validation.shape_graph import (
    NAMED_BLANK,
    SH,
    TARGETS,
    TRUE,
    ShapeGraph,
    Triple,
    text,
)
from mvso_kg.release.validation.shape_queries import query_text
from mvso_kg.release.validation.shape_syntax import require_well_formed

FIELD = "\u241f"
"""A query's message becomes its node, its ?message and its sh:message, each after one of these.

Neither engine says which constraint a result came from, and each picks among messages its own way.
"""
_VALIDATORS = "sh:sparql sh:validator sh:nodeValidator sh:propertyValidator"
_MEANING = ("shape", "parent", "code", "message", "remedy", "messages", "level", "shape_path")


def own_shapes() -> list[Path]:
    return sorted(shipped("shapes").glob("*.ttl"))


@lru_cache(maxsize=1)
def _own_triples(*files: tuple[Path, bytes]) -> list[Triple]:
    return read_triples([path for path, _ in files]).rows()


@dataclass(frozen=True)
class Shapes:
    graph: ShapeGraph
    users: frozenset[str] = frozenset()
    """The nodes that the user's files describe."""

    @classmethod
    def read(cls, further: Sequence[Path] = ()) -> "Shapes":
        """Our shapes and the user's."""
        ours = _own_triples(*((path, path.read_bytes()) for path in own_shapes()))
        files = read_shape_files(further)
        theirs = [triple for file in files.values() for triple in file.triples]
        graph = ShapeGraph([*ours, *theirs])
        for path, file in files.items():
            require_well_formed(file, graph, path)
        graph = ShapeGraph([*graph.triples, *_implicit_targets(graph)])
        for path in further:
            if path in files and not _is_used(files[path], graph):
                raise InputError(
                    "no shape in this file has a target or is used by one that has, so it checks"
                    " nothing",
                    path,
                )
        blank = {*graph.targeted(), *(o for _, o in graph.pairs(f"sh:property {_VALIDATORS}"))}
        names = {node: f"{NAMED_BLANK}{node[2:]}>" for node in blank if node.startswith("_:")}
        return cls(
            ShapeGraph((names.get(s, s), p, names.get(o, o)) for s, p, o in graph.triples),
            frozenset(names.get(s, s) for s, _, _ in theirs),
        )

    @cached_property
    def text(self) -> str:
        """N-Triples for an engine."""
        return _lines(self._for_engines())

    def text_of(self, shapes: Iterable[str]) -> str:
        """The same, with only these shapes keeping their targets."""
        kept, targets = set(shapes), set(map(term, TARGETS.split()))
        return _lines((s, p, o) for s, p, o in self._for_engines() if s in kept or p not in targets)

    def _for_engines(self) -> Iterator[Triple]:
        graph, message = self.graph, term("sh:message")
        holders = {query: holder for holder, query in graph.pairs(_VALIDATORS)}
        switches = (term("sh:uniqueLang"), term("sh:deactivated"))
        queries = (term("sh:select"), term("sh:ask"))
        sparql, prefixes = term("sh:sparql"), term("sh:prefixes")
        for s, p, o in graph.triples:
            is_off = (p in switches and o != TRUE) or (p == sparql and graph.is_deactivated(o))
            if p in queries:
                yield s, p, str(Literal(query_text(graph, s)))
            elif not is_off and p != prefixes and not (p == message and s in holders):
                yield s, p, o
        for query, holder in holders.items():
            own = self.wording(query, "sh:message")
            if query not in graph.values(holder, "sh:sparql"):
                own = own or self.wording(holder, "sh:message")
            selects = " ".join(graph.values(query, "sh:select"))
            bound = "{?message}" if re.search(r"[?$]message\b", selects) else ""
            yield query, message, str(Literal(FIELD.join(("", query, bound, own or ""))))

    def wording(self, node: str, name: str) -> str | None:
        """English or untagged for choice."""
        values = self.graph.values(node, name)
        english = [value for value in values if re.search(r'"(@en(-[\w-]+)?)?$', value)]
        return text((english or values)[0]) if values else None

    def meanings(self) -> pl.DataFrame:
        """Each `shape` with its `code`, `message` and `remedy`, or else its node shape's.

        `messages`, `level` and `shape_path` are its own messages, severity and path, in Turtle.
        """
        graph = self.graph
        parents = {shape: parent for parent, shape in reversed(graph.pairs("sh:property"))}
        rows = []
        for shape in sorted({*parents, *graph.targeted(), *self.users}):
            parent = parents.get(shape, shape)
            texts = (
                self.wording(shape, name) or self.wording(parent, name)
                for name in ("mvso:code", "sh:message", "mvso:remedy")
            )
            messages = ", ".join(graph.values(shape, "sh:message")) or None
            level = next(iter(graph.values(shape, "sh:severity")), f"{SH}Violation>")
            path = next(map(graph.path, graph.values(shape, "sh:path")), None)
            rows.append((shape, parent, *texts, messages, level, path))
        return pl.DataFrame(rows, dict.fromkeys(_MEANING, pl.String), orient="row")


def _lines(triples: Iterable[Triple]) -> str:
    return "".join(f"{s} {p} {o} .\n" for s, p, o in triples)


def _implicit_targets(graph: ShapeGraph) -> Iterator[Triple]:
    """A shape that is also a class targets its instances."""
    for node in graph.instances("rdfs:Class owl:Class"):
        is_typed = any(kind.startswith(SH) for kind in graph.values(node, "rdf:type"))
        if is_typed or any(predicate.startswith(SH) for predicate in graph.facts[node]):
            yield node, term("sh:targetClass"), node


def _is_used(file: ShapeGraph, whole: ShapeGraph) -> bool:
    used = {*whole.targeted(), *whole.reached(whole.targeted())}
    used |= {node for _, node in whole.pairs(f"{_VALIDATORS} sh:target sh:prefixes")}
    return bool(used & file.facts.keys() or file.pairs("owl:imports sh:declare"))
