"""The hierarchy: ANPs into subclusters by meaning, then subclusters into clusters by noun."""

import math
from dataclasses import dataclass

import numpy as np
import polars as pl

from mvso_kg.base.arrays import Floats, Rows, unit
from mvso_kg.base.errors import InputError
from mvso_kg.methods.density_peaks import DensityPeaks
from mvso_kg.methods.space import Space
from mvso_kg.methods.ward import ward

# MVSO's ANPs, and the subclusters and noun clusters that its authors made of them.
_ANPS, _SUBCLUSTERS, _NOUN_CLUSTERS = 15_630, 3_329, 200
LARGEST_SUBCLUSTER = 60
_NEIGHBOURS = 15
# The shares of the phrase, the adjective and the noun in a squared distance.
_SHARES = (0.5, 0.3, 0.2)
# Plain Ward evens out sizes, so one new ANP sets off a chain of moves.
_DAMPING = 0.7
# Two unrelated ANPs cost about 1 to merge. Merges cheaper than this join translations.
_SAME_MEANING = 0.5
# Up to this many ANPs only those merges are made; from MVSO's size on, any up to the cost of 1.
_SMALL_SOURCE = 500
# Nouns closer than this are taken for forms or translations of one noun.
_DIFFERENT_NOUN = 0.3
# The distance that one standard deviation of sentiment makes, where sentiment counts at all.
_SENTIMENT_WEIGHT = 0.3


@dataclass(frozen=True)
class HierarchySettings:
    """How many clusters to make at each level. None chooses from the data."""

    subclusters: int | None = None
    noun_clusters: int | None = None

    def __post_init__(self) -> None:
        if any(n is not None and n < 1 for n in (self.subclusters, self.noun_clusters)):
            raise InputError("a number of clusters must be at least 1")


def hierarchy(
    space: Space, settings: HierarchySettings = HierarchySettings(), sentiment: Floats | None = None
) -> pl.DataFrame:
    """Each `anp` with the numbers of its `subcluster` and `noun_cluster`.

    A level has fewer clusters than asked for only when it has fewer members than that. Given each
    ANP's `sentiment`, subclusters also keep unlike scores apart.
    """
    subclusters = _subclusters(space, settings.subclusters, sentiment)
    parents = noun_clusters(space, subclusters, settings.noun_clusters)
    return pl.DataFrame(
        {"anp": space.ids, "subcluster": subclusters, "noun_cluster": parents[subclusters]}
    )


def usual_subclusters(anps: int) -> int:
    return max(1, round(anps * _SUBCLUSTERS / _ANPS))


def usual_noun_clusters(subclusters: int) -> int:
    """New nouns come ever more slowly as a source grows."""
    return min(subclusters, round(_NOUN_CLUSTERS * math.cbrt(subclusters / _SUBCLUSTERS)))


def _subclusters(space: Space, count: int | None, sentiment: Floats | None) -> Rows:
    anps = len(space.ids)
    # A small count that the user asks for wins over the limit on size.
    largest = max(LARGEST_SUBCLUSTER, 4 * anps / (count or anps))
    phrase, adjective, noun = (share / space.spread for share in _SHARES)
    features = space.joined((phrase, adjective, noun), spare=int(sentiment is not None))
    if sentiment is not None:
        features[:, -1] = _SENTIMENT_WEIGHT * sentiment / max(sentiment.std(), 1e-9)
    tree = ward(features, space.shortlist.overall(_NEIGHBOURS), largest, _DAMPING)
    if count is None:
        loosest = np.interp(np.log(anps), np.log([_SMALL_SOURCE, _ANPS]), [_SAME_MEANING, 1])
        count = min(
            max(usual_subclusters(anps), tree.count_at(loosest)), tree.count_at(_SAME_MEANING)
        )
    return tree.cut(count)


def noun_clusters(space: Space, subclusters: Rows, count: int | None) -> Rows:
    """Each subcluster's parent."""
    nouns = unit(space.nouns.summed(subclusters))
    peaks = DensityPeaks.of(nouns, np.bincount(subclusters), space.spread)
    if count is None:
        count = min(usual_noun_clusters(len(nouns)), int((peaks.isolation > _DIFFERENT_NOUN).sum()))
    return peaks.cut(count)
