"""Turns what a user typed into the typed values that a named query declares."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from mvso_kg.base.errors import QueryError
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.mapping.terms import Iri
from mvso_kg.mapping.views import SENTIMENT_SCALES
from mvso_kg.query.catalogue.header import NamedQuery, Parameter
from mvso_kg.store.languages import graph_languages, known_languages
from mvso_kg.store.snapshot import Snapshot

_CHOICES = {"emotion": EMOTIONS, "source": tuple(SENTIMENT_SCALES)}


def checked_parameters(
    query: NamedQuery, given: Mapping[str, Any], graph: Snapshot
) -> dict[str, Any]:
    for name in given.keys() - query.parameters.keys():
        takes = ", ".join(query.parameters) or "none"
        raise QueryError(f"unknown parameter {name!r}: {query.name} takes {takes}")
    values = {}
    for name, parameter in query.parameters.items():
        value = given.get(name, parameter.default)
        try:
            values[name] = _typed(parameter, value, graph)
        except ValueError as error:
            raise QueryError(f"the parameter {name} must be {error}, not {value!r}") from error
    return values


def for_engine(query: NamedQuery, dialect: str, parameters: dict[str, Any]) -> dict[str, Any]:
    """The parameters that the query's text takes; the others are for its finish."""
    text = query.text(dialect)
    used = {k: v for k, v in parameters.items() if re.search(rf"(VALUES \?|\$){k}\b", text)}
    for name, value in used.items():
        if dialect == "sparql" and query.parameters[name].type == "emotion" and value in EMOTIONS:
            used[name] = Iri(f"plutchik:{value}")
    return used


def _items(value: Any) -> list[str]:
    return re.findall(r"[^,;\s]+", value) if isinstance(value, str) else list(map(str, value))


def _number(value: Any) -> float:
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError("a number")
    return number


def _typed(parameter: Parameter, value: Any, graph: Snapshot) -> Any:
    match parameter.type:
        case "language":
            return known_languages(graph, [str(value).strip()])[0]
        case "languages":
            return (
                graph_languages(graph) if value == "all" else known_languages(graph, _items(value))
            )
        case "number":
            return _number(value)
        case "integer":
            if not re.fullmatch(r"\d{1,15}", str(value).strip()):
                raise ValueError("a whole number")
            return int(value)
        case "choice" | "emotion" | "source":
            choices = [*parameter.choices, *_CHOICES.get(parameter.type, ())]
            choice = str(value).strip().lower().replace("-", "_")
            if choice not in choices:
                raise ValueError(f"one of {', '.join(choices)}")
            return choice
        case "word":
            return unicodedata.normalize("NFC", str(value).strip().lower())
        case "cluster":
            return str(value).strip().removeprefix(f"{graph.base_iri}concept/")
    return str(value)
