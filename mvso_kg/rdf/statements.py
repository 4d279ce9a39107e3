"""RDF as frames of terms in N-Triples syntax, for checks and comparisons that are joins."""

from collections.abc import Callable
from functools import cache

import polars as pl

from mvso_kg.mapping.namespaces import expand
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.terms import Resource
from mvso_kg.rdf.syntaxes import SUBJECT, TYPE, NTriples, joined

TRIPLE = {"s": pl.String, "p": pl.String, "o": pl.String}


def term(name: str) -> str:
    """A prefixed name as these frames hold it."""
    return f"<{expand(name)}>"


def iri_of(terms: pl.Expr) -> pl.Expr:
    return terms.str.strip_prefix("<").str.strip_suffix(">")


def text_of(literals: pl.Expr) -> pl.Expr:
    """The text of each literal, unescaped, and null for any other term."""
    return literals.str.extract(r'^(".*")').str.json_decode(pl.String)


def language_of(literals: pl.Expr) -> pl.Expr:
    return literals.str.extract(r'"@([^"]+)$')


def number_of(literals: pl.Expr) -> pl.Expr:
    return literals.str.split('"').list.get(1, null_on_oob=True).cast(pl.Float64, strict=False)


def projected_triples(projection: Projection, predicate: str | None = None) -> pl.DataFrame:
    """The triples that an export would hold: all of them, or one predicate's."""
    syntax = NTriples(projection.prefixes)
    frames = [pl.LazyFrame(schema=TRIPLE)]
    for resource, entry in projection.targets(Resource):
        for name, value in (*((TYPE, name) for name in resource.classes), *resource.statements):
            if predicate in (None, term(name)):
                rows = projection.rows(entry).lazy()
                frames.append(
                    rows.with_columns(resource.subject.local().alias(SUBJECT))
                    .with_columns(
                        s=joined(syntax.subject(resource.subject.prefix)),
                        p=pl.lit(term(name)),
                        o=joined(syntax.term(value)),
                    )
                    .select(*TRIPLE)
                    .drop_nulls()
                )
    return pl.concat(frames).collect()


class Statements:
    """Triples looked up by predicate: `statements["skos:broader"]` has the columns `s` and `o`."""

    def __init__(self, with_predicate: Callable[[str], pl.DataFrame]) -> None:
        self.with_predicate = cache(lambda predicate: with_predicate(predicate).select("s", "o"))

    @classmethod
    def from_projection(cls, projection: Projection) -> "Statements":
        return cls(lambda predicate: projected_triples(projection, predicate))

    @classmethod
    def from_triples(cls, triples: pl.DataFrame) -> "Statements":
        groups = triples.partition_by("p", as_dict=True)
        return cls(lambda predicate: groups.get((predicate,), triples.clear()).unique(["s", "o"]))

    def __getitem__(self, names: str) -> pl.DataFrame:
        """The statements of one predicate, or of several with spaces between."""
        return pl.concat(self.with_predicate(term(name)) for name in names.split())

    def instances(self, names: str) -> pl.DataFrame:
        """The column `s`: whatever has one of these classes."""
        classes = [term(name) for name in names.split()]
        return self[TYPE].filter(pl.col("o").is_in(classes)).select("s").unique()

    def labels(self) -> pl.DataFrame:
        """One `label` for each `s` that has any: its display label, or English for choice."""
        candidates = pl.concat(
            self[name].with_columns(rank=rank)
            for rank, name in enumerate(("rdfs:label", "skos:prefLabel"))
        )
        return (
            candidates.sort("rank", language_of(pl.col("o")).ne_missing("en"), "o")
            .unique("s", keep="first", maintain_order=True)
            .select("s", label=text_of(pl.col("o")))
        )
