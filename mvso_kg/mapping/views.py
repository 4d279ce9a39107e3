"""The joins that the mapping reads. Each parameter is the table of that name."""

import polars as pl
from polars import LazyFrame, col

from mvso_kg.base.plutchik import FAMILIES
from mvso_kg.store.schema import (
    ANNOTATIONS,
    BY_SOURCE,
    CROWD,
    LEXICON,
    NOUN_CLUSTER,
    PAIR,
    SUBCLUSTER,
    WHOLE,
)

SENTIMENT_SCALES = {LEXICON: (-2.0, 2.0), CROWD: (1.0, 5.0)}
MATCH_METHODS = ("curator", "curator-close", "senses", "translation", "embedding")
"""Where several methods link one pair, the first of these speaks for it."""


def scheme(anps: LazyFrame) -> LazyFrame:
    return anps.select(id=pl.lit("mvso"))


def scheme_labels(anps: LazyFrame) -> LazyFrame:
    languages = pl.concat([anps.select("language"), LazyFrame({"language": ["en"]})]).unique()
    return languages.with_columns(id=pl.lit("mvso"), label=pl.lit("MVSO"))


def emotion_summaries(emotions: LazyFrame) -> LazyFrame:
    """Each ANP's top emotion, which a tie does not have, and whether all its scores are equal."""
    value = col("value")
    return (
        emotions.group_by("anp")
        .agg(highest=value.max(), uniform_emotions=value.max() == value.min())
        .join(emotions, left_on=["anp", "highest"], right_on=["anp", "value"])
        .group_by("anp")
        .agg(col("uniform_emotions").first(), top_emotion=col("emotion").first(), tied=pl.len() > 1)
        .select("anp", "uniform_emotions", top_emotion=pl.when(~col("tied")).then("top_emotion"))
    )


def concepts(
    anps: LazyFrame,
    words: LazyFrame,
    sentiments: LazyFrame,
    emotions: LazyFrame,
    memberships: LazyFrame,
    counts: LazyFrame,
    english: LazyFrame,
) -> LazyFrame:
    english = english.rename({"origin": "english_origin"})
    images = image_counts(anps, counts)
    lexicon = sentiments.filter(col("source") == LEXICON).select("anp", sentiment="value")
    for facts in (words, lexicon, emotion_summaries(emotions), memberships, images, english):
        anps = anps.join(facts, left_on="id", right_on="anp", how="left")
    return anps


def display_labels(
    anps: LazyFrame, memberships: LazyFrame, clusters: LazyFrame, labels: LazyFrame
) -> LazyFrame:
    """The one label that stands for a cluster: the English one, or else its main language's."""
    members = memberships.join(anps, left_on="anp", right_on="id").select("cluster", "language")
    above = members.join(clusters, left_on="cluster", right_on="id")
    sizes = (
        pl.concat([members, above.select(cluster="parent", language="language")])
        .group_by("cluster", "language")
        .len()
    )
    return (
        labels.join(sizes, on=["cluster", "language"], how="left")
        .sort(col("language") != "en", -col("len").fill_null(0).cast(pl.Int64), "language")
        .unique("cluster", keep="first", maintain_order=True)
        .select(id="cluster", label="label", label_language="language")
    )


def _by_language(labels: LazyFrame, key: str) -> LazyFrame:
    languages = labels.select("language").unique().collect().to_series().sort()
    return labels.group_by(id=key).agg(
        col("label")
        .filter(col("language") == code)
        .first()
        .alias("label_in_" + code.replace("-", "_"))
        for code in languages
    )


def labelled_clusters(
    anps: LazyFrame, memberships: LazyFrame, clusters: LazyFrame, labels: LazyFrame
) -> LazyFrame:
    """Clusters with their display label, and a column such as `label_de` for each language."""
    by_language = _by_language(labels, "cluster")
    shown = display_labels(anps, memberships, clusters, labels)
    return clusters.join(shown, on="id", how="left").join(by_language, on="id", how="left")


def noun_clusters(
    anps: LazyFrame, memberships: LazyFrame, clusters: LazyFrame, labels: LazyFrame
) -> LazyFrame:
    return labelled_clusters(anps, memberships, clusters, labels).filter(level=NOUN_CLUSTER)


def subclusters(
    anps: LazyFrame, memberships: LazyFrame, clusters: LazyFrame, labels: LazyFrame
) -> LazyFrame:
    return labelled_clusters(anps, memberships, clusters, labels).filter(level=SUBCLUSTER)


def sentiment_sources(sentiments: LazyFrame) -> LazyFrame:
    scales = [(source, *scale) for source, scale in SENTIMENT_SCALES.items()]
    known = LazyFrame(scales, schema=["id", "minimum", "maximum"], orient="row")
    return known.join(sentiments, left_on="id", right_on="source", how="semi")


def opinions(sentiments: LazyFrame) -> LazyFrame:
    middles = {source: sum(scale) / 2 for source, scale in SENTIMENT_SCALES.items()}
    side = (col("value") - col("source").replace_strict(middles, return_dtype=pl.Float64)).sign()
    names = {-1: "Negative", 0: "Neutral", 1: "Positive"}
    return sentiments.with_columns(
        polarity=side.cast(pl.Int8).replace_strict(names), kind=col("source").str.to_titlecase()
    )


