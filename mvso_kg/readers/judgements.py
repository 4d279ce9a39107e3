"""Tables of people's answers: votes on an ANP's validity, or ratings of its sentiment."""

from dataclasses import replace
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.spreadsheet import without_guard
from mvso_kg.readers.cells import (
    KEY,
    LANGUAGE,
    keys,
    languages,
    refuse,
    refuse_placeholders,
    without_repeats,
)
from mvso_kg.readers.table import Column, Table, read_table

VOTES, RATINGS = "votes", "ratings"
_STEPS = ("very negative", "slightly negative", "neutral", "slightly positive", "very positive")
_ANSWERS = {
    VOTES: dict.fromkeys(("yes", "y", "true", "1", "valid", "correct"), 1)
    | dict.fromkeys(("no", "n", "false", "0", "invalid", "incorrect"), 0),
    RATINGS: {text: n for n, step in enumerate(_STEPS, 1) for text in (str(n), step)},
}
_WORDING = {VOTES: "is not yes or no", RATINGS: "is not a whole number from 1 to 5"}
_ANSWER = Column(
    "answer", ("vote", "rating", "judgement", "judgment", "response", "valid", "score")
)
_COLUMNS = (
    replace(LANGUAGE, blank=True),
    replace(KEY, blank=True),
    Column("worker", ("worker id", "annotator", "rater", "contributor", "user"), blank=True),
    replace(_ANSWER, blank=True),
    Column("expected", ("gold", "gold answer", "correct answer"), required=False),
)


def read_judgements(path: Path, kind: str) -> pl.DataFrame:
    """language, key, worker, answer, expected, line. Rows that nobody answered are left out."""
    table = read_table(path, _COLUMNS)
    table = replace(table, rows=table.rows.drop_nulls("answer"))
    if table.rows.is_empty():
        raise InputError("no row has an answer", path)
    for name in ("language", "key", "worker"):
        refuse(table, "answer", table.rows[name].is_null(), f"has no {name} beside it")
    refuse_placeholders(table, "worker")
    answers = (_answers(table, name, kind) for name in ("answer", "expected"))
    return table.rows.with_columns(languages(table), _keys(table), *answers)


def read_questions(path: Path, kind: str) -> pl.DataFrame:
    """language, key, expected."""
    table = read_table(path, (LANGUAGE, KEY, replace(_ANSWER, aliases=("expected", "gold"))))
    rows = table.rows.with_columns(languages(table), _keys(table), _answers(table, "answer", kind))
    distinct = without_repeats(rows, ("language", "key"), table.file)
    return distinct.select("language", col("key").str.replace_all(" ", "_"), expected="answer")


def _keys(table: Table) -> pl.Series:
    """Without the apostrophe that kept a key from being a formula in our sheet."""
    return without_guard(keys(table))


def _answers(table: Table, name: str, kind: str) -> pl.Series:
    text = table.rows[name].str.to_lowercase().str.replace(r"[.,]0+$", "")
    values = text.replace_strict(_ANSWERS[kind], default=None, return_dtype=pl.Int64)
    refuse(table, name, text.is_not_null() & values.is_null(), _WORDING[kind])
    return values
