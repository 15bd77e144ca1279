"""Asks a built-in agent about one position."""

from __future__ import annotations

import threading
from functools import lru_cache

from boardwright import limits
from boardwright.agents import settings as agents
from boardwright.agents.arena import Arena
from boardwright.agents.kernel.cells import MOST_SEALED, RECENT_PICKS, P, W
from boardwright.agents.players import Player
from boardwright.backends.driver import DriverMachine
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout import cells
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Call
from boardwright.runtime.position import SEED_MASK, Position
from boardwright.runtime.samples import sample

# Seconds that a game against one of these would take on the Python back end.
_WORK = {agents.Random: 0, agents.Greedy: 1, agents.Learned: 1, agents.Mcts: 30, agents.Expert: 30}


@lru_cache(maxsize=limits.SEATS)
def _seat(game: CompiledGame, player: Player, *_: object) -> tuple[Arena, DriverMachine]:
    """The other arguments tell threads and back ends apart."""
    arena = Arena(game, [[player]])
    return arena, arena.machine()


def load_position(arena: Arena, machine: DriverMachine, position: Position) -> None:
    memory = position.snapshot.cells
    machine.game_memory[: len(memory)] = memory
    machine.game_memory[cells.INTERRUPTED] = 0
    recent = [action.id + 1 for action in reversed(position.recent)] + [0] * RECENT_PICKS
    machine.memory[W.RECENT : W.RECENT + RECENT_PICKS] = recent[:RECENT_PICKS]
    sealed = [x for seat, action in position.sealed[:MOST_SEALED] for x in (seat + 1, action.id)]
    arena.room(machine, P.SEALED)[: len(sealed)] = sealed
    machine.memory[W.SEALED_COUNT] = len(sealed) // 2


def choose(player: Player, position: Position, seed: int) -> int:
    """The place, among those `offered`, of the action that it would take in a batch."""
    game, memory, executor = position.game, position.snapshot.cells, position.game.executor
    if len(position.snapshot.entries) == 2:
        return 0
    if player.settings == agents.Random():
        own = executor.machine()
        executor.call(own, memory, Call("relist"))
        return own.calls["listed_pick"](mix(seed & SEED_MASK, 0))
    executor.select_tier(_WORK[type(player.settings)])
    arena, machine = _seat(game, player, threading.get_ident(), executor.tier)
    load_position(arena, machine, position)
    if type(player.settings) in (agents.Random, agents.Learned):
        action = machine.calls["choose_here"](len(memory), seed & SEED_MASK)
    else:
        action = machine.call_interruptibly("choose_here", len(memory), seed & SEED_MASK)
    if action < 0:
        assert position.decider is not None
        sample(position, position.decider, seed & SEED_MASK)  # fails alike, and can say why
        raise AssertionError("a sample failed only in a search")
    return position.find(action)
