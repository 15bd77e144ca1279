"""The results of `strategies` and of `--cross-check`. Their fields are the keys of `--json`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from boardwright.lab.run.experiment import Run
from boardwright.lab.stats.intervals import Interval

Verdict = Literal["dominant", "viable", "pointless", "forced", "unclear"]


@dataclass(frozen=True)
class Restricted:
    """The win rate of one restricted player among free ones. It is `significant` if it is clearly
    not an even share."""

    win_rate: float | None
    win_rate_ci: Interval | None
    significant: bool


@dataclass(frozen=True)
class Strategy:
    """`effect` is what being free to take it adds to the win rate: an even one less `avoid`'s."""

    name: str
    title: str
    verdict: Verdict
    effect: float | None
    effect_ci: Interval | None
    avoid: Restricted
    favour: Restricted


@dataclass(frozen=True, eq=False)
class StrategiesResult:
    """`agent` is the free players', and `run` the first of the matches."""

    game: str
    players: int
    agent: str
    seed: int
    games: int
    unfinished: int
    interrupted: bool
    even: float
    strategies: list[Strategy]
    run: Run


@dataclass(frozen=True)
class Opinion:
    """What one kind of player makes of a figure: its distance from even, or its change."""

    agent: str
    value: float | None
    ci: Interval | None
    significant: bool


@dataclass(frozen=True)
class Claim:
    """The opinions go from the weakest kind to the strongest."""

    metric: str
    label: str
    unit: Literal["share", "number"]
    opinions: list[Opinion]


@dataclass(frozen=True)
class CrossCheck:
    """`games` has how many each kind played, the weakest first. `unfinished` counts those that did
    not end, under all the sets of rules."""

    games: dict[str, int]
    unfinished: dict[str, int]
    holds: list[Claim]
    grows: list[Claim]
    disagree: list[Claim]
    unsettled: list[Claim]
