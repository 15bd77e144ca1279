"""Turns running totals into estimates, in the measures' natural units."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

from boardwright.lab.metrics.labels import TABLE_WINS
from boardwright.lab.metrics.measures import Key, Measures, Paired, Pairing
from boardwright.lab.stats.intervals import Estimate, Interval, Rate, Skewed, given
from boardwright.lab.stats.spreads import deviations, moderated, spread_of
from boardwright.lab.stats.sums import Sums

# Expected draws are rounded. Where that is all the luck there is, as in a pile of one item's
# copies, the rounding must not pass for an effect.
_ROUNDING = 0.002


def is_rate(key: Key) -> bool:
    return key.measure.endswith("win_rate") or key.measure in ("ties", "tiebreaks", TABLE_WINS)


def _usual_result(measures: Measures, sums: Sums) -> Fraction:
    """The mean of what an item's luck is multiplied by. In a contest it is 0."""
    if measures.stakes.is_contest or not sums.games:
        return Fraction(0)
    players, rows = measures.game.players, measures.rows
    if measures.stakes.is_score:
        return Fraction(sums.total[rows[Key("score")]], sums.games * players)
    wins = sum(sums.total[rows[Key("seats.win_rate", str(seat))]] for seat in range(players))
    return (Fraction(wins, sums.games * measures.parts) - 1) / players


def _centred(sums: Sums, rows: Mapping[Key, int], usual: Fraction) -> Sums:
    """Luck averages 0, so this moves no effect in the long run, and only takes noise away."""
    names = "items.effect", "items.luck", "items.rest"
    items = [key.of for key in rows if key.measure == "items.luck"] if usual else []
    triples = [[rows[Key(name, item)] for name in names] for item in items]
    return sums.less(usual, [(x, y, rest) for x, y, rest in triples]) if items else sums


class Estimates:
    def __init__(self, measures: Measures, sums: Sums, usual: Fraction | None = None) -> None:
        self.usual = _usual_result(measures, sums) if usual is None else usual
        self.measures, self._as_counted = measures, sums
        self.sums = _centred(sums, measures.rows, self.usual)

    @cached_property
    def even(self) -> float:
        """The win rate of a seat that is neither ahead nor behind."""
        players = self.measures.game.players
        if not (self.measures.stakes.can_all_lose and self.sums.games):
            return 1 / players
        wins = sum(self.total(Key("seats.win_rate", str(seat))) for seat in range(players))
        return wins / (players * self.sums.games)

    def edge(self, group: str, of: str) -> tuple[Interval | None, float | None]:
        """Of a seat's, a place's or an agent's win rate, less an even one: the interval, and the
        p-value against 0."""
        if self.measures.stakes.can_all_lose:
            edge = self[Key(f"{group}.edge", of)]
            return edge.ci, edge.p_value()
        rate, even = self[Key(f"{group}.win_rate", of)], self.even
        return rate.ci and (rate.ci[0] - even, rate.ci[1] - even), rate.p_value(even)

    def total(self, key: Key) -> float:
        row = self.measures.rows[key]
        return float(self.sums.total[row] / self.measures.scales[row])

    def weight(self, key: Key) -> float | None:
        """What turns a mean per game into the figure. An item's effect is per draw."""
        if key not in self.measures.rows or not self.sums.games:
            return None
        row = self.measures.rows[key]
        scale = self.measures.scales[row]
        if key.measure != "items.effect":
            return 1 / scale
        if not (drawn := self.total(Key("items.drawn", key.of))):
            return None
        if self.sums.squares[row] < drawn * (_ROUNDING * scale) ** 2:
            return 0.0
        return self.sums.games / (scale * drawn)

    def by_policy(self) -> list[Estimates]:
        """Each pooled policy's own."""
        return [Estimates(self.measures, sums, self.usual) for sums in self._as_counted.groups]

    def pulls(self, key: Key, per: str = "") -> list[float]:
        """For each policy that has finished a deal. The figure is per game, or `per` a measure."""
        groups = [one for one in self.by_policy() if one.sums.games]
        if key not in self.measures.rows:
            return [0.0] * len(groups)
        per = "items.drawn" if key.measure == "items.effect" else per
        counts = [one.total(Key(per, key.of)) if per else one.sums.games for one in groups]
        return deviations([one.total(key) for one in groups], counts)

    def unpaired(self, other: Estimates, key: Key) -> tuple[float | None, float | None, Estimate]:
        """This figure, the other's, and the second less the first, as if their games were apart."""
        a, b = (
            side[key] if key in side.measures.rows else Estimate(0.0, 0.0, side.sums.deals)
            for side in (self, other)
        )
        if a.value is None or b.value is None or a.variance is None or b.variance is None:
            return a.value, b.value, Estimate()
        spread = a.spread and b.spread and a.spread._replace(variance=a.spread[0] + b.spread[0])
        change = Estimate(b.value - a.value, a.variance + b.variance, min(a.deals, b.deals), spread)
        return a.value, b.value, change

    def _doubt_of_draws(self, item: str) -> float:
        """The relative variance of the count that an effect is divided by. It matters where one
        draw all but settles the result, which leaves the effect little other noise."""
        row, sums = self.measures.rows[Key("items.drawn", item)], self.sums
        return float(sums.variance(row) * (sums.games / sums.total[row]) ** 2)

    def item_effects(self) -> dict[str, Estimate]:
        return moderated({item: self[Key("items.effect", item)] for item in self.measures.items})

    def __getitem__(self, key: Key) -> Estimate:
        sums, weight = self.sums, self.weight(key)
        if weight is None:
            return Estimate()
        row = self.measures.rows[key]
        variance = sums.variance(row) * weight**2 if sums.deals > 1 else None
        spread = spread_of(self.pulls(key)) if weight else None
        if key.measure == "items.effect":
            # A draw counts 1 - even for a winner, and only -even for a loser.
            skew = max(0.0, 1 - 2 * self.even) if weight and self.measures.is_share(key) else 0.0
            deals_drawn = self.total(Key("items.drawn", key.of)) * sums.deals / sums.games
            effect = float(sums.total[row] / sums.games) * weight + 0.0  # never -0.0
            if variance is not None and not self.measures.stakes.is_contest:
                variance += effect**2 * self._doubt_of_draws(key.of)
            return Skewed(effect, variance, sums.deals, spread, skew / deals_drawn)
        value = sums.total[row] / (sums.games * self.measures.scales[row])
        kind = Rate if is_rate(key) or self.measures.is_share(key) else Estimate
        found = kind(value, variance, sums.deals, spread)
        if key.measure.endswith("winner_mean") and self.measures.stakes.can_all_lose:
            return given(found, self[Key(TABLE_WINS)])
        return found


