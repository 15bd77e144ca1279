"""One set of rules at several values of an option, all on the same deals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from boardwright.lab import findings
from boardwright.lab.differences import differences
from boardwright.lab.figures import Difference, to_json
from boardwright.lab.measures import Key
from boardwright.lab.plan import Plan
from boardwright.lab.reading import is_rate
from boardwright.lab.rows import Rows
from boardwright.lab.running import Run
from boardwright.lab.simulation import Simulation, read_simulation
from boardwright.lab.statistics import Interval
from boardwright.runtime.names import text


class Figure(NamedTuple):
    value: float | None
    ci: Interval | None
    share: bool


@dataclass(frozen=True)
class Sweep:
    """Each run's `differences` are from the first run, whose own are empty."""

    option: str
    runs: list[Simulation]
    differences: list[list[Difference]]
    _run: Run

    @property
    def values(self) -> list[str]:
        return [text(run.options[self.option]) for run in self.runs]

    @cached_property
    def findings(self) -> list[str]:
        return findings.of_sweep(self)

    def to_json(self) -> dict[str, Any]:
        runs = zip(self.runs, self.differences, strict=True)
        return {
            "option": self.option,
            "seed": self._run.plan.seed,
            "interrupted": self._run.interrupted,
            "runs": [{**run.to_json(), "differences": to_json(found)} for run, found in runs],
            "findings": self.findings,
        }

    def to_html(self) -> str:
        from boardwright.lab.report import sweep_page

        return sweep_page(self)


def metrics(run: Simulation) -> dict[str, Figure]:
    """A run's figures, under the names that differences give them."""
    found = {
        name: Figure(one.mean, one.mean_ci, is_rate(Key(name)))
        for name, one in run.per_game.items()
    }
    for place, one in enumerate(run.positions):
        found[f"positions.{place}.win_rate"] = Figure(one.win_rate, one.win_rate_ci, True)
    for one in run.agents:
        found[f"agents.{one.name}.win_rate"] = Figure(one.win_rate, one.win_rate_ci, True)
    for category in run.categories:
        found[f"categories.{category.name}.mean"] = Figure(category.mean, category.mean_ci, False)
    return found


def sweep_rows(plan: Plan, option: str) -> Rows:
    values = [game.options[option] for game in plan.rule_sets]
    labels = [value if type(value) is int else text(value) for value in values]
    return Rows(plan.rule_sets, plan.lineup, f"option_{option}", labels)


def read_sweep(run: Run, option: str) -> Sweep:
    runs = [read_simulation(run, index) for index in range(len(run.plan.rule_sets))]
    return Sweep(option, runs, [[], *differences(run)], run)
