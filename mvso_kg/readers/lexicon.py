"""A lexicon: the senses of a language's words. A user's is like ours in `ontology/lexicon/`."""

from dataclasses import replace
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import find_language
from mvso_kg.readers.cells import LANGUAGE, keys, languages, prose, refuse
from mvso_kg.readers.table import Column, Table, read_table

MODIFIERS = ("adjective", "modifier")
"""A `modifier` is another word that stands where an adjective would, as in "winter morning"."""
NAMES = ("place", "person", "organisation", "brand")
NOUNS = ("noun", "idiom", *NAMES)
OTHER = "other"
"""A word that makes no ANP, such as a pronoun or a verb."""

_SHORT_PARTS = {"n": "noun", "a": "adjective", "s": "adjective", "adj": "adjective"}
_PARTS_IN_WORDNETS_ALONE = ("v", "verb", "r", "adv", "adverb")
_COLUMNS = (
    Column("language", LANGUAGE.aliases, required=False),
    Column("form", ("word", "word form"), required=False),
    Column("lemma", required=False),
    Column("part_of_speech", ("pos",), required=False),
    Column("sense", required=False),
    Column("ili", ("ili id",), required=False),
    Column("english", ("translation",), required=False),
    Column("cues", ("cue words",), required=False),
    Column("borrowed_from", required=False),
)


def read_lexicon(path: Path) -> pl.DataFrame:
    """The columns of `_COLUMNS` and `line`, in the file's order.

    A row has a `sense` or an `ili`, unless its word makes no ANP.
    """
    table = read_table(path, _COLUMNS)
    table = replace(table, rows=table.rows.with_columns(col("form").fill_null(col("lemma"))))
    if table.rows["form"].has_nulls():
        line = table.rows.filter(col("form").is_null())["line"][0]
        raise InputError("the row has neither a form nor a lemma", table.file, line)
    part = table.rows["part_of_speech"].str.to_lowercase().replace(_SHORT_PARTS)
    known_parts = (*MODIFIERS, *NOUNS, OTHER)
    is_unknown = ~part.is_in([*known_parts, *_PARTS_IN_WORDNETS_ALONE])
    refuse(table, "part_of_speech", is_unknown, f"is not one of {', '.join(known_parts)}")
    ili = table.rows["ili"].str.to_lowercase().str.replace(r"^.*[/:]", "")
    refuse(table, "ili", ~ili.str.contains(r"^i\d+$"), "is not an ILI id such as i46360")
    lacks_sense = table.rows["sense"].is_null() & ili.is_null() & part.ne_missing(OTHER)
    refuse(table, "form", lacks_sense, "has neither a sense nor an ili")

    texts = [keys(table, "form"), *(prose(table, name) for name in ("lemma", "english", "cues"))]
    rows = table.rows.with_columns(*texts, part, ili, languages_or_the_files(table, path))
    return rows.with_columns(col("sense").str.to_lowercase()).filter(
        ~col("part_of_speech").is_in(_PARTS_IN_WORDNETS_ALONE).fill_null(False)
    )


def languages_or_the_files(table: Table, path: Path) -> pl.Series:
    """Each row's own, or else the one that the file is named after."""
    stated = languages(table)
    if not stated.has_nulls():
        return stated
    named = find_language(path.name.partition(".")[0])
    if named is None:
        raise InputError(
            "give each row a language, or name the file after its language, as in pt.tsv",
            table.file,
            table.rows.filter(stated.is_null())["line"][0],
        )
    return stated.fill_null(named)
