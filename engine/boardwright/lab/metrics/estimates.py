"""Turns running totals into estimates, in the measures' natural units."""

from __future__ import annotations

from functools import cached_property

from boardwright.lab.metrics.measures import Key, Measures, Paired, Pairing
from boardwright.lab.stats.intervals import Estimate, Rate, Skewed
from boardwright.lab.stats.spreads import deviations, moderated, spread_of
from boardwright.lab.stats.sums import Sums

# Expected draws are rounded. Where that is all the luck there is, as in a pile of one item's
# copies, the rounding must not pass for an effect.
_ROUNDING = 0.002


def is_rate(key: Key) -> bool:
    return key.measure.endswith("win_rate") or key.measure in ("ties", "tiebreaks")


class Estimates:
    def __init__(self, measures: Measures, sums: Sums) -> None:
        self.measures, self.sums = measures, sums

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
        return [Estimates(self.measures, sums) for sums in self.sums.groups]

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
            # A draw counts 1 - 1/players for a winner, and only -1/players for a loser.
            skew = max(0.0, 1 - 2 / self.measures.game.players) if weight else 0.0
            deals_drawn = self.total(Key("items.drawn", key.of)) * sums.deals / sums.games
            effect = sums.total[row] / sums.games * weight + 0.0  # never -0.0
            return Skewed(effect, variance, sums.deals, spread, skew / deals_drawn)
        value = sums.total[row] / (sums.games * self.measures.scales[row])
        kind = Rate if is_rate(key) or self.measures.is_share(key) else Estimate
        return kind(value, variance, sums.deals, spread)


class PairedEstimates:
    """A category or an action that one rule set lacks counts as 0 there. A deal is played by
    policies of the same seed under both, so policies are paired as deals are."""

    def __init__(self, pairing: Pairing, paired: Paired) -> None:
        self.rows, self.change = pairing.rows, paired.change
        self.a, self.b = Estimates(pairing.a, paired.a), Estimates(pairing.b, paired.b)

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
