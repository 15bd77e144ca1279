"""The games of a run, and the playing of any stretch of its deals. It travels to workers."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from functools import cached_property

from boardwright.agents.match import play_game
from boardwright.api import Game, compiled, position_of
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.metrics.measures import Measures, Paired, Pairing, Tally
from boardwright.lab.run.rows import Outcomes
from boardwright.runtime.batches import Batch, game_seeds

CHECKED_DEALS = 20  # random games after these test their invariants only at the end
_BATCH_CELLS = 500_000


@dataclass(frozen=True)
class Totals:
    """A tally for each rule set, and each later one paired with the first."""

    tallies: list[Tally]
    pairs: list[Paired]

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            [a + b for a, b in zip(self.tallies, other.tallies, strict=True)],
            [a + b for a, b in zip(self.pairs, other.pairs, strict=True)],
        )


@dataclass
class Chunk:
    """Some deals once played. Each entry of `outcomes` has the same games under each rule set."""

    totals: Totals
    deals: int
    seconds: float = 0.0
    native: bool = False
    outcomes: list[list[Outcomes]] = field(default_factory=list)


@dataclass(frozen=True)
class Experiment:
    """So many `games` under each of the rule sets, all on the same deals."""

    rule_sets: tuple[Game, ...]
    lineup: Lineup
    games: int
    seed: int
    max_decisions: int | None
    keeps_rows: bool

    def __reduce__(self) -> tuple[type[Experiment], tuple[object, ...]]:
        """Leaves behind what is cached."""
        return Experiment, tuple(getattr(self, name) for name in self.__dataclass_fields__)

    @property
    def deals(self) -> int:
        return -(-self.games // len(self.lineup.rotations))

    @cached_property
    def measures(self) -> list[Measures]:
        return [Measures(game, self.lineup) for game in self.rule_sets]

    @cached_property
    def pairings(self) -> list[Pairing]:
        return [Pairing(self.measures[0], other) for other in self.measures[1:]]

    @property
    def is_native(self) -> bool:
        return all(compiled(game).executor.is_native for game in self.rule_sets)

    def warm_up(self, seconds_in_python: float) -> None:
        """Compiles whatever is worth it for so much work, which would else be timed as play."""
        for index, game in enumerate(self.rule_sets):  # later ones often share the first's code
            executor = compiled(game).executor
            executor.select_tier(seconds_in_python / (len(self.rule_sets) if index else 1))
            executor.new_machine()

    def play(self, start: int, stop: int) -> Chunk:
        """Plays these deals, in batches small enough to stay in the processor's cache."""
        began, size = time.perf_counter(), len(self.lineup.rotations)
        widest = max(measures.batches.row_size for measures in self.measures)
        step, outcomes = max(1, _BATCH_CELLS // (widest * size)), []
        totals = None
        for first in range(start, max(stop, start + 1), step):
            batches = [self._batch(m, first, min(stop, first + step)) for m in self.measures]
            more = self._totals(batches)
            totals = totals + more if totals else more
            if self.keeps_rows:
                outcomes.append([Outcomes.of(batch, first * size) for batch in batches])
        assert totals
        return Chunk(totals, stop - start, time.perf_counter() - began, self.is_native, outcomes)

    def _batch(self, measures: Measures, start: int, stop: int) -> Batch:
        seeds, size = game_seeds(self.seed, start, stop), len(self.lineup.rotations)
        if self.lineup.is_random and start < stop:
            checked = max(0, CHECKED_DEALS - start)
            return measures.batches.random(seeds, self.max_decisions, checked)
        states = [
            play_game(measures.game, self.lineup.seated(turn), int(seed), self.max_decisions)
            for deal, seed in enumerate(seeds, start)
            for turn in range(min(size, self.games - deal * size))
        ]
        return measures.batches.of([position_of(state) for state in states])

    def _totals(self, batches: list[Batch]) -> Totals:
        tallied = [m.tally(batch) for m, batch in zip(self.measures, batches, strict=True)]
        base, *others = (deals for _, deals in tallied)
        pairs = [p.pair(base, deals) for p, deals in zip(self.pairings, others, strict=True)]
        return Totals([tally for tally, _ in tallied], pairs)


@dataclass
class Run:
    """What has been played of an experiment. `seconds` leaves out loading and compiling."""

    experiment: Experiment
    totals: Totals
    seconds: float = 0.0
    native: bool = False
    interrupted: bool = False
    outcomes: list[list[Outcomes]] = field(default_factory=list)
