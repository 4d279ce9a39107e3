"""Engine databases: built on first use, named by their content, and safe to delete."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from polars.exceptions import PolarsError

from mvso_kg.base.errors import GraphError, one_line
from mvso_kg.base.files import drafting, remove
from mvso_kg.store.release import RELEASE

CACHE = "cache"
_SEAL = "seal"


@contextmanager
def cached(graph: Path, name: str, fill: Callable[[Path], None]) -> Iterator[Path]:
    """The folder of the cache of this name, having `fill` write it if it is absent or damaged."""
    folder = graph / CACHE / name
    if _is_sealed(folder):
        with suppress(OSError):
            os.utime(folder)  # a write to the graph sweeps the caches that nobody uses
    elif os.access(graph, os.W_OK) and not (graph / RELEASE).exists():
        if folder.exists() and not _is_sealed(folder):
            remove(folder)
        try:
            with drafting(folder) as draft:
                draft.mkdir()
                fill(draft)
                (draft / _SEAL).write_text(_contents(draft))
        except (OSError, PolarsError) as error:
            if not _is_sealed(folder):  # otherwise another process got there first
                raise GraphError(f"cannot write {folder.parent}: {one_line(error)}") from error
    else:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            fill(Path(scratch))
            yield Path(scratch)
        return
    yield folder


def _contents(folder: Path) -> str:
    """Changes when a file is altered, without the cost of reading any."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.name != _SEAL)
    return "".join(
        f"{path.relative_to(folder)} {path.stat().st_size} {path.stat().st_mtime_ns}\n"
        for path in files
    )


def _is_sealed(folder: Path) -> bool:
    """The engines can crash on a damaged database, so one that was touched is not opened."""
    try:
        return (folder / _SEAL).read_bytes() == _contents(folder).encode()
    except OSError:
        return False
