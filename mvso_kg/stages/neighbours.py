"""Nearest neighbours by inner product, a block at a time so that memory stays linear."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mvso_kg.text.encoder import Floats

Rows = NDArray[np.intp]

_CELLS_PER_BLOCK = 1 << 22
_SEARCH_DIMENSIONS = 256


def nearest(rows: Floats, count: int, groups: Rows | None = None) -> tuple[Rows, Floats]:
    """For each row, its `count` nearest others in each group, and their products with it.

    Both results have the shape (rows, groups, count). Where a group runs out, the product is -inf.
    Products come from the leading principal axes, so they serve to shortlist and not to score.
    """
    groups = np.zeros(len(rows), np.intp) if groups is None else groups
    order = np.argsort(groups, kind="stable")
    bounds = np.concatenate([[0], np.cumsum(np.bincount(groups))])
    ordered = _leading_axes(rows)[order]
    found = np.empty((len(rows), len(bounds) - 1, count), np.intp)
    products = np.empty(found.shape, np.float32)
    height = max(128, _CELLS_PER_BLOCK // max(len(rows), 1))
    for top in range(0, len(rows), height):
        here = order[top : top + height]
        lines = np.arange(len(here))
        for group, (start, end) in enumerate(pairwise(bounds)):
            block = ordered[top : top + height] @ ordered[start:end].T
            own = lines[groups[here] == group]
            block[own, top + own - start] = -np.inf
            for rank in range(count):  # A few vectorised scans beat a partition.
                best = block.argmax(axis=1)
                found[here, group, rank] = order[start + best]
                products[here, group, rank] = block[lines, best]
                block[lines, best] = -np.inf
    return found, products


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


def _leading_axes(rows: Floats) -> Floats:
    if rows.shape[1] <= _SEARCH_DIMENSIONS or len(rows) <= rows.shape[1]:
        return rows
    axes = np.linalg.eigh(rows.T @ rows)[1]
    return np.asarray(rows @ axes[:, -_SEARCH_DIMENSIONS:], dtype=np.float32)
