"""Labels for a hierarchy by senses. Each is true of every member."""

import polars as pl
from polars import col

from mvso_kg.methods.senses.reading import USUAL_SENSE
from mvso_kg.readers.ontology import UNSORTED, Ontology
from mvso_kg.store.schema import BY_LEXICON


def sense_labels(members: pl.DataFrame, clusters: pl.DataFrame, ontology: Ontology) -> pl.DataFrame:
    """`cluster`, `language` and `label`, for the subclusters and the noun clusters with a topic.

    `members` has `anp`, `language`, `label`, `english`, `subcluster`, and its reading's
    two senses, `confidence` and `origin`.
    """
    named = clusters.join(ontology.topics, on="topic").select("language", "label", cluster="id")
    english = _english_labels(members, clusters, ontology)
    translations = _translations(members.join(english, on="subcluster"))
    own = english.select(cluster="subcluster", language=pl.lit("en"), label="name")
    return pl.concat([own, translations, named], how="diagonal")


def _english_labels(
    members: pl.DataFrame, clusters: pl.DataFrame, ontology: Ontology
) -> pl.DataFrame:
    """The English that all members share, or else the class's label with the noun's.

    A subcluster that has neither is called by one member, as in `dog: cão fofo`.
    """
    labels = dict(ontology.senses["id", "label"].rows())

    def label_of(sense: str) -> pl.Expr:
        return col(sense).replace_strict(labels, default=None, return_dtype=pl.String)

    def shared(name: str) -> pl.Expr:
        return pl.when(col(name).n_unique() == 1).then(col(name).first())

    groups = members.sort("anp").group_by("subcluster")
    rows = groups.agg(
        english=shared("english"), common_noun=shared("noun_sense"), first=col("label").first()
    )
    meant = clusters.select(subcluster="id", head="adjective_class", head_noun="noun_sense")
    composed = pl.when(col("head_noun").is_not_null()).then(
        pl.concat_str(label_of("head"), label_of("head_noun"), separator=" ", ignore_nulls=True)
    )
    by_member = label_of("common_noun").fill_null(UNSORTED) + ": " + col("first")
    return rows.join(meant, on="subcluster").select(
        "subcluster", "head", "head_noun", name=pl.coalesce("english", composed, by_member)
    )


def _translations(members: pl.DataFrame) -> pl.DataFrame:
    """In each other language, a member that says just what the English label says, if one does."""
    says_it = (col("english") == col("name")).fill_null(False)
    has_its_adjective = col("adjective_sense").eq_missing(col("head"))
    means_it = has_its_adjective & (col("noun_sense") == col("head_noun"))
    # This leaves out an ANP with another language's word, which would be no label in its own.
    is_native = (col("confidence") >= USUAL_SENSE) | (col("origin") != BY_LEXICON)
    translates_it = (says_it | means_it) & is_native.fill_null(True)
    is_named = col("name").str.ends_with(": " + col("label"))
    has_capitals = col("label") != col("label").str.to_lowercase()
    # Of two spellings, the one with accents is the right one.
    accents = col("label").str.normalize("NFD").str.count_matches(r"\p{M}")
    return (
        members.filter(col("language") != "en", translates_it | is_named)
        .sort(~says_it, has_capitals, -accents.cast(pl.Int64), col("label").str.len_chars(), "anp")
        .unique(["subcluster", "language"], keep="first", maintain_order=True)
        .select(cluster="subcluster", language="language", label="label")
    )
