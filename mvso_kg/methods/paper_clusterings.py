"""The papers' k-means, in one stage or two, and HDBSCAN. Each gives a number for each row."""

import warnings

import numpy as np
from scipy.sparse import coo_array
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.exceptions import ConvergenceWarning

from mvso_kg.base.arrays import Floats, Rows
from mvso_kg.base.neighbours import Shortlist, distinct_pairs, paired_products

NOISE = -1
_NEIGHBOURS = 15


def _fit(rows: Floats, count: int, seed: int) -> KMeans:
    if len(rows) < rows.shape[1]:  # the same distances in fewer columns
        rows = np.transpose(np.linalg.qr(rows.T, mode="r"))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal rows
        return KMeans(min(count, len(rows)), n_init=1, random_state=seed).fit(rows)


def k_means(rows: Floats, count: int, seed: int) -> Rows:
    return np.unique(_fit(rows, count, seed).labels_, return_inverse=True)[1]


def inertia(rows: Floats, count: int, seed: int) -> float:
    """The sum of squared distances to the centres. The 2015 paper chose k where it levels off."""
    return float(_fit(rows, count, seed).inertia_)


def apportioned(sizes: Rows, total: int) -> Rows:
    """Whole shares of `total` in proportion to `sizes`, each at least 1 and at most its size.

    >>> apportioned(np.array([1, 3, 8]), 6).tolist()
    [1, 2, 3]
    """
    spare = np.clip(total, len(sizes), sizes.sum()) - len(sizes)
    quotas = (sizes - 1) * spare / max((sizes - 1).sum(), 1)
    shares: Rows = np.floor(quotas).astype(np.intp)
    shares[np.argsort(shares - quotas, kind="stable")[: spare - shares.sum()]] += 1
    return shares + 1


def two_stage(
    words: Floats, phrases: Floats, first: int, count: int, seed: int
) -> tuple[Rows, Rows]:
    """Each row's cluster and parent: k-means on the distinct words, then within each group."""
    distinct, word_of = np.unique(words, axis=0, return_inverse=True)
    parents = k_means(distinct, min(first, count), seed)[word_of]
    clusters = np.empty(len(phrases), np.intp)
    taken = 0
    for parent, share in enumerate(apportioned(np.bincount(parents), count)):
        members = parents == parent
        clusters[members] = taken + k_means(phrases[members], share, seed)
        taken = clusters[members].max() + 1
    return clusters, parents


def hdbscan(rows: Floats, smallest: int) -> Rows:
    """On a neighbour graph, not all pairs. Rows in no dense region get `NOISE`."""
    count = len(rows)
    if count <= smallest:
        return np.full(count, NOISE)
    reach = max(_NEIGHBOURS, smallest)
    first, second = Shortlist.of(rows, reach).per_group(reach)
    # The algorithm needs a connected graph, which a chain through all rows makes it.
    chain = np.arange(count)
    first, second = distinct_pairs(np.r_[first, chain[:-1]], np.r_[second, chain[1:]])
    distances = np.sqrt(
        np.maximum(2 - 2 * paired_products(rows, first, second), 1e-12), dtype=float
    )
    graph = coo_array(
        (distances, (first.astype(np.int32), second.astype(np.int32))), shape=(count, count)
    )
    model = HDBSCAN(smallest, min_samples=max(1, smallest - 1), metric="precomputed", copy=False)
    return np.asarray(model.fit_predict((graph + graph.T).tocsr()), dtype=np.intp)
