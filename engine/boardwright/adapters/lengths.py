"""How long a game can last, found by trying every way to play it, where those are few."""

from __future__ import annotations

import random
from typing import NamedTuple

from boardwright.api import Game, compiled
from boardwright.compiler.layout import cells
from boardwright.diagnostics import RulesError
from boardwright.runtime.position import Position, begin

_MOST_PATHS = 10_000_000  # as a few random games suggest; many of them lead to the same states
_MOST_STEPS = 50_000
_DEEPEST = 200
_PROBES = 5


class Length(NamedTuple):
    """The most that any one game has of each."""

    decisions: int
    chance_steps: int
    by_seat: tuple[int, ...]  # decisions


class _TooMany(Exception):
    pass


def longest(game: Game) -> Length | None:
    """None if the game is too large to tell, or need not end."""
    known: dict[tuple[int, ...], list[int]] = {}
    steps, players = 0, game.players

    def onward(position: Position, depth: int) -> list[int]:
        """The most decisions of each seat from here, then the most chance steps, then of all."""
        nonlocal steps
        if (steps := steps + 1) > _MOST_STEPS or depth > _DEEPEST:
            raise _TooMany
        if position.is_over:
            return [0] * (players + 2)
        memory, seat = position.snapshot.cells, position.decider
        key = (*memory[: cells.ENTRIES], *memory[cells.COUNT :])
        if seat is not None and key in known:  # a chance step's cells are not all of its state
            return known[key]
        ways = [onward(position.after(way), depth + 1) for way in range(len(position.offered()))]
        most = [max(counts) for counts in zip(*ways, strict=True)]
        most[players if seat is None else seat] += 1
        if seat is not None:
            most[-1] += 1
            known[key] = most
        return most

    try:
        start = begin(compiled(game), None)
        for seed in range(_PROBES):
            _probe(start, random.Random(seed))
        *by_seat, chance_steps, decisions = onward(start, 0)
    except (_TooMany, RulesError):  # a rule that fails is reported when play reaches it
        return None
    return Length(decisions, chance_steps, tuple(by_seat))


def _probe(position: Position, rng: random.Random) -> None:
    """Gives up at once on a large game, by Knuth's estimate of the size of a tree."""
    paths = 1
    for _ in range(_DEEPEST):
        if position.is_over:
            return
        if (paths := paths * (ways := len(position.offered()))) > _MOST_PATHS:
            break
        position = position.after(rng.randrange(ways))
    raise _TooMany
