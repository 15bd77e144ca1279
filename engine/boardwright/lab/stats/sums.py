"""Running totals in whole numbers. They are exact, so it never matters who played what."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
_KEPT_BITS = 10


@dataclass(frozen=True)
class Sums:
    """Of several measures over some deals. A deal's value is the total of its games' values.
    The arrays hold a Python integer for each measure. `groups` has the same for each share of the
    deals, where they were shared out among policies."""

    deals: int
    games: int
    games_squared: int
    total: NDArray[Any]
    squares: NDArray[Any]
    times_games: NDArray[Any]
    groups: tuple[Sums, ...] = ()

    @classmethod
    def of(cls, values: Numbers, games: Numbers) -> Sums:
        """`values` has a row for each measure and a column for each deal, of so many `games`."""
        deals = len(games)
        total = values.sum(axis=1).astype(object)
        squares = np.einsum("ij,ij->i", values, values).astype(object)
        safe = math.isqrt((2**63 - 1) // max(1, deals))
        reach = np.maximum(values.max(axis=1, initial=0), -values.min(axis=1, initial=0))
        for row in np.flatnonzero(reach > safe):
            exact = values[row].astype(object)
            total[row], squares[row] = exact.sum(), exact @ exact
        full = int(games.max(initial=0))
        short = np.flatnonzero(games < full)
        missing = values[:, short].astype(object) * (full - games[short]).astype(object)
        times_games = total * full - missing.sum(axis=1)
        return cls(deals, int(games.sum()), int(games @ games), total, squares, times_games)

    @classmethod
    def of_groups(cls, values: Numbers, games: Numbers, group: Numbers, count: int) -> Sums:
        """`group` says which of the `count` each deal is in."""
        if count == 1:
            return cls.of(values, games)
        groups = tuple(cls.of(values[:, group == at], games[group == at]) for at in range(count))
        return replace(sum(groups[1:], groups[0]), groups=groups)

    def __add__(self, other: Sums) -> Sums:
        sums = {name: mine + vars(other)[name] for name, mine in vars(self).items()}
        sums["groups"] = tuple(a + b for a, b in zip(self.groups, other.groups, strict=True))
        return Sums(**sums)

    def less(self, times: Fraction, rows: Sequence[tuple[int, int, int]]) -> Sums:
        """With `x - times * y` in place of `x`, for the rows of each `x`, `y` and `x - y`."""
        total, squares, times_games = (
            a.copy() for a in (self.total, self.squares, self.times_games)
        )
        for x, y, apart in rows:
            total[x] -= times * total[y]
            times_games[x] -= times * times_games[y]
            squares[x] += times * (times * squares[y] + squares[apart] - squares[x] - squares[y])
        groups = tuple(group.less(times, rows) for group in self.groups)
        return replace(self, total=total, squares=squares, times_games=times_games, groups=groups)

    def variance(self, row: int) -> float:
        """Of the mean per game, with the deal as the sampling unit. It needs two deals."""
        total, games = self.total[row], self.games
        spread = (
            self.squares[row] * games**2
            - 2 * total * self.times_games[row] * games
            + total**2 * self.games_squared
        )
        return float(spread * self.deals / (games**4 * (self.deals - 1)))


def histogram(values: Numbers) -> Counter[int]:
    """Large values keep only their leading bits, so that the number of bins is bounded."""
    if not len(values):
        return Counter()
    if values.min() >= 0 and values.max() < 1 << _KEPT_BITS:
        return Counter({v: n for v, n in enumerate(np.bincount(values).tolist()) if n})
    dropped = np.maximum(0, np.frexp(values)[1] - _KEPT_BITS)
    bins, counts = np.unique(values >> dropped << dropped, return_counts=True)
    return Counter(dict(zip(bins.tolist(), counts.tolist(), strict=True)))
