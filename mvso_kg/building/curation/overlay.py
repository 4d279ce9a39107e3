"""Makes the graph that users see: its base, with the edits laid over it.

Nothing here changes the base or records a run, so taking an edit away undoes it.
"""

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.building.curation.edits import ANP, LINKING, REREADING, Edit, edits_of, in_force
from mvso_kg.building.curation.rereading import Placing, reread
from mvso_kg.building.curation.scores import apply_score_edits
from mvso_kg.building.curation.tree import Tree
from mvso_kg.building.deprecation import record_departures
from mvso_kg.building.hierarchy import Fit, store_hierarchy
from mvso_kg.building.meaning import store_english, store_senses
from mvso_kg.building.steps import Steps
from mvso_kg.building.tables import of_live_anps, store_anps
from mvso_kg.store.partition import current_partition
from mvso_kg.store.schema import ANNOTATIONS, BY_CURATOR, CURATED, SUBCLUSTER, TABLES
from mvso_kg.store.transaction import Transaction

_LINK_METHODS = {"vouch": "curator", "link": "curator-close"}


def start_from_base(graph: Transaction, edits: list[Edit], steps: Steps) -> Placing:
    """Reset the curated tables to the base, and apply the edits that change what an ANP means."""
    base, baked = graph.base(), set(graph["baked"]["id"])
    for name in CURATED:
        rows = base[name]
        graph[name], base[name] = rows, rows
    rereading = [edit for edit in edits if edit.action in REREADING]
    # An ANP's edits are read together, so all of them count again if one is not in the base.
    pending = {edit.subject for edit in rereading if edit.id not in baked}
    return reread(graph, [edit for edit in rereading if edit.subject in pending], steps)


def apply_edits(graph: Transaction, steps: Steps) -> tuple[str, ...]:
    """Gives a note on each edit that has nothing left to apply to. `steps` are the base's."""
    every, baked = edits_of(graph["edits"]), set(graph["baked"]["id"])
    placing = start_from_base(graph, every, steps)
    for name in ("rejections", "outside_links"):  # only edits give these, so they have no base
        graph[name] = TABLES[name].empty()
    if not every:
        return ()
    edits, tree = in_force(every), Tree(current_partition(graph), placing.destinations)
    unbaked = [edit for edit in every if edit.id not in baked]
    for edit in unbaked:
        tree.apply(edit)

    _apply_to_anps(graph, edits)
    apply_score_edits(graph, edits)
    _apply_to_links(graph, edits)
    if graph["readings"].height:
        store_english(graph)
        if graph["readings"].height < graph.base()["readings"].height:
            store_senses(graph)
    partition = of_live_anps(graph, "memberships", tree.partition())
    evidence = pl.concat([placing.evidence, _placed_by_curators(unbaked)])
    store_hierarchy(
        graph, partition, Fit(None, evidence, None, placing.meanings, inherits_ids=False)
    )
    _apply_texts(graph, tree, edits)
    _link_outside(graph, tree, edits)
    record_departures(graph, graph.base().__getitem__)

    lapsed = [edit for edit in edits if not _applies(edit, tree)]
    return tuple(f"This edit does not apply now, and is kept: {edit}" for edit in lapsed)


def _apply_to_anps(graph: Transaction, edits: list[Edit]) -> None:
    labels = {edit.subject: edit.value for edit in edits if edit.action == "relabel"}
    deprecated = {edit.subject: edit.target for edit in edits if edit.action == "deprecate"}
    label = col("id").replace_strict(labels, default=col("label"), return_dtype=pl.String)
    anps = graph["anps"].with_columns(label=label) if labels else graph["anps"]
    store_anps(graph, anps.filter(~col("id").is_in(list(deprecated))))
    if graph["anps"].is_empty():
        raise InputError("the edits deprecate every ANP")
    successors = pl.DataFrame(list(deprecated.items()), TABLES["successions"].columns, orient="row")
    graph.upsert("successions", successors.drop_nulls())


def _apply_to_links(graph: Transaction, edits: list[Edit]) -> None:
    rows = [
        (*sorted([e.subject, e.target]), _LINK_METHODS.get(e.action), e.author, e.reason)
        for e in edits
        if e.action in LINKING and e.target
    ]
    columns = dict.fromkeys(("anp", "other", "method", "author", "reason"), pl.String)
    decided = pl.DataFrame(rows, columns, orient="row")
    rejected = decided.filter(col("method").is_null())
    graph["rejections"] = of_live_anps(graph, "rejections", rejected)
    made = decided.drop_nulls("method").with_columns(
        score=1.0, confidence=1.0, origin=pl.lit(BY_CURATOR)
    )
    computed = without_curators_links(graph["matches"]).join(
        rejected, on=["anp", "other"], how="anti"
    )
    # Format 1 has its curators' links in the base, with no origin, and they stay as they are.
    key = list(TABLES["matches"].key)
    stored = graph["matches"].join(made, on=key, how="semi")
    links = pl.concat([computed, stored, made.join(stored, on=key, how="anti")], how="diagonal")
    graph["matches"] = of_live_anps(graph, "matches", links)


def _link_outside(graph: Transaction, tree: Tree, edits: list[Edit]) -> None:
    """A cluster's links follow its members."""
    rows = [
        (tree.places(edit)[0], edit.value, edit.action, edit.author, edit.reason)
        for edit in edits
        if edit.points_outside()
    ]
    links = pl.DataFrame(rows, TABLES["outside_links"].columns, orient="row")
    live = pl.concat([graph["anps"]["id"], graph["clusters"]["id"]])
    graph.upsert("outside_links", links.filter(col("subject").is_in(live.implode())))


def without_curators_links(matches: pl.DataFrame) -> pl.DataFrame:
    return matches.filter(~col("method").is_in(list(_LINK_METHODS.values())))


def _placed_by_curators(edits: list[Edit]) -> pl.DataFrame:
    """An ANP that a curator moved, or whose subcluster they merged away, is there by their word."""
    placed = [edit.subject for edit in edits if edit.action == "move" and edit.level == ANP]
    for edit in edits:
        if edit.action == "merge" and edit.level == SUBCLUSTER:
            placed += (edit.subject_members or "").split()
    anps = pl.DataFrame({"anp": placed}, {"anp": pl.String})
    return anps.with_columns(
        pl.repeat(1.0, anps.height).alias("confidence"),
        pl.repeat(BY_CURATOR, anps.height).alias("origin"),
    )


def _apply_texts(graph: Transaction, tree: Tree, edits: list[Edit]) -> None:
    """They follow a cluster's members. An annotation stays on a concept that is gone."""
    names = [(tree.places(e)[0], e.language, e.value) for e in edits if e.action == "rename"]
    labels = pl.DataFrame(names, TABLES["labels"].columns, orient="row")
    graph.upsert("labels", labels.filter(col("cluster").is_in(graph["clusters"]["id"].implode())))
    rows = [
        (tree.places(edit)[0] or edit.subject, edit.action, edit.language, edit.value)
        for edit in edits
        if edit.action in ANNOTATIONS
    ]
    graph["annotations"] = pl.DataFrame(rows, TABLES["annotations"].columns, orient="row").unique()


def _applies(edit: Edit, tree: Tree) -> bool:
    subject, target = tree.places(edit)
    return edit.action == "deprecate" or bool(subject and (target or not edit.target))
