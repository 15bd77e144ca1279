"""Many games as one environment, whose every step is a few NumPy arrays."""

from __future__ import annotations

import operator
import random
import threading
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boardwright.adapters.episodes import Episodes
from boardwright.agents.policies import cores
from boardwright.api import Game, State, compiled
from boardwright.diagnostics import WrongUse
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.lockstep import Games, Sight


class VectorBatch(NamedTuple):
    """A row for each game. The first three are about the seat that is to decide, and the rest about
    the step just taken: where that ended a game, the first three are already the next game's."""

    observation: NDArray[np.float32]
    action_mask: NDArray[np.bool_]
    seat: NDArray[np.int64]
    rewards: NDArray[np.float64]  # with a column for each seat
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class VectorEnv:
    """Get one from `vector_env`."""

    def __init__(
        self,
        episodes: Episodes,
        num_envs: int,
        seed: int | None,
        is_compact: bool,
        threads: int | None,
    ) -> None:
        for name, number in ("num_envs", num_envs), ("threads", threads):
            if number is not None and operator.index(number) < 1:
                raise WrongUse(f"`{name}` must be at least 1, not {number}")
        self._episodes, self._is_begun, self._lock = episodes, False, threading.Lock()
        self._seeds = random.Random()
        self._first_seed = None if seed is None else operator.index(seed)
        game, count = compiled(episodes.game), operator.index(num_envs)
        threads = None if threads is None else operator.index(threads)
        self._games = Games(game, count, is_compact, episodes.max_decisions, threads, cores())
        # A win's worth rests on its split alone, and a look-up is quicker than working it out.
        splits = np.arange(len(game.rules.symbols.seats) + 1)
        is_win = episodes.reward == "win"
        self._by_split = np.append(0.0, episodes.rewards(splits, splits)) if is_win else None

    @property
    def game(self) -> Game:
        return self._episodes.game

    @property
    def num_envs(self) -> int:
        return self._games.count

    @property
    def num_actions(self) -> int:
        return self._games.actions

    @property
    def observation_size(self) -> int:
        return self._games.encoder.size

    @cached_property
    def observation_names(self) -> list[str]:
        """A name of its own for each entry of an observation."""
        return self._games.encoder.names()

    @cached_property
    def action_names(self) -> list[str]:
        """By id."""
        return list(compiled(self.game).actions.by_name)

    @property
    def seeds(self) -> NDArray[np.int64]:
        """Of the games in play. `game.new_state` deals the same game from each."""
        with self._lock:
            return self._begun().seeds()

    def state(self, index: int) -> State:
        """A copy of one game, secrets and all. Like a sample, it has no past."""
        with self._lock:
            return State(self.game, self._begun().position(range(self.num_envs)[index]))

    def reset(self, seed: int | None = None) -> VectorBatch:
        """Begins every game anew, game `i` from `seed + i`. A seed fixes all later games too."""
        with self._lock:
            seed = self._first_seed if seed is None else operator.index(seed)
            if seed is None:
                seed = self._seeds.getrandbits(47)
            else:
                self._seeds.seed(seed)
            sight = self._games.reset(seed)
            self._is_begun, self._first_seed = True, None
            return self._batch(sight)

    def step(self, actions: ArrayLike) -> VectorBatch:
        """Takes an action's id for each game. A game that ends, or is cut short, begins again.

        After `IllegalAction` or `RulesError`, every game is as it was."""
        ids = np.asarray(actions)
        if ids.shape != (self._games.count,):
            message = f"`actions` must have one id for each of the {self.num_envs:,} games"
            raise WrongUse(f"{message}, but its shape is {ids.shape}")
        if ids.dtype.kind not in "iu":
            raise IllegalAction(f"`actions` must be whole numbers, not of the type {ids.dtype}")
        with self._lock:
            return self._batch(self._begun().step(ids))

    def close(self) -> None:
        """Ends the threads. Another step would start them again."""
        with self._lock:
            self._games.close()

    def _begun(self) -> Games:
        if not self._is_begun:
            raise WrongUse("no game has begun: call `reset` first")
        return self._games

    def _batch(self, sight: Sight) -> VectorBatch:
        games = self._games
        if self._by_split is None:
            rewards = self._episodes.rewards(games.scores, games.splits)
        else:
            rewards = self._by_split.take(games.splits)
        endings = games.endings.copy()
        return VectorBatch(*sight, games.seats.copy(), rewards, endings[0], endings[1])

    def __reduce__(self) -> Any:
        raise TypeError("a `VectorEnv` cannot be copied or pickled: make one in each process")

    def __repr__(self) -> str:
        return f"<VectorEnv of {self.num_envs:,} games of {self.game.name}>"
