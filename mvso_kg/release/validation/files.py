"""Findings about whole files, and about what earlier releases published."""

from pathlib import Path

import polars as pl
from pyoxigraph import Literal

from mvso_kg.store.integrity import FAULTS

_REFETCH = "Get a fresh copy"
_KEEP = (
    f"{_REFETCH}. To keep a change to a module such as core.ttl, build a graph from the release's"
    " folder and release that"
)
FILE_CHECKS = {
    "no-target": (
        "No shape finds anything to check",
        "See that the file is not empty, and that its namespaces are spelt right",
    ),
    "unmatched-shape": (
        "A shape of yours finds nothing to check",
        "Correct its target. If it is meant for other data, give it sh:deactivated true",
    ),
    "unmatched-target": (
        "One of a shape's targets finds nothing to check",
        "Correct that target, or remove it",
    ),
    "tables-disagree": ("A file of the release does not say what its tables say", _KEEP),
    "broken-rdf": ("A file of the release cannot be parsed", _REFETCH),
    **{code: (message, _REFETCH) for code, message in FAULTS.items()},
    "checksum-mismatch": (FAULTS["checksum-mismatch"], _KEEP),
    "unlisted-file": (FAULTS["unlisted-file"], "Move it out of the release"),
}
"""The message and remedy of each code."""

_REBUILD = "Build a graph from the previous release, rebuild that from your source, and release it"
LINEAGE_CHECKS = {
    "iri-lost": ("A published IRI is neither live nor deprecated", _REBUILD),
    "iri-reused": ("A published IRI now names something else", _REBUILD),
}


def severity_of(code: str) -> str:
    return "warning" if code == "unmatched-target" else "error"


def check_findings(code: str, rows: pl.DataFrame) -> pl.DataFrame:
    """One for each node `s`, with the value `o`."""
    message, remedy = FILE_CHECKS[code]
    texts = {"severity": severity_of(code), "code": code, "message": message, "remedy": remedy}
    return rows.select(focus="s", value="o").with_columns(
        pl.lit(text).alias(name) for name, text in texts.items()
    )


def file_finding(code: str, path: Path, detail: str | None = None) -> pl.DataFrame:
    row = {"s": f"<{path.absolute().as_uri()}>", "o": str(Literal(detail or path.name))}
    return check_findings(code, pl.DataFrame(row))
