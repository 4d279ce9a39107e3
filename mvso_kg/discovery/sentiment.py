"""The sentiment of single words, from -1 to 1."""

from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import numpy as np
import polars as pl
from polars import col

from mvso_kg.base.arrays import Floats
from mvso_kg.base.errors import needs_extra
from mvso_kg.base.folding import lower_case
from mvso_kg.base.progress import Progress
from mvso_kg.discovery.splitting import vocabulary
from mvso_kg.models.text.cache import remembered
from mvso_kg.models.text.dictionaries import simplified
from mvso_kg.models.text.encoder import model_name, shared_encoder
from mvso_kg.readers.lexicons import Lexicon, read_lexicon

_NEUTRAL = 0.02
"""A regression never gives exactly zero, so scores nearer than this are zero."""
_RIDGE = 1.0
_EVERYDAY, _NEUTRAL_WORDS = 3.0, 1_000


class Scorer:
    """The mean of a language's lexicons. Where it has none, VADER carried over by the encoder."""

    def __init__(self, lexicons: Sequence[Lexicon], encoder: str, progress: Progress) -> None:
        self._lexicons, self._encoder, self._progress = lexicons, model_name(encoder), progress

    def sources(self, language: str) -> list[str]:
        own = [
            Path(lexicon.file).name for lexicon in self._lexicons if lexicon.language == language
        ]
        return own or [f"VADER through {self._encoder}"]

    def scores(self, words: pl.DataFrame, part: str, language: str) -> pl.Series:
        """For rows of `word` and `lemma`. A word that a lexicon lacks is neutral in it."""
        own = [lexicon for lexicon in self._lexicons if lexicon.language == language]
        if not own:
            return self._carried_over(words["word"])
        tables = [lexicon.words for lexicon in own if not lexicon.is_list]
        if lists := [lexicon.words for lexicon in own if lexicon.is_list]:
            tables.append(pl.concat(lists))
        return pl.Series(np.mean([_looked_up(words, table, part) for table in tables], axis=0))

    def _carried_over(self, words: pl.Series) -> pl.Series:
        distinct = words.unique().sort()
        scores = self._features(distinct.to_list()).astype(float) @ self._weights
        scores = np.where(abs(scores) < _NEUTRAL, 0, scores.clip(-1, 1))
        return words.replace_strict(distinct, pl.Series(scores))

    def _features(self, words: list[str]) -> Floats:
        return np.pad(
            remembered(shared_encoder(self._encoder), words, self._progress),
            [(0, 0), (0, 1)],
            constant_values=1,
        )

    @cached_property
    def _weights(self) -> Floats:
        """A ridge regression on VADER's everyday words, and on others that it leaves neutral."""
        with needs_extra("discovery"):
            vader = read_lexicon(str(files("vaderSentiment") / "vader_lexicon.txt")).words
        everyday = vocabulary(["en"]).filter(
            col("zipf") >= _EVERYDAY, col("word").str.contains("^[a-z]{3,}$")
        )
        rated = vader.join(everyday, on="word", how="semi").sort("word", "score")
        unrated = everyday.join(vader, on="word", how="anti", maintain_order="left")["word"]
        neutral = unrated.head(8 * _NEUTRAL_WORDS).gather_every(8)
        rows = self._features([*rated["word"], *neutral]).astype(float)
        scores = np.pad(rated["score"].to_numpy(), (0, len(neutral)))
        gram = rows.T @ rows + _RIDGE * np.eye(rows.shape[1])
        return np.linalg.solve(gram, rows.T @ scores).astype(np.float32)


def _looked_up(words: pl.DataFrame, table: pl.DataFrame, part: str) -> list[float]:
    """The word itself, or else its lemma, or else its longest stem."""
    table = table.filter(col("part").fill_null(part) == part).with_columns(lower_case(col("word")))
    table = table.group_by(simplified(table["word"])).agg(col("score").mean())
    known = dict(table.rows())

    def score(word: str, lemma: str) -> float:
        stems = (word[:end] + "*" for end in range(len(word), 0, -1))
        return float(next((known[form] for form in (word, lemma, *stems) if form in known), 0.0))

    return list(map(score, simplified(words["word"]), words["lemma"]))
