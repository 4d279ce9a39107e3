"""SPARQL on any engine: binding parameters, and reading results."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import polars as pl
from pyoxigraph import (
    BlankNode,
    Literal,
    NamedNode,
    QueryBoolean,
    QuerySolutions,
    QueryTriples,
    RdfFormat,
    parse,
)

from mvso_kg.base.errors import QueryError
from mvso_kg.mapping.namespaces import VOCABULARIES
from mvso_kg.mapping.terms import Iri
from mvso_kg.query.engines.base import Parameters, Scalar, frame_of

_TOKEN = re.compile(
    r"""\#[^\n\r]*
    | \"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?''' | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*'
    | <[^<>"{}|^`\\\s]*>
    | [?$]\w+ | (?:[\w:-]|\\.)+ | [{}]""",
    re.VERBOSE | re.DOTALL,
)

_TRIPLE = ["subject", "predicate", "object"]
_XSD = VOCABULARIES["xsd"]
_READERS: dict[str, Any] = {
    **{_XSD + name: int for name in ("integer", "int", "long", "nonNegativeInteger")},
    **{_XSD + name: float for name in ("double", "decimal", "float")},
    _XSD + "boolean": lambda text: text in ("true", "1"),
}


def bind(query: str, parameters: Parameters) -> str:
    """Give variables their values, as serialised terms, so that a value is never syntax.

    A block `VALUES ?name { ... }` is filled. Without one, such a block is added to each group that
    uses the variable. The engines' own substitution is no use: it skips subqueries.
    """
    tokens = [token for token in _TOKEN.finditer(query) if not token[0].startswith("#")]
    words = [token[0] if token[0][0] in "?$" else token[0].upper() for token in tokens]
    edits: list[tuple[int, int, str]] = []
    for name, value in parameters.items():
        variable = {f"?{name}", f"${name}"}
        terms = " ".join(map(_term, value if isinstance(value, list | tuple) else [value]))
        places = [
            (tokens[n + 2].end(), tokens[words.index("}", n)].start(), f" {terms} ")
            for n in range(len(words) - 3)
            if words[n] == "VALUES" and words[n + 1] in variable and words[n + 2] == "{"
            if "}" in words[n:]
        ] or [
            (tokens[n].end(), tokens[n].end(), f" VALUES ?{name} {{ {terms} }} ")
            for n in set(_groups_using(words, variable))
        ]
        if not places:
            raise QueryError(f"unknown parameter {name!r}: the query's pattern has no ?{name}")
        edits += places
    for start, end, text in sorted(edits, reverse=True):
        query = query[:start] + text + query[end:]
    return query


def _groups_using(words: list[str], variable: set[str]) -> Iterator[int]:
    """The opening brace of each graph pattern that mentions the variable itself."""
    opened: list[int] = []
    for n, word in enumerate(words):
        if word == "{":
            opened.append(n)
        elif word == "}" and opened:
            opened.pop()
        elif word in variable and opened:
            brace = opened[-1]
            if words[brace - 1] != "CONSTRUCT" and words[brace + 1] != "SELECT":
                yield brace


def _term(value: Any) -> str:
    return value.template if isinstance(value, Iri) else str(Literal(value))


def frame_from(results: QuerySolutions | QueryBoolean | QueryTriples) -> pl.DataFrame:
    if isinstance(results, QueryBoolean):
        return pl.DataFrame({"answer": [bool(results)]})
    columns = (
        [variable.value for variable in results.variables]
        if isinstance(results, QuerySolutions)
        else _TRIPLE
    )
    return frame_of(columns, ([plain_value(term) for term in row] for row in results))


def frame_from_ntriples(text: bytes) -> pl.DataFrame:
    rows = (list(map(plain_value, quad.triple)) for quad in parse(text, RdfFormat.N_TRIPLES))
    return frame_of(_TRIPLE, rows)


def plain_value(term: Any) -> Scalar | None:
    if isinstance(term, Literal):
        if read := _READERS.get(term.datatype.value):
            with suppress(ValueError):
                return read(term.value)  # type: ignore[no-any-return]
        return term.value
    if isinstance(term, NamedNode | BlankNode):
        return term.value
    return None if term is None else str(term)
