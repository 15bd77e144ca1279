"""The plan for some piles, where each point is worth 1."""

import numpy as np
import pytest

from boardwright.lab.tuning.levelling import Pile, smallest


def pile(effects, least=-10, noise=0.01):
    count = len(effects)
    allowed = np.tile(np.arange(least, 11.0), (count, 1, 1))
    slopes = np.ones((count, 1))
    return Pile(np.array(effects, float), np.full(count, noise), slopes, 0 * slopes, allowed)


def plan(*piles, aim, reach=1):
    return np.concatenate(smallest(piles, aim, 0, reach))[:, 0].tolist()


def test_a_strong_item_comes_down_alone_and_all_the_way():
    assert plan(pile([10] + [0] * 9), aim=1.5) == [-10] + [0] * 9


@pytest.mark.parametrize("aim, worst", [(3, []), (2, [-10]), (1.2, [-10, 6]), (0.5, [-10, 6, -4])])
def test_the_worst_are_mended_until_the_aim_is_met(aim, worst):
    """The spread is 2.7, and then 1.6, 0.9 and 0.2."""
    turns = plan(pile([10, -6, 4, 1] + [0] * 16), aim=aim)
    assert turns == worst + [0] * (20 - len(worst))


def test_the_worst_are_found_across_piles():
    turns = plan(pile([3, 0, 0, 0, 0]), pile([0, 0, 0, 8, -7]), aim=1)
    assert turns == [0] * 8 + [-8, 7]


def test_if_it_cannot_come_down_the_others_rise_no_further_than_they_must():
    """A gap of 4 or less between it and nine others leaves a spread under 1.3."""
    stuck = pile([10] + [0] * 9, least=-2)
    assert plan(stuck, aim=1.3) == [-2] + [4] * 9
    assert plan(stuck, aim=1.3, reach=0) == [-2] + [0] * 9


def test_luck_is_not_chased():
    assert plan(pile([2, -2, 0, 1], noise=2), aim=0.1) == [0] * 4
