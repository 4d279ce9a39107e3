"""Reads the W3C's SHACL test suite, and compares a report with the one that a test expects."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from pyoxigraph import BlankNode, NamedNode, RdfFormat, parse

SH = "http://www.w3.org/ns/shacl#"
SUITE = "http://www.w3.org/ns/shacl-test#"
MANIFEST = "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#"
OUR_SHAPES = "https://w3id.org/mvso-kg/shapes#"
COMPARED = ("focusNode", "resultPath", "value", "sourceShape", "sourceConstraintComponent")


class Triples:
    def __init__(self, turtle, base=None):
        self.facts = {}
        for s, p, o, _ in parse(turtle, RdfFormat.TURTLE, base_iri=base):
            self.facts.setdefault(s, {}).setdefault(p.value, []).append(o)

    def all(self, node, predicate):
        return self.facts.get(node, {}).get(predicate, [])

    def one(self, node, predicate):
        return next(iter(self.all(node, predicate)), None)

    def having(self, predicate):
        return [node for node, facts in self.facts.items() if predicate in facts]

    def structure(self, node):
        """A path, whatever its blank nodes are called."""
        if not isinstance(node, BlankNode):
            return str(node)
        return str(sorted((p, self.structure(o)) for p, [o] in self.facts[node].items()))

    def results(self, report):
        """Those of the test's shapes. Blank nodes are all alike, since each parser names its own."""
        rows = []
        for result in self.all(report, SH + "result"):
            row = {name: self.one(result, SH + name) for name in (*COMPARED, "resultSeverity")}
            if isinstance(row["resultPath"], BlankNode):
                row["resultPath"] = self.structure(row["resultPath"])
            texts = ("_" if isinstance(term, BlankNode) else str(term) for term in row.values())
            if OUR_SHAPES not in str(row["sourceShape"]):
                rows.append(tuple(texts))
        return Counter(rows)


@dataclass
class Case:
    name: str
    data: Path
    shapes: Path
    results: Counter | None
    """None if the shapes must be refused."""
    messages: set[str]


def cases(folder):
    for path in sorted(folder.rglob("*.ttl")):
        triples = Triples(path.read_bytes(), path.resolve().as_uri())
        for test in triples.having(MANIFEST + "action"):
            action, report = (triples.one(test, MANIFEST + name) for name in ("action", "result"))
            data, shapes = (
                Path(url2pathname(urlparse(triples.one(action, SUITE + name).value).path))
                for name in ("dataGraph", "shapesGraph")
            )
            messages = {
                str(message)
                for result in triples.all(report, SH + "result")
                for message in triples.all(result, SH + "resultMessage")
            }
            results = None if report == NamedNode(SUITE + "Failure") else triples.results(report)
            yield Case(f"{path.parent.name}/{path.stem}", data, shapes, results, messages)


def differences(case, turtle):
    """What the test expects and the report lacks, and the reverse."""
    triples = Triples(turtle)
    [report] = triples.having(SH + "conforms")
    found = triples.results(report)
    messages = {
        str(message)
        for result in triples.all(report, SH + "result")
        for message in triples.all(result, SH + "resultMessage")
    }
    return [*(case.results - found), *(case.messages - messages)], [*(found - case.results)]
