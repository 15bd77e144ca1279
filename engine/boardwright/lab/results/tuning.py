"""The result of `tune`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardwright.diagnostics import RulesError
from boardwright.lab.run.experiment import Experiment, Run
from boardwright.lab.stats.intervals import Interval


class Change(NamedTuple):
    name: str
    old: Any
    new: Any


@dataclass(frozen=True)
class Outcome:
    """Of one goal. The fields before `name` are the keys of `--json`. `by_policy` has what each
    pooled policy makes of the tuned game."""

    goal: str
    before: float | None
    after: float | None
    after_ci: Interval | None
    met: bool
    tolerance: float
    by_policy: list[float]
    name: str
    target: float
    is_share: bool


@dataclass(frozen=True, eq=False)
class TuningResult:
    """The `test` is of the game, and then of the tuned one if that differs. There is none after
    Ctrl-C or a `failure`. `idle_fields` were not seen to move any item's effect."""

    plan: Experiment
    settings: dict[str, str]
    changes: list[Change]
    outcomes: list[Outcome]
    idle_fields: Sequence[str]
    searched_games: int
    test: Run | None
    failure: RulesError | None
