"""Writing a graph folder: add parts, then replace the manifest, all under a lock."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from filelock import FileLock, Timeout

from mvso_kg.base.errors import GraphError, one_line
from mvso_kg.base.files import DRAFT_SUFFIX, drafting, flush_to_disk, remove, sha256
from mvso_kg.base.progress import Progress, silent
from mvso_kg.store.cache import CACHE
from mvso_kg.store.history import changes_between, drop_revisions, record_present, revisions
from mvso_kg.store.intent import current_intent
from mvso_kg.store.release import RELEASE
from mvso_kg.store.schema import BASE, CURATED, TABLES, table_named
from mvso_kg.store.snapshot import MANIFEST, PARTS, Part, Snapshot

LOCK = ".mvso-kg.lock"
_SCRATCH = ".mvso-kg.scratch-"
GRACE_SECONDS = 24 * 3600
"""How long a replaced part stays, for a reader that opened the graph before the write."""


class Transaction:
    """Changes that are not yet in the manifest. Reads see them."""

    def __init__(self, before: Snapshot) -> None:
        self.before = before
        self.base_iri = before.base_iri
        self.intent = current_intent()
        self._changed: dict[str, pl.DataFrame] = {}
        self._streamed: dict[str, tuple[Part, ...]] = {}
        self._created: list[Path] = []
        self._is_base = False

    def base(self) -> "Transaction":
        """This same transaction, on the tables as they are with no edit laid over them."""
        view = copy(self)
        view._is_base = True
        return view

    def _stored_name(self, name: str) -> str:
        return BASE + name if self._is_base and name in CURATED else name

    def __getitem__(self, name: str) -> pl.DataFrame:
        name = self._stored_name(name)
        return self._changed[name] if name in self._changed else self.photos.read(name)

    def earlier(self, name: str) -> pl.DataFrame:
        """A table as it was before this transaction."""
        return self.before.read(self._stored_name(name))

    def has_written(self, name: str) -> bool:
        return self._stored_name(name) in self._changed

    def __setitem__(self, name: str, rows: pl.DataFrame) -> None:
        if TABLES[name].is_by_photo:
            self.restart(name)
            self.append(name, rows)
        else:
            self._changed[self._stored_name(name)] = TABLES[name].conform(rows)

    def upsert(self, name: str, rows: pl.DataFrame) -> None:
        """Add rows, in place of any with the same key."""
        table = TABLES[name]
        both = pl.concat([self[name], table.conform(rows)])
        self[name] = both.unique(table.key, keep="last")

    @property
    def photos(self) -> Snapshot:
        """The graph with its tables by photo as they now stand."""
        return replace(self.before, tables=self.before.tables | self._streamed)

    def restart(self, *names: str) -> Snapshot:
        """Empty these tables by photo, and give the graph as it was, to copy rows from."""
        old = self.photos
        self._streamed |= dict.fromkeys(names, ())
        return old

    def append(self, name: str, rows: pl.DataFrame) -> None:
        """Add the next span of a table that was restarted."""
        if rows.height:
            self._streamed[name] += (self._write_part(name, rows),)

    def scratch(self) -> TemporaryDirectory[str]:
        """A folder on the graph's own disk, since the system's may be in memory."""
        return TemporaryDirectory("", _SCRATCH, self.before.folder)

    def abandon(self) -> None:
        """Give back the room that this transaction took."""
        for path in self._created:
            remove(path)

    def go_back_to(self, earlier: Snapshot) -> None:
        self._streamed |= dict.fromkeys(self.before.tables, ()) | earlier.tables
        self.base_iri = earlier.base_iri

    def result(self) -> Snapshot:
        """Write the changed tables' parts, and give the graph that they make."""
        tables = dict(self.photos.tables)
        for name, rows in self._changed.items():
            if name.startswith(BASE) and rows.equals(self[name.removeprefix(BASE)]):
                tables[name] = ()
            elif name.startswith(BASE) or rows.height:
                # Rows that are the same keep their part, even if an older version wrote it.
                is_same = name in tables and rows.equals(self.photos.read(name))
                tables[name] = tables[name] if is_same else (self._write_part(name, rows),)
            else:
                tables[name] = ()
        kept = {name: parts for name, parts in tables.items() if parts}
        return replace(self.before, base_iri=self.base_iri, tables=kept)

    def commit(self, after: Snapshot) -> None:
        if self.before.tables:
            record_present(after.folder)
        for path in self.before.parts().keys() - after.parts().keys():
            with suppress(FileNotFoundError):
                os.utime(path)  # its period of grace starts now
        with drafting(after.folder / MANIFEST) as draft:
            draft.write_text(after.manifest(), encoding="utf-8")
            flush_to_disk(draft)
            self._created.clear()  # from here on the manifest may name them
        with suppress(OSError):  # the write stands, and the next one records it
            record_present(after.folder, self.intent.command)
            drop_revisions(after.folder)
            sweep(after)

    def _write_part(self, name: str, rows: pl.DataFrame) -> Part:
        return write_part(self.before.folder, name, rows, self._created)


