"""The games of a run, and the playing of any stretch of its deals. It travels to workers."""

from __future__ import annotations

import shlex
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from boardwright.agents.match import play_game
from boardwright.api import Game, compiled, position_of
from boardwright.diagnostics import Note, RulesError, noting
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.metrics.measures import Measures, Paired, Pairing, Tally
from boardwright.lab.run.rows import Outcomes
from boardwright.runtime.batches import Batch, game_seeds
from boardwright.validation.playing import run_command

CHECKED_DEALS = 20  # random games after these test their invariants only at the end
_BATCH_CELLS = 500_000
_WORTH_TIMING = 0.02  # seconds; less may be mostly overhead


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
            last = min(stop, first + step)
            batches = [self._side(side, first, last) for side in range(len(self.rule_sets))]
            more = self._totals(batches, first)
            totals = totals + more if totals else more
            if self.keeps_rows:
                outcomes.append([Outcomes.of(batch, first * size) for batch in batches])
        assert totals
        return Chunk(totals, stop - start, time.perf_counter() - began, self.is_native, outcomes)

    def _side(self, side: int, start: int, stop: int) -> Batch:
        """If it is still played in Python, its time says whether the rest should be."""
        executor = compiled(self.rule_sets[side]).executor
        began, was_native = time.thread_time(), executor.is_native
        try:
            batch = self._batch(self.measures[side], start, stop)
        except RulesError as problem:
            raise noting(problem, *self._where(side, problem, start, stop)) from problem.__cause__
        spent = time.thread_time() - began
        if self.lineup.is_random and not was_native and spent > _WORTH_TIMING:
            executor.select_tier(spent * (self.deals - stop) / max(1, stop - start))
        return batch

    def _where(self, side: int, problem: RulesError, start: int, stop: int) -> Iterator[Note]:
        """Which rules a game failed under, and the command that plays it again."""
        game, lineup = self.rule_sets[side], self.lineup
        if len(self.rule_sets) > 1:
            yield Note(f"under the rules {self._name(side)}")
        told = {note.message.rpartition("with seed ")[2] for note in problem.diagnostics[0].notes}
        seed = next((s for s in game_seeds(self.seed, start, stop) if str(s) in told), None)
        if seed is not None and all(agent.given is None for agent in lineup.agents):
            turns = range(len(lineup.rotations))
            turn = next((t for t in turns[:-1] if self._fails(game, t, seed)), turns[-1])
            agents = [] if lineup.is_random else ["--agents", lineup.flag(turn)]
            command = f"{run_command(game, seed, self.max_decisions)} {shlex.join(agents)}"
            yield Note(f"to see it happen: {command.rstrip()}")

    def _name(self, side: int) -> str:
        game = compiled(self.rule_sets[side])
        settings = ", ".join(f"{name}={value}" for name, value in game.settings.items())
        letter = f"{'AB'[side]}, " if len(self.rule_sets) == 2 else ""
        return f"{letter}`{game.document.reference}`" + f" with {settings}" * bool(settings)

    def _fails(self, game: Game, turn: int, seed: int) -> bool:
        try:
            position_of(
                play_game(game, self.lineup.seated(turn), seed, self.max_decisions)
            ).results()
        except RulesError:
            return True
        return False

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

    def _totals(self, batches: list[Batch], first: int) -> Totals:
        tallied = [m.tally(batch, first) for m, batch in zip(self.measures, batches, strict=True)]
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
    failure: RulesError | None = None  # what cut it short, if not Ctrl-C
    outcomes: list[list[Outcomes]] = field(default_factory=list)
