"""What a back end gives the runtime: memory, and the kernel's functions over it."""

from __future__ import annotations

from collections.abc import Callable, MutableSequence, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from boardwright import interrupts
from boardwright.compiler.layout import cells
from boardwright.compiler.program import Program

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Cells = Sequence[int]


class Fault(Exception):
    """A rule failed. `number` finds its message; a back end may not know the offending value."""

    def __init__(self, number: int, value: int | None = None) -> None:
        super().__init__(number, value)
        self.number, self.value = number, value


class Caller:
    """Functions over some memory, in Python or native."""

    name: str
    calls: dict[str, Callable[..., int]]

    def interrupt(self) -> None:
        """Asks a call in another thread to stop soon."""
        raise NotImplementedError

    def call_interruptibly(self, name: str, *arguments: int) -> int:
        """A long call, which Ctrl-C can stop."""
        call = partial(self.calls[name], *arguments)
        return interrupts.beside(call, self.interrupt) if self.name == "native" else call()


class Machine(Caller):
    """One thread's working memory. A state is copied in, played on, and copied out."""

    is_timed = True  # whether faster code could take over its work
    is_optimised = False
    program: Program
    memory: Any

    def adopt(self, cells: Cells) -> MutableSequence[int]:
        """The cells in this machine's own kind of array."""
        raise NotImplementedError

    def pointers(self, exports: Sequence[str]) -> list[int]:
        """Where native code finds the tables, and then each of these functions."""
        raise NotImplementedError

    def interrupt(self) -> None:
        self.memory[cells.INTERRUPTED] = 1
        self.memory[cells.LAST_DECISION] = 0

    def load_column(self, values: NDArray[np.int64], at: int, step: int) -> None:
        """Fills every `step`th cell from `at` to the end."""
        self.memory[at::step] = values.tolist()

    def load(self, cells: Cells, at: int = 0) -> None:
        self.memory[at : at + len(cells)] = (
            cells if type(cells) is type(self.memory) else self.adopt(cells)
        )
