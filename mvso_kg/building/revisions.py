"""Lists a graph's revisions and edits, goes back to a revision, and drops old ones."""

from pathlib import Path

import polars as pl

from mvso_kg.base.errors import InputError
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress, silent
from mvso_kg.building.changing import opened
from mvso_kg.building.curation.printing import edits_table
from mvso_kg.store.history import (
    changes_between,
    drop_revisions,
    record_present,
    revision,
    revisions,
)
from mvso_kg.store.integrity import intact
from mvso_kg.store.snapshot import Snapshot
from mvso_kg.store.transaction import reading, sweep, writing


def log(folder: Path) -> pl.DataFrame:
    """The latest first."""
    rows: list[tuple[int, str, str, str | None]] = []
    earlier = Snapshot(folder)
    for one in revisions(folder):
        is_known = bool(rows) or one.number == 1
        changes = changes_between(earlier, one.graph) if is_known else None
        rows.append((one.number, one.time, one.command, changes))
        earlier = one.graph
    columns = {"revision": pl.Int64} | dict.fromkeys(("time", "command", "changes"), pl.String)
    return pl.DataFrame(rows[::-1], columns, orient="row")


def revert(folder: Path, number: int | None, progress: Progress) -> Outcome:
    """It is a new revision, so it can be reverted too."""
    with writing(folder, progress) as graph:
        earlier = revision(folder, number)
        graph.go_back_to(intact(earlier.graph))
    summary = f"The graph is as it was at revision {earlier.number}: {earlier.command}"
    return Outcome(summary, {"revision": earlier.number})


def drop_history(folder: Path, keep: int, progress: Progress) -> Outcome:
    if keep < 1:
        raise InputError("keep at least 1 revision, which is the graph as it stands")
    with writing(folder, progress) as graph:
        record_present(folder)
        dropped = drop_revisions(folder, keep)
        sweep(graph.before)
    return Outcome(f"Dropped {dropped:,} revisions.", {"dropped": dropped})


def edits(folder: Path) -> pl.DataFrame:
    change = opened(reading(folder), None, silent)
    return edits_table(change.seen, change.steps)
