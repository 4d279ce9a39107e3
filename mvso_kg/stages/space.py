"""What matching and clustering share: each ANP as three vectors, and its likely neighbours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from mvso_kg.stages.neighbours import Rows, distinct_pairs, nearest, paired_products
from mvso_kg.stages.words import phrase
from mvso_kg.text.encoder import Floats, unit
from mvso_kg.text.vectors import Vectors


@dataclass(frozen=True)
class Space:
    ids: pl.Series
    languages: Rows
    phrases: Floats
    adjectives: Floats
    nouns: Floats

    @cached_property
    def shortlist(self) -> tuple[Rows, Floats]:
        return nearest(unit(self.phrases + self.adjectives + self.nouns), 4, self.languages)

    def pairs(self, count: int) -> tuple[Rows, Rows]:
        found, products = (x.reshape(len(self.ids), -1) for x in self.shortlist)
        best = np.argsort(-products, axis=1, kind="stable")[:, :count]
        rows, ranks = np.nonzero(np.take_along_axis(products, best, 1) > -np.inf)
        return distinct_pairs(rows, found[rows, best[rows, ranks]])

    def similarity(self, first: Rows, second: Rows) -> Floats:
        parts = (self.phrases, self.adjectives, self.nouns)
        p, a, n = (paired_products(part, first, second) for part in parts)
        return (2 * p + a + n) / 4


def concept_space(anps: pl.DataFrame, vectors: Vectors) -> Space:
    """The space of `anps`, which has `id`, `language`, `key`, `adjective` and `noun`."""
    return Space(
        anps["id"],
        np.unique(anps["language"].to_numpy(), return_inverse=True)[1],
        vectors.of(phrase(*row) for row in anps.select("key", "language").iter_rows()),
        vectors.of(anps["adjective"].fill_null(anps["noun"])),
        vectors.of(anps["noun"]),
    )