def write_part(
    folder: Path, name: str, rows: pl.DataFrame, created: list[Path] | None = None
) -> Part:
    """Write rows of a table. Its path joins `created` unless the very same part was there."""
    (folder / PARTS).mkdir(exist_ok=True)
    draft = folder / PARTS / f".{name}{DRAFT_SUFFIX}"
    try:
        group = 1 << (14 if table_named(name).is_by_photo else 17)
        table_named(name).conform(rows).rechunk().write_parquet(draft, row_group_size=group)
        flush_to_disk(draft)
        part = Part(sha256(draft), rows.height, draft.stat().st_size)
        if not (path := part.path(folder, name)).exists() and created is not None:
            created.append(path)
        draft.replace(path)
    except (OSError, pl.exceptions.PolarsError) as error:
        remove(draft)
        raise GraphError(f"{folder}: cannot write {name}: {one_line(error)}") from error
    return part


def sweep(graph: Snapshot) -> None:
    """Delete the parts that no revision has, old caches, and what killed writers left."""
    live = {path for revision in revisions(graph.folder) for path in revision.graph.parts()}
    patterns = (f"{PARTS}/*-{'[0-9a-f]' * 16}.parquet", f"{CACHE}/*", f".*{DRAFT_SUFFIX}")
    for path in (path for pattern in patterns for path in graph.folder.glob(pattern)):
        with suppress(FileNotFoundError):
            if path not in live and time.time() - path.stat().st_mtime > GRACE_SECONDS:
                remove(path)


def _claim(folder: Path) -> None:
    """Make the folder, unless it is there and holds something other than a graph of ours."""
    if folder.exists() and not folder.is_dir():
        raise GraphError(f"{folder} is a file, and a graph is a folder. Choose another name")
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / MANIFEST).exists():
        Snapshot.open(folder)
    elif not (folder / LOCK).exists() and any(folder.iterdir()):
        raise GraphError(
            f"{folder} is not empty and is not an mvso-kg graph, so it was left alone."
            " Choose a new or an empty folder"
        )
    (folder / LOCK).touch()


def reading(folder: Path) -> Transaction:
    """For running stages without keeping what they make."""
    return Transaction(Snapshot.open(folder))


@contextmanager
def locked(path: Path, rival: str, progress: Progress) -> Iterator[None]:
    lock = FileLock(path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress(f"Waiting for {rival}", 0, 1)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextmanager
def writing(
    folder: Path, progress: Progress = silent, *, create: bool = False
) -> Iterator[Transaction]:
    """Change a graph. An error, a kill, a full disk or a dry run leaves it as it was."""
    if not create:
        Snapshot.open(folder)
    if (folder / RELEASE).exists():
        raise GraphError(f"{folder} is a release, which never changes. Build a graph from it")
    is_new = not folder.exists()
    _claim(folder)
    try:
        with locked(folder / LOCK, "another command that is writing this graph", progress):
            exists = (folder / MANIFEST).exists()
            transaction = Transaction(Snapshot.open(folder) if exists else Snapshot(folder))
            for litter in folder.glob(f"{_SCRATCH}*"):  # a killed writer's, as we hold the lock
                remove(litter)
            try:
                yield transaction
                after = transaction.result()
                transaction.intent.changes = changes_between(transaction.before, after)
                if after != transaction.before and not transaction.intent.dry_run:
                    transaction.commit(after)
            finally:
                transaction.abandon()
    finally:
        if is_new and {path.name for path in folder.rglob("*")} <= {LOCK, PARTS}:
            remove(folder)
