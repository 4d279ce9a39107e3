"""Checks that span the whole graph. As SHACL-SPARQL they could run for hours; here each is a join.

A rule gives the offending nodes as `s`, with what is wrong about each as `o`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.mapping.rdf.statements import Statements, language_of, number_of, text_of
from mvso_kg.release.validation.closure import connected_pairs, on_a_cycle

_OURS = "mvso:ANP mvso:Subcluster mvso:NounCluster"
_MAPPINGS = "skos:closeMatch skos:exactMatch skos:broadMatch skos:narrowMatch skos:relatedMatch"
_HIERARCHY = "skos:broader skos:narrower skos:hasTopConcept skos:topConceptOf"
_PARTS = (
    "skos:inScheme marl:hasOpinion onyx:hasEmotionSet onyx:hasEmotion mvso:adjective mvso:noun"
    " mvso:first mvso:second mvso:spellingVariant mvso:wordsFoundBy mvso:taggedWith"
    " mvso:image mvso:concept mvso:sensesFoundBy"
)
_INVERSES = {
    "skos:broader": "skos:narrower",
    "skos:narrower": "skos:broader",
    "skos:topConceptOf": "skos:hasTopConcept",
    "skos:hasTopConcept": "skos:topConceptOf",
    **{
        name: name
        for name in ("skos:closeMatch", "skos:exactMatch", "skos:related", "mvso:spellingVariant")
    },
}

Check = Callable[[Statements], DataFrame]


@dataclass(frozen=True)
class Rule:
    code: str
    severity: str
    message: str
    remedy: str
    check: Check


RULES: list[Rule] = []


def _rule(code: str, severity: str, message: str, remedy: str) -> Callable[[Check], Check]:
    def register(check: Check) -> Check:
        RULES.append(Rule(code, severity, message, remedy, check))
        return check

    return register


def _reversed(pairs: DataFrame) -> DataFrame:
    return pairs.select(s="o", o="s")


def _upward(data: Statements) -> DataFrame:
    down = data["skos:narrower skos:narrowerTransitive skos:narrowMatch"]
    return pl.concat(
        [data["skos:broader skos:broaderTransitive skos:broadMatch"], _reversed(down)]
    ).unique()


@_rule(
    "skos-s13",
    "error",
    "One text is more than one kind of label of a concept",
    "Keep it as only one of prefLabel, altLabel and hiddenLabel",
)
def _label_clash(data: Statements) -> DataFrame:
    labels = data["skos:prefLabel skos:altLabel skos:hiddenLabel"]
    return labels.filter(labels.is_duplicated())


@_rule(
    "skos-s14",
    "error",
    "A concept has several preferred labels in one language",
    "Make all but one of them skos:altLabel",
)
def _two_preferred_labels(data: Statements) -> DataFrame:
    return data["skos:prefLabel"].filter(pl.len().over("s", language_of(col("o"))) > 1)


@_rule(
    "skos-s27", "error", "skos:related joins a concept to its ancestor", "Remove the skos:related"
)
def _related_to_an_ancestor(data: Statements) -> DataFrame:
    related = data["skos:related skos:relatedMatch"]
    return (
        connected_pairs(_upward(data), pl.concat([related, _reversed(related)]))
        if related.height
        else related
    )


@_rule(
    "skos-s46",
    "error",
    "An exact match is also a broad, narrow or related match",
    "Keep one of the two",
)
def _exact_and_inexact(data: Statements) -> DataFrame:
    exact = data["skos:exactMatch"]
    inexact = data["skos:broadMatch skos:narrowMatch skos:relatedMatch"]
    return connected_pairs(pl.concat([exact, _reversed(exact)]), inexact)


@_rule(
    "hierarchy-cycle",
    "error",
    "A concept is its own ancestor",
    "Remove one skos:broader, and its skos:narrower",
)
def _cycle(data: Statements) -> DataFrame:
    return on_a_cycle(_upward(data))


@_rule(
    "loose-concept",
    "warning",
    "A concept is neither under another nor a top concept",
    "Give it a skos:broader or a skos:topConceptOf",
)
def _loose(data: Statements) -> DataFrame:
    tops = pl.concat([data["skos:topConceptOf"], _reversed(data["skos:hasTopConcept"])])
    placed = pl.concat(
        rows.select("s") for rows in (_upward(data), tops, data.deprecated(), data.instances(_OURS))
    )
    return data.instances("skos:Concept").join(placed, on="s", how="anti")


def _without_inverse(data: Statements, ours: bool) -> DataFrame:
    pairs = pl.concat(
        data[name].join(_reversed(data[inverse]), on=["s", "o"], how="anti")
        for name, inverse in _INVERSES.items()
    )
    here = data.instances("skos:Concept skos:ConceptScheme")["s"].implode()
    is_ours = pl.any_horizontal(col("s", "o").is_in(data.instances(_OURS)["s"].implode()))
    return pairs.filter(col("s").is_in(here), col("o").is_in(here), is_ours == ours)


@_rule(
    "one-way-link",
    "error",
    "A link of ours is stated in one direction only",
    "State its inverse too, or build a graph from the file, which does",
)
def _one_way(data: Statements) -> DataFrame:
    return _without_inverse(data, ours=True)


@_rule(
    "implied-inverse",
    "info",
    "A link's inverse is left to inference, which Skosmos does not do",
    "State the inverse too",
)
def _implied(data: Statements) -> DataFrame:
    return _without_inverse(data, ours=False)


@_rule(
    "dangling-reference",
    "error",
    "A statement points at something that is not described",
    "Remove it, or validate with the module that describes it",
)
def _dangling(data: Statements) -> DataFrame:
    described = pl.concat([data["rdf:type"]["s"], data["skos:prefLabel"]["s"]]).implode()
    links = data[
        f"{_HIERARCHY} {_MAPPINGS} {_PARTS} skos:related skos:member"
        " dcterms:isReplacedBy prov:wasGeneratedBy"
    ]
    if data.instances("mvso:Sense").height:  # subclusters name them, in a module that lacks them
        links = pl.concat([links, data["mvso:nounSense mvso:adjectiveClass"]])
    loose = links.filter(~col("o").is_in(described))
    # Pointing into another vocabulary is what links are for.
    namespace = [col(end).str.replace(r"[^/#:]*$", "") for end in "so"]
    is_local = namespace[0] == namespace[1]
    if base := data.base_iri():
        is_local |= col("o").str.starts_with(f"<{base}")
    return loose.filter(is_local)


@_rule(
    "link-to-deprecated",
    "error",
    "A live concept is linked to a deprecated one",
    "Point the link at a successor, or remove it",
)
def _link_to_deprecated(data: Statements) -> DataFrame:
    deprecated = data.deprecated()["s"].implode()
    links = data[f"{_HIERARCHY} {_MAPPINGS} skos:related mvso:spellingVariant"]
    is_top = col("s").is_in(data.instances("skos:ConceptScheme")["s"].implode())
    return links.filter(col("o").is_in(deprecated), ~col("s").is_in(deprecated), ~is_top)


@_rule(
    "label-language",
    "error",
    "An ANP's label is tagged with a language that is not its own",
    "Correct the tag, or make it a skos:altLabel",
)
def _label_language(data: Statements) -> DataFrame:
    own = data["mvso:language"].select("s", own=text_of(col("o")).str.to_lowercase())
    labels = data["skos:prefLabel"].join(own, on="s")
    return labels.filter(language_of(col("o")).str.to_lowercase() != col("own"))


@_rule(
    "emotion-sum",
    "error",
    "An ANP's emotion scores do not sum to 1",
    "Correct the scores, or divide each by their sum",
)
def _emotion_sum(data: Statements) -> DataFrame:
    """Rounding may cost each score half a unit in its last place, up to 0.02 in all."""
    places = col("score").str.extract(r'^"0?\.(\d+)(?:e0)?"').str.len_bytes().fill_null(20).max()
    slack = (pl.len() * 0.5 * lit(0.1).pow(places)).clip(1e-6, 0.02)
    sums = (
        data["onyx:hasEmotion"]
        .join(data["onyx:hasEmotionIntensity"].select(o="s", score="o"), on="o")
        .group_by("s")
        .agg(total=number_of(col("score")).sum(), slack=slack)
    )
    wrong = sums.filter((col("total") - 1).abs() > col("slack"))
    return wrong.select("s", o=pl.format('"{}"', col("total").round(6)))


@_rule(
    "emotion-repeated",
    "error",
    "An emotion set scores one emotion twice",
    "Give each of the 24 emotions one score",
)
def _emotion_repeated(data: Statements) -> DataFrame:
    categories = data["onyx:hasEmotionCategory"].select(o="s", category="o")
    scored = data["onyx:hasEmotion"].join(categories, on="o").group_by("s", "category").len()
    return scored.filter(col("len") > 1).select("s", o="category")


@_rule(
    "unlinked-match",
    "error",
    "A match has no skos:closeMatch or skos:exactMatch between its ends",
    "Remove the mvso:Match, or state the link",
)
def _unlinked_match(data: Statements) -> DataFrame:
    ends = data["mvso:first"].rename({"o": "first"}).join(data["mvso:second"], on="s")
    links = data["skos:closeMatch skos:exactMatch"]
    either_way = pl.concat([links, _reversed(links)])
    return ends.join(either_way, left_on=["first", "o"], right_on=["s", "o"], how="anti")


@_rule(
    "theme-member",
    "error",
    "A noun cluster's mvso:theme and that theme's skos:member disagree",
    "State both, or neither",
)
def _theme_member(data: Statements) -> DataFrame:
    members = data["skos:member"].join(data.instances("mvso:Theme"), on="s", how="semi")
    both_ways = pl.concat([data["mvso:theme"], _reversed(members)])
    return both_ways.filter(both_ways.is_unique())


@_rule(
    "homonym",
    "info",
    "Two concepts under one parent have the same preferred label",
    "This is legal. Qualify one, if users must tell them apart",
)
def _homonym(data: Statements) -> DataFrame:
    siblings = data["skos:prefLabel"].join(_upward(data).rename({"o": "parent"}), on="s")
    return siblings.filter(pl.len().over("parent", "o") > 1)
