"""Counts the ways to play the first turns of a game, which tests move generation."""

from __future__ import annotations

import time

from boardwright.backends.machine import Fault
from boardwright.compiler.layout import cells
from boardwright.diagnostics import error
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.position import begin

_LEVELS = 300


def perft(game: CompiledGame, depth: int, seed: int = 0) -> list[int]:
    """Chance follows the seed. Shallower counts come first, to see if native code would pay."""
    counts, game.executor.may_borrow = [1], False  # a fault is not met again in Python
    for reach in range(1, depth + 1):
        if reach < depth and game.executor.backend != "auto":
            continue
        game.executor.machine()  # compiling is not part of the time
        started, speed = time.perf_counter(), game.executor.tier.speed
        counts = _count(game, reach, seed)
        growth = counts[-1] / max(1, counts[-2]) if reach > 1 else counts[0]
        seconds = (time.perf_counter() - started) * speed
        game.executor.select_tier(seconds * max(1, growth) ** min(depth - reach, 30))
    return counts


def _count(game: CompiledGame, depth: int, seed: int) -> list[int]:
    executor, (memory, entries) = game.executor, begin(game, seed).snapshot
    addresses, done = executor.program.addresses, memory[cells.TURNS]
    room = _LEVELS * (len(memory) + len(entries) + 50)
    machine = executor.new_machine(2 * depth + room)
    machine.load(memory)
    machine.load(entries, addresses.entries)
    machine.memory[cells.CHECKING] = 0
    start = addresses.end + 2 * depth
    try:
        finished = done >= depth or machine.call_interruptibly(
            "perft", len(memory), depth, start, start + room
        )
    except Fault as fault:
        raise executor.explain(fault, machine) from None
    if not finished:
        message = f"these turns take over the limit of about {_LEVELS} decisions"
        raise error(
            "limit", message, game.rules.span, "use a smaller depth, in a game that has `turns`"
        )
    pairs = machine.memory[addresses.end : start]
    return [
        1 if turn < done else pairs[2 * turn] + (pairs[2 * turn + 1] << 30) for turn in range(depth)
    ]
