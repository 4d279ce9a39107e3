"""How a command changes the ontology: it changes the base, and then lays the edits over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.progress import Progress
from mvso_kg.building.curation.overlay import apply_edits
from mvso_kg.building.deprecation import record_departures
from mvso_kg.building.steps import Steps
from mvso_kg.building.supplied import SUPPLIED
from mvso_kg.mapping.rdf.statements import rebased
from mvso_kg.store.runs import forget_unused_runs
from mvso_kg.store.schema import BASE, CURATED
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import Transaction, writing

MOST_DEPRECATED = 0.1


@dataclass
class Changing:
    seen: Transaction
    """The graph with its edits, which is up to date once the change is over."""
    steps: Steps
    notes: list[str] = field(default_factory=list)

    @property
    def base(self) -> Transaction:
        return self.steps.graph

    def rebase(self, base_iri: str) -> None:
        self.seen["extras"] = rebased(self.seen["extras"], self.seen.base_iri, base_iri)
        self.seen.base_iri = self.base.base_iri = base_iri

    def newly_deprecated(self) -> pl.DataFrame:
        return self.seen["retired"].join(self.seen.earlier("retired"), on="id", how="anti")


def baked_edits(graph: Snapshot) -> pl.DataFrame:
    """Format 1 stored no base, so its tables stand for one, with all its edits in them."""
    edits = graph.read("edits")
    if (
        edits.height
        and not edits["row"].count()
        and not any(name.startswith(BASE) for name in graph.tables)
    ):
        return edits["id", "action"]
    return graph.read("baked")


def opened(graph: Transaction, encoder: str | None, progress: Progress) -> Changing:
    graph["baked"] = baked_edits(graph.before)
    return Changing(graph, Steps(graph.base(), encoder, progress))


@contextmanager
def changing(
    folder: Path, progress: Progress, encoder: str | None = None, *, create: bool = False
) -> Iterator[Changing]:
    with writing(folder, progress, create=create) as graph:
        change = opened(graph, encoder, progress)
        yield change
        base = change.base
        if any(map(base.has_written, ("anps", "clusters"))):
            record_departures(base, base.earlier)
        if base.has_written("runs"):
            forget_unused_runs(base)
        if any(map(base.has_written, (*CURATED, "edits"))):
            change.notes += apply_edits(graph, change.steps)
        refuse_mass_deprecation(graph)
        _refuse_dropping(base)


def refuse_mass_deprecation(graph: Transaction) -> None:
    before = graph.earlier("anps")
    gone = before.join(graph["anps"], on="id", how="anti").height
    if gone > MOST_DEPRECATED * before.height and not graph.intent.replace:
        raise InputError(
            f"this would deprecate {gone:,} of the graph's {before.height:,} ANPs, so nothing was"
            " changed. If you mean it, add --replace. `mvso-kg add GRAPH anps` adds ANPs to those"
            " that a graph has",
            graph.before.folder,
        )


def _refuse_dropping(base: Transaction) -> None:
    losses = []
    for name, supplied in SUPPLIED.items():
        if base.has_written(name) and not base.intent.replace:
            old = base.earlier(name)
            if name == "extras":
                old = rebased(old, base.before.base_iri, base.base_iri)
            lost = supplied.rows(old).join(
                supplied.rows(base[name]), on=supplied.subject, how="anti"
            )
            if lost.height:
                losses.append(f"{lost.height:,} rows of {name}")
    if losses:
        raise InputError(
            f"this would drop {' and '.join(losses)} that were supplied, so nothing was changed."
            " If you mean it, add --replace",
            base.before.folder,
        )
