"""Senses for words that no lexicon has, from the encoder.

A word alone is misled by its other meanings, and a whole phrase by phrases that are only alike.
They err differently, so a sense must lead on their sum. The constants were chosen by withholding
the French, Dutch, Russian and Polish lexicons.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from polars import col
from scipy.sparse import csr_array

from mvso_kg.base.arrays import Floats, Rows, unit
from mvso_kg.methods.senses.reading import Choice, Reading
from mvso_kg.methods.space import Space
from mvso_kg.readers.lexicon import MODIFIERS
from mvso_kg.store.schema import BY_ENCODER

_LEAST_SIMILARITY = 0.4
"""A phrase speaks for its senses by as much as its similarity passes this."""
_OWN_PHRASE_WEIGHT, _OTHER_PHRASES_WEIGHT = 0.5, 0.3
_LEAST_SCORE, _LEAST_LEAD = 0.75, 0.03
HIGHEST_CONFIDENCE = 0.8
"""Whatever the encoder decides ranks below what the lexicon does."""
_BLOCK_HEIGHT = 512


@dataclass(frozen=True)
class References:
    """Words whose sense is known, sorted by it, with the encoder's vectors."""

    words: pl.DataFrame
    """sense, text, and the sense's label, part_of_speech and adjective_class."""
    vectors: Floats

    @classmethod
    def of(
        cls, lexicon: pl.DataFrame, senses: pl.DataFrame, encode: Callable[[list[str]], Floats]
    ) -> "References":
        """Each sense's label, and the lemmas that usually have that sense."""
        is_word = col("part_of_speech").is_in(["noun", *MODIFIERS])
        lemmas = lexicon.filter(is_word, col("cues").is_null()).select("sense", text="lemma")
        words = pl.concat([lemmas, senses.select(sense="id", text="label")]).unique()
        facts = senses.select("label", "part_of_speech", "adjective_class", sense="id")
        words = words.join(facts, on="sense").sort("sense", "text")
        return cls(words, encode(words["text"].to_list()))


def needs_guess(reading: Reading) -> bool:
    return _lacks_sense(reading, "adjective") or _lacks_sense(reading, "noun")


def _lacks_sense(reading: Reading, part: str) -> bool:
    choice: Choice | None = getattr(reading, part)
    return reading.can_be_guessed and choice is not None and choice.english is None


def guess_senses(
    readings: Sequence[Reading], space: Space, references: References
) -> list[Reading]:
    """The readings, which are in the space's order, with the senses that are clearly ahead."""
    guessed = list(readings)
    for part in ("adjective", "noun"):
        asked = np.flatnonzero([_lacks_sense(reading, part) for reading in readings])
        if len(asked):
            candidates = _Candidates(space, references, part)
            support = _support(readings, part, asked, space, candidates)
            for row, scores in candidates.scores(asked, support):
                choice = candidates.choose(getattr(readings[row], part), scores)
                guessed[row] = replace(guessed[row], **{part: choice})  # type: ignore[arg-type]
    return guessed


class _Candidates:
    """The senses of one part of speech, in the space."""

    def __init__(self, space: Space, references: References, part: str) -> None:
        is_part = references.words["part_of_speech"] == part
        words = references.words.filter(is_part)
        is_noun = part == "noun"
        self._words = space.nouns if is_noun else space.adjectives
        self._spread = space.spread
        mapping = space.noun_map if is_noun else space.adjective_map
        self._vectors = unit(references.vectors[is_part.to_numpy()] @ mapping)
        self._starts = words["sense"].is_first_distinct().arg_true().to_numpy().astype(np.intp)
        self._centres = unit(np.add.reduceat(self._vectors, self._starts))
        self._senses = words[self._starts]
        self._classes = self._senses["adjective_class"].rank("dense").to_numpy()
        self.column_of = {sense: column for column, sense in enumerate(self._senses["sense"])}

    def scores(self, asked: Rows, support: csr_array) -> Iterator[tuple[int, Floats]]:
        """Each asked row with a score for every sense. `support` has a row for each."""
        words = self._words.word_of[asked]
        uses = csr_array((np.ones(len(asked), np.float32), (words, np.arange(len(asked)))))
        in_all_phrases = uses @ support
        counts = np.bincount(words)
        by_word = np.argsort(words, kind="stable")
        for start in range(0, len(asked), _BLOCK_HEIGHT):
            block = by_word[start : start + _BLOCK_HEIGHT]
            distinct, word_of = np.unique(words[block], return_inverse=True)
            usual = in_all_phrases[distinct].toarray() / (counts[distinct, None] + 1)
            of_words = self._similarities(distinct) + _OTHER_PHRASES_WEIGHT * usual
            scores = of_words[word_of] + _OWN_PHRASE_WEIGHT * support[block].toarray()
            yield from zip(asked[block].tolist(), scores, strict=True)

    def _similarities(self, words: Rows) -> Floats:
        """Half to a sense's nearest word and half to its mean, on the space's scale."""
        vectors = self._words.vectors[words]
        nearest = np.maximum.reduceat(vectors @ self._vectors.T, self._starts, axis=1)
        cosines = (nearest + vectors @ self._centres.T) / 2
        return np.asarray(1 - (1 - cosines) / self._spread, np.float32)

    def choose(self, choice: Choice, scores: Floats) -> Choice:
        """The best of the word's proposals, or else the sense that leads all other classes."""
        if proposed := [self.column_of[s] for s in choice.proposals if s in self.column_of]:
            best = proposed[int(scores[proposed].argmax())]
        else:
            best = int(scores.argmax())
            rival = scores[self._classes != self._classes[best]].max(initial=-np.inf)
            if scores[best] < _LEAST_SCORE or scores[best] - rival < _LEAST_LEAD:
                return choice
        sense, label = self._senses["sense"][best], self._senses["label"][best]
        confidence = HIGHEST_CONFIDENCE * float(np.clip(scores[best], 0, 1))
        return Choice(choice.word, sense, label, confidence, BY_ENCODER)


def _support(
    readings: Sequence[Reading], part: str, asked: Rows, space: Space, candidates: _Candidates
) -> csr_array:
    """For each asked row and each sense, how near the nearest ANP with that sense is."""
    choices = (getattr(reading, part) for reading in readings)
    columns = np.array([candidates.column_of.get(one and one.sense, -1) for one in choices])
    neighbours = space.shortlist.rows[asked].reshape(len(asked), -1)
    is_listed = space.shortlist.products[asked].reshape(neighbours.shape) > -np.inf
    rows, ranks = np.nonzero(is_listed & (columns[neighbours] >= 0))
    others = neighbours[rows, ranks]
    margins = space.similarity(asked[rows], others) - _LEAST_SIMILARITY
    best = (
        pl.DataFrame({"row": rows, "column": columns[others], "margin": margins})
        .filter(col("margin") > 0)
        .group_by("row", "column")
        .max()
    )
    places = best["row"].to_numpy(), best["column"].to_numpy()
    shape = len(asked), len(candidates.column_of)
    return csr_array((best["margin"].to_numpy(), places), shape=shape)
