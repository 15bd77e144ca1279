"""Spares the Python back end the invariants whose cells have not changed since it last tried them.

Invariants are tried at every decision, and one that goes over a whole board can cost more than the
rules do. The bounds of each address say which cells it can read, and Python compares those
several times faster than it can loop over them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout.cells import STEPS

_CELLS_A_TRIP = 10  # can be compared in less time than one trip round a loop takes
_FEWEST_TRIPS = 8


def footprint(
    name: str, functions: Mapping[str, ir.Function], narrated: bool
) -> list[tuple[int, int]] | None:
    """The start and the stop of each run of cells that a function can read. It is None if the
    function does more than give a value and spend steps, or if to run it is as quick."""
    runs, names = [], [name]
    for each in names:
        for statement in ir.statements(functions[each].body):
            if isinstance(statement, ir.Store) and ir.known(statement.index) == STEPS:
                continue
            if isinstance(statement, ir.Store | ir.Copy):
                return None
            if narrated and isinstance(statement, ir.Narrate):
                return None
            for value in ir.expressions(statement):
                if isinstance(value, ir.Load) and value.memory == "M":
                    runs.append((value.index.low, value.index.high + 1))
                elif isinstance(value, ir.Call):
                    names += [callee for callee in value.names if callee not in names]
    runs = _joined(runs)
    trips = _outer_trips(functions[name].body)
    if not runs or runs[0][0] <= STEPS or trips < _FEWEST_TRIPS:
        return None
    return runs if sum(stop - start for start, stop in runs) <= _CELLS_A_TRIP * trips else None


def _joined(runs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, stop in sorted(runs):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        else:
            joined.append((start, stop))
    return joined


def _outer_trips(body: ir.Body) -> int:
    """Of the loops whose length is fixed. A pile's has only a bound, which may be far too high."""
    trips = 0
    for statement in body:
        if isinstance(statement, ir.Block):
            trips += _outer_trips(statement.body)
        elif isinstance(statement, ir.For) and isinstance(statement.stop, ir.Const):
            trips += statement.trips or 0
    return trips


def remembering(
    function: Callable[[], int], names: Mapping[str, Any], runs: list[tuple[int, int]]
) -> Callable[[], int]:
    """The same function, whose globals are `names`. It spends the same steps too, so the back ends
    still fail alike."""
    read = itemgetter(*(slice(*run) for run in runs))
    memory, seen, result, spent = names["M"], None, 0, 0

    def call() -> int:
        nonlocal seen, result, spent
        if names["M"] is not memory:  # a driver has moved the game into its own
            return function()
        now, steps = read(memory), memory[STEPS]
        if now == seen and steps + spent <= limits.STEPS:
            memory[STEPS] = steps + spent
        else:
            result = function()
            seen, spent = now, memory[STEPS] - steps
        return result

    return call
