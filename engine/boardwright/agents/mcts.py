"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012)."""

from __future__ import annotations

import math
import random

from boardwright.agents.decision import Decision
from boardwright.agents.simple import lead
from boardwright.api import State
from boardwright.diagnostics import RulesError
from boardwright.runtime.actions import Action

_LONGEST_PLAYOUT = 2_000  # decisions; a game still going is judged by its scores
_LEAD_WEIGHT = 0.5
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 200, 1_500
_DECISIONS = 15_000  # looked ahead in one search, by default


class _Node:
    """What came of one seat's action. `offers` counts the visits at which it was legal."""

    __slots__ = ("children", "offers", "reward", "visits")

    def __init__(self) -> None:
        self.children: dict[tuple[int, int], _Node] = {}
        self.offers, self.visits, self.reward = 1, 0, 0.0


class MctsAgent:
    """Each iteration deals a fresh world, follows the tree with every seat playing for itself, and
    ends in a random playout. `c` weighs exploring against the best reward so far. Without a number
    of `iterations`, it makes more where playouts are short, since those are cheap and decisive."""

    def __init__(self, iterations: int | None = None, c: float = 0.7) -> None:
        if iterations is not None and (not isinstance(iterations, int) or iterations < 1):
            raise ValueError("`iterations` must be a whole number from 1")
        if not isinstance(c, int | float) or not 0 <= c < math.inf:
            raise ValueError("`c` must be a number from 0")
        self.iterations, self.c = iterations, c

    def choose(self, decision: Decision) -> Action:
        if len(decision.actions) == 1:
            return decision.actions[0]
        root, rewards, played = _Node(), _Rewards(), 0
        for done in range(self.iterations or _MOST_ITERATIONS):
            if self.iterations is None and done >= _FEWEST_ITERATIONS and played >= _DECISIONS:
                break
            state = decision.sample()
            start = state.decisions
            try:
                path = self._descend(root, state, decision.rng)
                end = state.playout(decision.rng.getrandbits(62), start + _LONGEST_PLAYOUT)
                earned = rewards.of(end)
            except RulesError:  # a sampled hidden number may be one that play could never reach
                continue
            played += end.decisions - start
            for seat, node in path:
                node.visits += 1
                node.reward += earned[seat]

        def merit(action: Action) -> tuple[int, float]:
            node = root.children.get((decision.seat, action.id))
            return (node.visits, node.reward) if node else (0, 0.0)

        return max(decision.actions, key=merit)

    def _descend(self, node: _Node, state: State, rng: random.Random) -> list[tuple[int, _Node]]:
        """Plays on `state` as far as one new node."""
        path = []
        while (seat := state.current_player) is not None:
            untried, best, highest = [], None, -math.inf
            for action in state.legal_actions():
                if (child := node.children.get((seat, action.id))) is None or not child.visits:
                    untried.append(action)
                    continue
                child.offers += 1
                bound = child.reward / child.visits + self.c * math.sqrt(
                    math.log(child.offers) / child.visits
                )
                if bound > highest:
                    best, highest = action, bound
            action = rng.choice(untried) if untried or best is None else best
            node = node.children.setdefault((seat, action.id), _Node())
            path.append((seat, node))
            state.apply(action)
            if untried:
                break
        return path


class _Rewards:
    """From 0 to 1: partly the win, and partly the lead, which still tells actions apart when one
    side wins every playout. A lead is judged against the usual one in this search."""

    def __init__(self) -> None:
        self.playouts, self.total_lead = 0, 0

    def of(self, end: State) -> list[float]:
        scores, winners = end.scores, end.winners
        leads = [lead(scores, seat) for seat in range(len(scores))]
        self.playouts += 1
        self.total_lead += max(map(abs, leads))
        usual = self.total_lead / self.playouts or 1
        return [
            (1 - _LEAD_WEIGHT) * (1 / len(winners) if seat in winners else 0)
            + _LEAD_WEIGHT * (1 + math.tanh(ahead / usual)) / 2
            for seat, ahead in enumerate(leads)
        ]
