"""How far policies that were trained apart disagree."""

from __future__ import annotations

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from boardwright.lab.stats.intervals import Estimate, Spread

_FEWEST_TO_BORROW_FROM = 10
_MOST_BORROWED = 30  # degrees of freedom, since the items of a game are not quite independent

Name = TypeVar("Name")


def deviations(totals: Sequence[float], counts: Sequence[float]) -> list[float]:
    """How far each policy pulls a pooled figure, which is all the totals over all the counts.
    With equal counts, it is that policy's own figure less the pooled one."""
    if not (count := sum(counts)):
        return [0.0] * len(counts)
    pooled, usual = sum(totals) / count, count / len(counts)
    return [(total - pooled * own) / usual for total, own in zip(totals, counts, strict=True)]


def spread_of(pulls: Sequence[float]) -> Spread | None:
    if (count := len(pulls)) < 2:
        return None
    return Spread(math.fsum(pull * pull for pull in pulls) / (count * (count - 1)), count - 1)


def moderated(family: Mapping[Name, Estimate]) -> dict[Name, Estimate]:
    """Four policies say little of one item's spread, but much of the spreads of a hundred items.
    So each is drawn towards what is usual, as far as they are found to be alike. This is the
    moderated t of limma, on the ratio of the variance over policies to that over deals."""
    known = {
        name: (one.spread, one.variance)
        for name, one in family.items()
        if one.spread and one.spread.variance and one.variance
    }
    if len(known) < _FEWEST_TO_BORROW_FROM:
        return dict(family)
    from scipy import optimize, special

    def bias(freedom: float) -> float:  # of the logarithm of a variance
        return float(special.digamma(freedom / 2)) - math.log(freedom / 2)

    def noise(freedom: float) -> float:
        return float(special.polygamma(1, freedom / 2))

    logs = [math.log(own.variance / plain) - bias(own.freedom) for own, plain in known.values()]
    unlikeness = statistics.variance(logs) - noise(min(own.freedom for own, _ in known.values()))
    borrowed = min(_MOST_BORROWED, len(known) / 3)
    if unlikeness > noise(borrowed):
        borrowed = optimize.brentq(lambda freedom: noise(freedom) - unlikeness, 1e-6, borrowed)
    usual = math.exp(statistics.fmean(logs) + bias(borrowed))
    found = dict(family)
    for name, (own, plain) in known.items():
        freedom = own.freedom + borrowed
        variance = (own.freedom * own.variance + borrowed * usual * plain) / freedom
        found[name] = replace(family[name], spread=Spread(variance, freedom))
    return found
