"""A shapes graph, looked up a node at a time. Terms are in N-Triples syntax."""

import json
from collections.abc import Iterable, Iterator
from functools import cache

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.statements import term

SH = "<http://www.w3.org/ns/shacl#"
TRUE = f'"true"^^{term("xsd:boolean")}'
NAMED_BLANK = "<urn:mvso-kg:shape:"
"""Engines rename blank nodes, so those that a result can come from get an IRI that starts so."""
TARGETS = "sh:targetClass sh:targetNode sh:targetSubjectsOf sh:targetObjectsOf sh:target"
ONE_SHAPE = "sh:property sh:node sh:not sh:qualifiedValueShape"
SHAPE_LISTS = "sh:and sh:or sh:xone"

Triple = tuple[str, str, str]
_PATH_OPERATORS = "sh:inversePath sh:zeroOrMorePath sh:oneOrMorePath sh:zeroOrOnePath"
_DEEPEST_PATH = 50


def text(literal: str) -> str:
    """A literal's text. Any other term stays as it is."""
    if not literal.startswith('"'):
        return literal
    return str(json.loads(literal[: literal.rindex('"') + 1], strict=False))


def short(node: str) -> str:
    """For a message."""
    if node.startswith(("_:", NAMED_BLANK)):
        return "a shape without a name"
    return f"sh:{node[len(SH) : -1]}" if node.startswith(SH) else node


@cache
def _terms(names: str) -> list[str]:
    return list(map(term, names.split()))


class ShapeGraph:
    def __init__(self, triples: Iterable[Triple]) -> None:
        self.triples = sorted(set(triples))
        self.facts: dict[str, dict[str, list[str]]] = {}
        self._by_predicate: dict[str, list[tuple[str, str]]] = {}
        for s, p, o in self.triples:
            self._by_predicate.setdefault(p, []).append((s, o))
            self.facts.setdefault(s, {}).setdefault(p, []).append(o)

    def values(self, node: str, names: str) -> list[str]:
        """Of one predicate, or of several with spaces between."""
        facts = self.facts.get(node, {})
        return [value for predicate in _terms(names) for value in facts.get(predicate, ())]

    def pairs(self, names: str) -> list[tuple[str, str]]:
        return [pair for p in _terms(names) for pair in self._by_predicate.get(p, ())]

    def instances(self, names: str) -> set[str]:
        """Of these classes and their subclasses."""
        classes, subclasses = set(map(term, names.split())), self.pairs("rdfs:subClassOf")
        while more := {s for s, o in subclasses if o in classes} - classes:
            classes |= more
        return {s for s, o in self.pairs("rdf:type") if o in classes}

    def members(self, head: str) -> list[str]:
        cells: dict[str, str] = {}
        while head != term("rdf:nil"):
            first, rest = self.values(head, "rdf:first"), self.values(head, "rdf:rest")
            if len(first) != 1 or len(rest) != 1 or head in cells:
                raise InputError("a list such as ( a b ) is needed")
            cells[head] = first[0]
            head = rest[0]
        return list(cells.values())

    def is_deactivated(self, node: str) -> bool:
        return TRUE in self.values(node, "sh:deactivated")

    def targeted(self) -> list[str]:
        return sorted({shape for shape, _ in self.pairs(TARGETS)})

    def parts(self, shape: str) -> Iterator[str]:
        """The shapes that this one refers to."""
        yield from self.values(shape, ONE_SHAPE)
        for head in self.values(shape, SHAPE_LISTS):
            yield from self.members(head)

    def reached(self, shapes: Iterable[str]) -> set[str]:
        """These shapes and all that they refer to, less the deactivated ones."""
        found: set[str] = set()
        waiting = list(shapes)
        while waiting:
            shape = waiting.pop()
            if shape not in found and not self.is_deactivated(shape):
                found.add(shape)
                waiting += self.parts(shape)
        return found

    def path(self, node: str, depth: int = 0) -> str:
        """A property path in Turtle."""
        if depth > _DEEPEST_PATH:
            raise InputError("a path must not contain itself")
        if node.startswith("<"):
            return node
        if self.values(node, "rdf:first"):
            return f"( {' '.join(self.path(step, depth + 1) for step in self.members(node))} )"
        for name in ("sh:alternativePath", *_PATH_OPERATORS.split()):
            if operands := self.values(node, name):
                return f"[ {name} {self.path(operands[0], depth + 1)} ]"
        raise InputError("a property's IRI or a path is needed")
