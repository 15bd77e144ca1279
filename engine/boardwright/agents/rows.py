"""Has the kernel play a batch."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from boardwright.agents.arena import Arena
from boardwright.agents.kernel.cells import P
from boardwright.compiler.layout import cells
from boardwright.runtime.batches import Numbers


def play_rows(
    arena: Arena, seeds: Numbers, lineups: Numbers, last: int, checked: int = 0, counting: int = 0
) -> tuple[NDArray[np.int32], int | None]:
    """A row for each game, and the game at which the batch stopped, if one failed."""
    order = np.argsort(lineups, kind="stable")  # a policy's weights stay in the processor
    machine = arena.machine(len(seeds) * arena.row_size)
    rows = arena.room(machine, P.ROWS).reshape(-1, arena.row_size)
    rows[:, cells.ROW_SEED] = seeds[order] & 0x7FFFFFFF
    rows[:, cells.ROW_SEED + 1] = seeds[order] >> 31
    rows[:, cells.ROW_OPENER] = 2 * lineups[order] + (order < checked)
    played = machine.call_interruptibly("play_games", len(seeds), last, counting)
    return rows[np.argsort(order)], int(order[played]) if played < len(seeds) else None
