"""The user's cache folder. Nothing in it is needed, so it may be absent or read-only."""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from mvso_kg.base.files import digest, drafting


def cache_folder() -> Path:
    return Path(os.environ.get("MVSO_KG_CACHE") or user_cache_path("mvso-kg"))


def remember(kind: str, key: object, value: str) -> None:
    if recall(kind, key) != value:
        with suppress(OSError), drafting(_entry(kind, key)) as draft:
            draft.write_bytes(os.fsencode(value))


def recall(kind: str, key: object) -> str:
    """What was remembered, or else the empty string."""
    try:
        return os.fsdecode(_entry(kind, key).read_bytes())
    except OSError:
        return ""


def _entry(kind: str, key: object) -> Path:
    name = digest(ascii(str(key)), length=32)
    return cache_folder() / kind / name[:2] / name
