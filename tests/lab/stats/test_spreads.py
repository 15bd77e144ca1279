"""Intervals and tests over a few policies, on made-up figures whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from boardwright.lab.stats.intervals import Estimate
from boardwright.lab.stats.spreads import deviations, moderated, spread_of
from boardwright.lab.stats.sums import Sums

DEALS = 10_000


def pooled(means):
    """Of policies that each played an equal share of deals. Luck alone gives it a variance of 1."""
    spread = spread_of(deviations(means, [1] * len(means)))
    return Estimate(float(np.mean(means)), 1.0, DEALS, spread)


def drawn(rng, disagreement, truth=0.0, policies=4):
    return pooled(truth + rng.normal(0, np.hypot(1, disagreement) * policies**0.5, policies))


def test_policies_that_disagree_are_a_sample_for_students_t():
    means = [53.0, 49.0, 61.0, 40.0]
    expected = stats.ttest_1samp(means, 30)
    assert pooled(means).ci == pytest.approx(tuple(expected.confidence_interval()))
    assert pooled(means).p_value(30) == pytest.approx(expected.pvalue)


def test_policies_that_agree_by_luck_narrow_nothing():
    alone = Estimate(2.0, 1.0, DEALS)
    assert (pooled([2.0] * 4).ci, pooled([2.0] * 4).p_value()) == (alone.ci, alone.p_value())


@pytest.mark.parametrize("disagreement", [0, 1, 3, 30])
def test_false_findings_stay_rare_far_into_the_tail(disagreement):
    rng = np.random.default_rng(1)
    p_values = np.array([drawn(rng, disagreement).p_value() for _ in range(4_000)])
    assert (p_values < 0.05).mean() < 0.06 and (p_values < 0.002).mean() < 0.004


@pytest.mark.parametrize("items", [12, 100])
@pytest.mark.parametrize("unlikeness", [0, 1.5])
def test_so_they_do_when_items_borrow_from_each_other(items, unlikeness):
    rng, p_values = np.random.default_rng(2), []
    for _ in range(4_000 // items):
        family = {at: drawn(rng, 2 * rng.lognormal(0, unlikeness)) for at in range(items)}
        p_values += [one.p_value() for one in moderated(family).values()]
    assert np.mean(np.less(p_values, 0.05)) < 0.065 and np.mean(np.less(p_values, 0.002)) < 0.006


def test_borrowing_finds_what_four_policies_alone_cannot():
    rng = np.random.default_rng(3)
    family = {at: drawn(rng, 0.5, truth=6) for at in range(100)}
    assert sum(one.p_value() < 0.002 for one in family.values()) < 40
    assert sum(one.p_value() < 0.002 for one in moderated(family).values()) > 90


def test_groups_add_up_however_the_deals_are_cut():
    values, games, group = np.arange(20).reshape(2, 10), np.ones(10, int), np.arange(10) % 3
    first, second = (
        Sums.of_groups(values[:, part], games[part], group[part], 3)
        for part in (slice(2), slice(2, None))
    )
    assert [sums.total[0] for sums in (first + second).groups] == [18, 12, 15]
    assert (first + second).variance(1) == Sums.of(values, games).variance(1)
