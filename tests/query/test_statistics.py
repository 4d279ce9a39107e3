import statistics

from hypothesis import given
from hypothesis import strategies as st

from mvso_kg.query.catalogue.statistics import median_interval, weighted_quantile


@given(st.dictionaries(st.integers(-50, 50), st.integers(1, 9), min_size=1))
def test_a_weighted_median_is_the_median_of_the_repeated_values(weights):
    values = sorted(weights)
    repeated = [value for value in values for _ in range(weights[value])]
    assert weighted_quantile(values, [weights[v] for v in values], 0.5) == statistics.median(
        repeated
    )


def test_the_interval_for_100_values_is_about_ten_ranks_each_way():
    assert median_interval(range(1, 101), [1] * 100, 100) == (41, 60)
