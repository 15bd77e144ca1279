"""The smallest change that evens out some piles enough, if each effect were a straight line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SURE = 2.5  # standard errors
# To turn a knob at all costs 1. The first two are the costs of a whole range.
_DISTANCE_COST = 1.0
_DRIFT_COST = 2.0  # of what the turns of a field add up to, since that moves the game's scores
_LEVEL_COST = 1.0  # of meeting anywhere but at the usual effect
_LEAST_COST = 0.25  # of an item that is changed again, when they are put in order
_LEVELS = 81
_QUARTILE = 0.6745  # of a normal distribution, in standard deviations
_NEAR_ENOUGH = 1.1  # times the least variance, where the aim is out of reach


class Pile(NamedTuple):
    """By item: its effect, the standard error of that, its slope in each field, how far each field
    is `turned` already, and the further turns that it may take."""

    effects: Floats
    noises: Floats
    slopes: Floats
    turned: Floats
    allowed: Floats

    @property
    def known(self) -> Floats:
        """The effects, less what is likely to be luck in those that do not stand out."""
        usual = np.median(self.effects)
        gaps = self.effects - usual
        real = max(0.0, (np.median(np.abs(gaps)) / _QUARTILE) ** 2 - np.mean(self.noises**2))
        trust = np.where(
            np.abs(gaps) > SURE * self.noises, 1, real / (real + self.noises**2 + 1e-12)
        )
        return np.asarray(usual + trust * gaps)

    @property
    def squares(self) -> float:
        """The sum of the squared distances of the known effects from their mean."""
        return float(len(self.effects) * np.var(self.known))


class _Plans(NamedTuple):
    """The n-th plan for a level brings the n items that gain most to it."""

    turns: Floats
    order: NDArray[np.intp]
    costs: Floats
    squares: Floats
    means: Floats  # of the effects, from the level

    def first(self, count: int) -> Floats:
        turns = self.turns.copy()
        turns[self.order[count:]] = 0
        return turns


def smallest(piles: Sequence[Pile], aim: float, unknown: float, reach: float) -> list[Floats]:
    """For each pile, the turns by item and field that bring the spread down to the `aim`, or else
    about as near as any do. `unknown` is the variance that the known effects leave out.

    Where the strongest cannot be brought down, the others must rise. So the items may meet away
    from the usual effect, by up to a share of the way to the farthest, which is the `reach`."""
    count = sum(len(pile.effects) for pile in piles)
    plans = [_plans(pile, aim, reach) for pile in piles]
    costs, squares, picks = np.zeros(1), np.full(1, count * unknown), np.zeros((1, 0), int)
    for own in plans:
        more, left = np.ravel([one.costs for one in own]), np.ravel([one.squares for one in own])
        worthy = _frontier(more, left)
        costs, squares = (costs[:, None] + more[worthy]).ravel(), squares[:, None] + left[worthy]
        kept = _frontier(costs, squares.ravel())
        costs, squares = costs[kept], squares.ravel()[kept]
        picks = np.column_stack([picks[kept // len(worthy)], worthy[kept % len(worthy)]])
    bar = count * aim**2 if squares[-1] <= count * aim**2 else _NEAR_ENOUGH * squares[-1]
    best = picks[np.argmax(squares <= max(bar, squares[-1]))]
    places = (divmod(pick, len(own[0].costs)) for own, pick in zip(plans, best, strict=True))
    return [own[level].first(items) for own, (level, items) in zip(plans, places, strict=True)]


def _frontier(costs: Floats, squares: Floats) -> NDArray[np.intp]:
    """The plans that leave less than any cheaper one does, the cheapest first."""
    order = np.lexsort((squares, costs))
    least = np.minimum.accumulate(squares[order])
    return order[least < np.append(np.inf, least[:-1])]


def _plans(pile: Pile, aim: float, reach: float) -> list[_Plans]:
    """An item that is changed at all is mended in full. So the level is the usual effect, or else
    near where the mean ends up."""
    known, near = pile.known, aim / 2
    usual, others = np.median(known), np.linspace(known.min(), known.max(), _LEVELS * bool(reach))
    levels = usual, *(usual + reach * (others - usual))
    plans = [_towards(level, pile, near**2) for level in levels]
    for one in plans[1:]:
        one.costs[:] += _LEVEL_COST
        one.squares[np.abs(one.means) > near] = np.inf
    return plans


def _towards(level: float, pile: Pile, price: float) -> _Plans:
    """Each field in turn brings its item as near as is worth the `price`, in squared effect."""
    ranges = np.maximum(1, np.ptp(pile.allowed, axis=2))

    def cost(turns: Floats) -> Floats:
        return np.asarray((turns != 0) + _DISTANCE_COST * np.abs(turns) / ranges[:, :, None])

    costs = cost(pile.turned[:, :, None] + pile.allowed) - cost(pile.turned[:, :, None])
    start, items = pile.known - level, np.arange(len(pile.allowed))
    gaps, turns, paid = start, np.zeros_like(pile.slopes), np.zeros_like(pile.slopes)
    fields = range(turns.shape[1])
    for field in [*fields] * min(3, len(fields)):
        moves = (pile.allowed[:, field] - turns[:, [field]]) * pile.slopes[:, [field]]
        reached = gaps[:, None] + moves
        is_idle = (pile.slopes[:, [field]] == 0) & (pile.allowed[:, field] != 0)
        priced = reached**2 + (price + 1e-12) * costs[:, field]
        best = np.argmin(np.where(is_idle, np.inf, priced), axis=1)
        turns[:, field] = pile.allowed[items, field, best]
        paid[:, field], gaps = costs[items, field, best], reached[items, best]
    gains = start**2 - gaps**2
    order = np.argsort(-gains / np.maximum(_LEAST_COST, paid.sum(axis=1)), kind="stable")

    def so_far(values: Floats) -> Floats:
        return np.insert(np.cumsum(values[order], axis=0), 0, 0, axis=0)

    drift = np.abs((pile.turned / ranges).sum(axis=0) + so_far(turns / ranges)).sum(axis=1)
    means = (start.sum() + so_far(gaps - start)) / len(items)
    squares = np.maximum(0, start @ start - so_far(gains) - len(items) * means**2)
    return _Plans(turns, order, so_far(paid.sum(axis=1)) + _DRIFT_COST * drift, squares, means)
