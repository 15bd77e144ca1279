"""The report's charts of a sweep over two values, of strategies, and of a cross-check."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from boardwright.lab.metrics.labels import TABLE_WINS
from boardwright.lab.report import charts, findings, plots, words
from boardwright.lab.report.charts import Point
from boardwright.lab.report.panels import Panel
from boardwright.lab.results.figures import Figure
from boardwright.lab.results.questions import Claim, StrategiesResult
from boardwright.lab.results.studies import EDGE, SweepResult

_MOST_MAPS = 14
_MOST_ROWS = 30
_MOST_CLAIMS = 4


def heat_maps(result: SweepResult) -> Iterator[Panel]:
    """Of the first two that are varied, with any others at their first values."""
    first, points = result.runs[0], result.points
    shown = {
        p[:2]: run.by_metric
        for p, run in zip(points, result.runs, strict=True)
        if p[2:] == points[0][2:]
    }
    across, down = (list(dict.fromkeys(point[axis] for point in shown)) for axis in (0, 1))
    names = list(result.varied)
    captions = {EDGE: "First player's edge (percentage points)", "turns": "Length in turns"}
    captions[TABLE_WINS] = "The table's win rate"
    if first.agents[1:]:
        captions[f"agents.{first.agents[0].name}.win_rate"] = f"Win rate of {first.agents[0].name}"
    if any(map(findings.has_points, result.runs)):
        captions |= {"score": "Mean score"}
    if any(map(findings.has_margins, result.runs)):
        captions |= {"margin": "Winning margin"}
    captions |= {
        m: f"{label} ({findings.effect_unit(first)})" for m, label in result.varied_items.items()
    }
    captions |= {f"metrics.{one.name}.mean": f"Metric “{one.name}”" for one in first.metrics}
    captions |= {"ties": "Shared wins"}
    captions |= {f"events.{one.name}.mean": f"Event “{one.name}”" for one in first.events}
    for metric, caption in list(captions.items())[:_MOST_MAPS]:
        figures = [[shown.get((x, y), {}).get(metric) for x in across] for y in down]
        known = [one for row in figures for one in row if one and one.value is not None]
        if len({one.value for one in known}) > 1:
            is_signed = metric == EDGE or metric in result.varied_items
            cells = [[_cell(one) for one in row] for row in figures]
            write = partial(_write, known[0], is_signed)
            axes = (names[0], across), (names[1], down)
            yield Panel(caption, plots.heat_map(cells, *axes, write, is_signed))


def _cell(figure: Figure | None) -> Point:
    value, ci = figure[:2] if figure else (None, None)
    return Point("", value, ci, ci is not None and not ci[0] <= 0 <= ci[1])


def _write(like: Figure, is_signed: bool, value: float) -> str:
    return (words.change if is_signed else words.figure)(
        value, None if like.share else like.ci, like.share
    )


def restrictions(result: StrategiesResult) -> Iterator[Panel]:
    shown, half = result.strategies, _MOST_ROWS // 2
    shown = shown if len(shown) <= _MOST_ROWS else [*shown[:half], *shown[-half:]]
    for way, caption in ("avoid", "A player who avoids it"), ("favour", "One who always takes it"):
        rates = [(one.title, getattr(one, way)) for one in shown]
        if points := [Point(name, r.win_rate, r.win_rate_ci, r.significant) for name, r in rates]:
            title = "Win rate (dashed: an even share)"
            yield Panel(caption, charts.intervals(points, title, result.even))


def opinions(claims: Sequence[Claim]) -> Iterator[Panel]:
    for claim in claims[:_MOST_CLAIMS]:
        points = [Point(one.agent, one.value, one.ci, one.significant) for one in claim.opinions]
        is_share = claim.unit == "share"
        chart = charts.intervals(
            points, "Percentage points" if is_share else "Change", share=is_share
        )
        yield Panel(words.capital(claim.label), chart)
