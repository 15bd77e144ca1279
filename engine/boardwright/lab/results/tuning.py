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


class DeckNotes(NamedTuple):
    """`idle_fields` were not seen to move any item's effect. `means` are of the fields that were
    changed, over all their items. `stuck` has the titles of the items that still stand far out,
    and that the given values cannot bring nearer, the worst first. The `untried` values are on
    items that nobody draws. The items of the `passed` kinds are drafted."""

    idle_fields: Sequence[str] = ()
    means: Sequence[Change] = ()
    stuck: Sequence[str] = ()
    untried: Sequence[str] = ()
    passed: Sequence[str] = ()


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
    Ctrl-C or a `failure`."""

    plan: Experiment
    settings: dict[str, str]
    changes: list[Change]
    outcomes: list[Outcome]
    deck: DeckNotes
    searched_games: int
    test: Run | None
    failure: RulesError | None
