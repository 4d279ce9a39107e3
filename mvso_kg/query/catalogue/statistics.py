"""The statistics that SPARQL and Cypher cannot express."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

_Z_95 = 1.959964


def weighted_quantile(values: Sequence[float], weights: Sequence[float], share: float) -> float:
    """The quantile of sorted values, each repeated by its weight. On a step, the two sides' mean.

    >>> weighted_quantile([1, 2, 10], [1, 1, 2], 0.5)
    6.0
    """
    totals = list(accumulate(weights))
    place, slack = share * totals[-1], 1e-12 * totals[-1]
    below, above = bisect_left(totals, place - slack), bisect_right(totals, place + slack)
    return (values[below] + values[min(above, len(values) - 1)]) / 2


def median_interval(
    values: Sequence[float], weights: Sequence[float], effective_size: float
) -> tuple[float, float]:
    """A 95% interval for the median that assumes no distribution (Woodruff's)."""
    reach = min(0.5, _Z_95 * 0.5 / math.sqrt(effective_size))
    return weighted_quantile(values, weights, 0.5 - reach), weighted_quantile(
        values, weights, 0.5 + reach
    )
