"""The filters of section 3.2. A candidate keeps the first that rejects it, in `filter`."""

from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl
from polars import col

from mvso_kg.base.progress import Progress
from mvso_kg.discovery.dictionary import look_up
from mvso_kg.discovery.formulas import anp_sentiment
from mvso_kg.discovery.names import is_place, is_term, is_written_as_a_name
from mvso_kg.discovery.sentiment import Scorer
from mvso_kg.discovery.settings import Settings
from mvso_kg.methods.flags import BLOCKED, flag_of
from mvso_kg.models.tagger import tag_pairs
from mvso_kg.models.text.dictionaries import simplified


@dataclass
class Sieve:
    """One language's candidates: those that are left, and those that are out."""

    left: pl.DataFrame
    settings: Settings
    rejected: list[pl.DataFrame] = field(default_factory=list)
    tagger: str | None = None

    def reject(self, name: str, test: pl.Expr | Callable[[pl.DataFrame], pl.Series]) -> None:
        if name in self.settings.skip or self.left.is_empty():
            return
        marked = self.left.with_columns(out=test if isinstance(test, pl.Expr) else test(self.left))
        out = marked.filter("out").select(
            "language", "first", "second", "frequency", filter=pl.lit(name)
        )
        self.rejected.append(out)
        self.left = marked.filter(~col("out")).drop("out")


def sift_words(sieve: Sieve, language: str, scorer: Scorer, progress: Progress) -> None:
    """All that needs only the counts of photos and the words themselves."""
    settings = sieve.settings
    sieve.reject("frequency", col("frequency") < settings.frequency(language))
    sieve.reject("uploaders", col("frequency") < settings.min_uploaders)
    sieve.reject("language", ~col("is_known"))
    if sieve.left.is_empty():
        return
    words = look_up(pl.concat(sieve.left["first", "second", "spelling"]), language)

    def entry(word: str, fact: str) -> pl.Expr:
        return col(word).replace_strict(words["word"], words[fact], return_dtype=words[fact].dtype)

    has_both = entry("first", "is_word") & entry("second", "is_word")
    is_compound = ~col("is_spaced") & entry("spelling", "is_word")
    sieve.reject("language", (~has_both | is_compound).fill_null(False))
    sieve.reject("term", is_term)
    if sieve.left.is_empty():
        return
    sieve.left = tag_pairs(sieve.left, settings.tagger, settings.encoder, progress)
    sieve.tagger = ", ".join(sieve.left["tagger"].unique().sort())
    sieve.reject("part_of_speech", (col("is_anp") == 0) | (col("first") == col("second")))
    sieve.reject("name", entry("noun", "is_name"))
    sieve.reject("name", lambda rows: is_place(rows, language))
    if sieve.left.is_empty():
        return
    adjective = pl.when(col("noun") == col("first")).then("second").otherwise("first")
    rows = sieve.left.with_columns(adjective=adjective)
    for part in ("adjective", "noun"):
        lemmas = simplified(rows.select(entry(part, "lemma")).to_series())
        scores = scorer.scores(pl.DataFrame({"word": rows[part], "lemma": lemmas}), part, language)
        rows = rows.with_columns(
            lemmas.alias(f"{part}_lemma"), scores.round(3).alias(f"{part}_score")
        )
    sentiment = anp_sentiment(col("adjective_score"), col("noun_score")).round(3)
    sieve.left = rows.with_columns(sentiment=sentiment)
    sieve.reject("sentiment", col("sentiment") == 0)
    sieve.reject("blocked", lambda rows: _is_blocked(rows, language))


def _is_blocked(rows: pl.DataFrame, language: str) -> pl.Series:
    return pl.Series(
        [flag_of(pair, language) == BLOCKED for pair in rows["first", "second"].rows()]
    )


def sift_uses(sieve: Sieve, uses: pl.DataFrame) -> None:
    """What needs the second pass: who uses a pair, and how they write it."""
    sieve.left = sieve.left.join(uses, on=["language", "spelling"]).sort(
        "frequency", "spelling", descending=[True, False]
    )
    sieve.reject("uploaders", col("uploaders") < sieve.settings.min_uploaders)
    sieve.reject("name", is_written_as_a_name(col("capitalised"), col("writers")))
    sieve.reject("stem", ~pl.struct("adjective_lemma", "noun_lemma").is_first_distinct())
    place = pl.int_range(pl.len()).over("adjective_lemma")
    sieve.reject("per_adjective", place >= sieve.settings.per_adjective)
