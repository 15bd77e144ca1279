"""Tests learned policies against `mcts` and `greedy`, so that the lab can say whose figures it
gives."""

from __future__ import annotations

import hashlib
import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from boardwright import limits, progress
from boardwright.agents.policy import MadeFor
from boardwright.agents.settings import Learned
from boardwright.agents.specs import AgentSpec, agent_spec
from boardwright.api import Game, compiled
from boardwright.diagnostics import RulesError
from boardwright.files import cache
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.run.experiment import Chunk, Experiment, Strength
from boardwright.lab.run.rows import Outcomes
from boardwright.lab.run.running import check_where, play
from boardwright.lab.run.training import trained
from boardwright.lab.stats.intervals import wilson
from boardwright.runtime.stakes import stakes_of
from boardwright.version import __version__

YARDSTICK = "mcts"
_FEWEST_GAMES, _MOST_GAMES = 16, 64  # one of them costs as much as a thousand of self-play
_WEAK = 0.8  # of an even share
_GREEDY_GAMES, _TRAILING = 512, 0.9  # likewise; these games are cheap
_TRIAL_GAMES = 8


def is_weak(strength: Strength) -> bool:
    return strength.trails_greedy or strength.wins < _WEAK * strength.even * strength.games


def ready(experiment: Experiment, jobs: int | None, scheduler: str | None) -> Experiment:
    """With its policies trained and tested, which is done here even if a cluster will play."""
    check_where(jobs, scheduler)
    experiment = trained(experiment, jobs)
    learners = {
        name: index
        for index, (name, spec) in enumerate(
            zip(experiment.lineup.names, experiment.lineup.agents, strict=True)
        )
        if type(spec.policy_settings) is Learned
    }
    strengths: list[dict[str, Strength]] = [{} for _ in experiment.rule_sets]
    played, due = 0, len(learners) * len(strengths) * _FEWEST_GAMES
    with progress.showing(f"games against {YARDSTICK} and greedy") as show:

        def count(games: int) -> None:
            nonlocal played
            show(played := played + games, max(due, played + 1))

        for name, index in learners.items():
            spec = experiment.lineup.agents[index]
            for side, game in enumerate(experiment.rule_sets):
                pool = [cast[index] for cast in experiment.casts[side]]
                pool = pool if spec.is_pooled else pool[:1]
                strengths[side][name] = _cached(_Test(game, spec, pool, jobs, count))
    for name in learners:
        if weak := [each[name] for each in strengths if is_weak(each[name])]:
            rival = "greedy" if weak[0].trails_greedy else YARDSTICK
            message = f"`{name}` plays this game worse than `{rival}`, so doubt its figures"
            warnings.warn(message, stacklevel=3)
    return replace(experiment, strengths=strengths)


class _Test:
    """One seat is the agent's, and every seat in turn. The seeds are fixed."""

    def __init__(
        self,
        game: Game,
        spec: AgentSpec,
        pool: Sequence[AgentSpec],
        jobs: int | None,
        count: Callable[[int], None],
    ) -> None:
        self.game, self.spec, self.pool, self.jobs, self.count = game, spec, pool, jobs, count
        self.stakes = stakes_of(compiled(game))

    def strength(self) -> Strength:
        """Where random playouts mislead, `mcts` is itself weaker than `greedy`."""
        found = self._against(agent_spec(YARDSTICK), _MOST_GAMES)
        if is_weak(found):
            return found
        wins, games, even, *_ = self._against(agent_spec("greedy"), _GREEDY_GAMES)
        return found._replace(trails_greedy=wins < _TRAILING * even * games)

    def _against(self, rival: AgentSpec, most: int) -> Strength:
        """Plays until it is plain which is the stronger, or as long as that is worth."""
        players = self.game.players
        wins, games, even = 0.0, 0, 1 / (players if self.stakes.is_contest else 2)
        size = players * len(self.pool)
        size *= -(-_FEWEST_GAMES // size)
        try:
            last = self._last_decision()
            for seed in range(-(-most // size)):
                match = self._at_a_table if self.stakes.is_contest else self._on_like_deals
                shares = match(rival, size, seed, last)
                wins, games = wins + sum(shares), games + len(shares)
                low, high = wilson(wins / games, games) if games else (1, 1)
                if not low <= even <= high:
                    break
        except RulesError as problem:
            return Strength(0, 0, even, problem.diagnostics[0].message)
        return Strength(wins, games, even, "" if games else "no game came to an end")

    def _last_decision(self) -> int:
        """A search in every turn of a game that has stalled would take hours."""
        trials = [
            self._play([spec] * self.game.players, _TRIAL_GAMES, 0, None, counted=False)
            for spec in (self.spec, agent_spec("random"))
        ]
        longest = max(each.decisions[each.finished].max(initial=0) for each in trials)
        return min(limits.DECISIONS, 200 + 5 * int(longest))

    def _at_a_table(self, rival: AgentSpec, games: int, seed: int, last: int) -> list[float]:
        others = [rival] * (self.game.players - 1)
        outcomes, numbers = self._play([self.spec, *others], games, seed, last), np.arange(games)
        return [
            *map(float, outcomes.shares[numbers, numbers % self.game.players][outcomes.finished])
        ]

    def _on_like_deals(self, rival: AgentSpec, games: int, seed: int, last: int) -> list[float]:
        """Both play each deal, in every seat of a common game and else in one. The better result
        wins, and if results are common and level, the higher score."""
        players = self.game.players
        seats = 1 if self.stakes.is_common else players  # the games of a deal
        mates = [self.spec if self.stakes.is_common else rival] * (players - 1)
        own = self._play([self.spec, *mates], games, seed, last, counted=False)
        other = self._play([rival] * players, games // seats, seed, last)
        game, (deal, seat) = np.arange(games), np.divmod(np.arange(games), seats)
        lead = np.sign(own.shares[game, seat] - other.shares[deal, seat])
        if self.stakes.is_common:
            points = own.categories.sum(axis=(1, 2)) - other.categories.sum(axis=(1, 2))
            lead = np.where(lead == 0, np.sign(points), lead)
        return [*map(float, (lead[own.finished & other.finished[deal]] + 1) / 2)]

    def _play(
        self, seated: list[AgentSpec], games: int, seed: int, last: int | None, counted: bool = True
    ) -> Outcomes:
        lineup, parts = Lineup(seated, len(self.pool)), list[Outcomes]()
        casts = [
            [own if spec is self.spec else spec for spec in lineup.agents] for own in self.pool
        ]

        def on_chunk(chunk: Chunk) -> None:
            parts.extend(outcomes for (outcomes,) in chunk.outcomes)
            if counted:
                self.count(chunk.totals.tallies[0].games)

        experiment = Experiment((self.game,), lineup, games, seed, last, True, [casts])
        if play(experiment, self.jobs, None, on_chunk).interrupted:
            raise KeyboardInterrupt
        return Outcomes.joined(parts)


def _cached(test: _Test) -> Strength:
    key = hashlib.sha256(repr(("strengths", __version__, MadeFor.of(compiled(test.game)))).encode())
    for spec in test.pool:
        assert spec.policy
        key.update(spec.policy.to_bytes())
    if content := cache.read(key.hexdigest()):
        return Strength(*json.loads(content))
    strength = test.strength()
    if not strength.failure:
        cache.write(key.hexdigest(), json.dumps(strength).encode())
    return strength
