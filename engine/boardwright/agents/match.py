"""Seats agents at a game, and keeps the true state from them."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Sequence

from boardwright import limits
from boardwright.agents import asking
from boardwright.agents.decision import Decision
from boardwright.agents.players import Player
from boardwright.agents.policies import is_ready, prepare
from boardwright.agents.settings import Expert, Mcts
from boardwright.agents.specs import AgentSpec, agent_failure
from boardwright.api import Game, State, position_of
from boardwright.diagnostics import Note, RulesError, error, noting
from boardwright.runtime.actions import Action, IllegalAction
from boardwright.runtime.position import fresh_seed


class Seated:
    """An agent in one seat of one game. Its random stream tells nothing of the game's."""

    def __init__(self, spec: AgentSpec, seed: int | None, seat: int) -> None:
        self.spec, self.seed = spec, fresh_seed(seed)
        self.agent = None if spec.is_built_in else spec.make()
        self.rng = random.Random(hashlib.blake2b(f"{seed} {seat}".encode()).digest())

    def choose(self, state: State) -> Action:
        """A legal action. A fault in the agent or in its search is a `RulesError`."""
        name, position = self.spec.name, position_of(state)
        player = self._player(state.game) if self.agent is None else None
        try:
            if player:
                return position.offered()[asking.choose(player, position, self.seed)]
            assert self.agent is not None
            action = self.agent.choose(Decision(state, self.rng))
        except RulesError as problem:
            raise position.with_seed(noting(problem, Note(f"as `{name}` looked ahead"))) from None
        except Exception as problem:
            if player:
                raise
            raise position.with_seed(agent_failure(name, problem)) from problem
        try:
            return position.offered()[position.find(action)]
        except IllegalAction as problem:
            message = f"the agent `{name}` failed: {problem}"
            failure = error("agent-failed", message, hint="return one of `decision.actions`")
            raise position.with_seed(failure) from None

    def _player(self, game: Game) -> Player:
        """Nobody waits for an `expert` to train: until its policy is ready, it only searches."""
        if self.spec.needs_policy and not self.spec.policy:
            if isinstance(settings := self.spec.settings, Expert) and not is_ready(self.spec, game):
                return Player(
                    Mcts(settings.iterations, avoid=settings.avoid, favour=settings.favour)
                )
            (self.spec,) = prepare([(self.spec, game)])
        return Player(self.spec.settings, self.spec.policy)


def play_game(
    game: Game, agents: Sequence[AgentSpec], seed: int | None, max_decisions: int | None = None
) -> State:
    """The game at its end, or unfinished after `max_decisions`."""
    state, last = game.new_state(seed), min(max_decisions or limits.DECISIONS, 2**31 - 1)
    if all(agent.is_random for agent in agents):
        return State(game, position_of(state).played_randomly(last))
    ready = prepare([(agent, game) for agent in agents])
    seated = [Seated(agent, position_of(state).seed, seat) for seat, agent in enumerate(ready)]
    while (seat := state.current_player) is not None and state.decisions < last:
        state.apply(seated[seat].choose(state))
    return state
