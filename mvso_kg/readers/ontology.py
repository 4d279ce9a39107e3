"""The senses, noun clusters, themes and lexicons in `ontology/`. Its README describes the files."""

from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.files import digest, sha256
from mvso_kg.base.resources import shipped
from mvso_kg.readers.cells import refuse
from mvso_kg.readers.lexicon import read_lexicon
from mvso_kg.readers.table import Column, Table, read_table

LANGUAGES = ("en", "ar", "de", "es", "fa", "fr", "it", "nl", "pl", "ru", "tr", "zh")
"""Those in which themes and noun clusters have names."""
UNSORTED = "unsorted"
"""The noun cluster of ANPs whose noun has no sense."""
OTHER_PHRASES = "other-phrases"
"""The noun cluster of keys that are no adjective with a noun."""


@dataclass(frozen=True)
class Ontology:
    senses: pl.DataFrame
    """id, part_of_speech, label, definition, ili, wikidata, topic, theme and adjective_class.

    A noun's `topic` names its noun cluster. A sense that is in no other's class is its own.
    """
    opposites: pl.DataFrame
    """sense and opposite, in both directions."""
    topics: pl.DataFrame
    """topic, theme, language and label."""
    themes: pl.DataFrame
    """id, language and label."""


@cache
def shipped_ontology() -> Ontology:
    return read_ontology(shipped("ontology"))


@cache
def shipped_lexicon(language: str) -> pl.DataFrame:
    return read_lexicon(shipped("ontology") / "lexicon" / f"{language}.tsv")


def lexicon_languages() -> list[str]:
    return sorted(path.stem for path in (shipped("ontology") / "lexicon").glob("*.tsv"))


@cache
def ontology_checksum() -> str:
    """Changes with any of the files, so that a run can say what it read."""
    return digest(*map(sha256, sorted(shipped("ontology").rglob("*.tsv"))))


def unknown_sense(name: str) -> str:
    """The message for something that a user gave as a sense."""
    near = get_close_matches(name, shipped_ontology().senses["id"].to_list(), 3)
    hint = f" Did you mean {' or '.join(near)}?" if near else ""
    return f"{name!r} is not the id of a sense.{hint}"


def read_ontology(folder: Path) -> Ontology:
    themes = _read(folder / "themes.tsv", ["theme", *LANGUAGES], [])
    topics = _read(folder / "noun_clusters.tsv", ["noun_cluster", "theme", *LANGUAGES], [])
    nouns = _read(
        folder / "nouns.tsv", ["sense", "label", "noun_cluster", "definition"], ["ili", "wikidata"]
    )
    adjectives = _read(
        folder / "adjectives.tsv", ["sense", "label", "definition"], ["class", "opposites", "ili"]
    )
    for table, suffix in ((nouns, "n"), (adjectives, "a")):
        is_well_formed = table.rows["sense"].str.contains(rf"^[a-z0-9][a-z0-9-]*\.{suffix}$")
        refuse(table, "sense", ~is_well_formed, f"is not an id such as sea-side.{suffix}")
    _refuse_unknown(topics, "theme", themes.rows["theme"])
    _refuse_unknown(nouns, "noun_cluster", topics.rows["noun_cluster"])
    _refuse_unknown(adjectives, "class", adjectives.rows["sense"])

    placed = nouns.rows.join(topics.rows["noun_cluster", "theme"], on="noun_cluster")
    senses = pl.concat(
        [
            placed.with_columns(part_of_speech=pl.lit("noun"), topic="noun_cluster"),
            adjectives.rows.with_columns(part_of_speech=pl.lit("adjective")),
        ],
        how="diagonal",
    )
    return Ontology(
        senses=senses.select(
            *("part_of_speech", "label", "definition", "ili", "wikidata", "topic", "theme"),
            id="sense",
            adjective_class=pl.coalesce("class", "sense"),
        ).sort("id"),
        opposites=_opposites(adjectives.rows),
        topics=_names(topics.rows.rename({"noun_cluster": "topic"}), ["topic", "theme"]),
        themes=_names(themes.rows.rename({"theme": "id"}), ["id"]),
    )


def _read(path: Path, required: list[str], optional: list[str]) -> Table:
    """The first column is the row's id."""
    columns = [*map(Column, required), *(Column(name, required=False) for name in optional)]
    table = read_table(path, columns)
    refuse(table, required[0], ~table.rows[required[0]].is_first_distinct(), "is there twice")
    return table


def _refuse_unknown(table: Table, column: str, known: pl.Series) -> None:
    refuse(table, column, ~table.rows[column].is_in(known.implode()), "is not defined")


def _opposites(adjectives: pl.DataFrame) -> pl.DataFrame:
    listed = adjectives.drop_nulls("opposites")
    pairs = listed.select("sense", opposite=col("opposites").str.split(" ")).explode("opposite")
    return pl.concat([pairs, pairs.select(sense="opposite", opposite="sense")]).unique()


def _names(rows: pl.DataFrame, index: list[str]) -> pl.DataFrame:
    return rows.unpivot(list(LANGUAGES), index=index, variable_name="language", value_name="label")
