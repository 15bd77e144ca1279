"""The entries of a result. Their fields are the keys of `--json`; an undefined figure is None."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from boardwright.lab.stats.intervals import Interval


@dataclass(frozen=True)
class Mean:
    mean: float | None
    mean_ci: Interval | None


@dataclass(frozen=True)
class Standing:
    """Of a seat, a place in turn order or an agent. `significant` says that the win rate is
    clearly not an equal share. An agent's figures are per seat that it fills."""

    name: str
    win_rate: float | None
    win_rate_ci: Interval | None
    mean_score: float | None
    mean_score_ci: Interval | None
    significant: bool


@dataclass(frozen=True)
class Category:
    name: str
    mean: float | None
    mean_ci: Interval | None
    winner_mean: float | None
    winner_mean_ci: Interval | None


@dataclass(frozen=True)
class Metric:
    """For one player. The mean of a condition is the `share` of players for whom it holds."""

    name: str
    unit: Literal["share", "number"]
    mean: float | None
    mean_ci: Interval | None
    winner_mean: float | None
    winner_mean_ci: Interval | None


@dataclass(frozen=True)
class Moment:
    """`at` is the share of the game that has been played."""

    at: float
    score: float | None
    score_ci: Interval | None
    winner_score: float | None
    winner_score_ci: Interval | None
    leader_wins: float | None
    leader_wins_ci: Interval | None


@dataclass(frozen=True)
class Lengths:
    """In turns."""

    shortest: int
    p5: int
    median: int
    p95: int
    longest: int


@dataclass(frozen=True)
class Timeline:
    """The shape of a game. All but the `lengths` are of the first so many `games`."""

    games: int
    moments: list[Moment]
    lead_changes: Mean
    settled: Mean
    choices_per_turn: Mean
    options_per_choice: Mean
    idle_turns: Mean
    lengths: Lengths


@dataclass(frozen=True)
class ActionCount:
    """Of an action or an event, per game."""

    name: str
    mean: float | None
    mean_ci: Interval | None


@dataclass(frozen=True)
class Item:
    """`effect` is what drawing it adds to the share of the win. The win rate when played is only
    an association: players who are ahead play more."""

    name: str
    kind: str
    title: str
    effect: float | None
    effect_ci: Interval | None
    significant: bool
    drawn: int
    played: int
    win_rate_when_played: float | None
    win_rate_when_played_ci: Interval | None


@dataclass(frozen=True)
class Policies:
    """Those that an agent played by: how many, and each one's games of training. The win rate is
    of one seat against the `opponent` in the others, over `test_games`."""

    agent: str
    count: int
    training_games: int
    opponent: str
    test_games: int
    win_rate: float | None
    win_rate_ci: Interval | None
    weak: bool


@dataclass(frozen=True)
class Difference:
    """`difference` is `b` less `a`."""

    metric: str
    label: str
    unit: Literal["share", "number"]
    a: float | None
    b: float | None
    difference: float | None
    ci: Interval | None
    significant: bool


class Figure(NamedTuple):
    value: float | None
    ci: Interval | None
    share: bool
