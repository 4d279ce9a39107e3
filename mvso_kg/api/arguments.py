"""The forms in which callers may give paths and names, and the check of their keywords."""

from collections.abc import Callable, Collection, Sequence
from functools import wraps
from inspect import signature
from os import PathLike
from pathlib import Path
from typing import ParamSpec, TypeVar

from mvso_kg.base.errors import MvsoError

AnyPath = str | PathLike[str]
AnyPaths = AnyPath | Sequence[AnyPath]
Names = str | Collection[str]
"""Languages or modules: a list, or one string with commas between."""

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class KeywordError(MvsoError, TypeError):
    """A call was given a keyword that it does not have."""


def checks_keywords(call: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Makes a wrong keyword an error that lists the right ones, which Python's does not."""

    @wraps(call)
    def checked(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
        known = [name for name in signature(call).parameters if name != "self"]
        if wrong := [name for name in keywords if name not in known]:
            advice = f"Choose from {', '.join(known)}" if known else "It takes none"
            raise KeywordError(f"{call.__name__}() has no keyword {wrong[0]!r}. {advice}")
        return call(*arguments, **keywords)

    return checked


def listed(names: Names) -> list[str]:
    given = [names] if isinstance(names, str) else names
    return [name.strip() for text in given for name in text.split(",") if name.strip()]


def paths(given: AnyPaths) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def optional_path(path: AnyPath | None) -> Path | None:
    return None if path is None else Path(path)
