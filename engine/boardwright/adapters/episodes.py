"""When a game ends for a learner, and what each seat earns by it."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardwright import limits
from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import WrongUse
from boardwright.rules.analysis.ranges import RangeAnalysis
from boardwright.runtime.stakes import scores_alike, stakes_of

REWARDS = ("auto", "win", "score")
_TRIAL_GAMES = 50
_TRIAL_DECISIONS = 2_000


@dataclass(frozen=True)
class Episodes:
    """`reward` is "win" or "score". In a contest for a single win, both add up to zero."""

    game: Game
    reward: str
    max_decisions: int

    @classmethod
    def of(cls, game: Game, reward: str, max_decisions: int | None) -> Episodes:
        if reward not in REWARDS:
            raise WrongUse(f"`reward` must be one of {', '.join(REWARDS)}, not {reward!r}")
        last = limits.DECISIONS if max_decisions is None else operator.index(max_decisions)
        if not 1 <= last <= 10**9:
            raise WrongUse(f"`max_decisions` must be from 1 to {10**9:,}, not {last}")
        stakes = stakes_of(compiled(game))
        if reward == "win" and stakes.is_score and game.players == 1:
            raise WrongUse("a lone player always wins: use `reward='score'`, or `scoring.wins`")
        if reward == "auto":
            is_score = stakes.is_score or (stakes.is_contest and _scores_are_payments(game))
            reward = "score" if is_score else "win"
        return cls(game, reward, last)

    def is_cut_short(self, state: State) -> bool:
        return state.decisions >= self.max_decisions and state.current_player is not None

    @cached_property
    def is_zero_sum(self) -> bool:
        """A win that everybody always shares is worth nothing to each."""
        stakes = stakes_of(compiled(self.game))
        return stakes.is_contest or (stakes.is_score and self.reward == "win")

    @property
    def is_identical(self) -> bool:
        """Whether several players always earn the same."""
        inner = compiled(self.game)
        is_common = stakes_of(inner).is_common if self.reward == "win" else scores_alike(inner)
        return is_common and self.game.players > 1

    def returns(self, state: State) -> list[float]:
        if not state.is_over:
            return [0.0] * self.game.players
        results = position_of(state).results()[: self.game.players]
        figures = np.array([(result.score, result.split) for result in results])
        return [*map(float, self.rewards(figures[:, 0], figures[:, 1]))]

    def rewards(self, scores: NDArray[Any], splits: NDArray[Any]) -> NDArray[np.float64]:
        """Of finished games, from each player's `Result`. The last axis is the seat."""
        count = self.game.players
        if self.reward == "score":
            mean = scores.sum(axis=-1, keepdims=True) / count if self.is_zero_sum else 0.0
            return np.asarray(scores - mean, np.float64)
        if self.is_zero_sum:
            return np.asarray(((splits > 0) * count / np.maximum(1, splits) - 1) / (count - 1))
        return np.where(splits > 0, 1.0, -1.0)

    def bounds(self) -> tuple[float, float]:
        """No return lies outside these. Those of scores follow from the types in the rules."""
        count, program = self.game.players, compiled(self.game).program
        if self.reward == "win":
            return -1 / (count - 1) if self.is_zero_sum else -1.0, 1.0
        finder = RangeAnalysis(program.call_graph)
        ranges = [finder.bounds(measure.value) for measure in program.call_graph.rules.categories]
        low, high = sum(low for low, _ in ranges), sum(high for _, high in ranges)
        if not self.is_zero_sum:
            return float(min(low, 0)), float(max(high, 1))
        reach = max(high - low, 1) * (count - 1) / count
        return -reach, reach


def _scores_are_payments(game: Game) -> bool:
    """Whether points only change hands, to judge by the same few random games each time."""
    has_paid = False
    for seed in range(_TRIAL_GAMES):
        end = game.new_state(seed).playout(seed, _TRIAL_DECISIONS)
        if not end.is_over or sum(end.scores) != 0:
            return False
        has_paid = has_paid or any(end.scores)
    return has_paid
