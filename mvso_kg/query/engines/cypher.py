"""Cypher on any engine."""

import re

from mvso_kg.base.errors import QueryError
from mvso_kg.query.engines.base import Parameters

_TOKEN = re.compile(
    r"""//[^\n\r]* | /\*.*?\*/ | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' | `[^`]*` | \$(\w+)""",
    re.VERBOSE | re.DOTALL,
)


def check_parameters(query: str, parameters: Parameters) -> None:
    """Engines ignore a misspelt parameter, and Ladybug reads a missing one as null."""
    used = set(_TOKEN.findall(query)) - {""}
    for name in sorted(parameters.keys() - used):
        raise QueryError(f"unknown parameter {name!r}: the query has no ${name}")
    for name in sorted(used - parameters.keys()):
        raise QueryError(f"the query needs the parameter {name}")
