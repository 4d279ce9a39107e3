"""The measures of the 2016 paper, which are errors and better when lower, and purity."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from polars import col
from scipy.sparse import csr_array, diags_array, triu

from mvso_kg.base.arrays import Floats, Rows
from mvso_kg.base.neighbours import paired_products

_PAIRS_A_STEP = 20_000


@dataclass(frozen=True)
class CoOccurrence:
    """How many images each two ANPs share. An ANP shares all of its own with itself."""

    counts: csr_array

    @classmethod
    def of(cls, images: Rows, anps: Rows, spellings: Rows) -> "CoOccurrence":
        """From a row a tag. ANPs with one spelling come from one tag, which is no co-occurrence."""
        shape = (images.max(initial=0) + 1, len(spellings))
        tags = csr_array((np.ones(len(anps), np.float32), (images, anps)), shape=shape)
        counts = (tags.T @ tags).tocoo()
        counts.data[
            (spellings[counts.row] == spellings[counts.col]) & (counts.row != counts.col)
        ] = 0
        counts.eliminate_zeros()
        return cls(counts.tocsr())

    def __add__(self, other: "CoOccurrence") -> "CoOccurrence":
        return CoOccurrence(self.counts + other.counts)

    def pairs(self) -> tuple[Rows, Rows]:
        """Each unordered pair that co-occurs at least once."""
        upper = triu(self.counts, 1).tocoo()
        return upper.row.astype(np.intp), upper.col.astype(np.intp)

    def co_occurs(self) -> NDArray[np.bool_]:
        return np.asarray(np.diff(self.counts.indptr) > 1)

    def unit_rows(self) -> csr_array:
        lengths = np.sqrt(self.counts.astype(float).power(2).sum(axis=1))
        return (diags_array(1 / np.maximum(lengths, 1e-9)) @ self.counts).tocsr()

    def distances(self, first: Rows, second: Rows) -> NDArray[np.float64]:
        """The visual semantic distance: one minus the cosine of two co-occurrence vectors."""
        rows, cosines = self.unit_rows(), np.empty(len(first))
        for start in range(0, len(first), _PAIRS_A_STEP):
            part = slice(start, start + _PAIRS_A_STEP)
            cosines[part] = rows[first[part]].multiply(rows[second[part]]).sum(axis=1)
        return 1 - cosines


def relatedness_errors(
    vectors: Floats, first: Rows, second: Rows, visual: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Eq. 1 is their mean: the squared gap between each pair's embedded and visual distance."""
    return np.square(1 - paired_products(vectors, first, second) - visual)


def semantic_consistency(
    seen: CoOccurrence, anps: Rows, clusters: Rows
) -> tuple[float | None, int]:
    """Eq. 2: the mean over clusters of the mean visual distance between their pairs.

    With it comes the number of clusters that it rests on. ANPs that never co-occur are skipped.
    """
    known = seen.co_occurs()[anps]
    if not known.any():
        return None, 0
    shape = (clusters.max() + 1, seen.counts.shape[0])
    members = csr_array((np.ones(known.sum()), (clusters[known], anps[known])), shape=shape)
    sizes = members.sum(axis=1)
    # The cosines between n unit vectors add up to the square of their sum, less n.
    cosines = (members @ seen.unit_rows()).power(2).sum(axis=1) - sizes
    sizes, cosines = sizes[sizes > 1], cosines[sizes > 1]
    means = np.maximum(1 - cosines / (sizes * (sizes - 1)), 0)
    return float(means.mean()) if len(means) else None, len(means)


def sentiment_consistency(members: pl.DataFrame) -> tuple[float | None, int]:
    """Eq. 3: the mean over clusters (`number`) of the variance of their members' `value`."""
    clusters = (
        members.group_by("number").agg(col("value").var(ddof=0), pl.len()).filter(col("len") > 1)
    )
    return clusters.select(col("value").mean()).item(), clusters.height


def purity(clusters: pl.Series, classes: pl.Series) -> float:
    """The share of members that are of their cluster's commonest class.

    >>> purity(pl.Series([1, 1, 1, 2]), pl.Series(["dog", "dog", "cat", "cat"]))
    0.75
    """
    counts = (
        pl.DataFrame({"cluster": clusters, "class": classes}).group_by("cluster", "class").len()
    )
    commonest = counts.group_by("cluster").agg(pl.col("len").max())
    return float(commonest["len"].sum()) / len(clusters)
