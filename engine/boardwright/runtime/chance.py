"""Manual chance, on any back end.

A draw or a roll can come in the middle of any function, so play cannot pause there. It stops, and
the call is made again from its start once the outcome is known, with all outcomes so far."""

from __future__ import annotations

import threading
from collections import Counter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from boardwright.backends.machine import Fault, Machine
from boardwright.compiler.layout import cells
from boardwright.runtime.executor import Call, Executor, Snapshot
from boardwright.runtime.names import Names, text

_LEAST_ROOM = 256  # cells for a script
_FAILED, _STOPPED = -1, -2
_MACHINES: WeakKeyDictionary[Executor, threading.local] = WeakKeyDictionary()


class ChanceStep(NamedTuple):
    """Where a call from `before` has stopped, after the outcomes in `script`. Each of `names` is as
    likely as the others, and has its number in `values`. Seeded play would take `seeded`."""

    before: Snapshot
    call: Call
    script: tuple[int, ...]
    names: list[str]
    values: list[int] | range
    seeded: int

    @property
    def weights(self) -> Counter[str]:
        return Counter(self.names)

    def script_with(self, name: str) -> tuple[int, ...]:
        """Among copies, it takes the one that the narrator will."""
        is_seeded = self.names[self.values.index(self.seeded)] == name
        return (*self.script, self.seeded if is_seeded else self.values[self.names.index(name)])


def play_to_chance(
    executor: Executor, names: Names, before: Snapshot, call: Call, script: tuple[int, ...] = ()
) -> tuple[Snapshot, ChanceStep | None] | None:
    """Plays to the next decision, or to a chance step past the script. None if a rule fails."""
    program, start = executor.program, _machine(executor, 0).adopt(before.cells)
    start[cells.SCRIPT] = end = program.addresses.end
    while True:
        machine = _machine(executor, len(script))
        machine.load([*script, cells.SCRIPT_END], end)
        length = executor.call(machine, start, Call(f"scripted_{call.name}", call.arguments))
        memory = machine.memory
        memory[cells.SCRIPT] = memory[cells.FAULT] = 0
        if length != _STOPPED:
            return None if length == _FAILED else (executor.snapshot(machine, length), None)
        outcomes = _outcomes(machine, names, *memory[end + len(script) + 1 :][:3])
        step = ChanceStep(before, call, script, *outcomes, memory[cells.OUTCOME])
        if len(set(step.names)) > 1:
            memory[cells.BROKEN] = 0
            return Snapshot(memory[: program.layout.stack], ()), step
        script = (*script, step.seeded)


def _outcomes(
    machine: Machine, names: Names, note: int, first: int, count: int
) -> tuple[list[str], list[int] | range]:
    """From what the kernel's `follow_script` was told."""
    program, memory = machine.program, machine.memory
    if note < 0:
        layout = program.layout
        pile = layout.contents(memory, memory[layout.zone + memory[cells.OUTCOME]])
        pieces = [piece for piece in pile if memory[layout.undetermined + piece]]
        return [*map(layout.piece_name, pieces)], pieces
    codes = memory[first + 1 : first + 1 - count] if count < 0 else range(first, first + count)
    type = program.notes[note].local.type
    return [text(names.decode(code, type)) for code in codes], range(len(codes))


def _machine(executor: Executor, outcomes: int) -> Machine:
    """This thread's own, with room for the script and for what follows it."""
    machines: dict[Any, Machine] = vars(_MACHINES.setdefault(executor, threading.local()))
    machine, addresses = machines.get(executor.tier), executor.program.addresses
    if not machine or len(machine.memory) < addresses.end + outcomes + 4:
        machine = machines[executor.tier] = executor.new_machine(_LEAST_ROOM + 2 * outcomes)
        machine.load(executor.start, addresses.start)
        for name in "begin", "resume_with":
            machine.calls[f"scripted_{name}"] = _stoppable(machine.calls[name])
    return machine


def _stoppable(function: Any) -> Any:
    def call(*numbers: int) -> int:
        try:
            return int(function(*numbers))
        except Fault as fault:
            return _STOPPED if fault.number == cells.NO_OUTCOME else _FAILED

    return call
