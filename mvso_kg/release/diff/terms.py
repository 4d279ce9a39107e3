"""RDF terms as they are compared, and as a row shows them."""

import polars as pl

from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.rdf.statements import iri_of, language_of, number_of, term, text_of

_XSD = VOCABULARIES["xsd"].replace(".", r"\.")


def is_any(column: str, names: str) -> pl.Expr:
    """Whether a column holds one of these prefixed names, which have spaces between."""
    return pl.col(column).is_in([term(name) for name in names.split()])


def name_of(terms: pl.Expr) -> pl.Expr:
    """The last part of an IRI, or all of one that has no parts."""
    return pl.coalesce(terms.str.extract(r"^<.*[/#]([^/#]+)>$"), iri_of(terms))


def mark_of(terms: pl.Expr) -> pl.Expr:
    """What follows a literal's text: its language, its datatype or nothing."""
    return terms.str.extract(r'^".*"(.*)$')


def by_value(terms: pl.Expr) -> pl.Expr:
    """With each literal in one spelling. A number keeps its datatype, and a decimal every digit."""
    text, mark = text_of(terms), mark_of(terms)
    decimal = text.str.replace(r"^\+?(-?)0*(\d+)(?:\.0*|(\.\d*[1-9])0*)?$", "${1}${2}${3}")
    spelling = (
        pl.when(mark.str.contains(f"<{_XSD}(double|float)>"))
        .then((number_of(terms) + 0.0).cast(pl.String))
        .when(mark.str.contains(f"<{_XSD}(decimal|integer|int|long)>"))
        .then(decimal)
    )
    encoded = pl.struct(text=pl.coalesce(spelling, text)).struct.json_encode()
    quoted = encoded.str.strip_prefix('{"text":').str.strip_suffix("}")
    tag = "@" + language_of(terms).str.to_lowercase()
    return pl.when(text.is_not_null()).then(quoted + pl.coalesce(tag, mark)).otherwise(terms)


def in_full(terms: pl.Expr) -> pl.Expr:
    """As in Turtle, so that no two terms look alike."""
    return terms.str.replace(rf"\^\^<{_XSD}(\w+)>$", "^^xsd:${1}")
