"""Computes what a graph's base lacks, after its ANPs or its edits have changed."""

import polars as pl
from polars import col

from mvso_kg.base.progress import Progress
from mvso_kg.building.curation.edits import ANP, Edit
from mvso_kg.building.curation.naming import language_and_key
from mvso_kg.building.curation.overlay import without_curators_links
from mvso_kg.building.hierarchy import is_by_senses, store_hierarchy
from mvso_kg.building.matching import refresh_translation_links
from mvso_kg.building.meaning import store_english
from mvso_kg.building.photo_metadata import store_images
from mvso_kg.building.steps import Steps
from mvso_kg.building.tables import labelled, of_live_anps, store_anps
from mvso_kg.readers.ontology import ontology_checksum
from mvso_kg.store.partition import current_partition
from mvso_kg.store.runs import last_run
from mvso_kg.store.schema import TABLES
from mvso_kg.store.transaction import Transaction

SMALL_CHANGE = 0.1
"""Up to this share of new ANPs are read and linked alone. With more, all ANPs are."""


def complete(
    steps: Steps, *, reads_senses: bool = False, has_chosen_encoder: bool = False
) -> list[str]:
    """After a small change, nothing that the base has is moved. Gives notes."""
    base = steps.graph
    anps, placed = base["anps"], current_partition(base)
    newcomers = anps.join(placed, left_on="id", right_on="anp", how="anti")["id"]
    notes = list(_advice(base)) if reads_senses else []
    # A base that came from RDF or from format 1 has the edits' results in it.
    base["matches"] = of_live_anps(base, "matches", without_curators_links(base["matches"]))
    base["annotations"] = base["annotations"].clear()

    if (has_chosen_encoder and _changes_encoder(steps)) or len(
        newcomers
    ) > SMALL_CHANGE * anps.height:
        steps.read_anps()
        steps.link_as_before()
        steps.place(newcomers)
    else:
        lacks_senses = reads_senses and base["readings"].height < anps.height
        if lacks_senses or base["words"].height < anps.height:
            steps.read_anps(only=newcomers)
        if base["english"].height:
            store_english(base)
        if newcomers.is_empty():
            store_hierarchy(base, placed)
        else:
            steps.link_as_before(newcomers)
            steps.place(newcomers)
            notes.append(f"Placed {len(newcomers):,} new ANPs and moved no other.")
    if len(newcomers):
        notes += _follow_new_anps(base, steps.progress)
    return notes


def unbake(steps: Steps, removed: list[Edit]) -> list[str]:
    """Where the base came with a removed edit's effect in it, compute that edit's ANPs anew."""
    base = steps.graph
    baked = set(base["baked"]["id"])
    edits = [edit for edit in removed if edit.id in baked]
    if not edits:
        return []
    base["baked"] = base["baked"].filter(~col("id").is_in([edit.id for edit in edits]))
    returning = [
        (e.subject, *language_and_key(e.subject)) for e in edits if e.action == "deprecate"
    ]
    anps = base["anps"].drop("label")
    store_anps(
        base,
        labelled(pl.concat([anps, pl.DataFrame(returning, anps.schema, orient="row")]).unique()),
    )
    anew = [
        anp
        for edit in edits
        if edit.action in ("move", "merge", "noun", "sense", "reject") and not edit.points_outside()
        for anp in ([edit.subject] if edit.level == ANP else (edit.subject_members or "").split())
    ]
    for name in ("memberships", "words", "readings"):
        base[name] = base[name].filter(~col("anp").is_in(anew))
    lacking = [
        f"The graph came without the scores from before `{edit}`. Build it again from its source"
        " to get them back."
        for edit in edits
        if edit.action in ("deprecate", "emotions")
    ]
    return [*lacking, *complete(steps)]


def _changes_encoder(steps: Steps) -> bool:
    last = last_run(steps.graph["runs"], "embed")
    return (last.get("model"), last.get("revision")) != (steps.encoder.name, steps.encoder.revision)


def _advice(graph: Transaction) -> tuple[str, ...]:
    """What a rebuild leaves as it is, because it would change the graph's IRIs."""
    if graph["clusters"].is_empty():
        return ()
    if not is_by_senses(graph):
        return (
            "Kept the hierarchy, which rests on vectors. `mvso-kg cluster` gives the one by word"
            " senses, and `mvso-kg match` its links.",
        )
    runs = graph["runs"].filter(stage="senses")
    if (runs["parameters"].str.json_path_match("$.ontology") != ontology_checksum()).any():
        return ("Kept the senses from an earlier lexicon. `mvso-kg cluster` renews them.",)
    return ()


def _follow_new_anps(graph: Transaction, progress: Progress) -> tuple[str, ...]:
    """Recompute what is cheap, and report what is costly and has not seen the new ANPs."""
    new = graph["anps"].join(graph.before.read("anps"), on="id", how="anti").height
    if not new:
        return ()
    refresh_translation_links(graph)
    if graph.photos.rows("images"):
        store_images(graph, [], progress)
    stale = [
        table.costly
        for name, table in TABLES.items()
        if table.costly and table.anp_columns and graph.before.rows(name)
    ]
    return tuple(f"The stored {name} are kept, and lack the {new:,} new ANPs." for name in stale)
