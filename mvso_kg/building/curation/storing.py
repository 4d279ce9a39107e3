"""Brings a graph's tables into line with its edits."""

from collections.abc import Iterable

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import word_id
from mvso_kg.building.curation.applying import curated_anps, curated_matches, curated_words, lapsed
from mvso_kg.building.curation.edits import Edit, edits_of
from mvso_kg.building.curation.tree import Tree
from mvso_kg.methods.variants import spelling_variants
from mvso_kg.store.partition import current_partition
from mvso_kg.store.schema import TABLES
from mvso_kg.store.transaction import Transaction


def of_live_anps(graph: Transaction, name: str, rows: pl.DataFrame) -> pl.DataFrame:
    live = graph["anps"]["id"].implode()
    return rows.filter(pl.col(column).is_in(live) for column in TABLES[name].anp_columns)


def store_anps(graph: Transaction, anps: pl.DataFrame) -> None:
    """Store the ANPs that are not deprecated, and drop what was computed for any others."""
    edits = edits_of(graph["edits"])
    graph["anps"] = curated_anps(anps, edits)
    if graph["anps"].is_empty():
        raise InputError("the edits deprecate every ANP")
    graph["variants"] = spelling_variants(graph["anps"])
    for name, table in TABLES.items():
        if table.anp_columns and not table.outlives_anps and name != "memberships":
            graph[name] = of_live_anps(graph, name, graph[name])
    replaced = [(e.subject, e.target) for e in edits if e.action == "deprecate" and e.target]
    graph.upsert("successions", pl.DataFrame(replaced, TABLES["successions"].columns, orient="row"))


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
    curated = curated_words(words, graph["anps"], edits_of(graph["edits"]))
    graph["words"] = with_word_ids(curated, graph["anps"])


def store_matches(graph: Transaction, matches: pl.DataFrame) -> None:
    graph["matches"] = of_live_anps(
        graph, "matches", curated_matches(matches, edits_of(graph["edits"]))
    )


def rearranged(partition: pl.DataFrame, edits: Iterable[Edit]) -> pl.DataFrame:
    tree = Tree(partition)
    for edit in edits:
        tree.apply(edit)
    return tree.partition()


def lapsed_edits(graph: Transaction, source: set[str] | None = None) -> tuple[str, ...]:
    """A note on each edit that has nothing left to apply to."""
    known = source or {*graph["anps"]["id"], *graph["retired"]["id"]}
    edits = lapsed(Tree(current_partition(graph)), edits_of(graph["edits"]), known)
    return tuple(f"This edit does not apply now, and is kept: {edit}" for edit in edits)
