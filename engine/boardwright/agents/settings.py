"""The built-in agents, each as the settings that its name can give it."""

from __future__ import annotations

import math
from dataclasses import dataclass

from boardwright import limits


def _check_count(name: str, value: object, low: int, high: int) -> None:
    if value is not None and (type(value) is not int or not low <= value <= high):
        raise ValueError(f"`{name}` must be a whole number from {low} to {high:,}")


@dataclass(frozen=True)
class Random:
    pass


@dataclass(frozen=True)
class Greedy:
    samples: int = 4

    def __post_init__(self) -> None:
        _check_count("samples", self.samples, 1, limits.ITERATIONS)


@dataclass(frozen=True)
class Mcts:
    iterations: int | None = None
    c: float = 0.7

    def __post_init__(self) -> None:
        _check_count("iterations", self.iterations, 1, limits.ITERATIONS)
        if not isinstance(self.c, int | float) or not 0 <= self.c < math.inf:
            raise ValueError("`c` must be a number from 0")


@dataclass(frozen=True)
class Learned:
    """Which policy: the one in a `file`, or else the one that the other settings train."""

    file: str | None = None
    seed: int | None = None
    games: int | None = None
    afresh: bool = False

    def __post_init__(self) -> None:
        _check_count("seed", self.seed, 0, 2**62 - 1)
        _check_count("games", self.games, 1, limits.TRAINING_GAMES)
        if not isinstance(self.afresh, bool):
            raise ValueError("`afresh` must be `true` or `false`")
        if self.file == "":
            raise ValueError("`file` must name a file that `boardwright train` wrote")
        if self.file and (self.seed is not None or self.games or self.afresh):
            raise ValueError("a `file` is trained already: leave out `seed`, `games` and `afresh`")


@dataclass(frozen=True)
class Expert(Learned):
    iterations: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_count("iterations", self.iterations, 1, limits.ITERATIONS)


Settings = Random | Greedy | Mcts | Learned
BUILT_IN: dict[str, type[Settings]] = {
    "random": Random,
    "greedy": Greedy,
    "mcts": Mcts,
    "learned": Learned,
    "expert": Expert,
}
