"""The games of a run, and the playing of any stretch of its deals. It travels to workers."""

from __future__ import annotations

import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from boardwright.agents.batches import AgentBatches
from boardwright.agents.match import play_game
from boardwright.agents.settings import Learned, Random
from boardwright.agents.specs import AgentSpec
from boardwright.api import Game, compiled, position_of
from boardwright.diagnostics import Note, RulesError, noting
from boardwright.lab.metrics.course import TRACED_DEALS
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.metrics.measures import Measures, Paired, Pairing, Tally
from boardwright.lab.run.rows import Outcomes
from boardwright.runtime.batches import Batch, game_seeds
from boardwright.validation.playing import run_command

CHECKED_DEALS = 20  # quick agents' games after these test their invariants only at the end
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


class Strength(NamedTuple):
    """What an agent won against a yardstick, in so many finished games, and what is an even share
    of each. A `failure` says why the games could not be played. `trails_greedy` is the result of
    a second test, of an agent that has passed the first."""

    wins: float
    games: int
    even: float
    failure: str = ""
    trails_greedy: bool = False


@dataclass(frozen=True)
class Experiment:
    """So many `games` under each of the rule sets, all on the same deals.

    Once policies are trained, `casts` has the lineup's agents with them, by rule set and policy.
    Once they are tested, `strengths` has each rule set's, by the agent's name."""

    rule_sets: tuple[Game, ...]
    lineup: Lineup
    games: int
    seed: int
    max_decisions: int | None
    keeps_rows: bool
    casts: Sequence[Sequence[Sequence[AgentSpec]]] = ()
    strengths: Sequence[dict[str, Strength]] = ()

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

    def seated(self, side: int, policy: int, turn: int) -> list[AgentSpec]:
        cast = self.casts[side][policy] if self.casts else self.lineup.cast(policy)
        return [cast[agent] for agent in self.lineup.rotations[turn]]

    @cached_property
    def agent_batches(self) -> list[AgentBatches]:
        """Their lineups go in the order of the games, and then begin again."""
        cycle = [*product(range(self.lineup.policies), range(len(self.lineup.rotations)))]
        return [
            AgentBatches(measures.batches, [self.seated(side, *each) for each in cycle])
            for side, measures in enumerate(self.measures)
        ]

    @property
    def is_native(self) -> bool:
        return all(compiled(game).executor.is_native for game in self.rule_sets)

    def warm_up(self, seconds_in_python: float) -> None:
        """Compiles whatever is worth it for so much work, which would else be timed as play."""
        for index, game in enumerate(self.rule_sets):  # later ones often share the first's code
            executor = compiled(game).executor
            executor.select_tier(seconds_in_python / (len(self.rule_sets) if index else 1))
            executor.new_machine()
        if self.lineup.is_built_in and not self.lineup.is_random:
            for batches in self.agent_batches:
                batches.play([], [])

    def play(self, start: int, stop: int) -> Chunk:
        """Plays these deals, in batches small enough to stay in the processor's cache."""
        began, size = time.perf_counter(), len(self.lineup.rotations)
        widest = max(measures.batches.row_size for measures in self.measures)
        step, outcomes = max(1, _BATCH_CELLS // (widest * size)), []
        totals = None
        cuts = (cut for cut in (*range(start, stop, step), TRACED_DEALS) if start < cut < stop)
        for first, last in pairwise([start, *sorted(set(cuts)), stop]):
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
            batch = self._batch(side, start, stop)
        except RulesError as problem:
            raise noting(problem, *self._where(side, problem, start, stop)) from problem.__cause__
        spent = time.thread_time() - began
        if self.lineup.is_random and not was_native and spent > _WORTH_TIMING:
            executor.select_tier(spent * (self.deals - stop) / max(1, stop - start))
        return batch

    def _where(self, side: int, problem: RulesError, start: int, stop: int) -> Iterator[Note]:
        lineup = self.lineup
        told = {note.message.rpartition("with seed ")[2] for note in problem.diagnostics[0].notes}
        for deal, seed in enumerate(game_seeds(self.seed, start, stop), start):
            if str(seed) in told and all(agent.given is None for agent in lineup.agents):
                policy, (*turns, last) = deal % lineup.policies, range(len(lineup.rotations))
                turn = next((t for t in turns if self._fails(side, policy, t, seed)), last)
                return self.blame(side, seed, lineup.flag(turn, policy))
        return self.blame(side)

    def blame(self, side: int, seed: int | None = None, agents: str = "") -> Iterator[Note]:
        """Which rules a game failed under, and with its seed, the command that plays it again."""
        game = compiled(self.rule_sets[side])
        if len(self.rule_sets) > 1:
            settings = ", ".join(f"{name}={value}" for name, value in game.settings.items())
            letter = f"{'AB'[side]}, " if len(self.rule_sets) == 2 else ""
            name = f"{letter}`{game.document.reference}`" + f" with {settings}" * bool(settings)
            yield Note(f"under the rules {name}")
        if seed is not None:
            command = run_command(self.rule_sets[side], seed, self.max_decisions)
            flag = f" --agents {shlex.quote(agents)}" * (agents != "random")
            yield Note(f"to see it happen: {command}{flag}")

    def _fails(self, side: int, policy: int, turn: int, seed: int) -> bool:
        seated = self.seated(side, policy, turn)
        try:
            position_of(play_game(self.rule_sets[side], seated, seed, self.max_decisions)).results()
        except RulesError:
            return True
        return False

    def _batch(self, side: int, start: int, stop: int) -> Batch:
        lineup, measures = self.lineup, self.measures[side]
        seeds, size = game_seeds(self.seed, start, stop), len(lineup.rotations)
        checked = max(0, CHECKED_DEALS - start) * size
        traced = start < TRACED_DEALS
        if lineup.is_random and start < stop:
            return measures.batches.random(seeds, self.max_decisions, checked, traced)
        if lineup.is_built_in and start < stop:
            games = np.arange(start * size, min(stop * size, self.games))
            if any(type(spec.settings) not in (Random, Learned) for spec in lineup.agents):
                checked = len(games)  # beside a search, it costs nothing
            each = np.repeat(seeds, size)[: len(games)], games % (size * lineup.policies)
            return self.agent_batches[side].play(*each, self.max_decisions, checked, traced)
        states = [
            play_game(
                measures.game,
                self.seated(side, deal % lineup.policies, turn),
                seed,
                self.max_decisions,
            )
            for deal, seed in enumerate(seeds, start)
            for turn in range(min(size, self.games - deal * size))
        ]
        return measures.batches.of([position_of(state) for state in states], traced)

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
