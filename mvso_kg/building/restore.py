"""Restores a graph from a release, another graph, or our own RDF."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from mvso_kg.building.add_edits import add_edits
from mvso_kg.building.from_rdf import Published, read_rdf
from mvso_kg.mapping.rdf.reader import rdf_format
from mvso_kg.store.integrity import edited_modules, intact
from mvso_kg.store.runs import costly_runs, last_run
from mvso_kg.store.schema import TABLES
from mvso_kg.store.snapshot import MANIFEST, Snapshot
from mvso_kg.store.spans import spans
from mvso_kg.store.transaction import Transaction

_CORE = {
    "anps",
    "sentiments",
    "counts",
    "edits",
    "annotations",
    "extras",
    "clusters",
    "memberships",
    "labels",
    "themes",
    "english",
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
    tables = {name: graph.read(name) for name, table in TABLES.items() if not table.is_by_photo}
    return Published(graph.base_iri, tables, photos=graph)


def restore(graph: Transaction, published: Published) -> set[str]:
    """Replace the graph's content, except the modules that were left out. Give the ANPs' ids."""
    encoders = [last_run(runs, "embed") for runs in (graph["runs"], published.tables["runs"])]
    if len({(run.get("model"), run.get("revision")) for run in encoders}) > 1:
        graph["vectors"] = graph["vectors"].clear()
    graph.base_iri = published.base_iri
    for name, rows in published.tables.items():
        if name == "successions":
            graph.upsert(name, rows)
        elif name == "runs":
            graph[name] = pl.concat([rows, costly_runs(graph)]).unique("id")
        elif (rows.height or name in _CORE) and not TABLES[name].is_by_photo:
            graph[name] = rows
    _restore_photos(graph, published)
    add_edits(graph, rows=published.edits)
    return {*published.tables["anps"]["id"], *graph["retired"]["id"]}


def _restore_photos(graph: Transaction, published: Published) -> None:
    """A release or RDF does not say where the photos' files are, so the graph remembers that."""
    for name in (name for name, table in TABLES.items() if table.is_by_photo):
        source = published.photos
        rows = (
            source.scan(name) if source else published.tables.get(name, TABLES[name].empty()).lazy()
        )
        if not rows.select(pl.len()).collect().item():
            continue
        old = graph.restart(name)
        for span in spans(source or old):
            part = span.of(rows)
            if name == "images":
                part = span.of(old.scan(name))["image", "file"].join(
                    part, on="image", how="right", suffix="_new"
                )
                part = part.with_columns(file=pl.coalesce("file_new", "file"))
            graph.append(name, part)
