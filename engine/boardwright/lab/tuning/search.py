"""Tunes a few values. Optuna explores them on few games, a linear model refines the best, and a
race on more and more games tells apart those that are close."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.tuning.bench import Bench
from boardwright.lab.tuning.goals import Goal
from boardwright.lab.tuning.knobs import Choice, size_of

_FEW_CHOICES = 40  # are all tried
_AT_ONCE = 10
_GLANCE = 32  # a full trial has so many times the games of a first one
_RUNGS = (8, 10), (2, 4), (1, 2)  # the same ratio, and how many candidates get that far
_LATE_ENTRIES = 3
_REFINEMENTS = 3
_MOST_MODELLED = 100_000
_SURE = 2.0  # standard errors
_LEAST_TOLERANCE = 1e-9


class Standing(NamedTuple):
    """A candidate's figures in tolerances, so that it meets the goals if its `miss` is up to 1."""

    gaps: tuple[float, ...]
    miss: float
    noise: float

    @property
    def is_sure(self) -> bool:
        return self.miss + _SURE * self.noise <= 1


def standing(goals: Sequence[Goal], estimates: Estimates) -> Standing:
    gaps: list[float] = []
    misses = []
    for goal in goals:
        if not (reading := goal.read(estimates)):
            return Standing((), math.inf, 0.0)
        unit = max(goal.tolerance, _LEAST_TOLERANCE)
        gaps += [gap / unit for gap in reading.gaps]
        misses.append((reading.gap / unit, reading.noise / unit))
    *others, (miss, noise) = sorted(misses)
    if miss <= 1:
        return Standing(tuple(gaps), miss, (max(m + _SURE * n for m, n in misses) - miss) / _SURE)
    # The misses are multiplied, or a goal that is out of reach would hide the rest.
    factor = math.prod(max(1, m) for m, _ in others)
    doubts = ((max(1, m + _SURE * n) / max(1, m) - 1) / _SURE for m, n in others)
    return Standing(tuple(gaps), factor * miss, factor * miss * math.hypot(noise / miss, *doubts))


def expected_games(bench: Bench, turned: Sequence[int]) -> int:
    """At most, for one search."""
    count = math.prod(len(bench.knobs[knob].values) for knob in turned)
    race = sum(min(count, most) / ratio for ratio, most in _RUNGS) + _LATE_ENTRIES
    if count <= _FEW_CHOICES:
        return round(bench.games * (count / _GLANCE + race))
    refining = _REFINEMENTS * (4 + 2 * len(turned)) / _RUNGS[0][0]
    return round(bench.games * (_trials(turned) / _GLANCE + refining + race))


def _trials(turned: Sequence[int]) -> int:
    return 10 + 20 * len(turned)


