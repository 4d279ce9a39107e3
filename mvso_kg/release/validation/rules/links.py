"""Links: their inverses, their ends, and mappings to other vocabularies."""

from collections.abc import Iterable

import polars as pl
from polars import DataFrame, col

from mvso_kg.release.validation.closure import connected_pairs
from mvso_kg.release.validation.rules.rule import rule
from mvso_kg.release.validation.rules.vocabulary import (
    MAPPINGS,
    RELATIONS,
    Vocabulary,
    among,
    both_ways,
    namespace_of,
    nodes_of,
    reversed_pairs,
)

_HIERARCHY = "skos:broader skos:narrower skos:hasTopConcept skos:topConceptOf"
_PARTS = (
    "skos:inScheme marl:hasOpinion onyx:hasEmotionSet onyx:hasEmotion mvso:adjective mvso:noun"
    " mvso:first mvso:second mvso:spellingVariant mvso:wordsFoundBy mvso:taggedWith"
    " mvso:image mvso:concept mvso:sensesFoundBy"
)
_SYMMETRIC = "skos:closeMatch skos:exactMatch skos:related mvso:spellingVariant"
_WRITTEN_BOTH_WAYS = (
    ("skos:broader", "skos:narrower"),
    ("skos:topConceptOf", "skos:hasTopConcept"),
    *((name, name) for name in _SYMMETRIC.split()),
)
_INVERSES = (
    *_WRITTEN_BOTH_WAYS,
    ("skos:broaderTransitive", "skos:narrowerTransitive"),
    ("skos:broadMatch", "skos:narrowMatch"),
    ("skos:relatedMatch", "skos:relatedMatch"),
)
_IN_ONE_NAMESPACE = namespace_of(col("s")) == namespace_of(col("o"))


def _without_inverse(data: Vocabulary, inverses: Iterable[tuple[str, str]]) -> DataFrame:
    """A deprecated concept points at live ones, which must not point back."""
    pairs = pl.concat(
        data.links(name).join(reversed_pairs(data[inverse]), on=["s", "o"], how="anti")
        for pair in inverses
        for name, inverse in {pair, pair[::-1]}
    )
    return data.live(pairs).filter(~among("o", data.deprecated)).unique()


def _touches_mvso(data: Vocabulary) -> pl.Expr:
    return among("s", data.mvso_concepts) | among("o", data.mvso_concepts)


@rule(
    "one-way-link",
    "error",
    "A link of ours is stated in one direction only",
    "State it from the other end too, with skos:narrower for skos:broader and"
    " skos:hasTopConcept for skos:topConceptOf",
)
def _one_way(data: Vocabulary) -> DataFrame:
    here = data.instances("skos:Concept skos:ConceptScheme")
    links = _without_inverse(data, _WRITTEN_BOTH_WAYS)
    return links.filter(among("s", here), among("o", here), _touches_mvso(data))


@rule(
    "implied-inverse",
    "info",
    "A link's inverse is left to inference, which Skosmos does not do",
    "State the inverse too",
)
def _implied(data: Vocabulary) -> DataFrame:
    here = nodes_of(data.concepts, data.schemes)
    is_inside = (among("s", here) & among("o", here)) | _IN_ONE_NAMESPACE
    return _without_inverse(data, _INVERSES).filter(is_inside, ~_touches_mvso(data))


@rule(
    "dangling-reference",
    "error",
    "A statement points at something that is not described",
    "Remove it, or validate with the module that describes it",
)
def _dangling(data: Vocabulary) -> DataFrame:
    links = data.links(
        f"{_HIERARCHY} {MAPPINGS} {_PARTS} skos:related skos:member"
        " dcterms:isReplacedBy prov:wasGeneratedBy"
    )
    if data.instances("mvso:Sense").height:  # subclusters name them, in a module that lacks them
        links = pl.concat([links, data.links("mvso:nounSense mvso:adjectiveClass")])
    described = pl.concat([data.stated["rdf:type"], data["skos:prefLabel"], data["owl:deprecated"]])
    loose = links.filter(~among("o", described))
    # Pointing into another vocabulary is what links are for.
    if data.base_iri:
        return loose.filter(_IN_ONE_NAMESPACE | col("o").str.starts_with(f"<{data.base_iri}"))
    return loose.filter(_IN_ONE_NAMESPACE)


@rule(
    "link-to-deprecated",
    "error",
    "A live concept is linked to a deprecated one",
    "Point the link at a successor, or remove it",
)
def _link_to_deprecated(data: Vocabulary) -> DataFrame:
    links = data[f"{_HIERARCHY} {MAPPINGS} skos:related mvso:spellingVariant"]
    return data.live(links.filter(among("o", data.deprecated), ~among("s", data.schemes)))


@rule(
    "skos-s46",
    "error",
    "An exact match is also a broad, narrow or related match",
    "Keep one of the two",
)
def _exact_and_inexact(data: Vocabulary) -> DataFrame:
    inexact = data.links("skos:broadMatch skos:narrowMatch skos:relatedMatch")
    return connected_pairs(both_ways(data.links("skos:exactMatch")), inexact)


@rule(
    "mapping-within-scheme",
    "info",
    "A mapping joins two concepts that are not in different schemes",
    "Use skos:broader, skos:narrower or skos:related, or give each its own skos:inScheme",
)
def _mapping_within_scheme(data: Vocabulary) -> DataFrame:
    mappings = data.open_to_advice(data.links(MAPPINGS)).filter(~among("o", data.deprecated))
    placed = mappings.join(data.memberships, on="s", how="left").join(
        data.memberships.select(o="s", other="scheme"), on="o", how="left"
    )
    is_within = (col("scheme") == col("other")).fill_null(_IN_ONE_NAMESPACE)
    return placed.filter(is_within, col("s") != col("o")).select("s", "o").unique()


@rule(
    "no-outward-link",
    "info",
    "A concept links to nothing outside its vocabulary",
    "Map it to another vocabulary, with skos:exactMatch or skos:closeMatch",
)
def _no_outward_link(data: Vocabulary) -> DataFrame:
    links = data.about_advised(data.links(f"{RELATIONS} {MAPPINGS} rdfs:seeAlso owl:sameAs"))
    return data.advised.filter(~among("s", links.filter(~_IN_ONE_NAMESPACE)))
