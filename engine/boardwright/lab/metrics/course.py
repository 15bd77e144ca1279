"""The course of each traced game, as whole numbers."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from boardwright.compiler.layout import timeline as at
from boardwright.lab.stats.intervals import Estimate, Rate, given
from boardwright.lab.stats.sums import Numbers, Sums, histogram
from boardwright.runtime.batches import Batch

TRACED_DEALS = 2_000  # scoring after every round is slow, so only these first deals do it
_PARTS = 2**10 * math.lcm(*range(1, 9))  # of a unit
_SINGLE = "lead_changes", "settled", "choices_per_turn", "options_per_choice", "idle_turns", "won"
_CURVES = "score", "winner_score", "leader_wins"
_RATES = "settled", "idle_turns", "leader_wins"
_CHARTED = {"lead_changes": 1, "settled": 10, "idle_turns": 10}  # bins to a unit
_NAMES = [(name, 0) for name in _SINGLE] + [(c, p) for c in _CURVES for p in range(at.POINTS)]
_ROWS = {name: row for row, name in enumerate(_NAMES)}


@dataclass(frozen=True)
class Course:
    """Totals over traced deals. It is not `scorable` if the scoring failed before some end."""

    sums: Sums
    histograms: dict[str, Counter[int]]
    scorable: bool = True

    @classmethod
    def of(cls, batch: Batch, games: Numbers, whole: NDArray[np.bool_]) -> Course:
        """The batch is of deals with so many `games` each, of which some are `whole`."""
        if not (batch.timeline.size and whole.any()):
            empty = Sums.of(np.zeros((len(_NAMES), 0), np.int64), games[:0])
            return cls(empty, {name: Counter() for name in _CHARTED}, batch.is_scorable)
        values, counted = _of_games(batch), np.repeat(whole, games)
        deals = np.add.reduceat(values, np.cumsum(games) - games, axis=1)
        histograms = {
            name: histogram((values[_ROWS[name, 0], counted] * times + _PARTS // 2) // _PARTS)
            for name, times in _CHARTED.items()
        }
        return cls(Sums.of(deals[:, whole], games[whole]), histograms)

    def __add__(self, other: Course) -> Course:
        histograms = {name: bins + other.histograms[name] for name, bins in self.histograms.items()}
        return Course(self.sums + other.sums, histograms, self.scorable and other.scorable)

    def estimate(self, name: str, point: int = 0) -> Estimate:
        sums, row = self.sums, _ROWS[name, point]
        variance = sums.variance(row) / _PARTS**2 if sums.deals > 1 else None
        kind = Rate if name in _RATES else Estimate
        found = kind(sums.total[row] / (sums.games * _PARTS), variance, sums.deals)
        return given(found, self.estimate("won")) if name == "winner_score" else found


def _of_games(batch: Batch) -> Numbers:
    """A row for each of the names, and a column for each game."""
    cells, shares = batch.timeline.T.astype(np.float64), batch.shares.T
    scores = cells[at.SCORES :].reshape(at.POINTS, *shares.shape)
    leading = scores == scores.max(axis=1, keepdims=True)

    def ratio(count: int, of: int) -> NDArray[np.float64]:
        return np.asarray(cells[count] / np.maximum(1, cells[of]))

    is_leader = np.arange(1, len(shares) + 1)[:, None] == cells[at.LEADER]
    won = shares > 0
    since = cells[at.LEAD_SINCE] / np.maximum(1, cells[at.MARKS] - 1)
    rows = [
        cells[at.LEAD_CHANGES],
        np.where((is_leader & (shares == 1)).any(axis=0), since, 1),
        ratio(at.CHOICES_IN_TURNS, at.TURNS_GIVEN),
        ratio(at.OPTIONS, at.CHOICES),
        ratio(at.IDLE_TURNS, at.TURNS_GIVEN),
        won.any(axis=0),
        *scores.mean(axis=1),
        *(scores * (won / np.maximum(1, won.sum(axis=0)))).sum(axis=1),
        *(leading * shares).sum(axis=1) / leading.sum(axis=1),
    ]
    return np.asarray(np.rint(np.array(rows) * _PARTS), np.int64)
