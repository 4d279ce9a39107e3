"""What only MVSO has: ANPs' languages, emotion sets, matches and themes."""

import polars as pl
from polars import DataFrame, col, lit

from mvso_kg.mapping.rdf.statements import language_of, number_of, text_of
from mvso_kg.release.validation.rules.rule import as_literal, rule
from mvso_kg.release.validation.rules.vocabulary import Vocabulary, both_ways, reversed_pairs


@rule(
    "label-language",
    "error",
    "An ANP's label is tagged with a language that is not its own",
    "Correct the tag, or make it a skos:altLabel",
)
def _label_language(data: Vocabulary) -> DataFrame:
    own = data["mvso:language"].select("s", own=text_of(col("o")).str.to_lowercase())
    labels = data["skos:prefLabel"].join(own, on="s")
    return labels.filter(language_of(col("o")).str.to_lowercase() != col("own"))


@rule(
    "emotion-sum",
    "error",
    "An ANP's emotion scores do not sum to 1",
    "Correct the scores, or divide each by their sum",
)
def _emotion_sum(data: Vocabulary) -> DataFrame:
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
    return wrong.select("s", o=as_literal(col("total").round(6)))


@rule(
    "emotion-repeated",
    "error",
    "An emotion set scores one emotion twice",
    "Give each of the 24 emotions one score",
)
def _emotion_repeated(data: Vocabulary) -> DataFrame:
    categories = data["onyx:hasEmotionCategory"].select(o="s", category="o")
    scored = data["onyx:hasEmotion"].join(categories, on="o").group_by("s", "category").len()
    return scored.filter(col("len") > 1).select("s", o="category")


@rule(
    "unlinked-match",
    "error",
    "A match has no skos:closeMatch or skos:exactMatch between its ends",
    "Remove the mvso:Match, or state the link",
)
def _unlinked_match(data: Vocabulary) -> DataFrame:
    ends = data["mvso:first"].rename({"o": "first"}).join(data["mvso:second"], on="s")
    links = data["skos:closeMatch skos:exactMatch"]
    either_way = both_ways(links)
    return ends.join(either_way, left_on=["first", "o"], right_on=["s", "o"], how="anti")


@rule(
    "theme-member",
    "error",
    "A noun cluster's mvso:theme and that theme's skos:member disagree",
    "State both, or neither",
)
def _theme_member(data: Vocabulary) -> DataFrame:
    members = data["skos:member"].join(data.instances("mvso:Theme"), on="s", how="semi")
    stated = pl.concat([data["mvso:theme"], reversed_pairs(members)])
    return stated.filter(stated.is_unique())
