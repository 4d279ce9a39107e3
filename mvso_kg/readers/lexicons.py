"""Word sentiment: SentiWordNet, SentiStrength, AFINN, VADER, tables of scores and word lists."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl
from polars import col

from mvso_kg.base.errors import InputError
from mvso_kg.base.languages import find_language, language_code
from mvso_kg.readers.cells import numbers, refuse, refuse_summaries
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
_STATED_SCALE = re.compile(r"(.+):([-+]?\d+(?:\.\d+)?)\.\.([-+]?\d+(?:\.\d+)?)")
Scale = tuple[float, float]
"""The scores of the most negative word and of the most positive that there could be."""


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
    """`given` is a file whose name tells its language, or `LANGUAGE=FILE`.

    `:LOW..HIGH` after either states its scale.
    """
    scale = None
    if match := _STATED_SCALE.fullmatch(given):
        given, scale = match[1], (float(match[2]), float(match[3]))
        if scale[0] == scale[1]:
            raise InputError("the two ends of its scale are the same", given)
    stated, equals, rest = given.partition("=")
    is_stated = bool(equals) and not Path(given).exists()
    text = read_text(path := Path(rest if is_stated else given))
    language = language_code(stated) if is_stated else _language(path)
    head, is_list = text.content[:20_000], False
    if _SENTIWORDNET.search(head):
        words = _sentiwordnet(text)
    elif _VADER.search(head):
        words = _scored(_cells(text, "word", "score"), scale or (-4, 4))
    elif 2 * len(_SCORED.findall(head)) < len(head.strip().split("\n")) - head.count("\n\n"):
        words, is_list = _listed(text, path), True
    elif re.search(r"^[^\t\n]+\*\t", head, re.MULTILINE):  # SentiStrength, with its comments
        words = _scored(_cells(text, "word", "score"), scale)
    else:
        words = _scored(read_table(text, _COLUMNS, header_optional=True), scale)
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


def _scored(table: Table, scale: Scale | None) -> pl.DataFrame:
    scores = numbers(table, "score")
    refuse_summaries(table, "word", _may_sum_up(table.rows["word"], scores))
    negative, positive = scale or _evident_scale(table, scores)
    low, high = sorted((negative, positive))
    refuse(table, "score", ~scores.is_between(low, high), f"lies outside {low:g} to {high:g}")
    centred = (scores - (negative + positive) / 2) / ((positive - negative) / 2)
    return pl.DataFrame([table.rows["word"], centred]).with_columns(part=pl.lit(None, pl.String))


def _may_sum_up(words: pl.Series, scores: pl.Series) -> pl.Series:
    """`total` and `mean` are words too, unless their spelling or their score sets them apart."""
    is_capitalised = words != words.str.to_lowercase()
    is_odd = (is_capitalised & (2 * is_capitalised.sum() <= len(words))) | words.str.contains(":")
    if len(words) < 3:
        return is_odd
    others = scores.sum() - scores
    is_figure = ((scores - others).abs() < 0.005) | (
        (scores - others / (len(words) - 1)).abs() < 0.005
    )
    is_last = pl.int_range(len(words), eager=True) == len(words) - 1
    return is_odd | (is_last & (is_capitalised | is_figure))


def _evident_scale(table: Table, scores: pl.Series) -> Scale:
    """From -1 to 1, or from -5 to 5 as in AFINN and SentiStrength. Any other must be stated."""
    if re.search("afinn|emotionlookuptable", Path(table.file).name.lower()):
        return -5, 5
    low, high = scores.sort()[0], scores.sort()[-1]
    if -1 <= low < 0 and high <= 1:
        return -1, 1
    if (low, high) == (-5, 5):
        return -5, 5
    line = table.rows["line"][scores.abs().arg_max() or 0]
    raise InputError(
        f"the scores run from {low:g} to {high:g}, which does not tell their scale. Correct the"
        " score, or put the scale's ends after the file's name, as in FILE:1..5 or FILE:-1..1",
        table.file,
        line,
    )


def _listed(text: Text, path: Path) -> pl.DataFrame:
    names = {r"positi|(?<![a-z])pos": 1.0, r"negati|(?<![a-z])neg": -1.0}
    signs = [sign for name, sign in names.items() if re.search(name, path.stem.lower())]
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
