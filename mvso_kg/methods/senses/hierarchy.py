"""The hierarchy by senses: a subcluster is one noun sense with one class of adjectives."""

import numpy as np
import polars as pl
from polars import col
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mvso_kg.readers.ontology import OTHER_PHRASES, UNSORTED, Ontology
from mvso_kg.store.schema import OTHER_PHRASE, PAIR

MEANING = ("adjective_class", "noun_sense", "topic", "theme")
"""The columns of a cluster that say what it means."""


def meanings(readings: pl.DataFrame, ontology: Ontology) -> pl.DataFrame:
    """Each reading with its `adjective_class`, its noun's `topic`, and whether it `is_complete`."""
    classes = ontology.senses.select("adjective_class", adjective_sense="id")
    topics = ontology.senses.select("topic", noun_sense="id")
    elsewhere = pl.when(kind=OTHER_PHRASE).then(pl.lit(OTHER_PHRASES)).otherwise(pl.lit(UNSORTED))
    has_adjective = col("adjective_class").is_not_null() | (col("kind") != PAIR)
    return (
        readings.join(classes, on="adjective_sense", how="left")
        .join(topics, on="noun_sense", how="left")
        .with_columns(
            is_complete=col("topic").is_not_null() & has_adjective,
            topic=col("topic").fill_null(elsewhere),
        )
    )


def name_of_meaning() -> pl.Expr:
    """Such as `s-happy_dog` or `n-dogs`, and null for a cluster that means no one thing.

    A new cluster takes this as its id, so one meaning has one IRI in every graph.
    """
    adjective = col("adjective_class").str.strip_suffix(".a").str.replace(r"\.n$", "-noun")
    noun = col("noun_sense").str.strip_suffix(".n")
    both = pl.concat_str(adjective, noun, separator="_", ignore_nulls=True)
    return pl.coalesce("n-" + col("topic"), pl.when(noun.is_not_null()).then("s-" + both))


def sense_hierarchy(
    meant: pl.DataFrame, alike: pl.DataFrame, ontology: Ontology
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each `anp` with its `subcluster` and `noun_cluster`; and each such `name` with its meaning.

    `meant` is from `meanings`. An ANP that lacks a sense stands alone, or with those that `alike`
    pairs it with, under a name that starts with #.
    """
    no_text = pl.lit(None, pl.String)
    meant = meant.sort("anp")
    lower = meant.with_columns(topic=no_text, theme=no_text).with_columns(name=name_of_meaning())
    themes = ontology.topics.select("topic", "theme").unique()
    upper = (
        meant.join(themes, on="topic", maintain_order="left")
        .with_columns(adjective_class=no_text, noun_sense=no_text)
        .with_columns(name=name_of_meaning())
    )
    loose = "#" + _components(meant["anp"], alike).cast(pl.String)
    partition = lower.select(
        "anp",
        subcluster=pl.when("is_complete").then("name").otherwise(loose),
        noun_cluster=upper["name"],
    )
    named = pl.concat(
        rows.select("name", *MEANING) for rows in (lower.filter("is_complete"), upper)
    )
    return partition, named.unique()


def _components(ids: pl.Series, pairs: pl.DataFrame) -> pl.Series:
    """For each of the sorted ids, the number of the group that the pairs join it to."""
    ends = tuple(ids.search_sorted(pairs[end]).to_numpy() for end in ("anp", "other"))
    edges = coo_array((np.ones(pairs.height), ends), shape=(len(ids), len(ids)))
    return pl.Series(connected_components(edges, directed=False)[1])
