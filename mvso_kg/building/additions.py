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
from mvso_kg.building.deprecation import record_departures
from mvso_kg.building.matching import refresh_translation_links, store_translations
from mvso_kg.building.meaning import usable_entries
from mvso_kg.building.photo_metadata import add_photos
from mvso_kg.building.photo_results import withdraw_detections
from mvso_kg.building.steps import Steps
from mvso_kg.methods.flags import BLOCKED, flagged
from mvso_kg.methods.senses.dictionary import spelt
from mvso_kg.readers.counts import read_counts
from mvso_kg.readers.flags import read_flags
from mvso_kg.readers.judgements import RATINGS, VOTES
from mvso_kg.readers.lexicon import NOUNS, read_lexicon
from mvso_kg.readers.ontology import shipped_ontology, unknown_sense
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


def _lexicon(graph: Transaction, files: Sequence[Path], progress: Progress) -> Added:
    """A form's rows replace its earlier ones, so a corrected file can be added again."""
    rows = pl.concat(map(_lexicon_rows, files))
    rows = rows.unique(rows.drop("line").columns, maintain_order=True)
    rows = rows.with_columns(position=pl.int_range(pl.len()).over("language", "form"))
    graph["lexicon"] = graph["lexicon"].join(rows, on=["language", "form"], how="anti")
    graph.upsert("lexicon", rows)
    before = graph["readings"]
    Steps(graph, None, progress).follow_senses()
    refresh_translation_links(graph)
    record_departures(graph)
    forget_unused_runs(graph)

    senses = ["anp", "adjective_sense", "noun_sense"]
    changed = graph["readings"].join(before, on=senses, how="anti", nulls_equal=True)
    unread = graph["readings"].filter(col("gloss").is_null())
    notes = [f"{changed.height:,} ANPs changed senses, and {unread.height:,} still lack one."]
    if unused := rows.height - usable_entries(rows).height:
        notes.append(f"{unused:,} rows have an ILI id that no sense has. They are kept, unused.")
    return rows.height, notes


def _lexicon_rows(file: Path) -> pl.DataFrame:
    rows = read_lexicon(file)
    parts = dict(shipped_ontology().senses["id", "part_of_speech"].rows())
    for sense, part, line in rows.drop_nulls("sense")["sense", "part_of_speech", "line"].rows():
        if sense not in parts:
            raise InputError(unknown_sense(sense), file, line)
        if part and (part in NOUNS) != (parts[sense] == "noun"):
            raise InputError(f"{sense} is not a sense for the part of speech {part}", file, line)
    forms = [spelt(form, language) for form, language in rows["form", "language"].rows()]
    return rows.with_columns(form=pl.Series(forms, dtype=pl.String))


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
    "lexicon": _lexicon,
    "counts": _counts,
    "vso": _vso,
    "edits": _edits,
    "flags": _flags,
}
