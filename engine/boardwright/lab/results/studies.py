"""The result of each kind of study, with the run that it was read from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from boardwright.api import Game
from boardwright.lab.metrics.estimates import is_rate
from boardwright.lab.metrics.measures import Key, Tally
from boardwright.lab.results.figures import (
    ActionCount,
    Category,
    Difference,
    Figure,
    Item,
    Mean,
    Metric,
    Policies,
    Standing,
    Timeline,
)
from boardwright.lab.run.experiment import Run
from boardwright.runtime.names import text


@dataclass(frozen=True, eq=False)
class SimulationResult:
    """Of the rule set at `index` in the `run`. The other fields are the keys of `--json`."""

    game: str
    players: int
    options: dict[str, Any]
    seed: int
    games: int
    unfinished: int
    interrupted: bool
    decisions: int
    seconds: float
    backend: str
    per_game: dict[str, Mean]
    seats: list[Standing]
    positions: list[Standing]
    agents: list[Standing]
    categories: list[Category]
    actions: list[ActionCount]
    items: list[Item]
    policies: list[Policies]
    metrics: list[Metric]
    events: list[ActionCount]
    timeline: Timeline | None
    run: Run
    index: int

    @property
    def rules(self) -> Game:
        return self.run.experiment.rule_sets[self.index]

    @property
    def tally(self) -> Tally:
        return self.run.totals.tallies[self.index]

    @property
    def by_metric(self) -> dict[str, Figure]:
        """The figures, under the names that differences give them."""
        found = {
            name: Figure(one.mean, one.mean_ci, is_rate(Key(name)))
            for name, one in self.per_game.items()
        }
        for place, one in enumerate(self.positions):
            found[f"positions.{place}.win_rate"] = Figure(one.win_rate, one.win_rate_ci, True)
        for one in self.agents:
            found[f"agents.{one.name}.win_rate"] = Figure(one.win_rate, one.win_rate_ci, True)
        for category in self.categories:
            found[f"categories.{category.name}.mean"] = Figure(
                category.mean, category.mean_ci, False
            )
        for own in self.metrics:
            found[f"metrics.{own.name}.mean"] = Figure(own.mean, own.mean_ci, own.unit == "share")
        for event in self.events:
            found[f"events.{event.name}.mean"] = Figure(event.mean, event.mean_ci, False)
        return found


@dataclass(frozen=True, eq=False)
class ComparisonResult:
    """The fields before `run` are the keys of `--json`."""

    seed: int
    games: int
    unfinished: int
    interrupted: bool
    seconds: float
    changes: list[str]
    differences: list[Difference]
    other_items: list[Difference]
    a: SimulationResult
    b: SimulationResult
    run: Run


@dataclass(frozen=True, eq=False)
class SweepResult:
    """Each of the `runs` has its `differences` from the first, whose own are empty."""

    option: str
    runs: list[SimulationResult]
    differences: list[list[Difference]]
    run: Run

    @property
    def values(self) -> list[str]:
        return [text(run.options[self.option]) for run in self.runs]


Result = SimulationResult | ComparisonResult | SweepResult
