"""Clustering around density peaks: rows that have many close neighbours and no denser one nearby.

Common nouns stay peaks when a source changes a little, so the clusters around them move less than
the top of a dendrogram does.
"""

from dataclasses import dataclass

import numpy as np

from mvso_kg.base.arrays import Floats, Rows, unit

# About the distance between a noun and its translations.
_RADIUS = 0.15
_BLOCK_HEIGHT = 512


@dataclass(frozen=True)
class DensityPeaks:
    vectors: Floats
    density: Floats
    isolation: Floats
    """The distance to the nearest denser row; infinite for the densest."""

    @classmethod
    def of(cls, vectors: Floats, weights: Rows, spread: float) -> "DensityPeaks":
        """From unit rows. A distance is one minus the cosine, over `spread`."""
        blocks = [slice(top, top + _BLOCK_HEIGHT) for top in range(0, len(vectors), _BLOCK_HEIGHT)]

        def distances(block: slice) -> Floats:
            return np.asarray((1 - vectors[block] @ vectors.T) / spread, dtype=np.float32)

        density = np.empty(len(vectors), np.float32)
        for block in blocks:
            density[block] = np.exp(-np.square(distances(block) / _RADIUS)) @ weights
        rank = np.argsort(np.argsort(-density, kind="stable"))
        isolation = np.empty_like(density)
        for block in blocks:
            denser = rank < rank[block, None]
            isolation[block] = distances(block).min(axis=1, where=denser, initial=np.inf)
        return cls(vectors, density, isolation)

    def cut(self, count: int) -> Rows:
        """For each row, the nearest of the `count` most prominent peaks, numbered from 0."""
        prominence = self.density * np.square(self.isolation)
        peaks = np.sort(np.argsort(-prominence, kind="stable")[:count])
        # Without centring, a vague peak near the mean would draw in every stray row.
        centred = unit(self.vectors - self.vectors.mean(axis=0))
        nearest: Rows = (centred @ centred[peaks].T).argmax(axis=1)
        nearest[peaks] = np.arange(len(peaks))  # Even a peak with an identical twin keeps itself.
        return nearest