class Search:
    """Turns some of the knobs, from a choice whose games so far gave the `first` estimates."""

    def __init__(
        self,
        bench: Bench,
        goals: Sequence[Goal],
        turned: Sequence[int],
        start: Choice,
        first: Estimates,
        on_best: Callable[[Choice], None],
    ) -> None:
        self.bench, self.goals, self.turned, self.start = bench, goals, turned, start
        self.on_best = on_best
        self.evidence, self.standings = {start: first}, {start: standing(goals, first)}

    def run(self) -> Choice:
        ranges = [range(len(self.bench.knobs[knob].values)) for knob in self.turned]
        if math.prod(map(len, ranges)) <= _FEW_CHOICES:
            every = map(self._choice, itertools.product(*ranges))
            self._play([choice for choice in every if choice != self.start], _GLANCE)
        else:
            self._explore()
            for _ in range(_REFINEMENTS):
                nearest = min(self.standings, key=lambda choice: self._at_worst(choice, 1))
                self._play([*self._modelled(nearest), *self._neighbours(nearest)], _RUNGS[0][0])
        for ratio, most in _RUNGS:
            self._play(finalists := self._contenders(most), ratio)
        # Among many, one may look sure by the luck of a few games, so only a full trial counts.
        tried = {self.start, *finalists}
        for _ in range(_LATE_ENTRIES):
            if (best := self.best()) in tried:
                break
            self._play([best], 1)
            tried.add(best)
        self.standings = {choice: one for choice, one in self.standings.items() if choice in tried}
        return self.best()

    def best(self) -> Choice:
        """The smallest that surely meets the goals, or else the nearest, if clearly nearer."""
        if sure := [choice for choice, one in self.standings.items() if one.is_sure]:
            return min(sure, key=self._size)
        nearest = min(self.standings, key=lambda choice: self._at_worst(choice, _SURE))
        own, old = self.standings[nearest], self.standings[self.start]
        if own.miss > 1 and old.miss - own.miss <= _SURE * math.hypot(own.noise, old.noise):
            return self.start
        bar = self._at_worst(nearest, _SURE) + own.noise / 2
        return min((c for c in self.standings if self._at_worst(c, _SURE) <= bar), key=self._size)

    def _at_worst(self, choice: Choice, errors: float) -> float:
        return self.standings[choice].miss + errors * self.standings[choice].noise

    def _size(self, choice: Choice) -> tuple[tuple[float, int], float]:
        return size_of(self.bench.knobs, choice), self.standings[choice].miss

    def _choice(self, indices: Iterable[int]) -> Choice:
        given = dict(zip(self.turned, map(int, indices), strict=True))
        return tuple(given.get(knob, index) for knob, index in enumerate(self.start))

    def _play(self, choices: Sequence[Choice], ratio: int) -> None:
        choices = list(dict.fromkeys(choices))
        for first in range(0, len(choices), _AT_ONCE):
            some = choices[first : first + _AT_ONCE]
            run = self.bench.play(some, self.bench.games // ratio)
            for at, choice in enumerate(some):
                sums, known = run.totals.tallies[at].sums, self.evidence.get(choice)
                found = Estimates(run.experiment.measures[at], known.sums + sums if known else sums)
                self.evidence[choice], self.standings[choice] = found, standing(self.goals, found)
            self.on_best(self.best())

    def _contenders(self, most: int) -> list[Choice]:
        """Half of them the smallest that may well meet the goals, and the rest the nearest."""
        best = self.best()
        bar, is_sure = self._at_worst(best, _SURE), self.standings[best].is_sure
        alive = [
            choice
            for choice in self.standings
            if self._at_worst(choice, -_SURE) <= max(1, bar)
            and (not is_sure or self._size(choice) <= self._size(best))
        ]
        hopeful = sorted((c for c in alive if self._at_worst(c, 0) <= 1), key=self._size)
        nearest = sorted(alive, key=lambda choice: self._at_worst(choice, 0))
        return list(dict.fromkeys([*hopeful[: most // 2], *nearest]))[:most]

    def _explore(self) -> None:
        import optuna

        knobs, verbosity = self.bench.knobs, optuna.logging.get_verbosity()
        space: dict[str, optuna.distributions.BaseDistribution] = {
            knob.name: optuna.distributions.IntDistribution(0, len(knob.values) - 1)
            if knob.numbers
            else optuna.distributions.CategoricalDistribution(range(len(knob.values)))
            for knob in (knobs[at] for at in self.turned)
        }
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            sampler = optuna.samplers.TPESampler(seed=self.bench.plan.seed % 2**32)
            study = optuna.create_study(sampler=sampler)
            study.enqueue_trial({knobs[at].name: self.start[at] for at in self.turned})
            for _ in range(_trials(self.turned) // _AT_ONCE):
                trials = [study.ask(space) for _ in range(_AT_ONCE)]
                choices = [self._choice(trial.params[name] for name in space) for trial in trials]
                self._play(choices, _GLANCE)
                for trial, choice in zip(trials, choices, strict=True):
                    size = size_of(knobs, choice)[0]
                    study.tell(trial, max(1, self.standings[choice].miss) + size)
        finally:
            optuna.logging.set_verbosity(verbosity)

    def _neighbours(self, centre: Choice) -> list[Choice]:
        return [
            (*centre[:knob], index, *centre[knob + 1 :])
            for knob in self.turned
            for index in (centre[knob] - 1, centre[knob] + 1)
            if 0 <= index < len(self.bench.knobs[knob].values)
        ]

    def _modelled(self, centre: Choice) -> list[Choice]:
        """What a plane through the gaps near the centre says are the smallest good choices."""
        knobs = self.bench.knobs
        numeric = [knob for knob in self.turned if len(knobs[knob].numbers) > 1]
        others = [knob for knob in self.turned if knob not in numeric]
        known = [
            choice
            for choice, one in self.standings.items()
            if one.gaps and all(choice[knob] == centre[knob] for knob in others)
        ]
        if not numeric or len(known) <= len(numeric):
            return []

        def places(indices: np.ndarray, origin: Choice) -> np.ndarray:
            """In whole ranges."""
            axes = [(np.array(knobs[knob].numbers, float), origin[knob]) for knob in numeric]
            pairs = zip(axes, indices.T, strict=True)
            return np.array([(x[at] - x[zero]) / np.ptp(x) for (x, zero), at in pairs]).T

        seen = places(np.array(known)[:, numeric], centre)
        games = np.array([self.evidence[choice].sums.games for choice in known])
        weights = (np.sqrt(games) / (1 + (4 * np.linalg.norm(seen, axis=1)) ** 2))[:, None]
        gaps = np.array([self.standings[choice].gaps for choice in known])
        design = np.column_stack([np.ones(len(known)), seen])
        plane = np.linalg.lstsq(design * weights, gaps * weights, rcond=None)[0]

        grid = _lattice([len(knobs[knob].values) for knob in numeric], [centre[k] for k in numeric])
        misses = np.abs(plane[0] + places(grid, centre) @ plane[1:]).max(axis=1)
        sizes = np.abs(places(grid, tuple(knob.start for knob in knobs))).sum(axis=1)
        bars = (max(bar, misses.min()) for bar in (0, 0.3, 0.5, 0.7))
        picks = (np.where(misses <= bar, sizes + 1e-6 * misses, np.inf).argmin() for bar in bars)
        found = (dict(zip(numeric, grid[pick].tolist(), strict=True)) for pick in picks)
        return [tuple(given.get(knob, at) for knob, at in enumerate(centre)) for given in found]


def _lattice(counts: Sequence[int], centre: Sequence[int]) -> np.ndarray:
    """Every choice of indices, or if those are too many, a sample that is densest at the centre."""
    if math.prod(counts) <= _MOST_MODELLED:
        return np.asarray(np.indices(counts).reshape(len(counts), -1).T)
    random = np.random.default_rng(0)
    reach = random.uniform(0, 0.4, (_MOST_MODELLED, 1)) * counts
    sample = np.rint(random.normal(centre, reach)).astype(int)
    return np.asarray(np.clip(sample, 0, np.array(counts) - 1))
