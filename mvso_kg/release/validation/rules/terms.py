"""SKOS's terms: that they exist, and are used on the right kind of thing."""

import polars as pl
from polars import DataFrame, col

from mvso_kg.release.validation.rules.rule import rule
from mvso_kg.release.validation.rules.vocabulary import (
    LABELS,
    MAPPINGS,
    NAMESPACES,
    NOTES,
    RELATIONS,
    Vocabulary,
    among,
    both_ways,
    is_text,
    nodes_of,
    term,
)

_XL_LABELS = "skosxl:prefLabel skosxl:altLabel skosxl:hiddenLabel"
_TAKE_A_RESOURCE = (
    f"{RELATIONS} {MAPPINGS} {_XL_LABELS} skosxl:labelRelation"
    " skos:inScheme skos:topConceptOf skos:hasTopConcept skos:member skos:memberList"
)
_TAKE_TEXT = f"{LABELS} skos:notation skosxl:literalForm"
_CLASSES = "skos:Concept skos:ConceptScheme skos:Collection skos:OrderedCollection skosxl:Label"
_PROPERTIES = f"{_TAKE_A_RESOURCE} {_TAKE_TEXT} {NOTES}"

_LOOKS_LIKE_SKOS = r"(?i)^<https?://(www\.)?w3\.org/\d{4}/\d\d/skos(/core|-xl)?[#/]?[a-z_]+>$"
_DOCUMENTS = r"/skos(/core|-xl|/extensions|/mapping)?>$"
_BULKY = tuple(f"<{NAMESPACES[name]}" for name in ("mvso", "marl", "onyx", "ontolex", "lexinfo"))
"""Most of MVSO's triples. Their shapes check their values."""


def _terms(names: str) -> list[str]:
    return [term(name) for name in names.split()]


def _naming_skos(pairs: DataFrame) -> DataFrame:
    return pairs.filter(pl.any_horizontal(col("s", "o").str.contains("/skos", literal=True)))


def _is_unknown(column: str, known: str) -> pl.Expr:
    name = col(column)
    is_in_skos = pl.any_horizontal(
        name.str.starts_with(f"<{NAMESPACES[prefix]}") & (name != term(f"{prefix}:"))
        for prefix in ("skos", "skosxl")
    )
    is_near_skos = name.str.contains(_LOOKS_LIKE_SKOS) & ~name.str.contains(_DOCUMENTS)
    return (is_in_skos | is_near_skos) & ~name.is_in(_terms(known))


@rule(
    "unknown-skos-term",
    "error",
    "SKOS has no such term, or none for this place: it is misspelt, or from a draft of SKOS",
    "Correct its spelling, case and namespace wherever it is used, or move it to a namespace"
    " of your own",
)
def _unknown_term(data: Vocabulary) -> DataFrame:
    """One finding a term, at the first resource that uses it."""
    stated = data.stated
    predicates = DataFrame({"p": list(stated.predicates)}, {"p": pl.String})
    types = _naming_skos(stated["rdf:type"])
    others = [
        _naming_skos(stated.with_predicate(predicate))
        for predicate in stated.predicates - {term("rdf:type")}
        if not predicate.startswith(_BULKY)
    ]
    mentions = pl.concat([types, *others])
    mentions = pl.concat([mentions, mentions.with_columns(o="s")])
    uses = [
        types.filter(_is_unknown("o", _CLASSES)),
        mentions.filter(_is_unknown("o", f"{_CLASSES} {_PROPERTIES}")),
    ]
    for predicate in predicates.filter(_is_unknown("p", _PROPERTIES))["p"]:
        uses.append(stated.with_predicate(predicate).with_columns(o=pl.lit(predicate)))
    return pl.concat(uses).group_by("o").agg(col("s").min())


@rule(
    "text-as-link",
    "error",
    "A SKOS link has text where a concept, a scheme or another resource belongs",
    "Give the resource's IRI: <...> in Turtle, rdf:resource in RDF/XML, @id in JSON-LD",
)
def _text_as_link(data: Vocabulary) -> DataFrame:
    return data.texts(_TAKE_A_RESOURCE)


@rule(
    "link-as-text",
    "error",
    "A label or a notation is a resource, where text belongs",
    "Give the text in quotes. A label that is a resource needs skosxl:prefLabel or its like",
)
def _link_as_text(data: Vocabulary) -> DataFrame:
    return data[_TAKE_TEXT].filter(~is_text(col("o")))


def _used_as_concept(data: Vocabulary) -> DataFrame:
    return nodes_of(data.typed_concepts, data.related_nodes)


@rule(
    "skos-s9",
    "error",
    "A concept scheme is also a concept",
    "Give the scheme and the concept an IRI each, and keep the scheme out of the hierarchy",
)
def _scheme_and_concept(data: Vocabulary) -> DataFrame:
    return data.schemes.filter(among("s", _used_as_concept(data)))


@rule(
    "skos-s37",
    "error",
    "A collection is also a concept or a concept scheme",
    "Give the collection an IRI of its own, and keep it out of the hierarchy",
)
def _collection_and_concept(data: Vocabulary) -> DataFrame:
    return data.collections.filter(among("s", _used_as_concept(data)) | among("s", data.schemes))


@rule(
    "skos-s48",
    "error",
    "A SKOS-XL label is also a concept, a concept scheme or a collection",
    "Give the label an IRI of its own",
)
def _label_and_concept(data: Vocabulary) -> DataFrame:
    labels = nodes_of(
        data.instances("skosxl:Label"),
        data["skosxl:literalForm"],
        data.links(_XL_LABELS).select(s="o"),
        both_ways(data.links("skosxl:labelRelation")),
    )
    if labels.is_empty():
        return labels
    others = nodes_of(_used_as_concept(data), data.schemes, data.collections)
    return labels.filter(among("s", others))


@rule(
    "non-http-iri",
    "info",
    "A concept or a scheme has an IRI that cannot be looked up on the web",
    "Give it an http or https IRI. A file: IRI means that the file states no base",
)
def _non_http(data: Vocabulary) -> DataFrame:
    nodes = nodes_of(data.advised, data.open_to_advice(data.schemes))
    return nodes.filter(~col("s").str.contains("(?i)^(<https?:|_:)"))
