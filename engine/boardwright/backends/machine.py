"""What a back end gives the runtime: memory, and the kernel's functions over it."""

from __future__ import annotations

from array import array
from collections.abc import Callable, MutableSequence, Sequence
from typing import Any

from boardwright.compiler.layout import cells
from boardwright.compiler.program import Program

Cells = Sequence[int]


class Fault(Exception):
    """A rule failed. `number` finds its message; a back end may not know the offending value."""

    def __init__(self, number: int, value: int | None = None) -> None:
        super().__init__(number, value)
        self.number, self.value = number, value


class Machine:
    """One thread's working memory. A state is copied in, played on, and copied out."""

    name: str
    is_timed = True  # whether faster code could take over its work
    is_optimised = False
    program: Program
    memory: Any
    calls: dict[str, Callable[..., int]]

    def adopt(self, cells: Cells) -> MutableSequence[int]:
        """The cells in this machine's own kind of array."""
        raise NotImplementedError

    def pointers(self, exports: Sequence[str]) -> list[int]:
        """Where native code finds the tables, and then each of these functions."""
        raise NotImplementedError

    def interrupt(self) -> None:
        """Asks a call in another thread to stop soon. The machine is not used again."""
        self.memory[cells.INTERRUPTED] = 1
        self.memory[cells.LAST_DECISION] = 0

    def load_column(self, data: bytes, at: int, step: int) -> None:
        """Fills every `step`th cell from `at` to the end."""
        if data:
            self.memory[at::step] = array("i", data)

    def load(self, cells: Cells, at: int = 0) -> None:
        self.memory[at : at + len(cells)] = (
            cells if type(cells) is type(self.memory) else self.adopt(cells)
        )
