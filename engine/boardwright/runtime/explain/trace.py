"""Lists a decision again on the traced program, and keeps what it tried as a tree."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from weakref import WeakKeyDictionary

from boardwright.backends.machine import Fault
from boardwright.backends.python import Bytecode, PythonMachine, compile_program
from boardwright.compiler.entries import Entries
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.tracing import TracingBuilder
from boardwright.compiler.pipeline import compile_with
from boardwright.compiler.program import Program
from boardwright.language import tree as n
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Call, Snapshot
from boardwright.runtime.position import Position
from boardwright.runtime.trace.history import replay
from boardwright.runtime.trace.narrator import Narrator
from boardwright.runtime.trace.story import Story


@dataclass(eq=False)
class Step:
    """An expression, a binder, a `Candidate` or a `Listing`. `knowers` is the mask of the seats
    that know all that it read itself, apart from its `inner` steps."""

    thing: Any
    value: int = 0
    knowers: int = -1
    before: int = -1  # the mask that the rules were gathering when it began
    inner: list[Step] = field(default_factory=list)

    def walk(self) -> Iterator[Step]:
        pending = [self]
        while pending:
            yield (step := pending.pop())
            pending += reversed(step.inner)


class _Tracer(Narrator):
    """It is a narrator so that chance comes out as it did. With `only`, it keeps just the latest
    steps of that binder."""

    def begin(self, only: n.Binder | None) -> Step:
        self.only, self.open = only, [Step(None)]
        return self.open[0]

    def _settle(self) -> None:
        """Gives what has been read to the step that is open, and starts afresh."""
        self.open[-1].knowers &= self.memory[cells.KNOWERS]
        self.memory[cells.KNOWERS] = self.layout.everyone

    def step_begun(self, note: int) -> None:
        step = Step(self.program.notes[note], before=self.memory[cells.KNOWERS])
        self._settle()
        siblings = self.open[-1].inner
        if not self.only or len(self.open) > 1:
            siblings.append(step)
        elif step.thing is self.only:
            siblings[:] = [step]
        self.open.append(step)

    def step_ended(self, note: int, value: int) -> None:
        """A loop that is left early leaves its steps open, so those end here too."""
        self._settle()
        while len(self.open) > 1:
            if (step := self.open.pop()).thing is self.program.notes[note]:
                step.value = value
                break
        if self.only:  # play goes on, and whether a lone entry is put depends on what was read
            self.memory[cells.KNOWERS] = step.before
            for each in step.walk():
                self.memory[cells.KNOWERS] &= each.knowers


@dataclass(frozen=True)
class Traced:
    """`severals` has each `choose n of`, by its binder."""

    program: Program
    code: Bytecode
    entries: Entries
    severals: dict[n.Binder, n.ChooseSeveral]


_BUILT: WeakKeyDictionary[CompiledGame, Traced] = WeakKeyDictionary()


def traced(game: CompiledGame) -> Traced:
    """Built on first use, so that play pays nothing for it."""
    if game not in _BUILT:
        builder = TracingBuilder(game.program.call_graph, game.program.secrecy)
        program = compile_with(builder)
        nodes = program.call_graph.all_nodes()
        severals = {x.binder: x for x in nodes if isinstance(x, n.ChooseSeveral)}
        code = compile_program(program, narrated=True)
        _BUILT[game] = Traced(program, code, builder.entries, severals)
    return _BUILT[game]


def _run(
    game: CompiledGame, before: Snapshot, call: Call, script: tuple[str, ...], only: n.Binder | None
) -> tuple[Step, list[int]]:
    program = traced(game).program
    machine = PythonMachine(program, traced(game).code)
    machine.load(game.executor.start, program.addresses.start)
    machine.load(before.entries, program.addresses.entries)
    machine.load(before.cells)
    tracer = machine.calls["narrator"] = _Tracer(machine, game.actions, Story(), script, False)
    root = tracer.begin(only)
    machine.calls[call.name](*call.arguments)
    root.knowers &= machine.memory[cells.KNOWERS]
    start = program.addresses.entries
    return root, list(machine.memory[start : start + 2 * machine.memory[cells.ENTRIES]])


@lru_cache(maxsize=2)
def trace_listing(position: Position) -> Step | None:
    """None unless it lists just what is on offer."""
    with contextlib.suppress(Fault):
        root, entries = _run(position.game, position.snapshot, Call("relist"), (), None)
        return root if entries == list(position.snapshot.entries) else None
    return None


@lru_cache(maxsize=2)
def trace_pool(position: Position, binder: n.Binder) -> Step | None:
    """A `choose n of` sifts its members before its first pick, so play is gone through again."""
    game, step = position.game, position.history
    with contextlib.suppress(Fault):
        while step.before:
            before = replay(game.executor, game.actions, step.before).snapshot
            if found := _run(game, before, step.call, step.script, binder)[0].inner:
                return found[0]
            step = step.before
    return None
