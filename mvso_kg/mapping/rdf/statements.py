"""RDF as frames of terms in N-Triples syntax, for checks and comparisons that are joins."""

from collections.abc import Callable
from functools import cache, cached_property, partial

import polars as pl

from mvso_kg.mapping.namespaces import expand
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.syntaxes import SUBJECT, TYPE, NTriples, joined
from mvso_kg.mapping.terms import Resource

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


def rebased(triples: pl.DataFrame, old: str, new: str) -> pl.DataFrame:
    """With the IRIs under one base put under another."""
    return triples.with_columns(
        pl.when(pl.col(end).str.starts_with(f"<{old}"))
        .then(f"<{new}" + pl.col(end).str.strip_prefix(f"<{old}"))
        .otherwise(end)
        .alias(end)
        for end in "so"
    )


def triple_count(projection: Projection) -> int:
    count = projection.scan("extras").collect().height if "core" in projection.modules else 0
    for part in projection.parts():
        for resource, entry in part.targets(Resource):
            terms = (*resource.classes, *(term for _, term in resource.statements))
            rows = part.rows(entry)
            count += sum(
                rows.drop_nulls([*resource.subject.columns, *t.columns]).height for t in terms
            )
    return count


def projected_triples(projection: Projection, predicate: str | None = None) -> pl.DataFrame:
    """The triples that an export would hold: all of them, or one predicate's."""
    return _projected(projection, predicate).collect()


def triples_about(projection: Projection, id: str) -> pl.DataFrame:
    """A concept's own triples, and those of its opinions, emotions and links."""
    extras = projection.scan("extras").filter(s=f"<{projection.prefixes['concept']}{id}>")
    frames = [extras]
    for resource, entry in projection.targets(Resource):
        is_named = pl.any_horizontal(
            False, *(pl.col(c).cast(str) == id for c in resource.subject.columns)
        )
        if (rows := projection.rows(entry).filter(is_named)).height:
            frames += _triples(projection, resource, rows.clone, None)
    return pl.concat(frames).collect().sort("s", pl.col("p") != term(TYPE), "p", "o")


def _projected(projection: Projection, predicate: str | None) -> pl.LazyFrame:
    frames = [pl.LazyFrame(schema=TRIPLE)]
    for resource, entry in projection.targets(Resource):
        frames += _triples(projection, resource, partial(projection.rows, entry), predicate)
    if "core" in projection.modules:
        frames.append(
            projection.scan("extras").filter(predicate is None or pl.col("p") == predicate)
        )
    return pl.concat(frames)


def _triples(
    projection: Projection,
    resource: Resource,
    rows: Callable[[], pl.DataFrame],
    predicate: str | None,
) -> list[pl.LazyFrame]:
    """`rows` is not called unless the resource has the predicate."""
    syntax = NTriples(projection.prefixes)
    return [
        rows()
        .lazy()
        .with_columns(resource.subject.local().alias(SUBJECT))
        .with_columns(
            s=joined(syntax.subject(resource.subject.prefix)),
            p=pl.lit(term(name)),
            o=joined(syntax.term(value)),
        )
        .select(*TRIPLE)
        .drop_nulls()
        for name, value in (*((TYPE, name) for name in resource.classes), *resource.statements)
        if predicate in (None, term(name))
    ]


class Statements:
    """Triples looked up by predicate: `statements["skos:broader"]` has the columns `s` and `o`."""

    def __init__(self, with_predicate: Callable[[str], pl.DataFrame], predicates: set[str]) -> None:
        self.with_predicate = cache(lambda predicate: with_predicate(predicate).select("s", "o"))
        self.predicates = predicates
        """All that can have statements."""

    @classmethod
    def from_projection(cls, projection: Projection) -> "Statements":
        ours = {term(name) for r, _ in projection.targets(Resource) for name, _ in r.statements}
        others = projection.scan("extras").select("p").unique().collect()["p"]
        return cls(lambda predicate: projected_triples(projection, predicate), {*ours, *others})

    @classmethod
    def from_triples(cls, triples: pl.DataFrame) -> "Statements":
        groups = {str(p): rows for (p,), rows in triples.partition_by("p", as_dict=True).items()}
        return cls(lambda p: groups.get(p, triples.clear()).unique(["s", "o"]), set(groups))

    def base_iri(self) -> str | None:
        """The base IRI of our own RDF, which its scheme gives away."""
        bases = self["skos:inScheme"]["o"].unique().str.extract("^<(.*)scheme/mvso>$").drop_nulls()
        return bases.sort().first()  # type: ignore[return-value]

    def __getitem__(self, names: str) -> pl.DataFrame:
        """The statements of one predicate, or of several with spaces between."""
        return pl.concat(self.with_predicate(term(name)) for name in names.split())

    def instances(self, names: str) -> pl.DataFrame:
        """The column `s`: whatever has one of these classes."""
        return (
            pl.concat(
                self._by_class.get((term(name),), self[TYPE].clear()) for name in names.split()
            )
            .select("s")
            .unique()
        )

    @cached_property
    def _by_class(self) -> dict[tuple[object, ...], pl.DataFrame]:
        return self[TYPE].partition_by("o", as_dict=True)

    def deprecated(self) -> pl.DataFrame:
        return self["owl:deprecated"].filter(text_of(pl.col("o")).is_in(["true", "1"])).select("s")

    def rebased(self, old: str, new: str) -> "Statements":
        return Statements(lambda p: rebased(self.with_predicate(p), old, new), self.predicates)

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
