"""What tuning aims for, and how near some games come to it."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from boardwright.diagnostics import WrongUse, suggest
from boardwright.lab.metrics.estimates import Estimates, is_rate
from boardwright.lab.metrics.measures import Key, Measures
from boardwright.lab.stats.corrections import benjamini_hochberg, holm
from boardwright.lab.stats.intervals import Estimate, Interval

FAIR_SEATS, EVEN_ITEMS = "fair-seats", "even-items"
_FORMS = f"write `{FAIR_SEATS}`, `{EVEN_ITEMS}`, or a metric and a value such as `turns=30`"
_REACH = 1.96
_UNCOMPARED = (
    "mean_score",
    "winner_mean",
    "drawn",
    "played",
    "won",
    "edge",
    "luck",
    "rest",
    "parted",
)


@dataclass(frozen=True)
class Reading:
    """`gaps` are how far each figure is from its target, with its sign, and `noise` is the standard
    error of the widest. A goal that `is_off` is missed by more than luck."""

    value: float
    ci: Interval | None
    gaps: tuple[float, ...]
    noise: float
    is_off: bool

    @property
    def gap(self) -> float:
        return max(map(abs, self.gaps))


@dataclass(frozen=True)
class Goal:
    """It is met if the gap is within `tolerance`. That of `even-items` is at first a share of the
    spread before, and `given` makes it a spread."""

    text: str
    name: str
    tolerance: float
    target: float = 0.0
    key: Key | None = None
    is_share: bool = True

    def given(self, before: Reading | None) -> Goal:
        if self.name == EVEN_ITEMS and before:
            return replace(self, tolerance=self.tolerance * before.value)
        return self

    def read(self, estimates: Estimates) -> Reading | None:
        """None if the games are too few to tell."""
        if estimates.sums.deals < 2:
            return None
        if self.name == FAIR_SEATS:
            return _fairness(estimates)
        if self.name == EVEN_ITEMS:
            return _spread(list(item_effects(estimates).values()))
        assert self.key
        found = estimates[self.key]
        if found.value is None and self.key.measure == "actions.mean":
            found = Estimate(0.0, 0.0, estimates.sums.deals)
        if found.value is None or found.ci is None:
            return None
        is_off = not found.ci[0] <= self.target <= found.ci[1]
        return Reading(found.value, found.ci, (found.value - self.target,), _noise(found), is_off)

    def is_met(self, reading: Reading | None) -> bool:
        if reading is None:
            return False
        return reading.gap <= self.tolerance or (self.name == EVEN_ITEMS and not reading.is_off)


def read_goal(text: str, measures: Measures) -> Goal:
    aim, *within = (part.strip() for part in re.split("[~±]", text, maxsplit=1))
    name, equals, value = (part.strip() for part in aim.rpartition("="))
    if aim in (FAIR_SEATS, EVEN_ITEMS):
        if measures.game.players == 1 and (aim == FAIR_SEATS or measures.stakes.is_score):
            raise WrongUse(f"`{aim}` is about win rates, so it needs two players or more")
        if measures.stakes.is_score:
            raise WrongUse(f"`{aim}` is about win rates, and all score alike: try `score=N`")
        if measures.stakes.is_common and aim == FAIR_SEATS:
            raise WrongUse("all win or lose together, so the seats are fair: try `table_wins=50%`")
        usual = 0.015 if aim == FAIR_SEATS else 0.5
        return Goal(text, aim, _share(within[0], text) if within else usual)
    keys = {key.metric: key for key in measures.rows if not key.measure.endswith(_UNCOMPARED)}
    if not equals:
        close = suggest(aim, [FAIR_SEATS, EVEN_ITEMS]) if aim not in keys else ""
        raise WrongUse(f"`{aim}` is not a goal: {close if 'mean' in (close or '') else _FORMS}")
    if not (key := keys.get(name)):
        raise WrongUse(f"`{name}` is not a metric of this game: {suggest(name, keys)}")
    is_share = is_rate(key) or measures.is_share(key)
    target = _number(value, 1, text)
    if is_share and not -1 <= target <= 1:
        raise WrongUse(f"`{name}` is a share: write {target / 100:g} or {target:g}%")
    if not is_share and value.endswith("%"):
        raise WrongUse(f"`{name}` is not a share: write its value without `%`")
    if is_share and within:
        tolerance = _share(within[0], text)
    else:
        tolerance = _tolerance(within[0] if within else "2%", abs(target), text)
    return Goal(text, name, tolerance, target, key, is_share)


def _number(text: str, whole: float, goal: str) -> float:
    """A percentage is of the `whole`."""
    try:
        number = float(text.removesuffix("%")) * (whole / 100 if text.endswith("%") else 1)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise WrongUse(f"in the goal `{goal}`, `{text}` is not a number")
    return number


def _tolerance(text: str, whole: float, goal: str) -> float:
    if (tolerance := _number(text, whole, goal)) < 0:
        raise WrongUse(f"in the goal `{goal}`, the tolerance must not be negative")
    return tolerance


def _share(text: str, goal: str) -> float:
    if (share := _tolerance(text, 1, goal)) >= 1:
        hint = "write less than 100%" if text.endswith("%") else f"did you mean `{text}%`?"
        raise WrongUse(f"in the goal `{goal}`, the tolerance is a share: {hint}")
    return share


def variance_of(estimate: Estimate) -> float:
    """With the disagreement of policies."""
    return max(estimate.variance or 0.0, estimate.spread.variance if estimate.spread else 0.0)


def _noise(estimate: Estimate) -> float:
    return math.sqrt(variance_of(estimate))


def _fairness(estimates: Estimates) -> Reading:
    seats = [str(seat) for seat in range(estimates.measures.game.players)]
    places = [(group, seat) for group in ("positions", "seats") for seat in seats]
    rates = [estimates[Key(f"{group}.win_rate", seat)] for group, seat in places]
    edges = [estimates.edge(*place) for place in places]
    gaps = tuple((rate.value or 0) - estimates.even for rate in rates)
    ends = [ci or (-estimates.even, 1 - estimates.even) for ci, _ in edges]
    ci = max(max(0, low, -high) for low, high in ends), max(max(-low, high) for low, high in ends)
    distinct = {round(abs(gap), 12): at for at, gap in enumerate(gaps)}
    is_off = any(holm([edges[at][1] for at in distinct.values()]))
    return Reading(max(map(abs, gaps)), ci, gaps, _noise(rates[distinct[max(distinct)]]), is_off)


def item_effects(estimates: Estimates) -> dict[str, Estimate]:
    """Of the items that are drawn."""
    return {name: one for name, one in estimates.item_effects().items() if one.ci}


def _spread(effects: Sequence[Estimate]) -> Reading | None:
    """The variance of the effects less their mean noise, whose own variance is that of a sum of
    squares of normal variables."""
    if (count := len(effects)) < 2:
        return None
    values = np.array([effect.value for effect in effects], float)
    noises, squares = np.array([*map(variance_of, effects)]), (values - values.mean()) ** 2
    variance = squares.sum() / (count - 1) - noises.mean()
    signal = max(0.0, (squares - noises) @ noises)
    error = math.sqrt(4 * signal + 2 * noises @ noises) / (count - 1)
    low, spread, high = (math.sqrt(max(0, variance + side * _REACH * error)) for side in (-1, 0, 1))
    stands_out = any(benjamini_hochberg([effect.p_value() for effect in effects]))
    return Reading(spread, (low, high), (spread,), (high - spread) / _REACH, stands_out)
