"""Chooses what the report's charts show. Each function gives captions and their charts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.labels import PER_GAME, TABLE_WINS
from boardwright.lab.metrics.measures import CHARTED, Key
from boardwright.lab.report import charts, findings, words
from boardwright.lab.report.charts import Point
from boardwright.lab.results import studies
from boardwright.lab.results.figures import Difference, Item
from boardwright.lab.results.studies import (
    EDGE,
    ComparisonResult,
    Result,
    SimulationResult,
    SweepResult,
)

_MOST_ROWS = 16
_MOST_ACTIONS = 10
_ITEMS_AT_EACH_END = 8


class Panel(NamedTuple):
    caption: str
    chart: Markup


def standings(result: SimulationResult) -> Iterator[Panel]:
    groups = {
        "agent": result.agents,
        "turn order": result.positions,
        "seat": result.seats if result.seats_differ else [],
    }
    for name, group in groups.items():
        if len(group) > 1 and group[0].win_rate is not None and result.has_rivals:
            points = [Point(s.name, s.win_rate, s.win_rate_ci, s.significant) for s in group]
            chart = charts.intervals(points, "Win rate (dashed: an even share)", result.even)
            yield Panel(f"Win rate by {name}", chart)


def item_effects(result: SimulationResult) -> Iterator[Panel]:
    items = [item for item in result.items if item.effect_ci]
    ends: dict[str, Sequence[Item]] = {"Effect of drawing each item": items}
    if len(items) > 2 * _ITEMS_AT_EACH_END:
        ends = {
            "Highest effects": items[:_ITEMS_AT_EACH_END],
            "Lowest effects": items[: -_ITEMS_AT_EACH_END - 1 : -1],
        }
    for caption, shown in ends.items():
        if shown:
            points = [Point(i.title, i.effect, i.effect_ci, i.significant) for i in shown]
            title = f"Effect ({findings.effect_unit(result)})"
            yield Panel(caption, charts.intervals(points, title, share=result.is_for_wins))


def item_picks(result: SimulationResult) -> Iterator[Panel]:
    if result.is_for_wins and (items := findings.chosen_items(result)[:_MOST_ROWS]):
        games = result.tally.sums.games
        rates = [Point(i.title, i.win_rate_when_played, i.win_rate_when_played_ci) for i in items]
        title = "Win rate (dashed: an even share)"
        yield Panel("Win rate when played", charts.intervals(rates, title, result.even))
        takers = [Point(item.title, item.played / games, None) for item in items]
        yield Panel("How often each is played", charts.bars({"": takers}, "Players a game"))


def _means(entries: Sequence[Any], names: Sequence[str], field: str = "mean") -> list[Point]:
    by_name = {e.name: (getattr(e, field), getattr(e, f"{field}_ci")) for e in entries}
    return [Point(name, *by_name.get(name, (0, None))) for name in names]


def _largest(groups: Sequence[Sequence[Any]]) -> list[str]:
    sizes: dict[str, float] = {}
    for entry in (entry for group in groups for entry in group if entry.mean is not None):
        sizes[entry.name] = max(sizes.get(entry.name, 0), abs(entry.mean))
    return sorted(sizes, key=lambda name: -sizes[name])[:_MOST_ROWS]


def course(sides: Mapping[str, SimulationResult]) -> Iterator[Panel]:
    """Scores, lengths and actions, of one run or of two."""
    results = list(sides.values())
    if len(names := _largest([result.categories for result in results])) > 1:
        series = {label: _means(result.categories, names) for label, result in sides.items()}
        if len(results) == 1 and results[0].is_for_wins:
            winners = _means(results[0].categories, names, "winner_mean")
            series = {"All players": _means(results[0].categories, names), "Winners": winners}
        yield Panel("Where the points come from", charts.bars(series, "Mean points"))
    if names := _largest([result.actions for result in results])[:_MOST_ACTIONS]:
        series = {label: _means(result.actions, names) for label, result in sides.items()}
        yield Panel("The commonest actions", charts.bars(series, "Times a game, all players"))
    count = 1 + any(map(findings.has_points, results)) + any(map(findings.has_margins, results))
    for name in CHARTED[:count]:
        bins = {label: result.tally.histograms[name] for label, result in sides.items()}
        if len(sum(bins.values(), Counter[int]())) > 1:
            unit = "Turns" if name == "turns" else "Points"
            caption = "highest score" if count == 2 and name != "turns" else PER_GAME[name]
            yield Panel(words.capital(caption), charts.histograms(bins, unit))


def changes(result: ComparisonResult) -> Iterator[Panel]:
    told = findings.worth_telling(result.differences, [result.a, result.b])

    def named(prefix: str | tuple[str, ...]) -> list[Difference]:
        return [one for one in told if one.metric.startswith(prefix)]

    moved = [one for one in result.other_items if one.significant]
    points_of_rate = "B less A (percentage points)"
    of_effects = f"B less A ({findings.effect_unit(result.a)})"
    for caption, found, unit in (
        ("Change in the edited items' effects", named("items."), of_effects),
        ("Change in win rates", named((TABLE_WINS, "agents.", "positions.")), points_of_rate),
        ("Change in scores", named(("score", "margin", "categories.")), "B less A (points)"),
        ("Change in metrics", [d for d in named("metrics.") if d.unit == "number"], "B less A"),
        (
            "Change in conditions",
            [d for d in named("metrics.") if d.unit == "share"],
            points_of_rate,
        ),
        ("Change in events", named("events."), "B less A (times a game)"),
        (
            "Change in actions",
            [one for one in named("actions.") if one.significant],
            "B less A (times a game)",
        ),
        ("Change in other items' effects", moved, of_effects),
    ):
        if len(found) > _MOST_ROWS:
            found = sorted(found, key=lambda one: -abs(one.difference or 0))[:_MOST_ROWS]
        if any(one.difference for one in found):
            points = [Point(_subject(d), d.difference, d.ci, d.significant) for d in found]
            yield Panel(caption, charts.intervals(points, unit, share=unit == points_of_rate))


def _subject(one: Difference) -> str:
    """The label, less what the caption says."""
    for start in "effect of ", "score for ", "win rate of ", "use of “", "count of “", "metric “":
        if one.label.startswith(start):
            return one.label.removeprefix(start).removesuffix(" per game").removesuffix("”")
    return one.label.removesuffix("'s win rate")


def trends(result: SweepResult) -> Iterator[Panel]:
    figures, first = [run.by_metric for run in result.runs], result.runs[0]
    groups = {
        "Win rate by agent": {
            one.name: f"agents.{one.name}.win_rate"
            for one in first.agents
            if first.agents[1:] and first.has_rivals
        },
        "Win rate by turn order": {
            one.name: f"positions.{place}.win_rate"
            for place, one in enumerate(first.positions)
            if first.has_rivals
        },
        "Length in turns": {"": "turns"},
    }
    if result.option == "players":
        groups = {
            "First player's win rate, less an even share": {"": EDGE},
            "Length in turns": {"": "turns"},
        }
    groups = {"The table's win rate": {"": TABLE_WINS}} | groups
    groups |= {label: {"": metric} for metric, label in result.varied_items.items()}
    for own in first.metrics[:_MOST_ROWS]:
        groups[f"Metric “{own.name}”"] = {"": f"metrics.{own.name}.mean"}
    if any(map(findings.has_points, result.runs)):
        groups["Scores"] = {"All players": "score"}
    if any(map(findings.has_margins, result.runs)):
        groups["Scores"]["Winners"] = "winning_score"
        groups |= {"Winning margin": {"": "margin"}}
    if len(names := _largest([run.categories for run in result.runs])) > 1:
        shown = names[: len(charts.SERIES)]
        groups["Points by category"] = {name: f"categories.{name}.mean" for name in shown}
    groups["Events a game"] = {
        e.name: f"events.{e.name}.mean" for e in first.events[: len(charts.SERIES)]
    }
    groups["Shared wins"] = {"": "ties"}
    for caption, group in groups.items():
        series = {
            label: [
                Point(value, *run.get(metric, (None, None))[:2])
                for (value,), run in zip(result.points, figures, strict=True)
            ]
            for label, metric in group.items()
        }
        if any(len({point.value for point in points}) > 1 for points in series.values()):
            share = any(run[m].share for run in figures for m in group.values() if m in run)
            even = (
                first.even if caption.startswith("Win rate") and first.stakes.is_contest else None
            )
            yield Panel(caption, charts.trends(series, result.option, share, even))


def items_side_by_side(runs: Sequence[SimulationResult]) -> list[tuple[Item, list[Item | None]]]:
    """Each item that was drawn in some run, and its figures in every run."""
    tables = [{(item.kind, item.name): item for item in run.items} for run in runs]
    drawn = {key: item for table in tables for key, item in table.items() if item.drawn}
    return [(item, [table.get(key) for table in tables]) for key, item in drawn.items()]


def learners(result: Result) -> Iterator[Panel]:
    """How strong the policies proved, and how far they disagree."""
    runs = studies.sides(result)
    first = next(iter(runs.values()))
    tested = [
        (f"{side} {one.agent}".strip() if first.policies[1:] else side or one.agent, one)
        for side, run in runs.items()
        for one in run.policies
        if one.win_rate is not None
    ][:_MOST_ROWS]
    if tested:
        even = first.even if first.stakes.is_contest else 1 / 2
        title = "Win rate (dashed: an even share)"
        points = [
            Point(name, one.win_rate, ci, bool(ci) and not ci[0] <= even <= ci[1])
            for name, one in tested
            if (ci := one.win_rate_ci)
        ]
        yield Panel(
            f"Strength against {tested[0][1].opponent}", charts.intervals(points, title, even)
        )
    count, has_games = len(first.tally.sums.groups), first.tally.sums.games
    if len(runs) <= 2 and 0 < count * len(runs) <= _MOST_ROWS and has_games and first.is_for_wins:
        points = [
            point
            for side, run in runs.items()
            for point in _by_policy(side, run, Key("positions.win_rate", "0"))
        ]
        chart = charts.intervals(points, "Win rate (dashed: an even share)", first.even)
        yield Panel("The first player's win rate, policy by policy", chart)


def _by_policy(side: str, result: SimulationResult, key: Key) -> Iterator[Point]:
    experiment, lead = result.run.experiment, f"{side}: " * bool(side)
    estimates = Estimates(experiment.measures[result.index], result.tally.sums)
    for seed, own in enumerate(estimates.by_policy(), experiment.lineup.first_seed):
        if own[key].value is not None:
            yield Point(f"{lead}seed {seed}", own[key].value, own[key].ci)
    if (pooled := estimates[key]).value is not None:
        yield Point(f"{lead}pooled", pooled.value, pooled.ci, result.positions[0].significant)
