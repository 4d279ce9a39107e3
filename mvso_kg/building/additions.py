"""Stores the tables that users bring."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.identifiers import percent_encoded
from mvso_kg.base.outcome import Outcome
from mvso_kg.base.progress import Progress
from mvso_kg.building.add_edits import add_edits
from mvso_kg.building.anp_lookup import known_rows
from mvso_kg.building.crowd_answers import add_answers
from mvso_kg.building.curation.storing import lapsed_edits
from mvso_kg.building.matching import refresh_translation_links, store_translations
from mvso_kg.building.photo_metadata import add_photos
from mvso_kg.building.photo_results import withdraw_detections
from mvso_kg.methods.flags import BLOCKED, flagged
from mvso_kg.readers.counts import read_counts
from mvso_kg.readers.flags import read_flags
from mvso_kg.readers.judgements import RATINGS, VOTES
from mvso_kg.readers.translations import read_translations
from mvso_kg.readers.vso import read_vso
from mvso_kg.store.runs import forget_unused_runs
from mvso_kg.store.transaction import Transaction, writing

Added = tuple[int, Sequence[str]]
"""How many rows, and notes."""


def add(folder: Path, kind: str, files: Sequence[Path], progress: Progress) -> Outcome:
    if kind not in KINDS:
        raise InputError(f"cannot add {kind!r}. Choose from {', '.join(KINDS)}")
    if not files:
        raise InputError("name a file to add")
    with writing(folder, progress) as graph:
        rows, notes = KINDS[kind](graph, files, progress)
    return Outcome(f"Added {rows:,} rows of {kind}.", {"rows": rows}, tuple(notes))


def _translations(graph: Transaction, files: Sequence[Path], progress: Progress) -> Added:
    rows, notes = known_rows(graph["anps"], files, read_translations)
    store_translations(graph, rows)
    refresh_translation_links(graph)
    forget_unused_runs(graph)
    return rows.height, notes


def _counts(graph: Transaction, files: Sequence[Path], progress: Progress) -> Added:
    rows, notes = known_rows(graph["anps"], files, read_counts)
    graph.upsert("counts", rows.with_columns(source=pl.lit("table")))
    return rows.height, notes


def _vso(graph: Transaction, files: Sequence[Path], progress: Progress) -> Added:
    rows = pl.concat(map(read_vso, files)).unique("key", keep="last")
    graph["vso"] = rows.with_columns(
        id=pl.Series([f"vso.{percent_encoded(k)}" for k in rows["key"]])
    )
    return rows.height, ()


def _flags(graph: Transaction, files: Sequence[Path], progress: Progress) -> Added:
    rows, notes = known_rows(graph["anps"], files, read_flags)
    graph.upsert("flags", rows)
    now = flagged(graph["anps"], graph["flags"]).join(
        rows, left_on="id", right_on="anp", suffix="_given"
    )
    kept = now.filter(col("flag") != col("flag_given"), flag=BLOCKED)["key"]
    notes += tuple(f"{key!r} stays blocked: it reads as sexual and about a minor" for key in kept)
    if graph.photos.rows("detections"):
        notes += (f"Removed {withdraw_detections(graph, now):,} detections of newly flagged ANPs.",)
    return rows.height, notes


def _edits(graph: Transaction, files: Sequence[Path], progress: Progress) -> Added:
    return add_edits(graph, files), lapsed_edits(graph)


KINDS: dict[str, Callable[[Transaction, Sequence[Path], Progress], Added]] = {
    "photos": add_photos,
    VOTES: partial(add_answers, VOTES),
    RATINGS: partial(add_answers, RATINGS),
    "translations": _translations,
    "counts": _counts,
    "vso": _vso,
    "edits": _edits,
    "flags": _flags,
}
