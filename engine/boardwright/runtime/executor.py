"""Runs a program on whichever back end suits, and words the faults that it meets."""

from __future__ import annotations

import hashlib
import itertools
import threading
import time
import traceback
import warnings
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from boardwright.backends import llvm
from boardwright.backends.machine import Cells, Fault, Machine
from boardwright.backends.python import (
    FILE_NAME,
    Bytecode,
    PythonMachine,
    compile_program,
    compile_text,
    print_program,
)
from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.passes.frames import CALLER, RETURN
from boardwright.compiler.program import Program
from boardwright.diagnostics import Note, RulesError, error
from boardwright.files import cache

if TYPE_CHECKING:
    from boardwright.backends.jit import NativeCode

BACKENDS = ("auto", "python", "native")
_WORTH_A_LOOK = 0.05  # seconds of play in Python before the cache is looked in
_ASSEMBLY_A_CHARACTER = 10  # of Python code, with the time to print it
_FOUND_A_SECOND = 8_000_000  # characters of assembly that are printed, looked up and linked
_WHOLE_GAMES = ("play_on", "playout")
_CHAIN_LENGTH = 8
_LARGE_PROGRAM = 15_000_000  # characters, at which optimising has slowed to half


class Call(NamedTuple):
    """A function of the kernel's `driving` module, and its arguments."""

    name: str
    arguments: tuple[int, ...] = ()


class Snapshot(NamedTuple):
    """A state's cells, and a number and a value for each entry of its decision."""

    cells: Cells
    entries: Cells


class _Tier(NamedTuple):
    speed: int  # against the Python back end's
    compiled_a_second: int  # characters of LLVM assembly

    def seconds_to_compile(self, characters: int) -> float:
        """Optimising takes longer for each character as a program grows."""
        growth = characters / _LARGE_PROGRAM if self is _OPTIMISED else 0
        return characters * (1 + growth) / self.compiled_a_second


_PYTHON, _QUICK, _OPTIMISED = _Tier(1, 0), _Tier(60, 2_500_000), _Tier(110, 330_000)


