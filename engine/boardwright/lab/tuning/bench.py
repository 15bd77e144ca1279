"""Plays candidates, each time on new deals."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace

from boardwright.api import Game, compiled
from boardwright.lab.run.experiment import Chunk, Experiment, Run
from boardwright.lab.run.running import play
from boardwright.lab.run.training import trained
from boardwright.lab.tuning.knobs import Choice, Knob, settings_of
from boardwright.runtime.batches import game_seeds
from boardwright.runtime.retuning import retuned

_FEWEST_DEALS = 24


class Bench:
    """`plan` has the game, the agents and the seed, and its `games` are those of a full trial.
    All candidates are played by the policies of the last that was trained for."""

    def __init__(
        self,
        plan: Experiment,
        knobs: Sequence[Knob],
        jobs: int | None,
        scheduler: str | None,
        on_games: Callable[[int], None],
    ) -> None:
        self.plan, self.knobs, self.games = plan, knobs, plan.games
        self.jobs, self.scheduler, self.on_games = jobs, scheduler, on_games
        self.learns = any(spec.needs_policy for spec in plan.lineup.agents)
        self._trials, self._casts = itertools.count(1), plan.casts

    def game(self, choice: Choice) -> Game:
        return Game(retuned(compiled(self.plan.rule_sets[0]), settings_of(self.knobs, choice)))

    def train_for(self, choice: Choice) -> None:
        if self.learns:
            self._casts = trained(self.plan, self.jobs, on=self.game(choice)).casts

    def play(self, choices: Sequence[Choice], games: int) -> Run:
        """On the same deals. The plan's own seed is left for the final test."""
        trial, lineup = next(self._trials), self.plan.lineup
        cycle = len(lineup.rotations) * lineup.policies
        experiment = replace(
            self.plan,
            rule_sets=tuple(map(self.game, choices)),
            games=cycle * max(-(-games // cycle), -(-_FEWEST_DEALS // lineup.policies)),
            seed=game_seeds(~self.plan.seed, trial, trial + 1)[0],
            casts=[*self._casts] * len(choices),
        )
        return self.finish(experiment)

    def finish(self, experiment: Experiment) -> Run:
        def count(chunk: Chunk) -> None:
            self.on_games(sum(tally.games for tally in chunk.totals.tallies))

        run = play(experiment, self.jobs, self.scheduler, count)
        if run.interrupted:
            raise run.failure or KeyboardInterrupt
        return run
