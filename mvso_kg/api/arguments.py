"""The forms in which callers may give paths and names."""

from collections.abc import Collection, Sequence
from os import PathLike
from pathlib import Path

AnyPath = str | PathLike[str]
AnyPaths = AnyPath | Sequence[AnyPath]
Names = str | Collection[str]
"""Languages or modules: a list, or one string with commas between."""


def listed(names: Names) -> list[str]:
    given = [names] if isinstance(names, str) else names
    return [name.strip() for text in given for name in text.split(",") if name.strip()]


def paths(given: AnyPaths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
