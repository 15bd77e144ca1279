"""Trains the policies of `expert` players while a game goes on, so that nobody waits for them."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterable
from typing import Any

from boardwright import interrupts
from boardwright.agents.policies import cores, is_ready, prepare
from boardwright.agents.specs import AgentSpec
from boardwright.api import Game


def _stand_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)


class Tutor:
    """An `expert` searches as `mcts` until its policy is in the cache. The training has a process
    of its own, since a thread would hold up the screen and could not be stopped in the compiler.
    If it fails, the experts simply go on without."""

    def __init__(self, game: Game) -> None:
        self.game, self.taught = game, set[str]()
        self.pool: Any = None

    def teach(self, specs: Iterable[AgentSpec]) -> bool:
        """Whether it has set about any of them."""
        new = {spec.name: spec for spec in specs if spec.name not in self.taught}
        self.taught |= new.keys()
        if not (wanted := [(s, self.game) for s in new.values() if not is_ready(s, self.game)]):
            return False
        from loky import ProcessPoolExecutor

        with interrupts.held_back(), interrupts.hidden_from_children():
            self.pool = self.pool or ProcessPoolExecutor(1, timeout=1, initializer=_stand_back)
            self.pool.submit(prepare, wanted, max(1, cores() - 1))
        return True

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(kill_workers=True)
