"""Stores further edits, and brings the graph into line with them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import polars as pl

from mvso_kg.base.progress import silent
from mvso_kg.building.curation.edits import edits_of, table_of
from mvso_kg.building.curation.interpreting import Interpreter, Row
from mvso_kg.building.curation.storing import of_live_anps, store_anps, store_matches, store_words
from mvso_kg.building.curation.tree import Tree
from mvso_kg.building.deprecation import record_departures
from mvso_kg.building.hierarchy import store_hierarchy
from mvso_kg.building.meaning import store_english
from mvso_kg.building.steps import Steps
from mvso_kg.readers.edits import read_edits
from mvso_kg.store.partition import current_partition
from mvso_kg.store.transaction import Transaction


def add_edits(graph: Transaction, files: Sequence[Path] = (), rows: Iterable[Row] = ()) -> int:
    """Store and apply further edits, and say how many were new or undone."""
    before = edits_of(graph["edits"])
    tree = Tree(current_partition(graph))
    interpreter = Interpreter(before, tree, graph["anps"], graph["labels"], graph.base_iri)
    for file in files:
        interpreter.read(read_edits(file), file)
    for row in rows:
        interpreter.take(row)
    graph["edits"] = table_of(interpreter.edits)

    store_anps(graph, graph["anps"])
    store_words(graph, graph["words"])
    store_matches(graph, graph["matches"])
    if graph["english"].height and graph["readings"].height:
        store_english(graph)
    store_hierarchy(graph, of_live_anps(graph, "memberships", tree.partition()))
    new, gone = set(interpreter.edits) - set(before), set(before) - set(interpreter.edits)
    changed = new | gone
    reread = [edit.subject for edit in changed if edit.action == "sense"]
    if graph["readings"].height:
        reread += [edit.subject for edit in changed if edit.action == "noun"]
    if reread:
        Steps(graph, None, silent).follow_senses(pl.Series(reread))
    record_departures(graph)
    return len(new) + sum(not any(edit.overrides(old) for edit in new) for old in gone)
