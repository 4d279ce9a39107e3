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
def drafting(target: Path) -> Iterator[Path]:
    """Yield a path to write a file or folder at, which takes the target's place on success."""
    if target.is_char_device() or target.is_fifo():  # such as /dev/stdout: nothing to replace
        yield target
        return
    target = target.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    # Renaming cannot replace a mount point, and would pull the folder from under a shell.
    stays = target.is_dir() and (target.is_mount() or target == Path.cwd())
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


def require_unused(folder: Path) -> None:
    """What people may have edited is never replaced."""
    if folder.exists() and (
        not folder.is_dir() or any(path.suffix != DRAFT_SUFFIX for path in folder.iterdir())
    ):
        raise InputError("this needs a new or an empty folder of its own", folder)
