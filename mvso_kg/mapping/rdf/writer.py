"""Writes a projection as RDF: sorted, one block a subject, a slice of subjects at a time."""

from collections.abc import Container, Iterator
from dataclasses import replace
from typing import BinaryIO

import polars as pl

from mvso_kg.mapping.namespaces import KINDS, VOCABULARIES
from mvso_kg.mapping.projection import Projection
from mvso_kg.mapping.rdf.declarations import (
    declarations,
    header,
    ontology_iri,
    without_declarations,
)
from mvso_kg.mapping.rdf.extras import extras_text
from mvso_kg.mapping.rdf.statements import TRIPLE
from mvso_kg.mapping.rdf.syntaxes import SUBJECT, SYNTAXES, TYPE, Pieces, Syntax, joined
from mvso_kg.mapping.terms import Entry, Iri, Resource

SLICE_ROWS = 60_000
# Not a skos:Concept, since SKOS tools would make each one a top concept, and count it.
_DEPRECATED = Iri("mvso:DeprecatedConcept")
_SKOS_PREDICATES = ("skos:", "dcterms:", "owl:deprecated")


def write_rdf(
    projection: Projection,
    format: str,
    file: BinaryIO,
    only: Container[str] | None = None,
    *,
    as_ontology: bool = False,
) -> None:
    """Write one of `SYNTAXES`, or `skos`: Turtle with nothing that a SKOS tool does not know.

    `only` limits it to classes and these predicates, given as prefixed names. `as_ontology` starts
    it with the header and declarations that OWL tools need.
    """
    projection = projection.ontology() if format == "skos" else projection

    def resources_of(part: Projection) -> list[tuple[Resource, Entry]]:
        pairs = (
            (_plain_skos(full) if format == "skos" else _with_only(full, only), entry)
            for full, entry in part.targets(Resource)
        )
        return [(resource, entry) for resource, entry in pairs if resource]

    mapped = resources_of(projection)
    used = {"rdf", "xsd", "owl"}.union(*(_prefixes(resource) for resource, _ in mapped))
    prefixes = {name: iri for name, iri in projection.prefixes.items() if name in used}
    syntax = SYNTAXES["turtle" if format == "skos" else format](prefixes)
    file.write(syntax.header().encode())
    extras = _extras(projection, format)
    if as_ontology:
        extras = without_declarations(extras)
        for triples in _opening(projection, format, mapped, extras):
            file.write(extras_text(triples, format, prefixes))
    for part in projection.parts():
        resources = resources_of(part)
        for kind in KINDS:
            of_kind = [pair for pair in resources if pair[0].subject.prefix == kind]
            for text in _blocks(part, of_kind, syntax):
                file.flush()
                text.write_csv(file, include_header=False, quote_style="never", line_terminator="")
    file.write(extras_text(extras, format, prefixes))
    file.write(syntax.footer.encode())


def _extras(projection: Projection, format: str) -> pl.DataFrame:
    if "core" not in projection.modules:
        return pl.DataFrame(schema=TRIPLE)
    extras = projection.scan("extras").collect()
    if format == "skos":
        known = [VOCABULARIES[name] for name in ("skos", "dcterms")]
        return extras.filter(pl.concat_str("p", "o").str.contains_any(known))
    return extras


