"""Models from the Hugging Face hub or a folder: their files, revisions and failures."""

import hashlib
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mvso_kg.base.errors import ModelError, MvsoError, one_line
from mvso_kg.base.redaction import LOCAL_MODEL
from mvso_kg.base.user_cache import recall, remember

_FOLDERS = "model-folders"


def located(name: str) -> str:
    """A folder's absolute path, or else the name as given."""
    folder = Path(name).expanduser()
    return str(folder.resolve()) if name and folder.is_dir() else name


def local_folder(name: str, stamp: str | None) -> str:
    """Where the model is that an export or a release calls `local:NAME`."""
    for folder in (recall(_FOLDERS, stamp), name.removeprefix(LOCAL_MODEL)):
        if folder and Path(folder).is_dir():
            return located(folder)
    raise ModelError(
        f"cannot find the model {name}, which was a folder where this graph was first built."
        " Run this in the folder that holds it, or build with --encoder FOLDER"
    )


def hub_file(repository: str, name: str, revision: str | None = None) -> Path:
    """A cached file needs no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    if Path(repository).is_absolute():
        return Path(repository, name)
    cached = try_to_load_from_cache(repository, name, revision=revision)
    if isinstance(cached, str):
        return Path(cached)
    return Path(hf_hub_download(repository, name, revision=revision))


def revision_of(repository: str, wanted: str | None = None) -> str:
    """The hub commit, or a stamp of a folder's content."""
    with loading(repository):
        if Path(repository).is_absolute():
            stamp = _stamp(Path(repository))
            remember(_FOLDERS, stamp, repository)
            return stamp
        return hub_file(repository, "config.json", wanted).parent.name


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Keep the libraries quiet, and turn their many kinds of failure into one."""
    before = logging.root.manager.disable
    logging.disable(logging.CRITICAL)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except MvsoError:
        raise
    except Exception as error:
        raise ModelError(f"cannot load the model {name}: {one_line(error)}") from error
    finally:
        logging.disable(before)


def _stamp(folder: Path) -> str:
    """A digest of a folder's files. Large ones are sampled, as `search` must not read gigabytes."""
    if not folder.is_dir():
        raise FileNotFoundError("there is no such folder")
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not path.is_file() or "/." in f"/{name}":
            continue
        size = path.stat().st_size
        digest.update(f"{name}\0{size}\0".encode())
        block = 1 << 16
        with path.open("rb") as file:
            for start in range(0, size, max(block, size // 256)):
                file.seek(start)
                digest.update(file.read(block))
    return digest.hexdigest()[:40]