def lexicon(anps: LazyFrame, words: LazyFrame) -> LazyFrame:
    spoken = words.join(anps, left_on="anp", right_on="id")
    return (
        pl.concat(
            spoken.select("language", id=f"{part}_id", text=part, part_of_speech=pl.lit(part))
            for part in ("adjective", "noun")
        )
        .drop_nulls("id")
        .unique("id")
    )


def wheel() -> LazyFrame:
    rows = [
        (emotion, emotion, family[1], 3 - place)
        for family in FAMILIES
        for place, emotion in enumerate(family)
    ]
    return LazyFrame(rows, schema=["id", "name", "family", "intensity"], orient="row")


def links(matches: LazyFrame) -> LazyFrame:
    """One row a linked pair."""
    return (
        matches.sort(col("method").cast(pl.Enum(MATCH_METHODS)))
        .unique(["anp", "other"], keep="first", maintain_order=True)
        .with_columns(exact=col("method") == MATCH_METHODS[0])
    )


def outside_concepts(outside_links: LazyFrame) -> LazyFrame:
    return outside_links.select("iri", id="iri").unique()


def outside_matches(outside_links: LazyFrame) -> LazyFrame:
    rows = outside_links.filter(col("action") != "reject")
    return rows.with_columns(exact=col("action") == "vouch")


def both_ways(pairs: LazyFrame) -> LazyFrame:
    return pl.concat([pairs, pairs.with_columns(anp="other", other="anp")])


def image_counts(anps: LazyFrame, counts: LazyFrame) -> LazyFrame:
    """Counts for every ANP of a language that has any. A user's table outranks counted photos."""
    given = counts.join(anps.select("language", anp="id"), on="anp")
    given = given.filter(
        (col("source") == "table") | ~(col("source") == "table").any().over("language")
    )
    counted = anps.join(given, on="language", how="semi").select(anp="id")
    return counted.join(given, on="anp", how="left").select("anp", col("images").fill_null(0))


def english_translations(anps: LazyFrame, translations: LazyFrame, english: LazyFrame) -> LazyFrame:
    """All stored translations, and each ANP's English. With any, each English ANP is its own."""
    others = english.join(translations, on="anp", how="anti").filter(col("origin") != BY_SOURCE)
    foreign = pl.concat(
        [translations.drop("run"), others.select("anp", col("english").str.to_lowercase())]
    )
    phrase = col("key").str.replace_all("_", " ").str.to_lowercase()
    own = anps.filter(language="en").join(foreign.head(1).select(pl.len()), how="cross")
    rows = pl.concat(
        [foreign, own.filter(col("len") > 0).select(anp="id", english=phrase)]
    ).unique()
    return rows.with_columns(id="english." + col("english"), language=pl.lit("en"))


def in_english(rows: LazyFrame) -> LazyFrame:
    return rows.with_columns(language=pl.lit("en"))


def theme_nodes(themes: LazyFrame) -> LazyFrame:
    """Each with its English label, and a column such as `label_in_de` for each language."""
    shown = themes.sort(col("language") != "en", "language").unique("id", keep="first")
    return shown.join(_by_language(themes, "id"), on="id")


def word_senses(words: LazyFrame, readings: LazyFrame) -> LazyFrame:
    """Each `word` with each `sense` that it has in some ANP. An idiom's words have none there."""
    pairs = readings.filter(kind=PAIR).join(words, on="anp")
    single = readings.filter(kind=WHOLE).join(words.filter(col("adjective").is_null()), on="anp")
    uses = [
        pairs.select(word="adjective_id", sense="adjective_sense"),
        pairs.select(word="noun_id", sense="noun_sense"),
        single.select(word="noun_id", sense="noun_sense"),
    ]
    return pl.concat(uses).drop_nulls().unique()


def stated_edits(edits: LazyFrame) -> LazyFrame:
    """Format 1, whose edits have no `row`, states an annotation only as itself."""
    return edits.filter(col("row").is_not_null() | ~col("action").is_in(list(ANNOTATIONS)))


def annotations_of_kind(kind: str, annotations: LazyFrame) -> LazyFrame:
    return annotations.filter(kind=kind)


def annotation_nodes(annotations: LazyFrame) -> LazyFrame:
    number = pl.int_range(pl.len()).over("subject", "kind") + 1
    return annotations.with_columns(id=pl.format("{}.{}.{}", "subject", "kind", number))


def group_members(groupings: LazyFrame) -> LazyFrame:
    return groupings.with_columns(id=pl.format("{}.collection.{}", "clustering", "number"))


def groups(anps: LazyFrame, groupings: LazyFrame) -> LazyFrame:
    """Each is labelled by its shortest member, an English one if it has any."""
    members = group_members(groupings).join(anps.rename({"id": "anp"}), on="anp")
    return members.sort(col("language") != "en", col("label").str.len_chars(), "anp").unique(
        "id", keep="first", maintain_order=True
    )


def portrait_profiles(portraits: LazyFrame) -> LazyFrame:
    """The portrait score (2016, section 7.1) is faces per image, so it can pass 1."""
    id = pl.format("{}.portraits.{}", "anp", "basis")
    return portraits.with_columns(id=id, score=col("faces") / col("images"))
