"""What matching and clustering share: each ANP as a phrase, an adjective and a noun vector.

The encoder's vectors are adapted to the source, with no dictionary and no scores: the ANPs that are
clearly translations of one another show what to ignore, and which words correspond.
"""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from mvso_kg.base.arrays import Floats, Rows, unit
from mvso_kg.base.neighbours import Shortlist, paired_products
from mvso_kg.base.words import as_noun, phrase, words
from mvso_kg.methods.seed_words import ADJECTIVES, NOUNS, OPPOSITES
from mvso_kg.methods.word_vectors import WordVectors
from mvso_kg.models.text.vectors import Vectors

_CANDIDATES_PER_LANGUAGE = 4
_CANDIDATES_IN_ALL = 16
# The similarity from which mutual best matches are trusted as translations.
_CONFIDENT = 0.6
_RIDGE = 2.0
_OPPOSITES_STRETCH = 0.75


@dataclass(frozen=True)
class Space:
    """A row for each ANP. `languages` are numbers, and a higher one has at least as many ANPs."""

    ids: pl.Series
    languages: Rows
    phrases: Floats
    adjectives: WordVectors
    nouns: WordVectors
    shortlist: Shortlist
    spread: float
    """One minus the cosine of unrelated words: the unit that lets encoders share thresholds."""
    noun_map: Floats
    adjective_map: Floats
    """What the encoder's vector of any further word is multiplied by, to lie in this space."""

    def similarity(self, first: Rows, second: Rows) -> Floats:
        """For each pair of rows: 1 for the same meaning, and about 0 for unrelated ones."""
        cosines = (
            2 * paired_products(self.phrases, first, second)
            + self.adjectives.cosines(first, second)
            + self.nouns.cosines(first, second)
        )
        return np.asarray(1 - (1 - cosines / 4) / self.spread, dtype=np.float32)

    def features(self) -> Floats:
        """A unit row for each ANP, whose products rank pairs as `similarity` does."""
        return self.joined((0.5, 0.25, 0.25))

    def joined(self, shares: tuple[float, float, float], spare: int = 0) -> Floats:
        """The three vectors side by side, with these shares of a squared distance."""
        width = self.phrases.shape[1]
        rows = np.zeros((len(self.ids), 3 * width + spare), np.float32)
        for n, part_words in enumerate((None, self.adjectives, self.nouns)):
            part = rows[:, n * width : (n + 1) * width]
            part[:] = part_words.vectors[part_words.word_of] if part_words else self.phrases
            part *= np.sqrt(np.float32(shares[n]))
        return rows

    def cosines_to_centres(self, groups: Rows) -> Floats:
        """Each phrase's cosine to the mean of its group."""
        centres = np.zeros((groups.max() + 1, self.phrases.shape[1]), np.float32)
        np.add.at(centres, groups, self.phrases)
        return np.asarray(np.einsum("ij,ij->i", self.phrases, unit(centres)[groups]), np.float32)

    def foreign_pairs(self, per_language: int) -> tuple[Rows, Rows]:
        """Each ANP's likeliest matches in every other language, each pair once."""
        first, second = self.shortlist.per_group(per_language)
        foreign = self.languages[first] != self.languages[second]
        return first[foreign], second[foreign]

    def lag(self, source: Rows, target: Rows, scores: Floats) -> Floats:
        """How far each pair trails its source's best pair in the target's language."""
        best = np.full(self.shortlist.rows.shape[:2], -np.inf, np.float32)
        place = source, self.languages[target]
        np.maximum.at(best, place, scores)
        return best[place] - scores


def texts_to_encode(anps: pl.DataFrame) -> list[str]:
    """Every string that the stages look up, sorted."""
    texts = {*ADJECTIVES, *NOUNS}.union(*OPPOSITES)
    for key, language in anps.select("key", "language").iter_rows():
        texts.add(phrase(key, language))
        for word in words(key, language):
            texts.update([word, as_noun(word, language)])
    return sorted(texts)


def concept_space(anps: pl.DataFrame, vectors: Vectors) -> Space:
    """The space of `anps`, which has `id`, `language`, `key`, `adjective` and `noun`."""
    by_size = pl.struct(pl.len().over("language"), "language").rank("dense") - 1
    languages = anps.select(by_size).to_series().to_numpy().astype(np.intp)
    phrases = vectors.of(phrase(*row) for row in anps.select("key", "language").iter_rows())
    adjectives = WordVectors.of(anps["adjective"].fill_null(anps["noun"]), languages, vectors)
    written = [as_noun(*row) for row in anps.select("noun", "language").iter_rows()]
    nouns = WordVectors.of(pl.Series(written, dtype=pl.String), languages, vectors)
    adjectives, nouns = adjectives.in_context(phrases, nouns), nouns.in_context(phrases, adjectives)

    whole = unit(phrases + adjectives.vectors[adjectives.word_of] + nouns.vectors[nouns.word_of])
    count = max(_CANDIDATES_PER_LANGUAGE, _CANDIDATES_IN_ALL // (languages.max(initial=0) + 1))
    shortlist = Shortlist.of(whole, count, languages)
    seeds = vectors.of(ADJECTIVES + NOUNS)
    same = np.eye(phrases.shape[1], dtype=np.float32)
    space = Space(
        anps["id"], languages, phrases, adjectives, nouns, shortlist, _spread(seeds), same, same
    )

    first, second = _confident_translations(space)
    matrix = _discounting(whole, first, second)
    adjective_map = matrix @ _contrasting(vectors, matrix)
    return replace(
        space,
        noun_map=matrix,
        adjective_map=adjective_map,
        phrases=unit(phrases @ matrix),
        adjectives=adjectives.mapped(adjective_map).aligned(first, second),
        nouns=nouns.mapped(matrix).aligned(first, second),
        spread=_spread(unit(seeds @ matrix)),
    )


def _spread(seeds: Floats) -> float:
    return max(float(seeds.var(axis=0).sum()), 1e-6)


def _confident_translations(space: Space) -> tuple[Rows, Rows]:
    """Close pairs in which each ANP is the other's best match in its language."""
    first, second = space.foreign_pairs(2)
    scores = space.similarity(first, second)
    lags = space.lag(np.r_[first, second], np.r_[second, first], np.r_[scores, scores])
    mutual = (scores >= _CONFIDENT) & (lags.reshape(2, -1) == 0).all(axis=0)
    return first[mutual], second[mutual]


def _contrasting(vectors: Vectors, matrix: Floats) -> Floats:
    """A map that stretches the directions between opposites, which encoders put close together."""
    one, other = (unit(vectors.of(side) @ matrix) for side in zip(*OPPOSITES, strict=True))
    axes = np.linalg.qr((one - other).T)[0]
    return np.asarray(np.eye(len(axes)) + _OPPOSITES_STRETCH * axes @ axes.T, dtype=np.float32)


def _discounting(rows: Floats, first: Rows, second: Rows) -> Floats:
    """A map that shrinks the directions in which translations differ: language, gender, number.

    This is within-class covariance normalisation. With few pairs it stays near the identity.
    """
    width = rows.shape[1]
    scatter = np.zeros((width, width))
    for start in range(0, len(first), 10_000):
        gaps = rows[first[start : start + 10_000]] - rows[second[start : start + 10_000]]
        scatter += gaps.T @ gaps
    variances, axes = np.linalg.eigh(scatter)
    ridge = _RIDGE * (1 + width / max(len(first), 1)) * variances.mean() + 1e-6
    return np.asarray(axes / np.sqrt(1 + variances / ridge), dtype=np.float32)
