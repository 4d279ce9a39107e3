"""Restores a graph from a release, another graph, or our own RDF."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from mvso_kg.building.changing import Changing, baked_edits
from mvso_kg.building.completing import complete, unbake
from mvso_kg.building.curation.adding import add_rows
from mvso_kg.building.curation.edits import edits_of, table_of
from mvso_kg.building.from_rdf import Published, read_rdf
from mvso_kg.building.merging import Merger, adopt_runs, copy_photos
from mvso_kg.building.tables import labelled, store_anps
from mvso_kg.mapping.disclosure import REDACTED, Disclosure
from mvso_kg.mapping.rdf.reader import rdf_format
from mvso_kg.store.integrity import edited_modules, intact
from mvso_kg.store.schema import BASE, CURATED, TABLES
from mvso_kg.store.snapshot import MANIFEST, Snapshot
from mvso_kg.store.transaction import Transaction

_CORE = {
    *("anps", "added", "sentiments", "counts", "edits", "baked", "extras"),
    *("clusters", "memberships", "labels", "themes", "english"),
}
"""The tables that a file is right about even when it has no rows for them."""


def is_published(source: Path) -> bool:
    return (source / MANIFEST).exists() if source.is_dir() else rdf_format(source) is not None


def read_published(source: Path) -> Published:
    if not source.is_dir():
        return read_rdf([source])
    graph = Snapshot.open(source)
    if modules := edited_modules(graph):
        note = f"{source}: its RDF was edited after the release, so that was read, not its tables"
        return replace(read_rdf(modules), notes=(note,))
    intact(graph)
    names = [name for name, table in TABLES.items() if not table.is_by_photo]
    tables = {name: graph.read(BASE + name if name in CURATED else name) for name in names}
    return Published(graph.base_iri, tables | {"baked": baked_edits(graph)}, photos=graph)


def restore(change: Changing, published: Published, *, has_chosen_encoder: bool) -> None:
    """Merge it into the graph. A new graph, or one with --replace, takes it as it is."""
    base, steps = change.base, change.steps
    published = _with_what_was_withheld(published, base)
    is_merged = bool(base["anps"].height) and not base.intent.replace
    merger = Merger(change, published) if is_merged else None
    if merger:
        merger.merge_tables()
    else:
        _take(change, published)
    edits = edits_of(base["edits"])
    base["edits"] = table_of(edit for edit in edits if edit.id not in published.withdrawn)

    fitted = set(base["clusters"]["run"])
    change.notes += complete(steps, has_chosen_encoder=has_chosen_encoder)
    typed = add_rows(change.seen, published.edits, steps, repeats=False).added
    if not merger and fitted == set(base["clusters"]["run"]):  # its hierarchy shows those changes
        shown = [(edit.id, edit.action) for edit in typed if edit.action == "move"]
        base.upsert("baked", pl.DataFrame(shown, TABLES["baked"].columns, orient="row"))
    if merger:
        merger.refuse_conflicting_edits()
    kept = set(base["edits"]["id"])
    earlier = [*edits, *edits_of(base.earlier("edits"))]
    change.notes += unbake(steps, [edit for edit in earlier if edit.id not in kept])


def _with_what_was_withheld(published: Published, base: Transaction) -> Published:
    """An export hides paths and keys. They must not be lost when it comes back."""
    disclosure = Disclosure(base.before)
    restored = {
        name: disclosure.restored(name, base[name], published.tables[name])
        for name in REDACTED
        if name in published.tables and not TABLES[name].is_by_photo
    }
    return replace(published, tables=published.tables | restored)


def _take(change: Changing, published: Published) -> None:
    """Replace the graph's content, except the modules that were left out."""
    base = change.base
    adopt_runs(base, published)
    change.seen.base_iri = base.base_iri = published.base_iri
    for name, rows in published.tables.items():
        if name == "successions":
            base.upsert(name, rows)
        elif name != "runs" and (rows.height or name in _CORE) and not TABLES[name].is_by_photo:
            base[name] = rows
    store_anps(base, labelled(base["anps"]))
    copy_photos(base, published)
