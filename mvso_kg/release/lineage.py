"""Keeps every concept IRI that an earlier release published, and checks that none is reused."""

from collections.abc import Sequence

import polars as pl
from polars import col, lit

from mvso_kg.building.deprecation import identifiers
from mvso_kg.methods.cluster_ids import SUCCESSOR_SHARE
from mvso_kg.methods.senses.hierarchy import name_of_meaning
from mvso_kg.release.validation.files import LINEAGE_CHECKS
from mvso_kg.store.history import revisions
from mvso_kg.store.partition import placements
from mvso_kg.store.schema import BASE, TABLES
from mvso_kg.store.snapshot import Snapshot

_NAMED_AFTER_AN_EDIT = r"^[sn]-by-[0-9a-f]+$"


def _published(graph: Snapshot) -> pl.DataFrame:
    live = identifiers(graph.read).with_columns(is_live=True)
    rows = pl.concat([live, graph.read("retired").with_columns(is_live=False)])
    return rows.with_columns(focus=f"<{graph.base_iri}concept/" + col("id") + ">")


def _members(graph: Snapshot, layer: str = "") -> pl.DataFrame:
    """Each `anp` with the `id` of its cluster at each `level`."""
    placed = placements(graph.read(layer + "memberships"), graph.read(layer + "clusters"))
    return placed.unpivot(index="anp", variable_name="level", value_name="id")


def carried_over(earlier: Sequence[Snapshot], graph: Snapshot) -> dict[str, pl.DataFrame]:
    """Rows of `retired` and `successions` that a release needs beyond the graph's own.

    An undo or a revert leaves no trace of what it removes, though a release may have published it.
    """
    now = _published(graph)
    retired, successions = TABLES["retired"].empty(), TABLES["successions"].empty()
    explained = {*now.filter("is_live")["id"], *graph.read("successions")["id"]}
    for previous in reversed(earlier):
        if previous.base_iri != graph.base_iri:
            continue
        absent = _published(previous).join(now, on="id", how="anti")
        unexplained = absent.filter("is_live", ~col("id").is_in(_made_by_edits(previous)))
        foreign = _never_had(graph, set(unexplained["id"]))
        kept = absent.filter(~col("id").is_in(foreign)).select(retired.columns)
        retired = pl.concat([retired, kept]).unique("id", keep="first", maintain_order=True)
        heirs = pl.concat([previous.read("successions"), _successors(previous, graph, kept)])
        successions = pl.concat([successions, heirs.filter(~col("id").is_in(explained))])
        explained |= set(successions["id"])
    return {"retired": retired, "successions": successions}


def _made_by_edits(graph: Snapshot) -> set[str]:
    """A base that came from RDF has such clusters in it, so their names count too."""
    ids = graph.read("clusters")["id"]
    named = {
        *ids.filter(ids.str.contains(_NAMED_AFTER_AN_EDIT)),
        *graph.read("edits").filter(action="move")["value"].drop_nulls(),
    }
    return named | (set(ids) - set(graph.read(BASE + "clusters")["id"]))


def _never_had(graph: Snapshot, ids: set[str]) -> set[str]:
    for revision in reversed(revisions(graph.folder)):
        if ids:
            for name in ("anps", "clusters"):
                ids = ids - set(revision.graph.read(name)["id"])
    return ids


def _successors(previous: Snapshot, graph: Snapshot, gone: pl.DataFrame) -> pl.DataFrame:
    """The clusters that took a fifth of the members of one that is gone, or the most."""
    old = _members(previous).join(gone, on="id", how="semi")
    moved = old.join(_members(graph).rename({"id": "successor"}), on=["anp", "level"])
    shared = col("len")
    is_heir = (shared >= SUCCESSOR_SHARE * shared.sum().over("id")) | (
        shared == shared.max().over("id")
    )
    return moved.group_by("id", "successor").len().filter(is_heir).drop("len")


def _with_the_same_meaning(previous: Snapshot, graph: Snapshot) -> set[str]:
    """Where the release no longer says what a cluster meant, an id such as s-happy_dog does."""
    then = {
        id: meaning
        for name in (BASE + "clusters", "clusters")
        for id, meaning in previous.read(name).select("id", name_of_meaning()).rows()
    }
    now = graph.read("clusters").select("id", name_of_meaning()).drop_nulls().rows()
    return {id for id, meaning in now if meaning == (then.get(id) or id)}


def _restored(previous: Snapshot, graph: Snapshot, returned: set[str]) -> set[str]:
    """The clusters that have come back with a member that they had before they left."""
    now = _members(graph).filter(col("id").is_in(returned))

    def sharing(members: pl.DataFrame) -> set[str]:
        return set(now.join(members, on=["anp", "id"])["id"])

    restored = sharing(_members(previous, BASE))
    restored |= set(now.filter(col("id").str.contains(_NAMED_AFTER_AN_EDIT))["id"])
    once_absent: set[str] = set()
    for revision in reversed(revisions(graph.folder)):
        if returned - restored:
            members = _members(revision.graph)
            restored |= once_absent & sharing(members)
            once_absent |= returned - set(members["id"])
    return restored


def _reused(previous: Snapshot, graph: Snapshot) -> set[str]:
    """Clusters that were deprecated or have lost all their members, and now mean something else."""
    old, new, live = _members(previous), _members(graph), set(graph.read("clusters")["id"])
    survivors = set(old.join(new, on="anp", how="semi")["id"])
    estranged = (survivors & live) - set(old.join(new, on=["anp", "id"])["id"])
    returned = live & set(previous.read("retired")["id"])
    same = _with_the_same_meaning(previous, graph)
    suspects = (estranged | returned) - same
    restored = _restored(previous, graph, returned - same)
    # Edits had swapped all its members, and it has its own again.
    own = set(_members(previous, BASE).join(new, on=["anp", "id"])["id"])
    return suspects - restored - own


def lineage_findings(
    previous: Snapshot, graph: Snapshot, carried: pl.DataFrame | None = None
) -> pl.DataFrame:
    """Each release holds all the identifiers before it, so one step vouches for a whole chain.

    `carried` are the rows of `retired` that the new release adds to the graph's.
    """
    is_same_base = previous.base_iri == graph.base_iri
    kept = set(carried["id"]) if carried is not None and is_same_base else set()
    is_reused = (col("level") != col("level_now")) | col("id").is_in(_reused(previous, graph))
    code = (
        pl.when(col("level_now").is_null())
        .then(lit("iri-lost"))
        .when(is_reused)
        .then(lit("iri-reused"))
    )
    rows = _published(previous).join(_published(graph), on="focus", how="left", suffix="_now")
    return (
        rows.filter(~col("id").is_in(kept))
        .select("focus", "label", severity=lit("error"), code=code)
        .drop_nulls("code")
        .with_columns(
            col("code")
            .replace({code: texts[n] for code, texts in LINEAGE_CHECKS.items()})
            .alias(name)
            for n, name in enumerate(("message", "remedy"))
        )
        .sort("code", "focus")
    )
