"""The hierarchy: ANPs into subclusters by meaning, then subclusters into clusters by noun."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from mvso_kg.stages.neighbours import nearest
from mvso_kg.stages.space import Space
from mvso_kg.stages.ward import ward
from mvso_kg.text.encoder import unit


@dataclass(frozen=True)
class HierarchySettings:
    subclusters: int | None = None
    noun_clusters: int | None = None
    largest_subcluster: int = 60


def hierarchy(space: Space, settings: HierarchySettings = HierarchySettings()) -> pl.DataFrame:  # noqa: B008
    """Each `anp` with the numbers of its `subcluster` and `noun_cluster`."""
    features = np.hstack([space.phrases, space.adjectives, space.nouns])
    count = settings.subclusters or max(1, round(len(space.ids) * 3329 / 15630))
    sub = ward(features, *space.pairs(15), settings.largest_subcluster).cut(count)
    nouns = np.zeros((sub.max() + 1, space.nouns.shape[1]), np.float32)
    np.add.at(nouns, sub, space.nouns)
    nouns = unit(nouns)
    found = nearest(nouns, 30)[0]
    tree = ward(nouns, np.repeat(np.arange(len(nouns)), 30), found.ravel())
    top = tree.cut(settings.noun_clusters or round(200 * (len(nouns) / 3329) ** 0.5))
    return pl.DataFrame({"anp": space.ids, "subcluster": sub, "noun_cluster": top[sub]})
