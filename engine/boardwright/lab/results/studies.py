"""The result of each kind of study, with the run that it was read from."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from boardwright.api import Game, compiled
from boardwright.lab.metrics.estimates import Estimates, is_rate
from boardwright.lab.metrics.labels import TABLE_WINS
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
from boardwright.lab.stats.intervals import Interval
from boardwright.rules.analysis.passing import passed_kinds
from boardwright.runtime.names import text
from boardwright.runtime.stakes import Stakes

EDGE = "edge"  # the first player's win rate, less an even share


@dataclass(frozen=True, eq=False)
class SimulationFigures:
    """The keys of `simulate --json`."""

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
    plays_for: Literal["win", "score"]
    table_wins: Mean
    even: float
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


@dataclass(frozen=True, eq=False)
class SimulationResult(SimulationFigures):
    """Of the rule set at `index` in the `run`."""

    run: Run
    index: int

    @property
    def rules(self) -> Game:
        return self.run.experiment.rule_sets[self.index]

    @property
    def tally(self) -> Tally:
        return self.run.totals.tallies[self.index]

    @cached_property
    def passed(self) -> list[str]:
        """The kinds of the drawn items that players pass on, as in a draft."""
        drawn = {item.kind for item in self.items if item.drawn}
        passed = passed_kinds(compiled(self.rules).program.call_graph)
        return [kind for kind in passed if kind in drawn]

    @property
    def stakes(self) -> Stakes:
        return self.run.experiment.measures[self.index].stakes

    @property
    def has_rivals(self) -> bool:
        """Whether one player can do better than another."""
        return not self.stakes.is_common

    @property
    def is_for_wins(self) -> bool:
        """If not, win rates say nothing, and effects are in points."""
        return self.plays_for == "win"

    @property
    def teams(self) -> list[list[int]]:
        """The seats that have won, and always with each other."""
        measures, total = self.run.experiment.measures[self.index], self.tally.sums.total
        mates = {seat: [seat] for seat in range(self.players)}
        for a, b in measures.pairs:
            is_parted = total[measures.rows[Key("pairs.parted", f"{a} {b}")]]
            if a in mates and b in mates and self.seats[a].win_rate and not is_parted:
                mates[a] += mates.pop(b)
        return [team for team in mates.values() if team[1:]]

    def edge_ci(self, group: str, place: int) -> Interval | None:
        """Of a seat's or a place's win rate, less an even one."""
        read = Estimates(self.run.experiment.measures[self.index], self.tally.sums)
        return read.edge(group, str(place))[0]

    @property
    def seats_differ(self) -> bool:
        """Whether turn order does not always start from the first seat."""
        pairs = zip(self.seats, self.positions, strict=True)
        return any((a.win_rate, a.mean_score) != (b.win_rate, b.mean_score) for a, b in pairs)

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
        found[TABLE_WINS] = Figure(self.table_wins.mean, self.table_wins.mean_ci, True)
        if self.players > 1 and (rate := self.positions[0].win_rate) is not None:
            found[EDGE] = Figure(rate - self.even, self.edge_ci("positions", 0), True)
        for item in self.items:
            found[f"items.{item.kind}.{item.name}.effect"] = Figure(
                item.effect, item.effect_ci, self.is_for_wins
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
    """Each of the `runs` has its `differences` from the run that its entry of `baselines` numbers.
    The first has none. `run` is that of the first number of players."""

    varied: dict[str, list[str]]
    runs: list[SimulationResult]
    differences: list[list[Difference]]
    baselines: list[int]
    run: Run

    @property
    def option(self) -> str:
        return next(iter(self.varied))

    @cached_property
    def points(self) -> list[tuple[str, ...]]:
        """Each run's values."""
        known = ({"players": run.players} | run.options for run in self.runs)
        return [tuple(text(values[name]) for name in self.varied) for values in known]

    @cached_property
    def labels(self) -> list[str]:
        pairs = (zip(self.varied, point, strict=True) for point in self.points)
        return [", ".join(f"{name}={value}" for name, value in each) for each in pairs]

    @property
    def varied_items(self) -> dict[str, str]:
        """The metric of the effect of each item that is varied and drawn, and what to call it."""
        varied = {tuple(name.split(".")[:2]) for name in self.varied}
        return {
            f"items.{item.kind}.{item.name}.effect": f"Effect of {item.title}"
            for run in self.runs
            for item in run.items
            if item.drawn and (item.kind, item.name) in varied
        }


Result = SimulationResult | ComparisonResult | SweepResult


def sides(result: Result) -> dict[str, SimulationResult]:
    """Each set of rules, by its name in the study."""
    match result:
        case SimulationResult():
            return {"": result}
        case ComparisonResult():
            return {"A": result.a, "B": result.b}
        case SweepResult():
            return dict(zip(result.labels, result.runs, strict=True))
