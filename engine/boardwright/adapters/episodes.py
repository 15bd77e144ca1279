"""When a game ends for a learner, and what each seat earns by it."""

from __future__ import annotations

import operator
from dataclasses import dataclass

from boardwright import limits
from boardwright.api import Game, State, compiled
from boardwright.diagnostics import WrongUse
from boardwright.rules.analysis.ranges import RangeAnalysis

REWARDS = ("auto", "win", "score")
_TRIAL_GAMES = 50
_TRIAL_DECISIONS = 2_000


@dataclass(frozen=True)
class Episodes:
    """`reward` is "win" or "score". Both add up to zero, unless one plays alone."""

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
        if reward == "win" and game.players == 1:
            raise WrongUse("a lone player always wins: use `reward='score'`")
        if reward == "auto":
            reward = "score" if game.players == 1 or _scores_are_payments(game) else "win"
        return cls(game, reward, last)

    def is_cut_short(self, state: State) -> bool:
        return state.decisions >= self.max_decisions and state.current_player is not None

    def returns(self, state: State) -> list[float]:
        count = self.game.players
        if not state.is_over:
            return [0.0] * count
        if self.reward == "win":
            winners = state.winners
            shares = [(seat in winners) * count / len(winners) for seat in range(count)]
            return [(share - 1) / (count - 1) for share in shares]
        scores = state.scores
        mean = sum(scores) / count if count > 1 else 0.0
        return [score - mean for score in scores]

    def bounds(self) -> tuple[float, float]:
        """No return lies outside these. Those of scores follow from the types in the rules."""
        count, program = self.game.players, compiled(self.game).program
        if self.reward == "win":
            return -1 / (count - 1), 1.0
        finder = RangeAnalysis(program.call_graph)
        ranges = [finder.bounds(measure.value) for measure in program.call_graph.rules.categories]
        low, high = sum(low for low, _ in ranges), sum(high for _, high in ranges)
        if count == 1:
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