class Executor:
    """Under `auto`, play starts in Python, and moves to quickly compiled and then to optimised code
    once that is known to pay: at once if it is cached, else when it would have saved as much time
    as compiling takes."""

    def __init__(self, program: Program, backend: str) -> None:
        self.program, self.backend = program, backend
        self.tier = _PYTHON
        self.may_borrow = (
            True  # see `backends.reuse`: borrowed code does not say which fault it met
        )
        self.work_done = 0.0  # in seconds of the Python back end
        self.next_look = _WORTH_A_LOOK
        self.local = threading.local()
        if backend == "native" and self.native_codes:
            self.tier = _OPTIMISED
        elif backend == "native":
            warnings.warn("llvmlite is not installed, so the Python back end is used", stacklevel=2)

    @property
    def is_native(self) -> bool:
        return self.tier is not _PYTHON

    @property
    def speed(self) -> int:
        """Of the code in use, against the Python back end."""
        return self.tier.speed

    @cached_property
    def native_codes(self) -> dict[_Tier, NativeCode]:
        try:
            from boardwright.backends.jit import NativeCode
        except (ImportError, OSError):
            return {}
        text = llvm.print_program(self.program)
        if self.backend == "native":
            self.leave_mark()
        optimised = NativeCode(self.program, text, True)
        family = self.family if self.may_borrow and not optimised.cached else ""
        return {_QUICK: NativeCode(self.program, text, False, family), _OPTIMISED: optimised}

    @cached_property
    def python_text(self) -> str:
        return print_program(self.program)

    @cached_property
    def python_code(self) -> Bytecode:
        return compile_text(self.python_text)

    @cached_property
    def mark(self) -> str:
        """The cache has this key if machine code was made for the same Python code. It is a hint
        that saves printing the assembly; only the assembly's own hash finds the code."""
        return f"mark-{hashlib.sha256(self.python_text.encode()).hexdigest()[:32]}"

    @cached_property
    def family(self) -> str:
        """The cache's key for a library that this game and its edits can share."""
        rules = self.program.call_graph.rules
        name = f"{len(rules.players)} {rules.name}".encode(errors="replace")
        return f"library-{hashlib.sha256(name).hexdigest()[:32]}"

    @property
    def has_library(self) -> bool:
        """Then a game much like this one has been worth compiling."""
        return bool(cache.read(self.family))

    @property
    def left_to_optimise(self) -> tuple[str, str] | None:
        """The family and the assembly, if `auto` found this game worth compiling."""
        is_wanted = self.is_native and self.backend == "auto"
        return (self.family, self.native_codes[_OPTIMISED].text) if is_wanted else None

    def leave_mark(self) -> None:
        if not cache.read(self.mark):
            cache.write(self.mark, b"1")

    def may_go_native(self, seconds_in_python: float) -> bool:
        characters = _ASSEMBLY_A_CHARACTER * len(self.python_text)
        if seconds_in_python > _QUICK.seconds_to_compile(characters):
            return True
        return seconds_in_python > characters / _FOUND_A_SECOND and bool(cache.read(self.mark))

    @cached_property
    def narrated_code(self) -> Bytecode:
        return compile_program(self.program, narrated=True)

    @cached_property
    def signature(self) -> str:
        """Cells mean the same in two engines only if this is equal."""
        return hashlib.sha256(repr((self.python_text, self.program.tables)).encode()).hexdigest()

    def select_tier(self, seconds_in_python: float) -> None:
        """Moves up to the code that would finish this much work soonest."""
        if (
            self.backend == "auto"
            and self.tier is not _OPTIMISED
            and seconds_in_python > _WORTH_A_LOOK
            and self.may_go_native(seconds_in_python)
        ):
            best = seconds_in_python / self.tier.speed
            for tier, code in self.native_codes.items():
                wait = 0 if code.cached else tier.seconds_to_compile(len(code.text))
                if (seconds := wait + seconds_in_python / tier.speed) < best:
                    self.tier, best = tier, seconds
            if self.is_native:
                self.leave_mark()

    def new_machine(self, extra_cells: int = 0) -> Machine:
        if (tier := self.tier) is _PYTHON:
            return PythonMachine(self.program, self.python_code, extra_cells)
        from boardwright.backends.jit import NativeMachine

        return NativeMachine(self.native_codes[tier], extra_cells)

    def machine(self) -> Machine:
        """This thread's own."""
        machines: dict[Any, Machine] = vars(self.local)
        if (machine := machines.get(key := self.tier)) is None:
            machine = machines[key] = self.new_machine()
            machine.load(self.start, self.program.addresses.start)
        return machine

    def narrated_machine(self) -> PythonMachine:
        if not hasattr(self.local, "narrated"):
            self.local.narrated = PythonMachine(self.program, self.narrated_code)
            self.local.narrated.is_timed = False
            self.local.narrated.load(self.start, self.program.addresses.start)
        machine: PythonMachine = self.local.narrated
        return machine

    @cached_property
    def start(self) -> Cells:
        """The declared starting state."""
        machine = self.new_machine()
        start: Cells = machine.memory[: self.call(machine, self.program.start, Call("set_up"))]
        return start

    def run(self, before: Cells, call: Call) -> Snapshot:
        machine = self.machine()
        return self.snapshot(machine, self.call(machine, before, call))

    def call(self, machine: Machine, before: Cells, call: Call) -> int:
        machine.load(before)
        is_timed = self.backend == "auto" and self.tier is not _OPTIMISED and machine.is_timed
        # A busy machine must not make play look slow, but the processor's clock is slow to read.
        clock = time.thread_time if call.name in _WHOLE_GAMES else time.perf_counter
        started = clock() if is_timed else 0.0
        try:
            result = machine.calls[call.name](*call.arguments)
        except Fault as fault:
            if fault.value is None:  # the same call in Python fails alike, and can say more
                again = PythonMachine(self.program, self.python_code)
                again.load(
                    machine.memory[self.program.addresses.start :][: len(self.program.start)],
                    self.program.addresses.start,
                )
                self.call(again, before, call)
            raise self.explain(fault, machine) from None
        if is_timed:
            self.work_done += (clock() - started) * self.tier.speed
            if self.work_done > self.next_look:
                self.next_look = 1.1 * self.work_done
                self.select_tier(self.work_done)
        return result

    def snapshot(self, machine: Machine, length: int) -> Snapshot:
        memory, entries = machine.memory, self.program.addresses.entries
        return Snapshot(memory[:length], memory[entries : entries + 2 * memory[cells.ENTRIES]])

    def check_invariants(self, memory: Cells) -> None:
        if broken := memory[cells.BROKEN]:
            invariant = self.program.call_graph.rules.invariants[broken - 1]
            hint = (
                "see in the game's story which rule breaks it, and mend that rule or the invariant"
            )
            raise error(
                "broken-invariant",
                f"the invariant `{invariant.name}` does not hold",
                invariant.span,
                hint,
            )

    def explain(self, fault: Fault, machine: Machine) -> RulesError:
        found = self.program.faults[fault.number]
        message = found.message.replace("{}", "?" if fault.value is None else str(fault.value))
        chain = [
            Note(f"in {rule.title}", rule.span)
            for rule in self.chain(fault, machine.memory)
            if rule.title
        ]
        chain = [note for note, _ in itertools.groupby(chain)]
        if len(chain) > _CHAIN_LENGTH:
            chain[_CHAIN_LENGTH:] = [Note(f"and {len(chain) - _CHAIN_LENGTH} more")]
        return RulesError(replace(found, message=message, notes=tuple(chain)))

    def chain(self, fault: Fault, memory: Cells) -> list[ir.Function]:
        """The rules that were running, innermost first: Python's calls, then the state's frames."""
        program, found = self.program, []
        frames = [frame for frame, _ in traceback.walk_tb(fault.__traceback__)]
        for name in reversed(
            [f.f_code.co_name for f in frames if f.f_code.co_filename == FILE_NAME]
        ):
            if name not in program.segments:
                found.append(program.functions[name])
                continue
            segment, frame = program.segments.index(name), memory[cells.FRAME]
            while segment:
                found.append(program.owners[segment])
                segment, frame = memory[frame + RETURN], memory[frame + CALLER]
            phases = program.call_graph.rules.phases
            if memory[cells.PHASE] < len(phases):
                phase = phases[memory[cells.PHASE]]
                found.append(ir.Function("", [], title=f"phase `{phase.name}`", span=phase.span))
        return found
