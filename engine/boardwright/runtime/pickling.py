"""Positions as pickles. These hold raw cells, so they last for one build."""

from __future__ import annotations

import pickle
from array import array
from typing import Any

from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Snapshot
from boardwright.runtime.position import Position
from boardwright.runtime.trace.history import History, replay, root


def _compact(snapshot: Snapshot) -> Snapshot:
    return Snapshot(array("i", snapshot.cells), array("i", snapshot.entries))


def pack(position: Position) -> tuple[Any, ...]:
    first, *rest = position.history.calls()
    assert first.replayed
    return (
        position.game.executor.signature,
        position.seed,
        None if position.has_past else _compact(first.replayed.snapshot),
        [(step.call, step.script) for step in rest],
        _compact(position.snapshot),
        position.recent,
        position.sealed,
        bool(position.weights),
    )


def unpack(
    game: CompiledGame,
    signature: str,
    seed: int | None,
    origin: Snapshot | None,
    steps: list[Any],
    snapshot: Snapshot,
    *rest: Any,
) -> Position:
    if signature != game.executor.signature:
        raise pickle.UnpicklingError(
            "this state is from another build; `State.save` lasts across builds"
        )
    history = root(origin or Snapshot(game.executor.start, ()), origin is None)
    for call, script in steps:
        history = History(history, call, script)
    recent, sealed, is_chance = rest
    position = Position(game, seed, snapshot, history)
    if is_chance:  # a chance step goes on from the last decision, which must be replayed
        assert history.before
        before = replay(game.executor, game.actions, history.before).snapshot
        position = Position(game, seed, before, history.before).played(history)
    position.recent, position.sealed = recent, sealed
    return position
