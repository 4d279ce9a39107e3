"""Word sentiment: SentiWordNet, SentiStrength, AFINN, VADER, tables of scores and word lists."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import find_language, language_code
from mvso_kg.readers.cells import numbers, refuse
from mvso_kg.readers.table import Column, Table, read_table
from mvso_kg.readers.text import Text, read_text

_COLUMNS = (
    Column("word", ("term", "token", "lemma")),
    Column("score", ("sentiment", "value", "polarity", "valence")),
)
_SENTIWORDNET = re.compile(r"^[anrv]\t\d{8}\t", re.MULTILINE)
_VADER = re.compile(r"\t\[[-\d, ]+\]$", re.MULTILINE)
_SCORED = re.compile(r"^.*?(\S *[\t,;|] *[^\s,;|]| [-+−]?\d[\d.,]*$)", re.MULTILINE)
_ENGLISH_NAMES = re.compile("vader|sentiwordnet|emotionlookuptable|^afinn-?[0-9]*$")


@dataclass(frozen=True)
class Lexicon:
    file: str
    language: str
    words: pl.DataFrame
    """`word`, `score` from -1 to 1, and a `part` (adjective or noun) where it matters.

    A word that ends in `*` is a stem.
    """
    is_list: bool = False
    """A language's positive and negative lists are one lexicon between them."""


def read_lexicon(given: str) -> Lexicon:
    """`given` is a file whose name tells its language, or `LANGUAGE=FILE`."""
    stated, equals, rest = given.partition("=")
    is_stated = bool(equals) and not Path(given).exists()
    text = read_text(path := Path(rest if is_stated else given))
    language = language_code(stated) if is_stated else _language(path)
    head, is_list = text.content[:20_000], False
    if _SENTIWORDNET.search(head):
        words = _sentiwordnet(text)
    elif _VADER.search(head):
        words = _scored(_cells(text, "word", "score"), 4)
    elif 2 * len(_SCORED.findall(head)) < len(head.strip().split("\n")) - head.count("\n\n"):
        words, is_list = _listed(text, path), True
    elif re.search(r"^[^\t\n]+\*\t", head, re.MULTILINE):  # SentiStrength, with its comments
        words = _scored(_cells(text, "word", "score"), 5)
    else:
        words = _scored(read_table(text, _COLUMNS, header_optional=True), None)
    return Lexicon(text.file, language, words, is_list)


def _language(path: Path) -> str:
    parts = [part for part in re.split(r"[\W_\d]+", path.stem) if len(part) not in (0, 3)]
    codes = {code for part in parts if (code := find_language(part))}
    if not codes and _ENGLISH_NAMES.search(path.stem.lower()):
        return "en"
    if len(codes) != 1:
        raise InputError("its name does not tell its language. Give it as LANGUAGE=FILE", path)
    return codes.pop()


def _cells(text: Text, *names: str) -> Table:
    """The first cells of a tab-separated format, which has comments and knows no quoting."""
    lines = pl.DataFrame({"text": text.content.split("\n")}).with_row_index("line", 1)
    rows = lines.filter(~col("text").str.contains(r"^\s*(#[^\t]*\s.*|#)?$"))
    cells = col("text").str.split("\t")
    found = {
        name: cells.list.get(n, null_on_oob=True).str.strip_chars().fill_null("")
        for n, name in enumerate(names)
    }
    return Table(text.file, rows.select(**found, line="line"), "\t")


def _scored(table: Table, scale: int | None) -> pl.DataFrame:
    """With no known scale, scores run from -1 to 1, or else from -5 to 5 as AFINN's do."""
    scores = numbers(table, "score")
    scale = scale or (5 if (scores.abs() > 1).any() else 1)
    refuse(table, "score", scores.abs() > scale, f"lies outside -{scale} to {scale}")
    return pl.DataFrame([table.rows["word"], scores / scale]).with_columns(
        part=pl.lit(None, pl.String)
    )


def _listed(text: Text, path: Path) -> pl.DataFrame:
    signs = [sign for word, sign in (("pos", 1.0), ("neg", -1.0)) if word in path.stem.lower()]
    if len(signs) != 1:
        raise InputError("it has no scores, so its name must say positive or negative", path)
    words = pl.Series("word", text.content.split("\n")).str.strip_chars(' \t\xa0",')
    if (words := words.filter(~words.str.contains("^([;#]|$)"))).is_empty():
        raise InputError("the file is empty", path)
    return words.to_frame().with_columns(score=signs[0], part=pl.lit(None, pl.String))


def _sentiwordnet(text: Text) -> pl.DataFrame:
    """A word's senses are averaged, the n-th with the weight 1/n."""
    table = _cells(text, "part", "id", "positive score", "negative score", "terms")
    table = replace(table, rows=table.rows.filter(col("part").is_in(["a", "n"])))
    senses = table.rows.select(
        col("part").replace({"a": "adjective", "n": "noun"}),
        score=numbers(table, "positive score") - numbers(table, "negative score"),
        term=col("terms").str.split(" "),
    ).explode("term")
    weight = 1 / col("term").str.extract(r"#([1-9]\d*)$").cast(pl.Float64).fill_null(1)
    return (
        senses.group_by("part", word=col("term").str.replace(r"#\d+$", ""), maintain_order=True)
        .agg((col("score") * weight).sum() / weight.sum())
        .select("word", "score", "part")
    )
