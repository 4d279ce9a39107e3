"""Which word of an ANP is the noun. The source does not say, and word order varies."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from mvso_kg.base.arrays import Floats
from mvso_kg.base.words import words
from mvso_kg.methods.seed_words import ADJECTIVES, NOUNS
from mvso_kg.models.text.vectors import Vectors

_ROUNDS = 3
_RIDGE = 1.0
_SEED_WEIGHT = 3.0
# Log-odds for each unit by which two words differ on the scale from adjective (-1) to noun (1).
_SHARPNESS = 4.0


def find_nouns(anps: pl.DataFrame, vectors: Vectors) -> pl.DataFrame:
    """Each ANP's `id`, `adjective` and `noun`. A one-word key has no adjective.

    A ridge regression scores words from adjective to noun. It starts from the seed words, then
    learns from its own choices, along with how often each language puts the noun last.
    """
    keys = [words(key, language) for key, language in anps.select("key", "language").iter_rows()]
    vocabulary = sorted({word for key in keys for word in key})
    place = {word: row for row, word in enumerate(vocabulary)}
    is_pair = np.array([len(key) == 2 for key in keys], dtype=bool)
    pairs = np.array([[place[w] for w in key] for key in keys if len(key) == 2], dtype=np.intp)
    languages = np.unique(anps["language"].to_numpy()[is_pair], return_inverse=True)[1]
    nouniness, noun_last = _learn(pairs.reshape(-1, 2), languages, vocabulary, vectors)

    found: list[tuple[str | None, str]] = []
    choices = iter(noun_last >= 0.5)
    for key in keys:
        if len(key) == 2:
            ranked = key if next(choices) else key[::-1]
        else:
            ranked = sorted(key, key=lambda word: nouniness[place[word]])
        found.append((ranked[0] if len(key) > 1 else None, ranked[-1]))
    schema = {"adjective": pl.String, "noun": pl.String}
    return anps.select("id").hstack(pl.DataFrame(found, schema, orient="row"))


def _learn(
    pairs: NDArray[np.intp], languages: NDArray[np.intp], vocabulary: list[str], vectors: Vectors
) -> tuple[Floats, NDArray[np.float64]]:
    """Each word's score, and each pair's chance of ending in its noun."""
    seeds = _with_intercept(vectors.of(ADJECTIVES + NOUNS))
    roles = np.repeat([-1.0, 1.0], [len(ADJECTIVES), len(NOUNS)])
    gram = _SEED_WEIGHT * seeds.T @ seeds + _RIDGE * np.eye(seeds.shape[1])
    seed_moment = _SEED_WEIGHT * seeds.T @ roles

    source = _with_intercept(vectors.of(vocabulary))
    nouniness = source @ np.linalg.solve(gram, seed_moment).astype(np.float32)
    noun_last = _noun_last(nouniness, pairs, languages)

    uses = np.bincount(pairs.ravel(), minlength=len(vocabulary))
    weights = np.sqrt(uses, dtype=np.float32)
    gram += (source.T * weights) @ source
    for _ in range(_ROUNDS):
        votes = np.outer(2 * noun_last - 1, [-1, 1])
        role = np.bincount(pairs.ravel(), votes.ravel(), len(vocabulary)) / np.maximum(uses, 1)
        moment = seed_moment + (weights * role).astype(np.float32) @ source
        nouniness = source @ np.linalg.solve(gram, moment).astype(np.float32)
        noun_last = _noun_last(nouniness, pairs, languages)
    return nouniness, noun_last


def _noun_last(
    nouniness: Floats, pairs: NDArray[np.intp], languages: NDArray[np.intp]
) -> NDArray[np.float64]:
    """The words' evidence joined with the language's usual order, which EM estimates."""
    evidence = np.exp(_SHARPNESS * (nouniness[pairs[:, 1]] - nouniness[pairs[:, 0]]), dtype=float)
    chance: NDArray[np.float64] = evidence / (1 + evidence)
    for _ in range(5):
        usual = (np.bincount(languages, chance) + 1) / (np.bincount(languages) + 2)
        odds = evidence * (usual / (1 - usual))[languages]
        chance = odds / (1 + odds)
    return chance


def _with_intercept(rows: Floats) -> Floats:
    return np.pad(rows, [(0, 0), (0, 1)], constant_values=1)
