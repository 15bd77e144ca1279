"""The report's charts of a game's shape, of its own metrics and events, and of printed fields."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from boardwright.api import compiled
from boardwright.lab.report import charts, plots, shape
from boardwright.lab.report.charts import Point
from boardwright.lab.report.panels import Panel
from boardwright.lab.results.figures import ActionCount, Item, Metric, Timeline
from boardwright.lab.results.studies import SimulationResult
from boardwright.language import types as t
from boardwright.runtime.names import plain, text

_MOST_ROWS = 16
_MOST_COLUMNS = 30
_MOST_PLOTS = 24
_MOST_KEYS = 8  # of a `per` field that gets a column for each, and of the words along a plot
_FEWEST_DOTS = 4
_WIDEST_RATIO = 15  # of two bars on one axis
_PLAYED = "Share of the game played"

Printed = int | str | None
Counted = TypeVar("Counted", Metric, ActionCount)


def over_time(sides: Mapping[str, SimulationResult]) -> Iterator[Panel]:
    timelines = {label: side.timeline for label, side in sides.items() if side.timeline}
    first = next(iter(sides.values()))

    def curve(timeline: Timeline, name: str) -> list[Point]:
        return [Point("", getattr(m, name), getattr(m, f"{name}_ci")) for m in timeline.moments]

    if any(moment.score for one in timelines.values() for moment in one.moments[:-2]):
        series = {label: curve(timeline, "score") for label, timeline in timelines.items()}
        if len(sides) == 1 and first.is_for_wins and first.table_wins.mean:
            (timeline,) = timelines.values()
            series = {"All players": series[""], "Winners": curve(timeline, "winner_score")}
        yield Panel("Scores over time", plots.curves(series, share=False))
    if any(map(shape.has_race, sides.values())):
        series = {label: curve(timeline, "leader_wins") for label, timeline in timelines.items()}
        yield Panel("How often the leader goes on to win", plots.curves(series, True, first.even))
        yield from _histogram(sides, "lead_changes", "Lead changes", "Times in a game")
        yield from _histogram(sides, "settled", "When the winner is settled", _PLAYED)
    choices = {
        label: [
            Point("Choices a turn", *vars(one.choices_per_turn).values()),
            Point("Options at a choice", *vars(one.options_per_choice).values()),
        ]
        for label, one in timelines.items()
    }
    if any(point.value for points in choices.values() for point in points):
        yield Panel("How much there is to choose", charts.bars(choices, "Mean"))
    yield from _histogram(
        sides, "idle_turns", "Turns with nothing to choose", "Share of a game's turns"
    )


def _histogram(
    sides: Mapping[str, SimulationResult], name: str, caption: str, unit: str
) -> Iterator[Panel]:
    bins = {label: side.tally.course.histograms[name] for label, side in sides.items()}
    if len({value for each in bins.values() for value in each}) > 1:
        yield Panel(caption, charts.histograms(bins, unit, tenths=name != "lead_changes"))


def own_figures(result: SimulationResult) -> Iterator[Panel]:
    for unit, caption, title in (
        ("number", "Metrics", "Mean for a player"),
        ("share", "Metrics that are conditions", "Players for whom it holds (%)"),
    ):
        known = [one for one in result.metrics if one.unit == unit and one.mean is not None]
        times = 100 if unit == "share" else 1
        for shown in _by_scale(known[:_MOST_ROWS], _WIDEST_RATIO if times == 1 else math.inf):
            series = {"All players": [_scaled(m.name, m.mean, m.mean_ci, times) for m in shown]}
            if result.is_for_wins:
                winners = [_scaled(m.name, m.winner_mean, m.winner_mean_ci, times) for m in shown]
                series["Winners"] = winners
            yield Panel(caption, charts.bars(series, title))
    events = sorted((e for e in result.events if e.mean), key=lambda e: -(e.mean or 0))
    for alike in _by_scale(events[:_MOST_ROWS], _WIDEST_RATIO):
        points = [Point(event.name, event.mean, event.mean_ci) for event in alike]
        yield Panel("Events", charts.bars({"": points}, "Times a game, all players"))


def _by_scale(figures: Sequence[Counted], ratio: float) -> list[list[Counted]]:
    """In groups that can share an axis, the largest first."""
    groups: list[list[Counted]] = []
    for one in sorted(figures, key=lambda one: -abs(one.mean or 0)):
        if not groups or (one.mean and abs(groups[-1][0].mean or 0) > ratio * abs(one.mean)):
            groups.append([])
        groups[-1].append(one)
    return groups


def _scaled(name: str, mean: Any, ci: Any, times: int) -> Point:
    return Point(name, mean and mean * times, ci and (ci[0] * times, ci[1] * times))


def printed_fields(items: Sequence[Item], result: SimulationResult) -> dict[str, list[Printed]]:
    """A column for each field but titles and code, with a cell for each of the items."""
    kinds = compiled(result.rules).rules.symbols.kinds
    rows = [dict(_printed(kinds[item.kind].items[item.name])) for item in items]
    names = list(dict.fromkeys(name for row in rows for name in row))[:_MOST_COLUMNS]
    return {name: [row.get(name) for row in rows] for name in names}


def _printed(item: t.Item) -> Iterator[tuple[str, Printed]]:
    for field in item.kind.fields.values():
        value: Any = item.printed[field]
        type = field.type
        if isinstance(t.core(type), t.Code) or field.name == "name":
            continue
        if keys := _keys_of_numbers(type):
            assert isinstance(type, t.Per) and isinstance(type.value, t.Int)
            for key in keys:
                yield f"{field.name}.{key.name}", (value or {}).get(key, type.value.default)
        else:
            yield field.name, value if isinstance(t.required(type), t.Int) else text(plain(value))


def _keys_of_numbers(type: t.Type) -> Sequence[t.Word]:
    """Of a `per` that is worth a column for each key."""
    if isinstance(type, t.Per) and isinstance(type.key, t.Enum) and isinstance(type.value, t.Int):
        return type.key.words if len(type.key.words) <= _MOST_KEYS else ()
    return ()


def wordy(fields: Mapping[str, Sequence[Printed]], first: int) -> list[int]:
    """The numbers of the columns that hold words."""
    columns = enumerate(fields.values(), first)
    return [at for at, cells in columns if _is_wordy(cells)]


def _is_wordy(cells: Sequence[Printed]) -> bool:
    return any(isinstance(cell, str) for cell in cells)


def against_fields(result: SimulationResult) -> Iterator[Panel]:
    """Each kind's effects, against each field in which its items differ."""
    drawn = [item for item in result.items if item.effect_ci]
    kinds, count = list(dict.fromkeys(item.kind for item in drawn)), 0
    for kind in kinds:
        items = [item for item in drawn if item.kind == kind]
        points = [Point(item.title, item.effect, None, item.significant) for item in items]
        fields = printed_fields(items, result).items()
        for name, cells in sorted(fields, key=lambda field: _is_wordy(field[1])):
            is_wordy = _is_wordy(cells)
            places = (
                [str(cell or "").strip("[]") or "none" for cell in cells] if is_wordy else cells
            )
            dots = [(at, point) for at, point in zip(places, points, strict=True) if at is not None]
            distinct = len({at for at, _ in dots})
            if len(dots) >= _FEWEST_DOTS and 1 < distinct <= (_MOST_KEYS if is_wordy else distinct):
                if (count := count + 1) > _MOST_PLOTS:
                    return
                chart = plots.scatter(dots, name, result.is_for_wins)
                yield Panel(f"{kind}.{name}" if kinds[1:] else name, chart)
