"""Nearest neighbours by inner product, a block at a time so that memory stays linear."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mvso_kg.base.arrays import Floats, Rows

_BLOCK_HEIGHT = 512
_SEARCH_DIMENSIONS = 256


@dataclass(frozen=True)
class Shortlist:
    """Each row's nearest others in each group, shaped (rows, groups, rank).

    Products come from the leading principal axes, so they serve to choose and not to score. Where a
    group runs out of rows they are -inf.
    """

    rows: Rows
    products: Floats

    @classmethod
    def of(cls, vectors: Floats, count: int, groups: Rows | None = None) -> "Shortlist":
        groups = np.zeros(len(vectors), np.intp) if groups is None else groups
        rows = np.empty((len(vectors), groups.max(initial=0) + 1, count), np.intp)
        products = np.empty(rows.shape, np.float32)
        for here, group, members, block in _blocks(_leading_axes(vectors), groups):
            lines = np.arange(len(block))
            own = lines[groups[here] == group]
            block[own, np.searchsorted(members, here.start + own)] = -np.inf
            for rank in range(count):  # A few vectorised scans beat a partition.
                best = block.argmax(axis=1)
                rows[here, group, rank] = members[best]
                products[here, group, rank] = block[lines, best]
                block[lines, best] = -np.inf
        return cls(rows, products)

    def per_group(self, count: int) -> tuple[Rows, Rows]:
        """Distinct pairs of a row and one of its `count` nearest in each group."""
        found = np.nonzero(self.products[:, :, :count] > -np.inf)
        return distinct_pairs(found[0], self.rows[found])

    def overall(self, count: int) -> tuple[Rows, Rows]:
        """Distinct pairs of a row and one of the `count` nearest on its list."""
        products = self.products.reshape(len(self.rows), -1)
        best = np.argsort(-products, axis=1, kind="stable")[:, :count]
        row, rank = np.nonzero(np.take_along_axis(products, best, axis=1) > -np.inf)
        return distinct_pairs(row, self.rows.reshape(products.shape)[row, best[row, rank]])


def best_products(vectors: Floats, groups: Rows) -> Floats:
    """Each row's largest product with a row of each later group; -inf for the other groups."""
    best = np.full((len(vectors), groups.max(initial=0) + 1), -np.inf, np.float32)
    for group in range(best.shape[1]):
        earlier, members = np.flatnonzero(groups < group), vectors[groups == group]
        for top in range(0, len(earlier), _BLOCK_HEIGHT):
            here = earlier[top : top + _BLOCK_HEIGHT]
            best[here, group] = (vectors[here] @ members.T).max(axis=1)
    return best


def distinct_pairs(first: Rows, second: Rows) -> tuple[Rows, Rows]:
    """Each pair of different rows once, the smaller first, sorted."""
    codes = np.minimum(first, second) << 32 | np.maximum(first, second)
    codes = np.sort(codes[first != second])
    codes = codes[np.diff(codes, prepend=-1) != 0]
    return codes >> 32, codes & 0xFFFFFFFF


def paired_products(rows: Floats, first: Rows, second: Rows) -> Floats:
    """The inner product of each listed pair of rows."""
    products = np.empty(len(first), np.float32)
    step = max(1, (1 << 16) // rows.shape[1])  # The gathered rows should stay in cache.
    for start in range(0, len(first), step):
        part = slice(start, start + step)
        products[part] = np.einsum("ij,ij->i", rows[first[part]], rows[second[part]])
    return products


def _blocks(vectors: Floats, groups: Rows) -> Iterator[tuple[slice, int, Rows, Floats]]:
    """A run of rows, a group, its members, and the products between the two."""
    for group in np.unique(groups):
        members = np.flatnonzero(groups == group)
        columns = vectors[members].T
        for top in range(0, len(vectors), _BLOCK_HEIGHT):
            here = slice(top, top + _BLOCK_HEIGHT)
            yield here, group, members, vectors[here] @ columns


def _leading_axes(rows: Floats) -> Floats:
    if rows.shape[1] <= _SEARCH_DIMENSIONS or len(rows) <= rows.shape[1]:
        return rows
    axes = np.linalg.eigh(rows.T @ rows)[1]
    return np.asarray(rows @ axes[:, -_SEARCH_DIMENSIONS:], dtype=np.float32)
