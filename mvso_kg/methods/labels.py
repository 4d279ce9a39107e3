"""Readable labels for clusters."""

from collections.abc import Callable

import polars as pl
from polars import col

from mvso_kg.methods.senses.labels import sense_labels
from mvso_kg.readers.ontology import shipped_ontology

NOUNS_IN_A_LABEL = 3


def members_of(partition: pl.DataFrame, read: Callable[[str], pl.DataFrame]) -> pl.DataFrame:
    """Each ANP of a partition with all that a label can be made from. `read` gives a table."""
    members = partition.join(read("anps"), left_on="anp", right_on="id")
    for facts in (
        read("words")["anp", "adjective", "noun"],
        read("english")["anp", "english"],
        read("readings")["anp", "adjective_sense", "noun_sense", "confidence", "origin"],
    ):
        members = members.join(facts, on="anp", how="left")
    return members


def computed_labels(
    members: pl.DataFrame, clusters: pl.DataFrame, matches: pl.DataFrame
) -> pl.DataFrame:
    """From what the clusters mean, or in a hierarchy without senses, from their members."""
    if not clusters["topic"].count():
        return pl.concat([subcluster_labels(members, matches), noun_cluster_labels(members)])
    labels = sense_labels(members, clusters, shipped_ontology())
    made_by_a_curator = members.join(labels, left_on="noun_cluster", right_on="cluster", how="anti")
    return pl.concat([labels, noun_cluster_labels(made_by_a_curator)])


def subcluster_labels(members: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """The most typical member's label: the best linked one, with the commonest words.

    `members` has `anp`, `language`, `label`, `adjective`, `noun` and `subcluster`.
    """
    place = members.select("anp", "subcluster")
    ends = pl.concat([matches, matches.with_columns(anp="other", other="anp")])
    links = (
        ends.join(place, on="anp")
        .join(place.rename({"anp": "other"}), on=["other", "subcluster"])
        # Whole numbers add up alike in any order.
        .group_by("anp")
        .agg(links=(col("score") * 1e4).round().cast(pl.Int64).sum())
    )
    peers = ("subcluster", "language")
    common = pl.len().over(*peers, "noun") + pl.len().over(*peers, "adjective")
    return (
        members.join(links, on="anp", how="left")
        .with_columns(typical=col("links").fill_null(0) + 5000 * common.cast(pl.Int64))
        .sort(-col("typical"), col("label").str.len_chars(), col("label").str.to_lowercase(), "anp")
        .unique(peers, keep="first", maintain_order=True)
        .select(cluster="subcluster", language="language", label="label")
    )


def noun_cluster_labels(members: pl.DataFrame) -> pl.DataFrame:
    """The commonest nouns, such as `dog, puppy, wolf`."""
    nouns = (
        members.group_by("noun_cluster", "language", noun=col("noun").fill_null(col("label")))
        .len()
        .sort("len", "noun", descending=[True, False])
        .group_by("noun_cluster", "language", maintain_order=True)
        .agg(col("noun").head(4 * NOUNS_IN_A_LABEL))
    )
    labels = pl.Series(
        [", ".join(_distinct(row)) for row in nouns["noun"].to_list()], dtype=pl.String
    )
    return nouns.select(cluster="noun_cluster", language="language", label=labels)


def _distinct(nouns: list[str]) -> list[str]:
    """The first few nouns that are not inflections of one another, going by their spelling."""
    kept: list[str] = []
    for noun in nouns:
        if not any(_share_a_stem(*sorted((noun, other), key=len)) for other in kept):
            kept.append(noun)
    return kept[:NOUNS_IN_A_LABEL]


def _share_a_stem(short: str, long: str) -> bool:
    return len(long) - len(short) <= 3 and long.startswith(short[: max(3, len(short) - 1)])


def labels_with_a_source(labels: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
    """The labels that the clusters' present members could have given."""
    place = ["cluster", "language"]
    phrases = members.select(cluster="subcluster", language="language", label="label")
    nouns = members.group_by(cluster="noun_cluster", language="language").agg(
        nouns=col("noun").fill_null(col("label")).unique(), untraceable=col("noun").is_null().any()
    )
    strays = col("label").str.split(", ").list.set_difference("nouns").list.len()
    listed = labels.join(nouns, on=place).filter((strays == 0) | col("untraceable"))
    return pl.concat(
        [labels.join(phrases, on=[*place, "label"], how="semi"), listed[labels.columns]]
    )
