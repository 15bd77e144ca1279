"""The lab's own arithmetic, against SciPy's and against exact fractions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from boardwright.lab.stats.corrections import benjamini_hochberg, holm
from boardwright.lab.stats.intervals import Estimate, Rate, wilson
from boardwright.lab.stats.sums import Sums, histogram


def estimate(kind, values):
    sums = Sums.of(np.array([values]), np.ones(len(values), np.int64))
    return kind(sums.total[0] / sums.games, sums.variance(0), sums.deals)


def test_a_mean_has_students_interval_and_p_value():
    values = [3, 9, -2, 4, 4, 11, 0, 7, 5, -6, 1, 2]
    expected = stats.ttest_1samp(values, 0)
    assert estimate(Estimate, values).ci == pytest.approx(expected.confidence_interval())
    assert estimate(Estimate, values).p_value() == pytest.approx(expected.pvalue)


@pytest.mark.parametrize(("wins", "games"), [(0, 20), (3, 20), (130, 200), (200, 200)])
def test_wilsons_interval(wins, games):
    expected = stats.binomtest(wins, games).proportion_ci(method="wilson")
    assert wilson(wins / games, games) == pytest.approx(expected, abs=1e-6)


def test_a_few_wins_in_a_row_prove_nothing():
    rate = estimate(Rate, [1, 1, 1, 1])
    assert rate.ci[0] < 0.5 and rate.ci[1] == 1
    assert rate.p_value(0.5) > 0.05
    assert estimate(Estimate, [1, 1, 1]).p_value() == 0.25


def test_holm_stops_at_the_first_test_that_fails():
    # The thresholds are 0.0125, 0.0167, 0.025 and 0.05.
    assert holm([0.04, 0.01, None, 0.03, 0.016]) == [False, True, False, False, True]


def test_the_foremost_tests_share_half_of_the_risk():
    rest, first = [0.5] * 39, [True] + [False] * 40
    assert not holm([0.024, 0.0012, *rest])[0]
    # The second needs 0.025 / 40, or once the first has passed, 0.05 / 40.
    assert holm([0.024, 0.0012, *rest], first) == [True, True] + [False] * 39
    assert not any(holm([0.026, 0.0012, *rest], first))
    assert holm([0.016, 0.5, 0.5], [True, True, False]) == [True, False, False]


@given(st.lists(st.integers(1, 997).map(lambda n: n / 9973), min_size=1, max_size=30))
def test_benjamini_hochberg_agrees_with_scipy(p_values):
    assert benjamini_hochberg(p_values) == list(stats.false_discovery_control(p_values) <= 0.05)


@given(
    st.lists(st.tuples(st.integers(-(2**62), 2**62), st.integers(1, 3)), max_size=20),
    st.integers(0, 20),
)
def test_sums_are_exact_however_the_deals_are_split(deals, cut):
    def sums(some):
        values, games = np.array(some, np.int64).reshape(-1, 2).T
        return Sums.of(values[None], games)

    both = sums(deals[:cut]) + sums(deals[cut:])
    assert both.total[0] == sum(value for value, _ in deals)
    assert both.squares[0] == sum(value**2 for value, _ in deals)
    assert both.times_games[0] == sum(value * games for value, games in deals)


def test_a_short_last_deal_adds_no_variance_to_a_constant():
    assert Sums.of(np.array([[300, 300, 100]]), np.array([3, 3, 1])).variance(0) == 0


def test_a_histogram_has_a_bounded_number_of_bins():
    assert histogram(np.array([-3, 5, 5])) == {-3: 1, 5: 2}
    wide = histogram(np.arange(0, 2**31, 9973))
    assert len(wide) < 12_000 and wide.total() == len(range(0, 2**31, 9973))
