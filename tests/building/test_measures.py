"""Worked by hand. ANPs 0 and 1 share two images, 1 and 2 one, and 3 is always alone."""

from math import sqrt

import numpy as np
import polars as pl
import pytest

from mvso_kg.building.evaluation import measures

SEEN = measures.CoOccurrence.of(
    np.array([0, 0, 1, 1, 2, 2, 3]), np.array([0, 1, 0, 1, 1, 2, 3]), np.arange(4)
)
# The vectors are (2, 2, 0), (2, 3, 1) and (0, 1, 1).
D01, D12, D02 = 1 - 10 / sqrt(8 * 14), 1 - 4 / sqrt(14 * 2), 1 - 2 / sqrt(8 * 2)


def test_relatedness_is_over_the_pairs_that_co_occur():
    first, second = SEEN.pairs()
    assert list(zip(first, second, strict=True)) == [(0, 1), (1, 2)]
    vectors = np.array([[1, 0], [0.6, 0.8], [0, 1], [0, 1]], np.float32)
    errors = measures.relatedness_errors(vectors, first, second, SEEN.distances(first, second))
    assert errors == pytest.approx([(0.4 - D01) ** 2, (0.2 - D12) ** 2], abs=1e-6)


def test_one_tag_that_spells_two_anps_is_no_co_occurrence():
    assert not len(
        measures.CoOccurrence.of(np.array([0, 0]), np.array([0, 1]), np.array([5, 5])).pairs()[0]
    )


@pytest.mark.parametrize(
    ("clusters", "expected"),
    [
        ([0, 0, 0, 0], ((D01 + D12 + D02) / 3, 1)),
        ([0, 1, 0, 1], (D02, 1)),
        ([0, 1, 2, 2], (None, 0)),
    ],
)
def test_semantic_consistency_divides_by_pairs_and_skips_loners(clusters, expected):
    assert measures.semantic_consistency(SEEN, np.arange(4), np.array(clusters)) == pytest.approx(
        expected
    )


def test_sentiment_consistency_is_the_mean_variance():
    members = pl.DataFrame({"number": [0, 0, 1, 1, 1, 2], "value": [1.0, 0, 0, 0, 3, 9]})
    assert measures.sentiment_consistency(members) == pytest.approx(((0.25 + 2) / 2, 2))