def _opening(
    projection: Projection, format: str, mapped: list[tuple[Resource, Entry]], extras: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The header, and the declarations."""
    names = projection.modules
    if format == "skos":  # it names no term of ours, unless it has a deprecated concept
        names = ["skos"]
        mapped = [(resource, entry) for resource, entry in mapped if projection.rows(entry).height]
    iri = ontology_iri(projection.graph.base_iri, names)
    return header(iri, extras), declarations([resource for resource, _ in mapped], extras)


def _with_only(resource: Resource, only: Container[str] | None) -> Resource | None:
    statements = tuple(s for s in resource.statements if only is None or s[0] in only)
    return replace(resource, statements=statements) if resource.classes or statements else None


def _plain_skos(resource: Resource) -> Resource | None:
    plain = replace(
        resource,
        classes=tuple(
            name for name in resource.classes if name.prefix == "skos" or name == _DEPRECATED
        ),
        statements=tuple(s for s in resource.statements if s[0].startswith(_SKOS_PREDICATES)),
    )
    is_skos = resource.subject.prefix in ("scheme", "theme", "concept")
    return plain if is_skos and (plain.classes or plain.statements) else None


def _prefixes(resource: Resource) -> set[str]:
    terms = (resource.subject, *resource.classes, *(term for _, term in resource.statements))
    predicates = {predicate.partition(":")[0] for predicate, _ in resource.statements}
    return predicates | {term.prefix for term in terms if isinstance(term, Iri)}


def _in_order(rows: pl.DataFrame, resource: Resource) -> pl.DataFrame:
    values = resource.statements[0][1].columns if resource.repeats else []
    subjects = rows.with_columns(resource.subject.local().alias(SUBJECT))
    return subjects.drop_nulls([SUBJECT, *values]).sort(SUBJECT, *values)


def _blocks(
    projection: Projection, resources: list[tuple[Resource, Entry]], syntax: Syntax
) -> Iterator[pl.DataFrame]:
    """The text of all subjects in one namespace."""
    # A block opens with the subject's classes.
    ordered = sorted(resources, key=lambda pair: not pair[0].classes)
    sources = [(r, _in_order(projection.rows(entry), r)) for r, entry in ordered]
    sources = [(resource, rows) for resource, rows in sources if rows.height]
    if not sources:
        return
    subjects = max((rows[SUBJECT] for _, rows in sources), key=len)
    cuts = subjects.gather_every(SLICE_ROWS, offset=SLICE_ROWS)
    bounds = [[0, *rows[SUBJECT].search_sorted(cuts, "left"), rows.height] for _, rows in sources]
    opening = syntax.opening(sources[0][0].subject.prefix)
    for n in range(len(cuts) + 1):
        slices = [
            (r, rows[at[n] : at[n + 1]]) for (r, rows), at in zip(sources, bounds, strict=True)
        ]
        statements = [_statements(resource, rows, syntax) for resource, rows in slices]
        if len(statements) == 1:
            rows, text = statements[0]
            yield rows.select(joined([*opening, *text, syntax.closing])).collect()
            continue
        merged = pl.concat(rows.select(SUBJECT, text=joined(text)) for rows, text in statements)
        subject = pl.col(SUBJECT)
        before = pl.when(subject.ne_missing(subject.shift(1))).then(joined(opening))
        after = pl.when(subject.ne_missing(subject.shift(-1))).then(pl.lit(syntax.closing))
        block: Pieces = [
            before.otherwise(pl.lit(syntax.between_statements)),
            pl.col("text"),
            after.otherwise(pl.lit("")),
        ]
        in_order = merged.filter(pl.col("text") != "").sort(SUBJECT, maintain_order=True)
        yield in_order.select(joined(block)).collect(engine="in-memory")


def _statements(
    resource: Resource, rows: pl.DataFrame, syntax: Syntax
) -> tuple[pl.LazyFrame, Pieces]:
    """A row a subject, and the text of what this resource says about it."""
    prefix = resource.subject.prefix
    if resource.repeats:
        predicate, term = resource.statements[0]
        values = (
            rows.select(SUBJECT, value=joined(syntax.value(prefix, predicate, term)))
            .group_by(SUBJECT, maintain_order=True)
            .agg("value")
        )
        listed = pl.col("value").list.join(syntax.between_values(predicate))
        return values.lazy(), syntax.statement(predicate, [listed], many=True)

    text: Pieces = []
    for name in resource.classes:
        text += [syntax.between_values(TYPE)] * bool(text) + syntax.value(prefix, TYPE, name)
    text = syntax.statement(TYPE, text, len(resource.classes) > 1) if text else []
    optional: list[pl.Expr] = []
    for predicate, term in resource.statements:
        statement = syntax.statement(predicate, syntax.value(prefix, predicate, term), many=False)
        if not optional and not any(rows[column].has_nulls() for column in term.columns):
            text += [syntax.between_statements] * bool(text) + statement
        else:
            optional.append(joined(statement))
    if optional:
        parts = [joined(text), *optional] if text else optional
        text = [pl.concat_str(parts, separator=syntax.between_statements, ignore_nulls=True)]
    return rows.lazy(), text
