"""The plan for a pile, where each point is worth 1."""

import numpy as np

from boardwright.lab.tuning.levelling import Forecast, cheapest


def plan(effects, least, luck=0.5):
    count = len(effects)
    forecast = Forecast(np.array(effects, float), np.full(count, luck), np.ones((count, 1)))
    allowed = np.tile(np.arange(least, 11.0), (count, 1, 1))
    return cheapest(forecast, allowed, price=0.5)[:, 0].tolist()


def test_a_strong_item_comes_down_alone():
    assert plan([10] + [0] * 9, least=-10) == [-10] + [0] * 9


def test_if_it_cannot_come_down_the_others_rise():
    assert plan([10] + [0] * 9, least=-2) == [0] + [10] * 9


def test_luck_is_not_chased():
    assert plan([2, -2, 0, 1], least=-10, luck=5) == [0] * 4
