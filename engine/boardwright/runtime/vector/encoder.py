"""The kernel as a driver, and its use for one tensor at a time."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from boardwright.backends import buffers, vectors
from boardwright.backends.driver import Driver, DriverMachine, TableBuilder
from boardwright.backends.machine import Cells
from boardwright.compiler.kernel.translator import read_modules
from boardwright.compiler.layout import cells
from boardwright.runtime.actions import Actions
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Executor
from boardwright.runtime.observe.tensor import Tensors
from boardwright.runtime.vector.compact import Compact
from boardwright.runtime.vector.kernel import machine
from boardwright.runtime.vector.kernel.cells import GAME, SCAN, SCANS, P, W
from boardwright.runtime.vector.tables import add_tensor_tables


@cache
def driver() -> Driver:
    modules = read_modules(str(machine.__package__), ("__init__", "cells", "machine"))
    return Driver(modules, ("write_tensor", "step_games"), machine, GAME, (buffers, vectors))


@cache
def _has_llvm() -> bool:
    try:
        return bool(import_module("boardwright.backends.jit"))
    except (ImportError, OSError):
        return False


def can_be_native(executor: Executor) -> bool:
    return executor.backend != "python" and _has_llvm()


_ENCODERS: WeakKeyDictionary[CompiledGame, dict[bool, Encoder]] = WeakKeyDictionary()


def encoder_of(game: CompiledGame, is_compact: bool) -> Encoder:
    made = _ENCODERS.setdefault(game, {})
    if is_compact not in made:
        made[is_compact] = Encoder(game.tensors, game.actions, is_compact)
    return made[is_compact]


class Encoder:
    """Of one game's full or compact tensor. Threads may share it."""

    def __init__(self, tensors: Tensors, actions: Actions, is_compact: bool) -> None:
        program = self.program = actions.program
        self.tensors, self.actions = tensors, actions
        self.local = threading.local()
        self.compact = Compact(tensors, actions) if is_compact else None
        self.size = self.compact.size if self.compact else tensors.size
        self.builder = builder = TableBuilder(P.COUNT)
        add_tensor_tables(program, actions.names, tensors, builder)
        if self.compact:
            self.compact.add_tables(builder)
        # After the game's own memory: a row for its results, then the two tensors.
        addresses = program.addresses
        results_end = GAME + addresses.end + cells.ROW_RESULTS + addresses.result_count
        builder.cells[P.RESULT_ROW] = addresses.end
        builder.cells[P.FULL] = _rounded(results_end)
        builder.cells[P.COMPACT] = _rounded(builder.cells[P.FULL] + tensors.size + SCANS * SCAN)
        self.memory_size = builder.cells[P.COMPACT] + (self.size + SCAN) * is_compact

    def names(self) -> list[str]:
        if self.compact:
            return self.compact.names()
        return Compact(self.tensors, self.actions).full_names()

    @cached_property
    def tables(self) -> NDArray[np.int32]:
        return np.array(self.builder.cells, np.int32)

    def encode(
        self,
        executor: Executor,
        memory: Cells,
        seat: int,
        decider: int,
        point: int | None,
        picks: Sequence[int],
        open_picks: Sequence[int],
    ) -> NDArray[np.float32]:
        """`memory` is that of a `SeatView`, and seats count from 1. Encoding calls nothing of the
        game, so it is native even while the game is still played in Python."""
        machines: dict[Any, DriverMachine] = vars(self.local)
        if (own := machines.get(is_native := can_be_native(executor))) is None:
            game = None if is_native else executor.new_machine()
            own = machines[is_native] = DriverMachine(driver(), game, self.memory_size, self.tables)
        layout, at = self.program.layout, self.program.addresses.open_picks
        length = layout.world + layout.world_size
        own.game_memory[:length] = memory[:length]
        if open_picks:
            own.game_memory[at : at + len(open_picks)] = open_picks
        own.memory[W.PICK_COUNT : W.PICKS + len(picks)] = (len(picks), *picks)
        row, asked = np.empty(self.size, np.float32), -1 if point is None else point
        try:
            own.calls["write_tensor"](row.ctypes.data, seat, decider, asked, len(open_picks) // 2)
        except BaseException:
            self.clear(own)
            raise
        return row

    def clear(self, own: DriverMachine) -> None:
        """Ctrl-C can stop the Python back end halfway through a tensor."""
        own.memory[self.builder.cells[P.FULL] :] = 0


def _rounded(cell: int) -> int:
    """Up to the start of a cache line."""
    return -(-cell // SCAN) * SCAN
