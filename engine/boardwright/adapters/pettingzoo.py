"""A game as a PettingZoo environment."""

from __future__ import annotations

import operator
import random
from typing import Any

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from boardwright.adapters.episodes import Episodes
from boardwright.api import Observation, State, compiled, is_compact
from boardwright.diagnostics import WrongUse
from boardwright.display.board import picture
from boardwright.runtime.vector.encoder import encoder_of

_RENDER_MODES = ["ansi", "human"]
_LARGEST = 2.0**31  # the numbers of a game have 32 bits


def make_env(episodes: Episodes, render_mode: str | None, observation: Observation) -> Any:
    if render_mode not in (None, *_RENDER_MODES):
        raise WrongUse(f"`render_mode` must be 'ansi', 'human' or None, not {render_mode!r}")
    return OrderEnforcingWrapper(Environment(episodes, render_mode, observation))


class Environment(AECEnv):  # type: ignore[misc, type-arg, unused-ignore]
    """`game_state` is the true state, secrets and all."""

    game_state: State

    def __init__(
        self, episodes: Episodes, render_mode: str | None, observation: Observation
    ) -> None:
        super().__init__()
        game = episodes.game
        self._episodes, self._seeds, self.render_mode = episodes, random.Random(), render_mode
        self._observation = observation
        size = encoder_of(compiled(game), is_compact(observation)).size
        largest = 1.0 if is_compact(observation) else _LARGEST
        self.metadata = {
            "name": game.name,
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        # Each agent has spaces of its own, since a space holds a random stream.
        self.action_spaces = {a: spaces.Discrete(game.num_actions) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-largest, largest, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (game.num_actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals the game that `new_state` deals for it, and fixes the games after it.
        `options` is ignored: the game's own fix the spaces, so they are set once."""
        if seed is None:
            seed = self._seeds.getrandbits(62)
        else:
            self._seeds.seed(operator.index(seed))
        self.game_state = self._episodes.game.new_state(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._arrive()

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
        else:
            self.game_state.apply(action)
            self._arrive()

    def _arrive(self) -> None:
        state, agents = self.game_state, self.agents
        self.terminations = dict.fromkeys(agents, state.is_over)
        self.truncations = dict.fromkeys(agents, self._episodes.is_cut_short(state))
        self.rewards = dict(zip(agents, self._episodes.returns(state), strict=True))
        self._accumulate_rewards()
        self.infos = {
            agent: {"score": state.scores[seat]} if state.is_over else {}
            for seat, agent in enumerate(agents)
        }
        if (seat := state.current_player) is not None:
            self.agent_selection = agents[seat]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self.game_state, self.possible_agents.index(agent)
        mask = np.zeros(state.game.num_actions, np.int8)
        if seat == state.current_player:
            mask[[action.id for action in state.legal_actions()]] = 1
        return {"observation": state.tensor(seat, self._observation), "action_mask": mask}

    def render(self) -> str | None:
        """The table as the selected agent sees it."""
        if self.render_mode is None:
            logger.warn("render() needs pettingzoo_env(…, render_mode='ansi') or 'human'")
            return None
        text = picture(self.game_state, self.possible_agents.index(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Nothing is held open."""
