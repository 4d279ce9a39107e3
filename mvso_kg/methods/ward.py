"""Ward's clustering along the edges of a neighbour graph.

Each round merges every pair of clusters that are each other's cheapest choice, so the work is a few
dozen array operations. scikit-learn's version makes one merge at a time, in double precision, and
cannot limit a cluster's size.
"""

from dataclasses import dataclass

import numpy as np

from mvso_kg.base.arrays import Floats, Rows, unit
from mvso_kg.base.neighbours import Shortlist, distinct_pairs, paired_products

_NEW_NEIGHBOURS = 15


@dataclass(frozen=True)
class Dendrogram:
    """Merges from the cheapest up. A cluster goes by its first row, and `kept` absorbs `gone`."""

    rows: int
    kept: Rows
    gone: Rows
    costs: Floats

    def count_at(self, cost: float) -> int:
        """How many clusters the merges up to this cost leave."""
        return self.rows - int(np.searchsorted(self.costs, cost, side="right"))

    def cut(self, count: int) -> Rows:
        """Each row's cluster, numbered from 0 by first row. More than `count` if merges run out."""
        merges = slice(max(self.rows - count, 0))
        head = np.arange(self.rows)
        head[self.gone[merges]] = self.kept[merges]
        while not np.array_equal(head, head[head]):
            head = head[head]
        return np.unique(head, return_inverse=True)[1]


def ward(
    centres: Floats, edges: tuple[Rows, Rows], largest: float = np.inf, damping: float = 1
) -> Dendrogram:
    """Merge rows into clusters of at most `largest`, along `edges` first and then to the nearest.

    A merge costs its rise in the sum of squares. `damping` is a power on the part of that cost
    which comes from the two sizes. `centres` is overwritten, as it can be gigabytes.
    """
    count = len(centres)
    sizes = np.ones(count, np.float32)
    squares = np.einsum("ij,ij->i", centres, centres)
    heights = np.zeros(count, np.float32)
    merges = [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0, np.float32))]

    def priced(first: Rows, second: Rows) -> tuple[Rows, Rows, Floats]:
        fits = sizes[first] + sizes[second] <= largest
        a, b = distinct_pairs(first[fits], second[fits])
        distances = squares[a] + squares[b] - 2 * paired_products(centres, a, b)
        return a, b, distances / 2 * (2 * sizes[a] * sizes[b] / (sizes[a] + sizes[b])) ** damping

    def new_edges() -> tuple[Rows, Rows, Floats]:
        alive = np.flatnonzero(sizes)
        a, b = Shortlist.of(unit(centres[alive]), _NEW_NEIGHBOURS).per_group(_NEW_NEIGHBOURS)
        return priced(alive[a], alive[b])

    first, second, costs = priced(*edges)
    while len(costs):
        chosen = _mutually_cheapest(first, second, costs, count)
        kept, gone = first[chosen], second[chosen]
        # A merge can open a cheaper edge, but must never sort before the merges that it rests on.
        heights[kept] = np.maximum(costs[chosen], np.maximum(heights[kept], heights[gone]))
        merges.append((kept, gone, heights[kept]))
        sizes[kept] += sizes[gone]
        moved = centres[kept]
        moved += (centres[gone] - moved) * (sizes[gone] / sizes[kept])[:, None]
        centres[kept], squares[kept] = moved, np.einsum("ij,ij->i", moved, moved)
        sizes[gone] = 0

        head, changed = np.arange(count), np.zeros(count, dtype=bool)
        head[gone], changed[kept], changed[gone] = kept, True, True
        stale = changed[first] | changed[second]
        fresh = priced(head[first[stale]], head[second[stale]])
        first = np.concatenate([first[~stale], fresh[0]])
        second = np.concatenate([second[~stale], fresh[1]])
        costs = np.concatenate([costs[~stale], fresh[2]])
        if not len(costs):
            first, second, costs = new_edges()

    kept, gone, costs = (np.concatenate(column) for column in zip(*merges, strict=True))
    order = np.argsort(costs, kind="stable")
    return Dendrogram(count, kept[order], gone[order], costs[order])


def _mutually_cheapest(first: Rows, second: Rows, costs: Floats, count: int) -> Rows:
    """The edges that are the cheapest at both of their ends. Ties go to the earlier edge."""
    # Floats that are not negative sort as their bits do.
    ranks = np.maximum(costs, 0).view(np.int32).astype(np.int64) << 32 | np.arange(len(costs))
    cheapest = np.full(count, np.iinfo(np.int64).max)
    np.minimum.at(cheapest, first, ranks)
    np.minimum.at(cheapest, second, ranks)
    return np.flatnonzero((cheapest[first] == ranks) & (cheapest[second] == ranks))
