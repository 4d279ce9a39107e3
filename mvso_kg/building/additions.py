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
from mvso_kg.building.anp_lookup import known_rows
from mvso_kg.building.changing import Changing, changing
from mvso_kg.building.completing import complete, unbake
from mvso_kg.building.crowd_answers import add_answers
from mvso_kg.building.curation.adding import add_rows, replace_rows, rows_of
from mvso_kg.building.curation.mappings import mapping_rows
from mvso_kg.building.matching import refresh_translation_links, store_translations
from mvso_kg.building.meaning import usable_entries
from mvso_kg.building.photo_metadata import add_photos
from mvso_kg.building.photo_results import withdraw_detections
from mvso_kg.building.supplied import SUPPLIED, store_source_scores
from mvso_kg.building.tables import store_listed_anps
from mvso_kg.methods.flags import BLOCKED, flagged
from mvso_kg.methods.senses.dictionary import spelt
from mvso_kg.readers.anps import read_anps
from mvso_kg.readers.counts import read_counts
from mvso_kg.readers.flags import read_flags
from mvso_kg.readers.judgements import RATINGS, VOTES
from mvso_kg.readers.lexicon import NOUNS, read_lexicon
from mvso_kg.readers.ontology import shipped_ontology, unknown_sense
from mvso_kg.readers.translations import read_translations
from mvso_kg.readers.vso import read_vso
from mvso_kg.store.schema import BY_USER, TABLES
from mvso_kg.store.transaction import Transaction

Added = tuple[int, Sequence[str]]
"""How many rows, and notes."""
_REPLACED = ("translations", "lexicon", "counts", "vso", "flags")
"""With --replace, the files are all that the graph has of these kinds, as they are of edits."""


def add(folder: Path, kind: str, files: Sequence[Path], progress: Progress) -> Outcome:
    if kind not in KINDS:
        raise InputError(f"cannot add {kind!r}. Choose from {', '.join(KINDS)}")
    if not files:
        raise InputError("name a file to add")
    with changing(folder, progress) as change:
        if change.seen.intent.replace and kind in _REPLACED:
            change.base[kind] = change.base[kind].filter(~SUPPLIED[kind].where)
        rows, notes = KINDS[kind](change, files)
    return Outcome(f"Added {rows:,} rows of {kind}.", {"rows": rows}, (*notes, *change.notes))


def _anps(change: Changing, files: Sequence[Path]) -> Added:
    """They stay when the graph is built again from its source."""
    base, sources = change.base, list(map(read_anps, files))
    given = pl.concat(store_source_scores(base, source) for source in sources)
    _refuse_rescoring(base)
    new = given.join(base["anps"], on="id", how="anti").unique("id")
    base.upsert("added", new.with_columns(origin=pl.lit(BY_USER)))
    store_listed_anps(
        base, pl.concat(rows["id", "language", "key"] for rows in (base["anps"], new))
    )
    notes = [note for source in sources for note in source.notes]
    return given.height, [*notes, *complete(change.steps), f"{new.height:,} of the ANPs are new."]


def _refuse_rescoring(base: Transaction) -> None:
    """The next build would put the source's scores back."""
    of_the_source = base["anps"].join(base["added"], left_on="id", right_on="anp", how="anti")
    for name, action in (("sentiments", "sentiment"), ("emotions", "emotions")):
        before = base.earlier(name).filter(col("anp").is_in(of_the_source["id"].implode()))
        changed = before.join(base[name], on=[*TABLES[name].key, "value"], how="anti")
        if changed.height:
            raise InputError(
                f"{changed['anp'][0]} has other {name} from the graph's source. To correct them,"
                f" use the edit `{action}`"
            )


def _photos(change: Changing, files: Sequence[Path]) -> Added:
    return add_photos(change.base, files, change.steps.progress)


def _answers(kind: str, change: Changing, files: Sequence[Path]) -> Added:
    return add_answers(kind, change.base, files)


def _translations(change: Changing, files: Sequence[Path]) -> Added:
    graph = change.base
    rows, notes = known_rows(graph["anps"], files, read_translations)
    store_translations(graph, rows)
    refresh_translation_links(graph)
    return rows.height, notes


def _lexicon(change: Changing, files: Sequence[Path]) -> Added:
    """A form's rows replace its earlier ones, so a corrected file can be added again."""
    graph = change.base
    rows = pl.concat(map(_lexicon_rows, files))
    rows = rows.unique(rows.drop("line").columns, maintain_order=True)
    rows = rows.with_columns(position=pl.int_range(pl.len()).over("language", "form"))
    graph["lexicon"] = graph["lexicon"].join(rows, on=["language", "form"], how="anti")
    graph.upsert("lexicon", rows)
    before = graph["readings"]
    change.steps.follow_senses()
    graph["baked"] = graph["baked"].filter(~col("action").is_in(["noun", "sense"]))
    refresh_translation_links(graph)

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


def _counts(change: Changing, files: Sequence[Path]) -> Added:
    graph = change.base
    rows, notes = known_rows(graph["anps"], files, read_counts)
    graph.upsert("counts", rows.with_columns(source=pl.lit("table")))
    return rows.height, notes


def _vso(change: Changing, files: Sequence[Path]) -> Added:
    graph = change.base
    rows = pl.concat(map(read_vso, files)).unique("key", keep="last")
    rows = rows.with_columns(id=pl.Series([f"vso.{percent_encoded(key)}" for key in rows["key"]]))
    graph.upsert("vso", rows)
    return rows.height, ()


def _flags(change: Changing, files: Sequence[Path]) -> Added:
    graph = change.base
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


def _edits(change: Changing, files: Sequence[Path]) -> Added:
    take = replace_rows if change.seen.intent.replace else add_rows
    rows, notes = rows_of(files)
    changed = take(change.seen, rows, change.steps)
    notes += [*changed.notes, *unbake(change.steps, changed.removed)]
    if changed.removed:
        notes.append(f"Undid {len(changed.removed):,} edits.")
    return len(changed.added) + len(changed.removed), notes


def _mappings(change: Changing, files: Sequence[Path]) -> Added:
    rows, notes = mapping_rows(change.seen, files)
    added = add_rows(change.seen, rows, change.steps).added if rows else []
    return len(added), notes


KINDS: dict[str, Callable[[Changing, Sequence[Path]], Added]] = {
    "anps": _anps,
    "photos": _photos,
    VOTES: partial(_answers, VOTES),
    RATINGS: partial(_answers, RATINGS),
    "translations": _translations,
    "lexicon": _lexicon,
    "counts": _counts,
    "vso": _vso,
    "edits": _edits,
    "mappings": _mappings,
    "flags": _flags,
}
