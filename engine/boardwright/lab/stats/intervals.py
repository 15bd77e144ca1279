"""Estimates, with their intervals and tests."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache

Interval = tuple[float, float]
ALPHA = 0.05


@lru_cache(maxsize=64)
def _reach(deals: int) -> float:
    """How many standard errors a 95% interval spans on each side."""
    from scipy import special  # scipy.stats takes a second longer to import

    return float(special.stdtrit(deals - 1, 1 - ALPHA / 2))


def _p_value(distance: float, variance: float, deals: int) -> float:
    """Student's t. However alike the deals are, they may all lean one way by luck."""
    from scipy import special

    if not distance:
        return 1.0
    t = abs(distance) / math.sqrt(variance) if variance > 0 else math.inf
    return max(2 * float(special.stdtr(deals - 1, -t)), math.ldexp(1, 1 - deals))


@dataclass(frozen=True)
class Estimate:
    """A mean over deals. With no deal it has no value, and with one no variance."""

    value: float | None = None
    variance: float | None = None
    deals: int = 0

    @property
    def ci(self) -> Interval | None:
        if self.value is None or self.variance is None:
            return None
        half = _reach(self.deals) * math.sqrt(self.variance)
        return self.value - half, self.value + half

    def p_value(self, against: float = 0.0) -> float | None:
        if self.value is None or self.variance is None:
            return None
        return _p_value(self.value - against, self.variance, self.deals)


class Rate(Estimate):
    """A mean of values from 0 to 1. Wilson's interval stays inside that range, and stays wide when
    a few games all went one way. Shared wins and rotated seats change the variance, so it uses the
    number of coin tosses that would vary as much."""

    def _tosses(self, value: float) -> float:
        return value * (1 - value) / self.variance if self.variance else self.deals

    @property
    def ci(self) -> Interval | None:
        if self.value is None or self.variance is None:
            return None
        return wilson(self.value, self._tosses(self.value), _reach(self.deals))

    def p_value(self, against: float = 0.0) -> float | None:
        if self.value is None or self.variance is None:
            return None
        variance = against * (1 - against) / self._tosses(self.value)
        return _p_value(self.value - against, variance, self.deals)


@dataclass(frozen=True)
class Skewed(Estimate):
    """A mean of many small losses and a few large gains. A sample that missed some gains has a low
    mean and a low variance too, and Student's t would be too sure of it. So, as in Wilson's
    interval, a higher mean is judged by the variance that it would have: `slope` more per unit."""

    slope: float = 0.0

    @property
    def ci(self) -> Interval | None:
        if self.value is None or self.variance is None:
            return None
        reach = _reach(self.deals)
        shift = reach**2 * self.slope / 2
        above = shift + math.sqrt(shift**2 + reach**2 * self.variance)
        return self.value - reach * math.sqrt(self.variance), self.value + above

    def p_value(self, against: float = 0.0) -> float | None:
        if self.value is None or self.variance is None:
            return None
        variance = self.variance + self.slope * max(0.0, against - self.value)
        return _p_value(self.value - against, variance, self.deals)


def wilson(rate: float, trials: float, reach: float = 1.959964) -> Interval:
    weight = reach**2 / trials
    centre = (rate + weight / 2) / (1 + weight)
    half = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return max(0.0, min(rate, centre - half)), min(1.0, max(rate, centre + half))
