"""The changes between two versions, which account for every triple that only one of them has."""

from pathlib import Path

import polars as pl
from polars import DataFrame, col

from mvso_kg.base.errors import InputError
from mvso_kg.mapping.rdf.statements import iri_of
from mvso_kg.release.diff.comparison import CHANGE, Comparison
from mvso_kg.release.diff.concepts import clusterings, membership, moves
from mvso_kg.release.diff.consequences import (
    count_declarations,
    count_records,
    leave_parts,
    leave_records,
)
from mvso_kg.release.diff.links import link_changes
from mvso_kg.release.diff.photos import photo_changes
from mvso_kg.release.diff.remarks import relabellings, remarks
from mvso_kg.release.diff.scores import emotion_changes, sentiment_changes
from mvso_kg.release.diff.version import Version

CHANGES = (
    "added",
    "removed",
    "deprecated",
    "restored",
    "relabelled",
    "moved",
    "split",
    "merged",
    "score changed",
    "link changed",
    "annotated",
)


def diff(old: Path, new: Path) -> DataFrame:
    before, after = Version.open(old), Version.open(new)
    for path, version in ((old, before), (new, after)):
        if version.data.instances("skos:Concept").is_empty() and version.concepts.is_empty():
            raise InputError("it has no skos:Concept, so there is nothing to compare", path)
    return changes(before, after)


def changes(old: Version, new: Version) -> DataFrame:
    """change, subject, kind, label, what, old, new."""
    comparison = Comparison(old.beside(new).under(new.base_iri), new.beside(old))
    leave_parts(comparison)
    named = _stacked(
        *photo_changes(comparison),
        membership(comparison),
        clusterings(comparison),
        moves(comparison),
        relabellings(comparison),
        sentiment_changes(comparison),
        emotion_changes(comparison),
        *link_changes(comparison),
    )
    leave_records(comparison, named)
    found = [named, count_records(comparison), count_declarations(comparison), remarks(comparison)]
    if old.base_iri and new.base_iri and old.base_iri != new.base_iri:
        row = ("moved", comparison.everything, None, "base IRI", old.base_iri, new.base_iri)
        found.append(DataFrame([row], CHANGE, orient="row"))
    sides = comparison.old, comparison.new
    kinds = pl.concat([*(side.kinds for side in sides), *(side.concepts for side in sides)])
    return (
        _stacked(*found)
        .join(comparison.labels, on="s", how="left")
        .join(kinds.unique("s", keep="last"), on="s", how="left")
        .with_columns(kind=pl.coalesce("kind", "kind_right"))
        .sort(col("change").cast(pl.Enum(CHANGES)), "kind", "s", "what", "old", "new")
        .select("change", iri_of(col("s")).alias("subject"), "kind", "label", "what", "old", "new")
    )


def _stacked(*frames: DataFrame) -> DataFrame:
    return pl.concat([DataFrame(schema=CHANGE), *frames], how="diagonal_relaxed")
