"""Findings about whole files, and about what earlier releases published."""

from pathlib import Path

import polars as pl
from pyoxigraph import Literal

from mvso_kg.store.integrity import FAULTS

_REFETCH = (
    "Get a fresh copy. To keep a change that you made, build a graph from it and release that"
)
FILE_CHECKS = {
    "no-target": (
        "No shape finds anything to check",
        "See that the file is not empty, and that its namespaces are spelt right",
    ),
    "broken-rdf": ("A file of the release cannot be parsed", _REFETCH),
    **{code: (message, _REFETCH) for code, message in FAULTS.items()},
}
"""The message and remedy of each code. All are errors."""

_REBUILD = "Build a graph from the previous release, rebuild that from your source, and release it"
LINEAGE_CHECKS = {
    "iri-lost": ("A published IRI is neither live nor deprecated", _REBUILD),
    "iri-reused": ("A published IRI now names something else", _REBUILD),
}


def file_finding(code: str, path: Path, detail: str | None = None) -> pl.DataFrame:
    message, remedy = FILE_CHECKS[code]
    return pl.DataFrame(
        {
            "severity": "error",
            "code": code,
            "focus": f"<{path.absolute().as_uri()}>",
            "value": str(Literal(detail or path.name)),
            "message": message,
            "remedy": remedy,
        }
    )
