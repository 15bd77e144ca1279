"""Chooses the changes that would even out one pile, if each item's effect were a straight line."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_DISTANCE_COST = 0.5  # of turning a knob through its whole range, where turning it at all costs 1
_LEVELS = 41


class Forecast(NamedTuple):
    """By item: its effect, how much of that luck could explain, and its slope in each field."""

    effects: Floats
    luck: Floats
    slopes: Floats


def cheapest(forecast: Forecast, allowed: Floats, price: float) -> Floats:
    """The turns, by item and field, with the least sum of squared effects plus the `price` of each
    turn. `allowed` has those that each may take.

    The items need not meet at their present mean: where the strongest cannot be brought down, the
    others must rise. So every level is tried."""
    ranges = np.maximum(1, np.ptp(allowed, axis=2, keepdims=True))
    prices = price * ((allowed != 0) + _DISTANCE_COST * np.abs(allowed) / ranges)
    start = forecast.effects
    plans = (
        _towards(level, forecast, allowed, prices)
        for level in (start.mean(), *np.linspace(start.min(), start.max(), _LEVELS))
    )
    return min(plans, key=lambda plan: plan[0])[1]


def _towards(
    level: float, forecast: Forecast, allowed: Floats, prices: Floats
) -> tuple[float, Floats]:
    """The cost, and the turns. Each field in turn brings its item as near as is worth the price."""
    effects, items = forecast.effects, np.arange(len(allowed))
    turns, paid = np.zeros_like(forecast.slopes), np.zeros_like(forecast.slopes)
    is_clear = np.abs(effects - level) > forecast.luck
    fields = range(turns.shape[1])
    for field in [*fields] * min(3, len(fields)):
        moves = (allowed[:, field] - turns[:, [field]]) * forecast.slopes[:, [field]]
        reached = effects[:, None] + moves
        best = np.argmin((reached - level) ** 2 + prices[:, field], axis=1)
        turns[:, field] = allowed[items, field, best] * is_clear
        paid[:, field] = prices[items, field, best] * is_clear
        effects = np.where(is_clear, reached[items, best], effects)
    return float(len(effects) * effects.var() + paid.sum()), turns
