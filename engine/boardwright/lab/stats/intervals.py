"""Estimates, with their intervals and tests."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

Interval = tuple[float, float]
ALPHA = 0.05


@lru_cache(maxsize=64)
def _reach(freedom: float) -> float:
    """How many standard errors a 95% interval spans on each side."""
    from scipy import special  # scipy.stats takes a second longer to import

    return float(special.stdtrit(freedom, 1 - ALPHA / 2))


def _student(distance: float, variance: float, freedom: float) -> float:
    from scipy import special

    if not distance:
        return 1.0
    t = abs(distance) / math.sqrt(variance) if variance > 0 else math.inf
    return 2 * float(special.stdtr(freedom, -t))


class Spread(NamedTuple):
    """The variance of a mean, as judged by how far the policies behind it disagree."""

    variance: float
    freedom: float


@dataclass(frozen=True)
class Estimate:
    """A mean over deals. With no deal it has no value, and with one no variance.

    With a `spread`, it is also a mean over policies. Its interval then holds both the one over
    deals and the one over policies, and it must pass both tests. The second is the exact one, but
    a few policies can agree by luck more closely than their games allow."""

    value: float | None = None
    variance: float | None = None
    deals: int = 0
    spread: Spread | None = None

    @property
    def ci(self) -> Interval | None:
        if self.value is None or self.variance is None:
            return None
        return widened(self._interval(self.value, self.variance), self.value, self.spread)

    def p_value(self, against: float = 0.0) -> float | None:
        if self.value is None or self.variance is None:
            return None
        distance, variance = self.value - against, self._if(self.value, self.variance, against)
        return max(
            _student(distance, variance, self.deals - 1),
            math.ldexp(1, 1 - self.deals),  # however alike the deals, all may lean one way by luck
            _student(distance, *self.spread) if self.spread else 0.0,
        )

    def _interval(self, value: float, variance: float) -> Interval:
        half = _reach(self.deals - 1) * math.sqrt(variance)
        return value - half, value + half

    def _if(self, value: float, variance: float, truth: float) -> float:
        """The variance that the mean would have, were this the truth."""
        return variance


class Rate(Estimate):
    """A mean of values from 0 to 1. Wilson's interval stays inside that range, and stays wide when
    a few games all went one way. Shared wins and rotated seats change the variance, so it uses the
    number of coin tosses that would vary as much."""

    @property
    def ci(self) -> Interval | None:
        return (ci := super().ci) and as_rates(ci)

    def _tosses(self, value: float, variance: float) -> float:
        return value * (1 - value) / variance if variance else self.deals

    def _interval(self, value: float, variance: float) -> Interval:
        return wilson(value, self._tosses(value, variance), _reach(self.deals - 1))

    def _if(self, value: float, variance: float, truth: float) -> float:
        return truth * (1 - truth) / self._tosses(value, variance)


@dataclass(frozen=True)
class Skewed(Estimate):
    """A mean of many small losses and a few large gains. A sample that missed some gains has a low
    mean and a low variance too, and Student's t would be too sure of it. So, as in Wilson's
    interval, a higher mean is judged by the variance that it would have: `slope` more per unit."""

    slope: float = 0.0

    def _interval(self, value: float, variance: float) -> Interval:
        reach = _reach(self.deals - 1)
        shift = reach**2 * self.slope / 2
        above = shift + math.sqrt(shift**2 + reach**2 * variance)
        return value - reach * math.sqrt(variance), value + above

    def _if(self, value: float, variance: float, truth: float) -> float:
        return variance + self.slope * max(0.0, truth - value)


def given(mean: Estimate, rate: Estimate) -> Estimate:
    """The mean over just those games in which something happened, from the `mean` over all, where
    the others count 0, and the `rate` at which it happened."""
    if mean.value is None or not rate.value:
        return Estimate()
    value, variance = mean.value / rate.value, None
    deals = round(mean.deals * rate.value)
    if mean.variance is not None and rate.variance is not None and deals > 1:
        variance = max(0.0, mean.variance - value**2 * rate.variance) / rate.value**2
    spread = mean.spread and mean.spread._replace(variance=mean.spread.variance / rate.value**2)
    return replace(mean, value=value, variance=variance, deals=deals, spread=spread)


def widened(ci: Interval, value: float, spread: Spread | None) -> Interval:
    half = _reach(spread.freedom) * math.sqrt(spread.variance) if spread else 0.0
    return min(ci[0], value - half), max(ci[1], value + half)


def as_rates(ci: Interval) -> Interval:
    return max(0.0, ci[0]), min(1.0, ci[1])


def wilson(rate: float, trials: float, reach: float = 1.959964) -> Interval:
    weight = reach**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    half = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))
