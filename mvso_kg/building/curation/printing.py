"""Prints a graph's edits as rows that `add` reads, with names that hold in any build."""

from collections.abc import Iterator

import polars as pl

from mvso_kg.building.curation.edits import ANP, Edit, edits_of
from mvso_kg.building.curation.interpreting import Row
from mvso_kg.building.curation.naming import Names, language_and_key
from mvso_kg.building.curation.overlay import start_from_base
from mvso_kg.building.curation.tree import Tree
from mvso_kg.building.hierarchy import ids_by_meaning
from mvso_kg.building.steps import Steps
from mvso_kg.readers.edits import COLUMNS
from mvso_kg.store.partition import current_partition
from mvso_kg.store.transaction import Transaction


def names_before(graph: Transaction, edits: list[Edit], steps: Steps) -> Names:
    """The base's names, with deprecated ANPs too, ready to follow these edits."""
    placing, base = start_from_base(graph, edits, steps), graph.base()
    ids = ids_by_meaning(base)
    if placing.meanings is not None:
        ids |= {name: name for name in set(placing.meanings["name"]) - set(ids.values())}
    tree = Tree(current_partition(base), placing.destinations)
    names = Names(tree, base["labels"], ids, graph.base_iri, baked=set(graph["baked"]["id"]))
    names.learn(edit.value for edit in edits if edit.action == "rename" and edit.value)
    return names


def printed(graph: Transaction, steps: Steps) -> Iterator[tuple[Edit, Row]]:
    """Each edit names its concepts as the edits before it leave them."""
    edits = edits_of(graph["edits"])
    names = names_before(graph, edits, steps)
    for edit in edits:
        yield edit, _row_of(edit, names)
        names.follow(edit)


def _row_of(edit: Edit, names: Names) -> Row:
    subject, target = names.tree.places(edit)
    language, key = edit.language, names.lasting(subject or edit.subject)
    if edit.action == "merge" and subject == target:  # the base came with it done
        member = names.lasting((edit.subject_members or edit.subject).split()[0])
        is_meaning = edit.subject[1:2] == "-" and "-by-" not in edit.subject
        key = edit.subject if is_meaning else f"{edit.level.replace('_', ' ')} of {member}"
    if edit.level == ANP and edit.language in (None, language_and_key(edit.subject)[0]):
        language, key = language_and_key(edit.subject)
    value = names.lasting(target or edit.target) if edit.target else edit.value
    if edit.action == "move" and not edit.target:
        value = f"new as {edit.value}" if edit.value else "new"
    return Row(edit.action, language, key, value, None, edit.author, edit.reason)


def edits_table(graph: Transaction, steps: Steps) -> pl.DataFrame:
    """The edits as `add` reads them, with names that hold in any build of the same source."""
    rows = [vars(row) for _, row in printed(graph, steps)]
    shown = [column.name for column in COLUMNS if column.name != "target_language"]
    return pl.DataFrame(rows, dict.fromkeys(shown, pl.String))
