"""A set of SHACL shapes: the text for an engine, and what each shape's results mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.resources import shipped
from mvso_kg.mapping.rdf.reader import ntriples, read_triples
from mvso_kg.mapping.rdf.statements import Statements, term, text_of

_TARGETS = "sh:targetClass sh:targetNode sh:targetSubjectsOf sh:targetObjectsOf"


def own_shapes() -> list[Path]:
    return sorted(shipped("shapes").glob("*.ttl"))


@dataclass(frozen=True)
class Shapes:
    text: str
    statements: Statements

    @classmethod
    def read(cls, further: Sequence[Path] = ()) -> "Shapes":
        """Our shapes and the user's."""
        for path in further:
            statements = Statements.from_triples(read_triples([path]))
            if statements[_TARGETS].is_empty() and _implicit_targets(statements).is_empty():
                raise InputError("no shape in this file has a target, so it checks nothing", path)
        triples = read_triples([*own_shapes(), *further]).sort("s", "p", "o")
        # Engines rename blank nodes, so name the shapes that a result can come from.
        shapes = pl.concat(
            [
                triples.filter(p=term("sh:property"))["o"],
                Statements.from_triples(triples)[_TARGETS]["s"],
            ]
        )
        names = {node: f"<urn:mvso-kg:shape:{node[2:]}>" for node in shapes if node[0] == "_"}
        triples = triples.with_columns(col("s", "o").replace(names))
        return cls(ntriples(triples).decode(), Statements.from_triples(triples))

    def meanings(self) -> pl.DataFrame:
        """Each `shape` with its `code`, `message` and `remedy`, or else its node shape's."""
        parents = self.statements["sh:property"].select(shape="o", parent="s").sort("parent")
        shapes = pl.concat(
            [parents, self.statements["mvso:code sh:message"].select(shape="s", parent="s")]
        ).unique("shape", keep="first")
        for name in ("mvso:code", "sh:message", "mvso:remedy"):
            texts = (
                self.statements[name]
                .sort("o")
                .select("s", text_of(col("o")))
                .unique("s", keep="first")
            )
            known = dict(texts.iter_rows())
            own, inherited = (
                col(holder).replace_strict(known, default=None, return_dtype=pl.String)
                for holder in ("shape", "parent")
            )
            shapes = shapes.with_columns(pl.coalesce(own, inherited).alias(name.partition(":")[2]))
        return shapes

    def find_a_target(self, data: Statements) -> bool:
        shapes = self.statements
        classes = {*shapes["sh:targetClass"]["o"], *_implicit_targets(shapes)["s"]}
        subclasses = data["rdfs:subClassOf"]
        while more := set(subclasses.filter(col("o").is_in(classes))["s"]) - classes:
            classes |= more
        predicates = shapes["sh:targetSubjectsOf sh:targetObjectsOf"]["o"]
        return (
            shapes["sh:targetNode"].height > 0
            or any(data.with_predicate(predicate).height for predicate in predicates)
            or data["rdf:type"]["o"].is_in(classes).any()
        )


def _implicit_targets(shapes: Statements) -> pl.DataFrame:
    """A shape that is also a class targets its instances."""
    classes = shapes.instances("rdfs:Class owl:Class")
    return classes.join(shapes.instances("sh:NodeShape sh:PropertyShape"), on="s")
