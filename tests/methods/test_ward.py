import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

from mvso_kg.base.arrays import unit
from mvso_kg.base.neighbours import Shortlist
from mvso_kg.methods.density_peaks import DensityPeaks
from mvso_kg.methods.ward import ward

seeds = st.integers(0, 1000)


def points(seed, count):
    return np.random.default_rng(seed).normal(size=(count, 5)).astype(np.float32)


def test_worked_merges():
    tree = ward(np.array([[0], [1], [5]], np.float32), np.triu_indices(3, 1))
    assert tree.costs == pytest.approx([0.5, 2 / 3 * 4.5**2])
    assert tree.cut(2).tolist() == [0, 0, 1]
    assert tree.count_at(1) == 2


@given(seeds, st.integers(2, 40))
def test_a_complete_graph_gives_scipys_ward(seed, count):
    expected = linkage(points(seed, count), "ward")[:, 2] ** 2 / 2
    tree = ward(points(seed, count), np.triu_indices(count, 1))
    assert tree.costs == pytest.approx(expected, abs=1e-3)


@given(seeds, st.integers(1, 30))
def test_a_disconnected_graph_still_gives_any_count(seed, count):
    tree = ward(points(seed, 30), (np.array([0]), np.array([1])), damping=0.7)
    assert len(set(tree.cut(count))) == count


def test_identical_rows_respect_the_size_limit():
    tree = ward(np.ones((50, 3), np.float32), np.triu_indices(50, 1), largest=7)
    assert np.bincount(tree.cut(1)).max() <= 7


def test_the_shortlist_equals_brute_force():
    rows, groups = unit(points(0, 700)), np.arange(700) % 3
    products = rows @ rows.T - 9 * np.eye(700)
    expected = [np.where(groups == group, products, -9).argmax(axis=1) for group in range(3)]
    np.testing.assert_array_equal(Shortlist.of(rows, 2, groups).rows[:, :, 0].T, expected)


def test_a_lone_distant_row_outranks_a_crowds_second_member():
    rows = unit(np.array([[1, 0], [1, 0.1], [1, -0.1], [0, 1]]))
    peaks = DensityPeaks.of(rows, np.array([9, 9, 9, 1]), spread=1)
    assert peaks.cut(2).tolist() == [0, 0, 0, 1]
