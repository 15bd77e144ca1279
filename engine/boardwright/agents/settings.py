"""The built-in agents, each as the settings that its name can give it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardwright import limits


def _check_count(name: str, value: object, low: int, high: int) -> None:
    if value is not None and (type(value) is not int or not low <= value <= high):
        raise ValueError(f"`{name}` must be a whole number from {low} to {high:,}")


class Restriction(NamedTuple):
    avoid: tuple[str, ...]
    favour: tuple[str, ...]


def settings_for(restriction: Restriction | None) -> dict[str, Any]:
    """Those that give an agent this restriction."""
    avoid, favour = ("+".join(names) or None for names in restriction or ((), ()))
    return {"avoid": avoid, "favour": favour}


@dataclass(frozen=True, kw_only=True)
class _Restricted:
    """Each setting names actions, effects or items, with `+` between them."""

    avoid: str | None = None
    favour: str | None = None

    def __post_init__(self) -> None:
        avoid, favour = self.restriction or ((), ())
        if "" in avoid + favour:
            raise ValueError("`avoid` and `favour` take names, with `+` between several")
        if both := set(avoid) & set(favour):
            raise ValueError(f"`{min(both)}` cannot be both avoided and favoured")

    @property
    def restriction(self) -> Restriction | None:
        avoid, favour = (
            () if names is None else tuple(sorted({name.strip() for name in names.split("+")}))
            for names in (self.avoid, self.favour)
        )
        return Restriction(avoid, favour) if avoid or favour else None


@dataclass(frozen=True)
class Random(_Restricted):
    pass


@dataclass(frozen=True)
class Greedy(_Restricted):
    samples: int = 4

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_count("samples", self.samples, 1, limits.ITERATIONS)


@dataclass(frozen=True)
class Mcts(_Restricted):
    iterations: int | None = None
    c: float = 0.7

    def __post_init__(self) -> None:
        super().__post_init__()
        _check_count("iterations", self.iterations, 1, limits.ITERATIONS)
        if not isinstance(self.c, int | float) or not 0 <= self.c < math.inf:
            raise ValueError("`c` must be a number from 0")


@dataclass(frozen=True)
class Learned(_Restricted):
    """Which policy: the one in a `file`, or else the one that the other settings train."""

    file: str | None = None
    seed: int | None = None
    games: int | None = None
    afresh: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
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


TEXTS = ("file", "avoid", "favour")  # settings that are never read as numbers
Settings = Random | Greedy | Mcts | Learned
BUILT_IN: dict[str, type[Settings]] = {
    "random": Random,
    "greedy": Greedy,
    "mcts": Mcts,
    "learned": Learned,
    "expert": Expert,
}
