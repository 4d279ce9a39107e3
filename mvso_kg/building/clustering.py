"""Fits clusterings, stores them by name, and makes one of them the hierarchy."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.building.changing import Changing, changing
from mvso_kg.building.clustering_methods import METHODS, ClusterSettings
from mvso_kg.building.embedding import checked_name
from mvso_kg.building.hierarchy import Fit, is_by_senses, store_hierarchy, unnamed
from mvso_kg.building.matching import refresh_translation_links
from mvso_kg.building.steps import EMBEDDING, SENSES, Steps
from mvso_kg.building.tables import of_live_anps
from mvso_kg.methods import paper_clusterings as papers
from mvso_kg.methods import ward_hierarchy as default
from mvso_kg.methods.placing import place_newcomers
from mvso_kg.store.partition import current_partition
from mvso_kg.store.schema import DEFAULT, NOUN_CLUSTER, SUBCLUSTER
from mvso_kg.store.transaction import Transaction, reading


def cluster(folder: Path, settings: ClusterSettings, choose: bool, progress: Progress) -> Outcome:
    """With the default method and no name, the hierarchy itself is fitted anew."""
    suffix = "" if settings.embedding == DEFAULT else f"-{settings.embedding}"
    is_default = settings.method == SENSES and settings.name in (None, DEFAULT)
    name = DEFAULT if is_default else checked_name(settings.name or settings.method + suffix)
    with changing(folder, progress) as change:
        graph, steps = change.base, change.steps
        choose = choose or is_default or name == graph["memberships"]["clustering"].first()
        if is_default:
            steps.read_anps()
            graph["baked"] = graph["baked"].filter(~col("action").is_in(["noun", "sense"]))
            if is_by_senses(graph):
                steps.link_as_before()  # so that the links follow any sense that changed
                refresh_translation_links(graph)
            _choose_senses(steps, DEFAULT)
        else:
            progress("Clustering", 0, 1)
            rows = METHODS[settings.method].fit(steps, settings)
            run = steps.record("cluster", settings.method, replace(settings, name=name))
            _store(graph, name, rows.with_columns(run=pl.lit(run)))
            if choose:
                _choose(change, name)
    if choose:
        return _of_hierarchy(change)
    count, total = rows["number"].n_unique(), graph["anps"].height
    summary = (
        f"The clustering {name} has {count:,} clusters, with {rows.height:,} of {total:,} ANPs."
    )
    return Outcome(summary, {"clusters": count, "anps": rows.height})


def choose_hierarchy(folder: Path, name: str, progress: Progress) -> Outcome:
    with changing(folder, progress) as change:
        _choose(change, name)
    return _of_hierarchy(change)


def inertia_curve(
    folder: Path, settings: ClusterSettings, counts: Sequence[int], progress: Progress
) -> pl.DataFrame:
    """Of the method's first stage: over the distinct nouns or adjectives, or else over concepts."""
    if not counts or min(counts) < 1:
        raise InputError("give numbers of clusters, such as 50,100,200")
    embedding = Steps(reading(folder), None, progress).embedding(settings.embedding)
    first_words = METHODS[settings.method].first_words
    rows = np.unique(first_words(embedding), axis=0) if first_words else embedding.phrases
    curve = []
    for n, count in enumerate(ks := sorted({min(count, len(rows)) for count in counts})):
        progress("Clustering", n, len(ks))
        curve.append({"k": count, "inertia": papers.inertia(rows, count, settings.seed)})
    return pl.DataFrame(curve).with_columns(
        fall_per_cluster=-col("inertia").diff() / col("k").diff()
    )


def _store(graph: Transaction, name: str, rows: pl.DataFrame) -> None:
    graph["groupings"] = graph["groupings"].filter(col("clustering") != name)
    graph.upsert("groupings", rows.with_columns(clustering=pl.lit(name)))


def hierarchy_as_grouping(graph: Transaction) -> pl.DataFrame:
    fits = (
        graph["runs"]
        .filter(stage="cluster")
        .join(graph["clusters"], left_on="id", right_on="run", how="semi")
    )
    return current_partition(graph).select(
        "anp",
        number=col(SUBCLUSTER).rank("dense") - 1,
        parent=col(NOUN_CLUSTER).rank("dense") - 1,
        run=pl.lit(fits["id"].first(), pl.String),
    )


def _shelve_hierarchy(graph: Transaction, heir: str) -> None:
    """The hierarchy that gives way stays under its name, and its heir leaves the shelf."""
    if (name := str(graph["memberships"]["clustering"].first())) != heir:
        _store(graph, name, hierarchy_as_grouping(graph))
    graph["groupings"] = graph["groupings"].filter(col("clustering") != heir)


def _choose_senses(steps: Steps, name: str) -> None:
    _shelve_hierarchy(steps.graph, name)
    steps.fit_by_senses(name)


def _choose(change: Changing, name: str) -> None:
    graph, steps = change.base, change.steps
    rows = of_live_anps(graph, "groupings", graph["groupings"].filter(clustering=name))
    if rows.is_empty():
        if name == graph["memberships"]["clustering"].first():
            return
        names = ", ".join(graph["groupings"]["clustering"].unique().sort()) or "no other"
        raise InputError(
            f"there is no clustering {name!r}. Beside its hierarchy the graph has {names}"
        )
    run = rows["run"][0]
    if graph["runs"].filter(col("id").eq_missing(run), method=SENSES).height:
        _choose_senses(steps, name)
        return
    partition = unnamed(
        rows.select("anp", subcluster="number", noun_cluster=col("parent").fill_null(0))
    )
    # Every ANP needs a place, so noise and unknown words follow their companions of today.
    partition = place_newcomers(partition, unnamed(current_partition(graph))).sort("anp")
    if rows["parent"].has_nulls():
        numbers = (partition[SUBCLUSTER].rank("dense") - 1).to_numpy().astype(np.intp)
        parents = default.noun_clusters(steps.space, numbers, None)[numbers]
        partition = partition.with_columns(noun_cluster=parents)
    _shelve_hierarchy(graph, name)
    store_hierarchy(graph, unnamed(partition), Fit(run, steps.closeness(partition), name))
    if placed := graph["anps"].height - rows.height:
        change.notes.append(f"ANPs in no cluster, placed by their former companions: {placed:,}")


def _of_hierarchy(change: Changing) -> Outcome:
    graph, notes = change.seen, list(change.notes)
    lower, upper = (
        graph["clusters"].filter(level=level).height for level in (SUBCLUSTER, NOUN_CLUSTER)
    )
    if retired := change.newly_deprecated().height:
        notes.insert(0, f"Identifiers now deprecated: {retired:,}")
    if is_by_senses(graph) and EMBEDDING in graph["matches"]["method"]:
        notes.append(
            "The links still rest on vectors alone. `mvso-kg match` gives those by senses."
        )
    name = graph["memberships"]["clustering"][0]
    summary = f"The hierarchy is {name}: {lower:,} subclusters in {upper:,} noun clusters."
    return Outcome(summary, {"subclusters": lower, "noun_clusters": upper}, tuple(notes))
