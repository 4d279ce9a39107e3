"""A graph's revisions. Each is a manifest that is kept. They share their parts."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from mvso_kg.base import defaults
from mvso_kg.base.errors import InputError
from mvso_kg.base.files import drafting
from mvso_kg.store.schema import BASE
from mvso_kg.store.snapshot import Snapshot

HISTORY = "history"
_UNRECORDED = "(not recorded)"
_BOOKKEEPING = ("runs", "vectors", "baked", "departed", "emotion_checksums")


@dataclass(frozen=True)
class Revision:
    number: int
    time: str
    command: str
    graph: Snapshot


def _files(folder: Path) -> dict[int, Path]:
    paths = (path for path in (folder / HISTORY).glob("*.json") if path.stem.isdecimal())
    return dict(sorted((int(path.stem), path) for path in paths))


def revisions(folder: Path) -> list[Revision]:
    """The oldest first. The last is the graph as it stands, even if its write left no record."""
    found = []
    for number, path in _files(folder).items():
        graph = Snapshot.from_manifest(folder, path)
        about = json.loads(path.read_bytes())
        found.append(Revision(number, about.get("time", ""), about.get("command", ""), graph))
    now = Snapshot.open(folder)
    if not found or found[-1].graph != now:
        found.append(Revision(found[-1].number + 1 if found else 1, "", _UNRECORDED, now))
    return found


def revision(folder: Path, number: int | None) -> Revision:
    """With no number, the one before the last."""
    kept = revisions(folder)
    wanted = [one for one in kept if one.number == number] if number is not None else kept[-2:-1]
    if not wanted:
        name = "earlier revision" if number is None else f"revision {number}"
        raise InputError(f"there is no {name}. `mvso-kg log` lists those that are kept", folder)
    return wanted[0]


def record_present(folder: Path, command: str = _UNRECORDED) -> None:
    """Keep the manifest as a revision, unless the last one has it."""
    last = revisions(folder)[-1]
    if last.number not in _files(folder):
        time = "" if command == _UNRECORDED else datetime.now(UTC).isoformat(timespec="seconds")
        with drafting(folder / HISTORY / f"{last.number:06}.json") as draft:
            draft.write_text(last.graph.manifest(command=command, time=time), encoding="utf-8")


def drop_revisions(folder: Path, keep: int = defaults.KEPT_REVISIONS) -> int:
    """All but the latest `keep`. Says how many went."""
    old = list(_files(folder).values())[:-keep]
    for path in old:
        path.unlink()
    return len(old)


def changes_between(old: Snapshot, new: Snapshot) -> str:
    """Such as `edits +3, labels changed`, and empty if nothing did."""
    changes = ["base IRI changed"] if old.tables and old.base_iri != new.base_iri else []
    for name in sorted({*old.tables, *new.tables}):
        is_shown = not name.startswith(BASE) and name not in _BOOKKEEPING
        if is_shown and old.checksums(name) != new.checksums(name):
            growth = new.rows(name) - old.rows(name)
            changes.append(f"{name} {growth:+,}" if growth else f"{name} changed")
    return ", ".join(changes)
