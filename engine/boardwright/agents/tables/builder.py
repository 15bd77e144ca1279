"""Lays tables out one after another."""

from __future__ import annotations

from collections.abc import Iterable

from boardwright.agents.kernel.cells import P


class TableBuilder:
    """The first cells are the parameters."""

    def __init__(self) -> None:
        self.cells = [0] * P.COUNT

    def add(self, numbers: Iterable[int], first: int = 0) -> int:
        """Gives the address to which an index is added, if the first number's index is `first`.
        It is never 0, which stands for no table."""
        made = list(numbers)
        if len(self.cells) == first:
            self.cells.append(0)
        self.cells += made
        return len(self.cells) - len(made) - first

    def set(self, parameter: P, numbers: Iterable[int]) -> None:
        self.cells[parameter] = self.add(numbers)
