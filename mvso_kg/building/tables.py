"""Keeps the tables about ANPs in line with the list of ANPs."""

import polars as pl

from mvso_kg.base.identifiers import word_id
from mvso_kg.base.words import label
from mvso_kg.methods.variants import spelling_variants
from mvso_kg.store.partition import current_partition
from mvso_kg.store.schema import COMPUTED, TABLES
from mvso_kg.store.transaction import Transaction


def of_live_anps(graph: Transaction, name: str, rows: pl.DataFrame) -> pl.DataFrame:
    live = graph["anps"]["id"].implode()
    return rows.filter(pl.col(column).is_in(live) for column in TABLES[name].anp_columns)


def labelled(anps: pl.DataFrame) -> pl.DataFrame:
    """With the label that each one's key gives."""
    return anps.with_columns(label=pl.Series([label(key) for key in anps["key"]], dtype=pl.String))


def store_anps(graph: Transaction, anps: pl.DataFrame) -> None:
    """Drop what was computed for any other ANP. What was supplied about one waits, unseen."""
    graph["anps"] = anps
    graph["variants"] = spelling_variants(graph["anps"])
    for name in COMPUTED:
        if TABLES[name].anp_columns and name != "memberships":  # those tell the successors
            graph[name] = of_live_anps(graph, name, graph[name])


def store_listed_anps(base: Transaction, anps: pl.DataFrame) -> None:
    """As `store_anps`, and remember where those that leave were, in case they come back."""
    base.upsert(
        "departed", current_partition(base).join(anps, left_on="anp", right_on="id", how="anti")
    )
    store_anps(base, labelled(anps))


def with_word_ids(words: pl.DataFrame, anps: pl.DataFrame) -> pl.DataFrame:
    words = words.join(anps.select("language", anp="id"), on="anp")
    return words.with_columns(
        pl.Series(
            f"{part}_id",
            [word and word_id(code, part, word) for code, word in words["language", part].rows()],
            pl.String,
        )
        for part in ("adjective", "noun")
    )


def store_words(graph: Transaction, words: pl.DataFrame) -> None:
    graph["words"] = with_word_ids(words, graph["anps"])
