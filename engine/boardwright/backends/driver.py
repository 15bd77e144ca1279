"""A program that drives a game, and is compiled apart from any.

Its memory holds the game's from the cell `game_at`. It calls the game's export `name` as
`game_name`, which gives a negative number if a rule fails."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from boardwright.backends import llvm, python, vectors
from boardwright.backends.machine import Caller, Fault, Machine
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.kernel.translator import Module, translate
from boardwright.compiler.layout import cells
from boardwright.compiler.passes.simplify import simplify
from boardwright.compiler.passes.verify import verify_if_asked

if TYPE_CHECKING:
    from boardwright.backends.jit import MachineCode

LINK_CELLS = 32  # a driver's first cells, with pointers to the game's tables and functions


def aligned_zeros(count: int) -> NDArray[np.int32]:
    """Starts on a cache line, so that no vector straddles two."""
    spare = np.zeros(count + 16, np.int32)
    return spare[-spare.ctypes.data // 4 % 16 :][:count]


class FromZero(IntEnum):
    """Numbers a driver's parameters, or the cells of a row."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return last_values[-1] + 1 if last_values else 0


class TableBuilder:
    """Lays a driver's tables out one after another, behind its parameters."""

    def __init__(self, parameters: int) -> None:
        self.cells = [0] * parameters

    def add(self, numbers: Iterable[int], first: int = 0) -> int:
        """Gives the address to which an index is added, if the first number's index is `first`.
        It is never 0, which stands for no table."""
        made = list(numbers)
        if len(self.cells) == first:
            self.cells.append(0)
        self.cells += made
        return len(self.cells) - len(made) - first

    def set(self, parameter: int, numbers: Iterable[int]) -> None:
        self.cells[parameter] = self.add(numbers)


class Driver:
    """`machine` declares the game's exports that the modules call. `operations` are modules that
    provide more functions, as `vectors` does."""

    def __init__(
        self,
        modules: Sequence[Module],
        exports: Sequence[str],
        machine: ModuleType,
        game_at: int,
        operations: Sequence[ModuleType] = (vectors,),
    ) -> None:
        self.exports, self.game_at, self.operations = exports, game_at, operations
        self.functions = {function.name: function for function in translate(modules, {})}
        for function in self.functions.values():
            function.body = simplify(function.body)
        arities = {
            name: len(inspect.signature(function).parameters)
            for name, function in vars(machine).items()
            if name.startswith("game_")
        }
        self.imports = {name.removeprefix("game_"): arity for name, arity in arities.items()}
        assert 2 * len(self.imports) + 2 <= LINK_CELLS <= game_at
        for module in operations:
            arities |= module.ARITIES
        verify_if_asked(self.functions, (), arities)
        self.tables: Sequence[int] = ()

    def fixed_to(self, tables: Sequence[int]) -> Driver:
        """The same, with machine code that is specialised to tables that will never change."""
        other = copy.copy(self)
        other.tables = tables
        vars(other).pop("_native_codes", None)
        return other

    @cached_property
    def python_code(self) -> CodeType:
        return compile(python.print_functions(self.functions), "<boardwright driver>", "exec")

    def native_code(self, must_be_fast: bool) -> MachineCode:
        """Optimised code takes seconds to compile, so quick code serves until that is cached."""
        quick, optimised = self._native_codes
        return optimised if must_be_fast or optimised.cached or optimised.linked else quick

    @cached_property
    def _native_codes(self) -> list[MachineCode]:
        from boardwright.backends.jit import MachineCode

        links = [self._link(name, slot) for slot, name in enumerate(self.imports, 1)]
        text = llvm.print_functions(
            self.functions, self.exports, region="state", tables=self.tables
        )
        arities = {name: len(self.functions[name].parameters) for name in self.exports}
        whole = "\n".join([text, *(module.ASSEMBLY for module in self.operations), *links])
        return [MachineCode(whole, optimised, arities) for optimised in (False, True)]

    def _link(self, name: str, slot: int) -> str:
        numbers = "".join(f", i64 %n{index}" for index in range(self.imports[name]))
        return f"""define internal i64 @game_{name}(ptr %M, ptr %T{numbers}) alwaysinline {{
%tables = load ptr, ptr %M
%slot = getelementptr inbounds ptr, ptr %M, i64 {slot}
%function = load ptr, ptr %slot
%memory = getelementptr inbounds i32, ptr %M, i64 {self.game_at}
%result = call i64 %function(ptr %memory, ptr %tables{numbers})
ret i64 %result
}}"""


class DriverMachine(Caller):
    """One thread's memory, on the back end of the `game`, which is of no other use after this.
    With no `game` it is native, and only for functions that call none of the game's."""

    def __init__(
        self, driver: Driver, game: Machine | None, size: int, tables: NDArray[np.int32]
    ) -> None:
        self.name, self.game, self.tables = game.name if game else "native", game, tables
        self.driver = driver  # it owns the machine code that `calls` point into
        self.memory = aligned_zeros(size)
        self.game_memory = self.memory[driver.game_at :]
        self.calls = (self._in_python if self.name == "python" else self._natively)(driver)

    def _natively(self, driver: Driver) -> dict[str, Callable[..., int]]:
        pointers = self.game.pointers(list(driver.imports)) if self.game else []
        self.memory[:LINK_CELLS].view(np.uint64)[: len(pointers)] = pointers
        arrays = self.memory.ctypes.data, self.tables.ctypes.data

        def bind(function: Callable[..., int]) -> Callable[..., int]:
            return lambda *numbers: function(*arrays, *numbers)

        code = driver.native_code(bool(self.game and self.game.is_optimised))
        return {name: bind(function) for name, function in code.functions.items()}

    def _in_python(self, driver: Driver) -> dict[str, Callable[..., int]]:
        def guard(function: Callable[..., int]) -> Callable[..., int]:
            def call(*numbers: int) -> int:
                try:
                    return function(*numbers)
                except Fault:
                    return -1

            return call

        assert self.game
        game: dict[str, Any] = self.game.calls
        game["M"] = self.game_memory.data
        names: dict[str, Any] = {"M": self.memory.data, "T": self.tables.data, "mix": mix}
        for module in driver.operations:
            names |= module.in_numpy(self.memory, self.tables)
        names |= {f"game_{name}": guard(game[name]) for name in driver.imports}
        exec(driver.python_code, names)
        return names

    def interrupt(self) -> None:
        self.game_memory[cells.INTERRUPTED] = 1
        self.game_memory[cells.LAST_DECISION] = 0
