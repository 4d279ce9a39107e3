"""The MVSO release, or anything in its layout."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from mvso_kg.base.languages import language_name
from mvso_kg.base.plutchik import EMOTIONS
from mvso_kg.readers.cells import KEY, keys, numbers, refuse, without_repeats
from mvso_kg.readers.layout import Layout, find_layout
from mvso_kg.readers.table import Column, Table, read_table
from mvso_kg.readers.text import shown
from mvso_kg.readers.tree import open_tree

_SENTIMENT_COLUMNS = (
    KEY,
    Column("sentiment", ("score", "sentiment score", "sentiment value", "value", "polarity")),
)
_EMOTION_COLUMNS = (KEY, *map(Column, EMOTIONS))
_TOTAL = r"(?i)^((grand |sub)?totals?|sum|average|mean):?$"
_IDENTITY = ["language", "key"]


@dataclass(frozen=True)
class Source:
    """A release's scores, sorted by language and key."""

    anps: pl.DataFrame
    """language, key, sentiment. Sentiment is null for an ANP that has only emotions."""
    emotions: pl.DataFrame
    """language, key, emotion, value: for an ANP, 24 rows in the wheel's order, or none."""
    notes: tuple[str, ...]
    """Things worth telling the user."""


def read_source(path: Path) -> Source:
    """Read a folder or a zip in the official layout, or one language's file."""
    sentiments, emotions = [_no_scores("sentiment")], [_no_scores(*EMOTIONS)]
    with open_tree(path) as entries:
        layout = find_layout(entries, path)
        notes = _unused_files(layout)
        for language, entry in layout.sentiment.items():
            table = read_table(entry.read(), _SENTIMENT_COLUMNS, header_optional=True)
            _refuse_other_separators(table)
            sentiments.append(_scores(table, language))
            notes += table.notes
        for language, entry in layout.emotions.items():
            table = read_table(entry.read(), _EMOTION_COLUMNS)
            emotions.append(_scores(table, language))
            notes += table.notes

    sentiment, wide = pl.concat(sentiments), pl.concat(emotions)
    notes += _lacking("emotions but no sentiment", wide, sentiment)
    if layout.emotions:
        notes += _lacking("sentiment but no emotions", sentiment, wide)
    else:
        notes.append("The source has no emotion files, so its ANPs have sentiment only.")
    anps = sentiment.join(wide.select(_IDENTITY), on=_IDENTITY, how="full", coalesce=True)
    long = wide.unpivot(list(EMOTIONS), index=_IDENTITY, variable_name="emotion")
    return Source(anps.sort(_IDENTITY), long.sort(_IDENTITY, maintain_order=True), tuple(notes))


def _no_scores(*names: str) -> pl.DataFrame:
    schema = {**dict.fromkeys(_IDENTITY, pl.String()), **dict.fromkeys(names, pl.Float64())}
    return pl.DataFrame(schema=schema)


def _scores(table: Table, language: str) -> pl.DataFrame:
    is_total = table.rows["key"].str.contains(_TOTAL)
    refuse(table, "key", is_total, "marks a spreadsheet's summary, not an ANP. Remove the row")
    names = table.rows.drop("key", "line").columns
    rows = table.rows.with_columns(keys(table), *(numbers(table, name) for name in names))
    distinct = without_repeats(rows, ["key"], table.file)
    return distinct.select(pl.lit(language).alias("language"), "key", *names)


def _refuse_other_separators(table: Table) -> None:
    """Among rows split at commas, `dog;0,5` would pass as the key `dog;0` with a score of 5."""
    split_number = table.rows["key"].str.contains(r"([;\t|]|_\S* ) *[-+−]?[0-9]+$")
    whole = table.rows["sentiment"].str.contains("^[0-9]+$")
    if table.separator == ",":
        problem = "ends in part of a score. Use one separator in the whole file"
        refuse(table, "key", split_number & whole, problem)


def _lacking(what: str, having: pl.DataFrame, other: pl.DataFrame) -> list[str]:
    lone = having.select(_IDENTITY).join(other, on=_IDENTITY, how="anti")
    counts = lone.group_by("language").agg(pl.len(), pl.col("key").min()).sort("language")
    return [
        f"{language_name(language)}: {shown(key)} has {what}."
        if count == 1
        else f"{language_name(language)}: {count:,} ANPs have {what}, such as {shown(key)}."
        for language, count, key in counts.iter_rows()
    ]


def _unused_files(layout: Layout) -> list[str]:
    if not layout.unused:
        return []
    files = ", ".join(entry.file for entry in layout.unused[:5])
    more = f" and {len(layout.unused) - 5:,} more" if len(layout.unused) > 5 else ""
    return [f"Not read, being outside the MVSO layout: {files}{more}."]
