"""Evens out a whole deck. One study measures every item, so all are corrected at once.

A probe finds what a unit of each field is worth. A Kalman filter then follows each item's effect
and its own slopes from round to round, so that no round's games are wasted and luck is not chased.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from boardwright.lab.metrics.estimates import Estimates, PairedEstimates
from boardwright.lab.metrics.measures import Key
from boardwright.lab.tuning.bench import Bench
from boardwright.lab.tuning.goals import Goal, item_effects, variance_of
from boardwright.lab.tuning.knobs import Choice
from boardwright.lab.tuning.levelling import Floats, Forecast, cheapest

ROUNDS = 9
_PROBE_STEPS = 12  # a probe turns each knob by one in so many of its values
_SURE = 2.5  # standard errors
_AIM = 0.7  # of the tolerance, which leaves room for the luck of the final test
_UNLIKE = 0.5  # how far an item's slope may be from its field's, as a share of that
_BENT = 0.15  # how far the effect of a change may be from a straight line, as a share of it
_DRIFT = 0.1  # how far the others' changes may move an item, as a share of those


class Deck:
    """Turns those of the knobs that are numbers printed on items which are drawn.

    `belief` has a row for each such item: its effect at `choice`, then its slope in each field."""

    def __init__(self, bench: Bench, goal: Goal, start: Choice, first: Estimates) -> None:
        self.bench, self.goal, self.start, self.choice = bench, goal, start, start
        self.first, self.items = first, list(item_effects(first))
        knobs, rows = bench.knobs, {item: row for row, item in enumerate(self.items)}
        self.turned = [at for at, k in enumerate(knobs) if k.numbers[1:] and k.item in rows]
        self.fields = list(dict.fromkeys(knobs[at].field for at in self.turned))
        self.cells = {
            at: (rows[knobs[at].item], self.fields.index(knobs[at].field)) for at in self.turned
        }
        kinds = np.array([item.partition(".")[0] for item in self.items])
        self.piles = [kinds == kind for kind in dict.fromkeys(kinds)]
        size = len(self.items), 1 + len(self.fields)
        self.belief, self.doubt = np.zeros(size), np.zeros((*size, size[1]))
        self.slopes: Floats = np.zeros(len(self.fields))
        widest = max((len(knobs[at].numbers) for at in self.turned), default=1)
        self.allowed = np.zeros((len(self.items), len(self.fields), widest))
        for at, cell in self.cells.items():
            numbers = np.array(knobs[at].numbers)
            self.allowed[cell][: len(numbers)] = numbers - numbers[start[at]]

    def run(self, on_best: Callable[[Choice], None]) -> tuple[Choice, Estimates]:
        """The best choice that was played, and its games. The bench is left trained for another."""
        self._probe()
        self._observe(self.first)
        best, least = (self.start, self.first), self._spread(self.first)[0]
        for played in range(ROUNDS):
            if (planned := self._plan()) == self.start:
                break
            self._move(planned)
            self.bench.train_for(planned)
            run = self.bench.play([planned], self.bench.games)
            estimates = Estimates(run.experiment.measures[0], run.totals.tallies[0].sums)
            self._observe(estimates)
            spread, noise = self._spread(estimates)
            if spread <= least + noise:  # a later one rests on more games
                best, least = (planned, estimates), min(least, spread)
                on_best(planned)
                if played and spread + _SURE * noise <= self.goal.tolerance:
                    break
        return best

    def _spread(self, estimates: Estimates) -> tuple[float, float]:
        reading = self.goal.read(estimates)
        return (reading.value, reading.noise) if reading else (np.inf, 0.0)

    def _turns(self, before: Choice, after: Choice) -> Floats:
        """By item and field."""
        turns = np.zeros((len(self.items), len(self.fields)))
        for at, cell in self.cells.items():
            numbers = self.bench.knobs[at].numbers
            turns[cell] = numbers[after[at]] - numbers[before[at]]
        return turns

    def _centred(self, values: Floats) -> Floats:
        """An effect is against the average item of its kind."""
        values = values.copy()
        for pile in self.piles:
            values[pile] -= values[pile].mean(axis=0)
        return values

    def _probe(self) -> None:
        """Turns every knob a little each way, on the same deals, and regresses the changes."""
        sides, random = [list(self.start), list(self.start)], np.random.default_rng(0)
        for field in range(len(self.fields)):
            own = [at for at in self.turned if self.cells[at][1] == field]
            for place, at in enumerate(random.permutation(own)):
                count = len(self.bench.knobs[at].values)
                step = max(1, count // _PROBE_STEPS) * (-1) ** place
                for side, turn in zip(sides, (-step, step), strict=True):
                    side[at] = min(max(0, self.start[at] + turn), count - 1)
        low, high = map(tuple, sides)
        run = self.bench.play([low, high], self.bench.games // 2)
        paired = PairedEstimates(run.experiment.pairings[0], run.totals.pairs[0])
        changes = [paired[Key("items.effect", item)][2] for item in self.items]
        known = [change.variance is not None for change in changes]
        moves = np.array([change.value or 0 for change in changes])[known]
        noises = np.array([*map(variance_of, changes)])[known]
        solver = np.linalg.pinv(self._centred(self._turns(low, high))[known])
        slopes, errors = solver @ moves, np.sqrt(solver**2 @ noises)
        self.slopes = np.where(np.abs(slopes) > _SURE * errors, slopes, 0)
        self.belief[:, 1:] = self.slopes
        self.doubt[:] = np.diag([1, *(_UNLIKE * self.slopes) ** 2])

    def _observe(self, estimates: Estimates) -> None:
        effects = item_effects(estimates)
        for row, item in enumerate(self.items):
            if effect := effects.get(item):
                doubt = self.doubt[row]
                gain = doubt[0] / (doubt[0, 0] + variance_of(effect) + 1e-12)
                self.belief[row] += gain * ((effect.value or 0) - self.belief[row, 0])
                doubt -= np.outer(gain, doubt[0])

    def _move(self, choice: Choice) -> None:
        turns, self.choice = self._turns(self.choice, choice), choice
        shift = (turns * self.belief[:, 1:]).sum(axis=1)
        self.belief[:, 0] += self._centred(shift)
        step = np.tile(np.eye(self.belief.shape[1]), (len(self.items), 1, 1))
        step[:, 0, 1:] = turns
        self.doubt = step @ self.doubt @ step.transpose(0, 2, 1)
        self.doubt[:, 0, 0] += (_BENT * shift) ** 2 + _DRIFT**2 * np.mean(shift**2)

    def _plan(self) -> Choice:
        """The fewest changes that are expected to bring the spread down to the aim."""
        aim = _AIM * self.goal.tolerance
        # A slope that noise has brought near 0 would ask for a huge change.
        least = np.abs(self.slopes) / 3
        slopes = np.sign(self.slopes) * np.maximum(least, self.belief[:, 1:] * np.sign(self.slopes))
        back = np.column_stack([np.ones(len(self.items)), self._turns(self.choice, self.start)])
        at_start = self.belief[:, 0] + (back[:, 1:] * slopes).sum(axis=1)
        noise = np.sqrt(np.einsum("ij,ijk,ik->i", back, self.doubt, back))
        choice = list(self.start)
        for price in (aim * 2 * 0.8 ** np.arange(8)) ** 2:
            turns = np.zeros_like(slopes)
            for pile in self.piles:
                forecast = Forecast(at_start[pile], _SURE * noise[pile], slopes[pile])
                turns[pile] = cheapest(forecast, self.allowed[pile], price)
            effects = at_start + (turns * slopes).sum(axis=1)
            if np.mean(self._centred(effects) ** 2 + self.doubt[:, 0, 0]) <= aim**2:
                break
        for at, cell in self.cells.items():
            numbers = self.bench.knobs[at].numbers
            choice[at] = numbers.index(numbers[self.start[at]] + round(turns[cell]))
        return tuple(choice)

    @property
    def idle_fields(self) -> Sequence[str]:
        """Those that the probe could not see to move any effect."""
        return [field for field, slope in zip(self.fields, self.slopes, strict=True) if not slope]
