"""Evens out a whole deck. One study measures every item, so all are corrected at once.

A probe finds what a unit of each field is worth. A Kalman filter then follows each item's effect
and its own slopes from round to round, so that no round's games are wasted and luck is not chased.
Each round adds to the last, since items compete, and a forecast holds only for a small step.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boardwright.lab.metrics.estimates import Estimates, PairedEstimates
from boardwright.lab.metrics.measures import Key
from boardwright.lab.results.tuning import Change, DeckNotes
from boardwright.lab.tuning.bench import Bench
from boardwright.lab.tuning.goals import Goal, Reading, item_effects, variance_of
from boardwright.lab.tuning.knobs import Choice, size_of
from boardwright.lab.tuning.levelling import SURE, Floats, Pile, smallest
from boardwright.runtime.names import title

ROUNDS = 6
_PROBES = 12, 3  # each turns a knob by one in so many of its values, if the last saw too little
_MARGIN = 2.0  # standard errors of the final test's verdict
_LEAST_AIM = 0.5  # of the tolerance; with too few games, no margin would be enough
_REACH = 1 / 3  # of the way to the farthest item, that a round may move the level of a pile
_FAR = 2.0  # tolerances
_UNLIKE = 0.5  # how far an item's slope may be from its field's, as a share of that
_BENT = 0.15  # how far the effect of a change may be from a straight line, as a share of it
_ADAPTING = 1.5  # how much more a turn does once players are trained for it than in the probe
_SHOCK = 4.0  # standard errors of a forecast
_DRIFT = 0.5  # how far the others' changes may move an item, as a share of those


class _Round(NamedTuple):
    choice: Choice
    estimates: Estimates
    reading: Reading


class Deck:
    """The `turned` knobs are numbers printed on items which are drawn.

    `belief` has a row for each drawn item: its effect at `choice`, then its slope in each field."""

    def __init__(
        self, bench: Bench, goal: Goal, turned: Sequence[int], start: Choice, first: Estimates
    ) -> None:
        self.bench, self.goal, self.start, self.choice = bench, goal, start, start
        self.first, self.items = self._read(start, first), list(item_effects(first))
        knobs, rows = bench.knobs, {item: row for row, item in enumerate(self.items)}
        self.turned = turned
        self.fields = list(dict.fromkeys(knobs[at].field for at in self.turned))
        self.cells = {
            at: (rows[knobs[at].item], self.fields.index(knobs[at].field)) for at in self.turned
        }
        kinds = np.array([item.partition(".")[0] for item in self.items])
        self.piles = [kinds == kind for kind in dict.fromkeys(kinds)]
        size = len(self.items), 1 + len(self.fields)
        self.belief, self.doubt = np.zeros(size), np.zeros((*size, size[1]))
        self.slopes: Floats = np.zeros(len(self.fields))
        widest = max(len(knobs[at].numbers) for at in self.turned)
        self.allowed = np.zeros((len(self.items), len(self.fields), widest))
        for at, cell in self.cells.items():
            numbers = np.array(knobs[at].numbers)
            self.allowed[cell][: len(numbers)] = numbers - numbers[start[at]]

    def run(self, on_best: Callable[[Choice], None]) -> tuple[Choice, Estimates]:
        """The best choice that was played, and its games. The bench is left trained for another."""
        for steps in _PROBES:
            if not self.slopes.all():
                self._probe(steps)
        self._observe(self.first.estimates, self._turns(self.start, self.start))
        rounds, best = [self.first], self.first
        while len(rounds) <= ROUNDS:
            if (planned := self._plan(rounds)) == self.choice:
                break
            self._move(planned)
            self.bench.train_for(planned)
            run = self.bench.play([planned], self.bench.games)
            estimates = Estimates(run.experiment.measures[0], run.totals.tallies[0].sums)
            self._observe(estimates, self._turns(rounds[-1].choice, planned))
            rounds.append(self._read(planned, estimates))
            best = self._best(rounds)
            on_best(best.choice)
        return best.choice, best.estimates

    def _read(self, choice: Choice, estimates: Estimates) -> _Round:
        unread = Reading(math.inf, None, (math.inf,), 0.0, True)
        return _Round(choice, estimates, self.goal.read(estimates) or unread)

    def _bar(self, reading: Reading) -> float:
        """The spread that should pass the final test. Both it and the search have their own luck,
        before the change and after it."""
        share = self.goal.tolerance / max(self.first.reading.value, 1e-12)
        noise = math.sqrt(2) * math.hypot(reading.noise, share * self.first.reading.noise)
        return max(self.goal.tolerance - _MARGIN * noise, _LEAST_AIM * self.goal.tolerance)

    def _is_sure(self, reading: Reading) -> bool:
        return reading.value <= self._bar(reading)

    def _count(self, choice: Choice) -> int:
        return size_of(self.bench.knobs, choice)[1]

    def _best(self, rounds: Sequence[_Round]) -> _Round:
        """The fewest changes that surely meet the goal, or else the fewest of those that come
        nearest."""
        good = [one for one in rounds if self._is_sure(one.reading)]
        if not good:
            nearest = min((one.reading for one in rounds), key=lambda reading: reading.value)
            slack = nearest.noise * (nearest.value > self.goal.tolerance)
            good = [one for one in rounds if one.reading.value <= nearest.value + slack]
        return min(good, key=lambda one: (self._count(one.choice), one.reading.value))

    def _far_off(self, estimates: Estimates, tolerances: float) -> dict[int, float]:
        """The effects that are clearly beyond so many tolerances, by row."""
        effects, far = item_effects(estimates), tolerances * self.goal.tolerance
        return {
            row: one.value
            for row, one in enumerate(map(effects.get, self.items))
            if one and one.value and abs(one.value) > far + SURE * math.sqrt(variance_of(one))
        }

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

    def _probe(self, steps: int) -> None:
        """Turns every knob a little each way, on the same deals, and regresses the changes."""
        sides, random = [list(self.start), list(self.start)], np.random.default_rng(0)
        for field in range(len(self.fields)):
            own = [at for at in self.turned if self.cells[at][1] == field]
            for place, at in enumerate(random.permutation(own)):
                count = len(self.bench.knobs[at].values)
                step = max(1, count // steps) * (-1) ** place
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
        slopes = np.where(np.abs(slopes) > SURE * errors, slopes, 0)
        self.slopes = np.where(self.slopes, self.slopes, slopes)
        self.belief[:, 1:] = self.slopes
        self.doubt[:] = np.diag([1, *(_UNLIKE * self.slopes) ** 2])

    def _observe(self, estimates: Estimates, turns: Floats) -> None:
        """The `turns` are those since the last."""
        effects = item_effects(estimates)
        for row, item in enumerate(self.items):
            if effect := effects.get(item):
                doubt, noise = self.doubt[row], variance_of(effect) + 1e-12
                surprise, turn = (effect.value or 0) - self.belief[row, 0], turns[row]
                if turn.any() and surprise**2 > _SHOCK**2 * (doubt[0, 0] + noise):
                    # The curve bends, so its slope here is that of the last step.
                    step = np.append(1, turn / (turn @ turn))
                    doubt += surprise**2 * np.outer(step, step)
                gain = doubt[0] / (doubt[0, 0] + noise)
                self.belief[row] += gain * surprise
                doubt -= np.outer(gain, doubt[0])

    def _move(self, choice: Choice) -> None:
        turns, self.choice = self._turns(self.choice, choice), choice
        shift = (turns * self.belief[:, 1:]).sum(axis=1)
        self.belief[:, 0] += self._centred(shift)
        step = np.tile(np.eye(self.belief.shape[1]), (len(self.items), 1, 1))
        step[:, 0, 1:] = turns
        self.doubt = step @ self.doubt @ step.transpose(0, 2, 1)
        self.doubt[:, 0, 0] += (_BENT * shift) ** 2 + _DRIFT**2 * np.mean(shift**2)

    def _plan(self, rounds: Sequence[_Round]) -> Choice:
        """The smallest further change that is expected to be sure. Once the goal is, only an item
        that was changed and is still far off is set right."""
        last, turns = rounds[-1].reading, self._turns(self.start, self.choice)
        # An item that nobody plays has no slope, until it is good enough. Too low a slope
        # overshoots there, where too high a one only takes another round.
        least = np.abs(self.slopes) * (_ADAPTING if self.bench.learns else 1)
        slopes = np.sign(self.slopes) * np.maximum(least, self.belief[:, 1:] * np.sign(self.slopes))
        misses = max(1, len(rounds) - 1)  # each lowers the aim
        aim = max(self._bar(last) - misses * last.noise, _LEAST_AIM * self.goal.tolerance)
        # Only a change that was played shows how far the worst items can really be brought.
        reaches = [_REACH if rounds[1:] else 0, 1]
        if self._is_sure(last):
            rough = [row for row in self._far_off(rounds[-1].estimates, 1) if turns[row].any()]
            slopes[np.setdiff1d(range(len(slopes)), rough)] = 0
            aim, reaches = 0, [0] * bool(rough)
        parts = self.belief[:, 0], np.sqrt(self.doubt[:, 0, 0]), slopes, turns
        further = self.allowed - turns[:, :, None]
        piles = [Pile(*(part[pile] for part in (*parts, further))) for pile in self.piles]
        # The forecast is trusted only for how the spread changes from the one that was measured.
        known = sum(pile.squares for pile in piles) / len(self.items)
        for reach in reaches if last.ci else ():
            plan = smallest(piles, aim, last.value**2 - known, reach)
            for pile, more in zip(self.piles, plan, strict=True):
                turns[pile] += more
            if any(more.any() for more in plan):
                break
        choice = list(self.start)
        for at, cell in self.cells.items():
            numbers = self.bench.knobs[at].numbers
            choice[at] = numbers.index(numbers[self.start[at]] + round(turns[cell]))
        return tuple(choice)

    def notes(self, choice: Choice, estimates: Estimates) -> DeckNotes:
        idle = [field for field, slope in zip(self.fields, self.slopes, strict=True) if not slope]
        turns, knobs, means = self._turns(self.start, choice), self.bench.knobs, []
        for column, field in enumerate(self.fields):
            own = [at for at, k in enumerate(knobs) if k.item and k.numbers and k.field == field]
            pile = sum(item.partition(".")[0] == field.partition(".")[0] for item in self.items)
            if len(own) >= pile and turns[:, column].any():
                ends = ([knobs[at].numbers[one[at]] for at in own] for one in (self.start, choice))
                means.append(Change(field, *map(statistics.fmean, ends)))
        moves = (self.allowed - turns[:, :, None]) * self.slopes[:, None]
        far, items = self._far_off(estimates, _FAR), estimates.measures.items
        worst = sorted(far, key=lambda row: -abs(far[row]))
        stuck = [self.items[row] for row in worst if not (moves[row] * far[row] < 0).any()]
        return DeckNotes(idle, means, [title(items[item]) for item in stuck])
