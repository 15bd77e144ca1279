"""A seat's result, as `compiler.kernel.results` has found it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class Result(NamedTuple):
    """`split` is into how many parts its win is split, or 0 if it has not won."""

    categories: list[int]
    tiebreaks: list[int]
    split: int

    @classmethod
    def of(cls, row: Sequence[int], categories: int) -> Result:
        *figures, split = map(int, row)
        return cls(figures[:categories], figures[categories:], split)

    @property
    def score(self) -> int:
        return sum(self.categories)

    @property
    def wins(self) -> bool:
        return self.split > 0

    @property
    def share(self) -> float:
        return 1 / self.split if self.split else 0.0
