"""Writing files and folders so that they appear whole or not at all."""

import hashlib
import os
import platform
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mvso_kg.base.errors import InputError

DRAFT_SUFFIX = ".draft"
_IN_A_GRAPH = ("manifest.json", "tables", "cache", "history", "release.json", "sha256sums")


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(*parts: object, length: int = 12) -> str:
    """A short, stable name for some values."""
    return hashlib.sha256("\0".join(map(str, parts)).encode()).hexdigest()[:length]


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)


def flush_to_disk(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _has_ended(process: int) -> bool:
    try:
        if os.name == "posix":  # on Windows this call would end it
            os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


@contextmanager
def drafting(target: Path, *, merge: bool = False) -> Iterator[Path]:
    """Yield a path to write a file or folder at, which takes the target's place on success.

    With `merge`, a folder's files join those that the target has.
    """
    if target.is_char_device() or target.is_fifo():  # such as /dev/stdout: nothing to replace
        yield target
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # Renaming cannot replace a mount point, and would pull the folder from under a shell.
    stays = target.is_dir() and (merge or target.is_mount() or target == Path.cwd())
    home = target if stays else target.parent
    stem = f".{digest(target.name, platform.node())}"
    for litter in home.glob(f"{stem}-*{DRAFT_SUFFIX}"):  # a killed export can be huge
        if _has_ended(int(litter.name.split("-")[1])):
            remove(litter)
    draft = home / f"{stem}-{os.getpid()}-{uuid.uuid4().hex}{DRAFT_SUFFIX}"
    try:
        yield draft
        if target.is_dir() and not draft.is_dir():
            raise InputError("this is a folder; give the name of a file to write", target)
        for path in sorted(draft.iterdir()) if stays else [draft]:
            path.replace(target / path.name if stays else target)
    finally:
        remove(draft)


def require_outside_graphs(target: Path) -> None:
    """Refuse any place in a release, and the places in a graph folder that the graph uses."""
    for path in (target.resolve(), target.parent.resolve() / target.name):
        for folder in filter(_is_graph, path.parents):
            if (folder / "release.json").exists():
                raise InputError(
                    f"this is in the release {folder}, which never changes. Choose another name",
                    target,
                )
            name = path.relative_to(folder).parts[0].lower()
            if name in _IN_A_GRAPH or name.startswith(".mvso-kg"):
                raise InputError(f"this is part of the graph {folder}. Choose another name", target)


def _is_graph(folder: Path) -> bool:
    """Other programs have a manifest.json too, and ours may be damaged."""
    try:
        manifest = (folder / "manifest.json").read_bytes()
    except OSError:
        return False
    return b"mvso-kg graph" in manifest or any(folder.glob(f"tables/*-{'[0-9a-f]' * 16}.parquet"))


def require_unused(folder: Path) -> None:
    """What people may have edited is never replaced."""
    require_outside_graphs(folder)
    if folder.exists() and (
        not folder.is_dir() or any(path.suffix != DRAFT_SUFFIX for path in folder.iterdir())
    ):
        raise InputError("this needs a new or an empty folder of its own", folder)