class PairedEstimates:
    """A category or an action that one rule set lacks counts as 0 there. A deal is played by
    policies of the same seed under both, so policies are paired as deals are."""

    def __init__(self, pairing: Pairing, paired: Paired) -> None:
        sides = (pairing.a, paired.a), (pairing.b, paired.b)
        is_alike = len({(m.stakes.is_contest, m.stakes.is_score) for m, _ in sides}) == 1
        usual = (_usual_result(*sides[0]) + _usual_result(*sides[1])) * is_alike / 2
        self.rows, self.change = pairing.rows, _centred(paired.change, pairing.rows, usual)
        self.a, self.b = (Estimates(*side, usual) for side in sides)

    def __getitem__(self, key: Key) -> tuple[float | None, float | None, Estimate]:
        """The figure under each rule set, and the second less the first."""
        a, b, change = self._alone(key)
        return a, b, self._item_changes.get(key, change)

    @cached_property
    def _item_changes(self) -> dict[Key, Estimate]:
        keys = [key for key in self.rows if key.measure == "items.effect" and self.change.groups]
        return moderated({key: self._alone(key)[2] for key in keys})

    def _alone(self, key: Key) -> tuple[float | None, float | None, Estimate]:
        deals = self.change.deals
        nothing = Estimate(0.0, 0.0 if deals > 1 else None, deals) if deals else Estimate()
        a, b = (side[key] if key in side.measures.rows else nothing for side in (self.a, self.b))
        if a.value is None or b.value is None:
            return a.value, b.value, Estimate()
        if a.variance is None or b.variance is None:
            return a.value, b.value, Estimate(b.value - a.value, None, deals)
        variance = a.variance + b.variance
        if key in self.rows:
            variance = self._paired_variance(key)
        pulls = zip(self.a.pulls(key), self.b.pulls(key), strict=True)
        spread = spread_of([after - before for before, after in pulls])
        return a.value, b.value, Estimate(b.value - a.value, variance, deals, spread)

    def _paired_variance(self, key: Key) -> float:
        """Of `v·b − u·a`, from those of a, b and b − a. Only items have unequal weights."""
        u, v = self.a.weight(key) or 0.0, self.b.weight(key) or 0.0
        a, b = (side.sums.variance(side.measures.rows[key]) for side in (self.a, self.b))
        return max(0.0, u * v * self.change.variance(self.rows[key]) + (v - u) * (v * b - u * a))
