"""The `random` and `greedy` agents."""

from __future__ import annotations

import contextlib
import math
import random

from boardwright.agents.decision import Decision, state_of
from boardwright.api import State, position_of
from boardwright.diagnostics import RulesError
from boardwright.runtime.actions import Action

_LONGEST_TURN = 50  # decisions


def random_action(state: State, rng: random.Random) -> Action:
    position = position_of(state)
    return position.offered()[position.random_index(rng)]


class RandomAgent:
    def choose(self, decision: Decision) -> Action:
        return random_action(state_of(decision), decision.rng)


def lead(scores: list[int], seat: int) -> int:
    """How far a seat is ahead of its best rival."""
    return scores[seat] - max(scores[:seat] + scores[seat + 1 :], default=0)


class GreedyAgent:
    """Takes the action that leaves it furthest ahead when its turn ends. It tries each action in
    the same few sampled worlds, and finishes the turn at random."""

    def __init__(self, samples: int = 4) -> None:
        if not isinstance(samples, int) or samples < 1:
            raise ValueError("`samples` must be a whole number from 1")
        self.samples = samples

    def choose(self, decision: Decision) -> Action:
        if len(decision.actions) == 1:
            return decision.actions[0]
        worlds, rng = [decision.sample() for _ in range(self.samples)], decision.rng

        def worth(action: Action) -> tuple[float, float]:
            leads = []
            for world in worlds:
                # A sampled hidden number may be one that play could never reach.
                with contextlib.suppress(RulesError):
                    leads.append(lead(_end_of_turn(world, action, rng).scores, decision.seat))
            return sum(leads) / len(leads) if leads else -math.inf, rng.random()

        return max(decision.actions, key=worth)


def _end_of_turn(world: State, action: Action, rng: random.Random) -> State:
    state, seat, turns = world.clone(), world.current_player, world.turns
    state.apply(action)
    for _ in range(_LONGEST_TURN):
        if state.current_player != seat or state.turns != turns:
            break
        state.apply(random_action(state, rng))
    return state
