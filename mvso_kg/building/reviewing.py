"""The sheet of doubtful things, less what curators have settled."""

from collections.abc import Collection
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.outputs import write_outputs
from mvso_kg.base.progress import Progress
from mvso_kg.base.spreadsheet import spreadsheet_safe
from mvso_kg.building.changing import opened
from mvso_kg.building.curation.doubts import LINK, doubts
from mvso_kg.building.curation.edits import CONFIRM, ITS_PLACE, ITS_SENSES, LINKING, edits_of
from mvso_kg.readers.edits import UNDECIDED
from mvso_kg.store.languages import known_languages
from mvso_kg.store.transaction import Transaction, reading

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_LEAST_DOUBT = 0.2


def review(
    folder: Path,
    target: Path | None,
    limit: int,
    languages: Collection[str],
    replace: bool,
    progress: Progress,
) -> pl.DataFrame:
    if limit < 0:
        raise InputError("the limit is a number of rows, or 0 for all")
    if target and target.suffix.lower() not in _SEPARATORS:
        raise InputError("the name of a sheet ends in .csv or .tsv", target)
    change = opened(reading(folder), None, progress)
    graph = change.seen
    codes = known_languages(graph.before, languages)
    rows = doubts(graph, change.steps).filter(col("doubt") >= _LEAST_DOUBT)
    rows = rows.join(_settled(graph), on=["kind", "anp", "other"], how="anti", nulls_equal=True)
    if codes:
        chosen = graph["anps"].filter(col("language").is_in(codes))["id"].implode()
        rows = rows.filter(pl.any_horizontal(col("anp", "other").is_in(chosen)))
    rows = _once_an_anp(rows.sort(-col("doubt"), "anp", "kind", "other"))
    sheet = _sheet(graph, rows.head(limit or rows.height))
    if target:
        text = spreadsheet_safe(sheet).write_csv(separator=_SEPARATORS[target.suffix.lower()])
        write_outputs({target: text.encode("utf-8-sig")}, replace)  # Excel needs the mark
    return sheet


def _settled(graph: Transaction) -> pl.DataFrame:
    """An ANP's place follows from its senses, so a word on either settles both."""
    rows: list[tuple[str, str, str | None]] = []
    for edit in edits_of(graph["edits"]):
        if edit.action in (CONFIRM, *LINKING) and edit.target:
            rows.append((LINK, min(edit.subject, edit.target), max(edit.subject, edit.target)))
        elif edit.action in (CONFIRM, "sense", "move"):
            rows += [(kind, edit.subject, None) for kind in (ITS_SENSES, ITS_PLACE)]
    return pl.DataFrame(rows, dict.fromkeys(("kind", "anp", "other"), pl.String), orient="row")


def _once_an_anp(rows: pl.DataFrame) -> pl.DataFrame:
    """One wrong sense makes all its ANP's links doubtful, and one edit mends them all."""
    listed: set[str] = set()
    is_kept = []
    for pair in rows["anp", "other"].rows():
        ends = set(filter(None, pair))
        is_kept.append(listed.isdisjoint(ends))
        if is_kept[-1]:
            listed |= ends
    return rows.filter(pl.Series(is_kept, dtype=pl.Boolean))


def _sheet(graph: Transaction, rows: pl.DataFrame) -> pl.DataFrame:
    for table, key in (("anps", "id"), ("english", "anp")):
        facts = graph[table].rename({key: "anp"})
        rows = rows.join(facts, on="anp", how="left", maintain_order="left")
    return rows.select(
        pl.repeat(UNDECIDED, rows.height).alias("accept"),
        *("action", "language", "key", "value", "english", "reason"),
        doubt=col("doubt").round(2),
        author=pl.lit(None, pl.String),
    )
