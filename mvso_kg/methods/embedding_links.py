"""Links between ANPs of different languages that mean the same, or nearly."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from mvso_kg.base import defaults
from mvso_kg.base.arrays import Floats, Rows
from mvso_kg.base.errors import InputError
from mvso_kg.methods.space import Space

_CANDIDATES = 4
_SHORTFALL_WEIGHT = 0.8
# A word may trail the best translation by this much and still be its synonym.
_SYNONYM_GAP = 0.08


@dataclass(frozen=True)
class MatchSettings:
    threshold: float = defaults.LINK_THRESHOLD
    """The lowest score of a link."""
    margin: float = defaults.LINK_MARGIN
    """How far a link may score below the best link of its ANP from the smaller language."""

    def __post_init__(self) -> None:
        if not (0 <= self.threshold <= 1 and 0 <= self.margin <= 1):
            raise InputError("a match's threshold and margin must lie between 0 and 1")


def match(space: Space, settings: MatchSettings = MatchSettings()) -> pl.DataFrame:
    """Each link once, as `anp`, `match` and `score`, with `anp` the smaller id."""
    first, second = space.foreign_pairs(_CANDIDATES)
    # Look from the smaller language into the larger, which is likelier to hold the answer.
    swap = space.languages[first] > space.languages[second]
    source, target = np.where(swap, second, first), np.where(swap, first, second)
    scores = space.similarity(source, target) - _SHORTFALL_WEIGHT * _shortfall(
        space, source, target
    )
    rounded = scores.astype(np.float64).clip(0, 1).round(4)
    keep = (rounded >= settings.threshold) & (space.lag(source, target, scores) <= settings.margin)
    return pl.DataFrame(
        {"anp": space.ids[first[keep]], "match": space.ids[second[keep]], "score": rounded[keep]}
    )


def _shortfall(space: Space, source: Rows, target: Rows) -> Floats:
    """How much better each word could have been translated, summed over adjective and noun.

    "Eski camii" is close to "old church", but English has "mosque", which is closer to "camii".
    """
    shortfall = np.zeros(len(source), np.float32)
    for words in (space.adjectives, space.nouns):
        best = words.best_cosines(source, space.languages[target])
        gap = (best - words.cosines(source, target)) / space.spread
        shortfall += np.maximum(gap - _SYNONYM_GAP, 0)
    return shortfall
