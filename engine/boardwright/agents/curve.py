"""Trains one policy for a file, and measures how it learned."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardwright.agents.arena import game_tables
from boardwright.agents.batches import AgentBatches
from boardwright.agents.policies import Stage, cores, stage_of
from boardwright.agents.policy import Policy, read_policy
from boardwright.agents.settings import Learned
from boardwright.agents.specs import AgentSpec
from boardwright.agents.trials import Schooling
from boardwright.diagnostics import error
from boardwright.runtime.batches import Batch, Batches, game_seeds
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.stakes import stakes_of

_POINTS = 8
_TRIAL_GAMES = 100  # for each figure of a point, at most
_LONGEST_TRIAL = 3_000  # decisions


class Point(NamedTuple):
    """A policy after some games: its mean score in self-play, and its share of the wins from one
    seat in turn, against `greedy` and against the finished policy. Players who fare alike have no
    rivals. Where all can lose, `table_wins` is how often any player wins in self-play."""

    games: int
    score: float
    against_greedy: float | None
    against_last: float | None
    table_wins: float | None


def plan_training(
    game: CompiledGame, games: int | None, seed: int, start: str | None
) -> tuple[list[Stage], Policy | None]:
    """With no `start`, the stages of `learned:seed=…:games=…`. With one, only the second."""
    last = stage_of(Learned(None, seed, games), game)
    if start is None:
        assert last.before
        return [last.before, last], None
    policy = read_policy(start)
    shared = set(policy.features).intersection(game_tables(game, True).names)
    if policy.made_for.name != game.rules.name and 2 * len(shared) < len(policy.features):
        message = f"the policy `{start}` was made for {policy.made_for.name}, which is another game"
        raise error("foreign-policy", message, hint="leave out `--from`, to start afresh")
    return [Stage(game, seed, games or last.games)], policy


def train_in_stages(
    stages: list[Stage],
    policy: Policy | None,
    jobs: int | None,
    on_progress: Callable[[int, int], object],
) -> tuple[list[Policy], int]:
    """The policy as it was each time that the games had doubled, and as it ends; and how many
    games were played."""
    total, done, kept = sum(stage.games for stage in stages), 0, list[Policy]()
    marks = [total >> halvings for halvings in range(1, _POINTS)]
    for stage in stages:
        trainer = Schooling(stage.game, stage.games, stage.seed, policy, jobs or cores())
        for count in trainer.run():
            on_progress(done := done + count, total + trainer.games - stage.games)
            if marks and marks[-1] <= done < total:
                marks = [mark for mark in marks if mark > done]
                kept.append(trainer.policy())
        policy, total = trainer.policy(), total + trainer.games - stage.games
    assert policy
    return [*kept, policy], total


def learning_curve(game: CompiledGame, policies: list[Policy]) -> list[Point]:
    learned, batches = AgentSpec("learned"), Batches(game, counting=False)
    deals = -(-min(_TRIAL_GAMES, policies[-1].games) // game.players)
    seeds, count = np.repeat(game_seeds(1, 0, deals), game.players), deals * game.players
    seats = np.arange(count) % game.players

    stakes = stakes_of(game)

    def trial(agent: AgentSpec, rival: AgentSpec) -> Batch:
        table = range(game.players)
        lineups = [[agent if seat == own else rival for seat in table] for own in table]
        return AgentBatches(batches, lineups).play(seeds, seats, _LONGEST_TRIAL)

    def against(agent: AgentSpec, rival: AgentSpec) -> float | None:
        if stakes.is_common:
            return None
        return float(trial(agent, rival).shares[np.arange(count), seats].mean())

    points, last = [], replace(learned, policy=policies[-1])
    for policy in policies:
        own = trial(agent := replace(learned, policy=policy), agent)
        wins = against(agent, AgentSpec("greedy")), against(agent, last)
        table_wins = float(own.shares.any(axis=1).mean()) if stakes.can_all_lose else None
        points.append(Point(policy.games, float(own.scores.mean()), *wins, table_wins))
    return points
