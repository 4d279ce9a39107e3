"""Reads a named query: its two texts, and the TOML header in the comment that opens NAME.rq."""

import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import takewhile
from pathlib import Path
from typing import Any

from mvso_kg.base.errors import QueryError
from mvso_kg.base.resources import shipped


@dataclass(frozen=True)
class Parameter:
    type: str
    about: str
    default: Any
    choices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class NamedQuery:
    path: Path
    purpose: str
    modules: list[str]
    columns: dict[str, str]
    """The type of each column that the query returns."""
    order: list[str]
    """The columns that sort the answer; a leading minus sorts one downwards."""
    parameters: dict[str, Parameter] = field(default_factory=dict)
    needs: list[str] = field(default_factory=list)
    """The tables without which it has no answer."""
    note: str = ""
    """How to read the answer, and how not to."""

    @property
    def name(self) -> str:
        return self.path.stem

    def text(self, dialect: str) -> str:
        suffix = ".rq" if dialect == "sparql" else ".cypher"
        return self.path.with_suffix(suffix).read_text(encoding="utf-8")


def query_names() -> list[str]:
    return sorted(path.stem for path in shipped("queries").glob("*.rq"))


def named_query(name: str) -> NamedQuery:
    if name not in (names := query_names()):
        hint = "".join(f" Did you mean {near}?" for near in get_close_matches(name, names, 1))
        raise QueryError(f"there is no query {name!r}.{hint} The names are {', '.join(names)}")
    path = shipped("queries") / f"{name}.rq"
    comment = takewhile(lambda line: line.startswith("#"), path.read_text("utf-8").splitlines())
    header = tomllib.loads("\n".join(line.removeprefix("#").strip() for line in comment))
    parameters = {key: Parameter(**spec) for key, spec in header.pop("parameters", {}).items()}
    header["note"] = " ".join(header.get("note", "").split())
    return NamedQuery(path, parameters=parameters, **header)
