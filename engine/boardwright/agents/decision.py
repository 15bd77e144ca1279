"""All that an agent is told."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any, Protocol

from boardwright.api import Game, Observation, State
from boardwright.runtime.actions import Action

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Decision:
    """A choice put to a seat. It shows what that seat knows, and never the true state."""

    __slots__ = ("__state", "actions", "rng", "seat")

    def __init__(self, state: State, rng: random.Random | None = None) -> None:
        if (seat := state.current_player) is None:
            raise ValueError("no player is to decide in this state")
        self.__state = state.clone()
        self.seat: int = seat
        self.actions: list[Action] = state.legal_actions()
        self.rng: random.Random = rng or random.Random()

    @property
    def game(self) -> Game:
        return self.__state.game

    def view(self) -> dict[str, Any]:
        return self.__state.view(self.seat)

    def log(self) -> list[str]:
        return self.__state.log(self.seat)

    def tensor(self, observation: Observation = "full") -> NDArray[np.float32]:
        return self.__state.tensor(self.seat, observation)

    def sample(self) -> State:
        """A state that fits the seat's view, with all else dealt afresh from `rng`."""
        return self.__state.sample(self.seat, self.rng.getrandbits(62))


class Agent(Protocol):
    def choose(self, decision: Decision) -> Action: ...
