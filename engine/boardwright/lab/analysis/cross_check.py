"""Sorts a study's findings by what other kinds of player make of them."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from boardwright.lab.results.figures import Difference
from boardwright.lab.results.questions import Claim, CrossCheck, Opinion
from boardwright.lab.results.studies import (
    ComparisonResult,
    Result,
    SimulationResult,
    SweepResult,
    sides,
)

_APART = 2.5 / 1.96  # half-widths; more than one, since each figure has several pairs of opinions


def cross_check(results: Mapping[str, Result]) -> CrossCheck:
    """They go from the weakest kind to the strongest."""
    tables = {kind: {one.metric: one for one in _claims(r)} for kind, r in results.items()}
    groups: dict[str, list[Claim]] = {"holds": [], "grows": [], "disagree": [], "unsettled": []}
    for metric, one in {k: v for table in tables.values() for k, v in table.items()}.items():
        opinions = [
            Opinion(kind, own.difference, own.ci, own.significant)
            if (own := table.get(metric))
            else Opinion(kind, None, None, False)
            for kind, table in tables.items()
        ]
        if any(opinion.significant for opinion in opinions):
            groups[_group(opinions)].append(Claim(metric, one.label, one.unit, opinions))
    for claims in groups.values():
        claims.sort(key=_rank)
    games = {kind: result.run.totals.tallies[0].games for kind, result in results.items()}
    unfinished = {
        kind: sum(side.unfinished for side in sides(result).values())
        for kind, result in results.items()
    }
    return CrossCheck(games, unfinished, **groups)


def _rank(claim: Claim) -> tuple[int, float]:
    """Fairness, then the whole game, then items by size, then counts."""
    group = claim.metric.partition(".")[0]
    place = {
        "table_wins": 0,
        "positions": 0,
        "seats": 0,
        "items": 2,
        "categories": 3,
        "actions": 4,
        "events": 4,
    }
    size = max(abs(one.value or 0) for one in claim.opinions if one.significant)
    return place.get(group, 1), -size * (group in place)


def _claims(result: Result) -> Iterator[Difference]:
    match result:
        case SimulationResult():
            yield from _departures(result)
        case ComparisonResult():
            yield from _changes(result.differences, result.a)
        case SweepResult():
            for label, run, found in zip(
                result.labels, result.runs, result.differences, strict=True
            ):
                yield from _changes(found, run, f" at {label}")


def _changes(
    found: Sequence[Difference], side: SimulationResult, at: str = ""
) -> Iterator[Difference]:
    repeats = ("seats.1.", "positions.1.") * (side.players == 2) + ("seats.",) * (
        not side.seats_differ
    )
    for one in found:
        if not one.metric.startswith(repeats):
            fields: Any = {"metric": one.metric + at, "label": f"change in the {one.label}{at}"}
            yield Difference(**vars(one) | fields)


def _departures(result: SimulationResult) -> Iterator[Difference]:
    """From an even win rate."""
    even, told = result.even, (result.players if result.players > 2 else 1) * result.has_rivals
    for group, standings, label in (
        ("positions", result.positions, "{} player's edge"),
        ("seats", result.seats * result.seats_differ, "edge of seat {}"),
    ):
        for place, one in enumerate(standings[:told]):
            if one.win_rate is not None and one.win_rate_ci:
                edge = one.win_rate - even, result.edge_ci(group, place)
                named = f"{group}.{place}.win_rate", label.format(one.name)
                yield Difference(*named, "share", even, one.win_rate, *edge, one.significant)
    unit: Any = "share" if result.is_for_wins else "number"
    for item in result.items:
        named = f"items.{item.kind}.{item.name}.effect", f"effect of {item.title}"
        yield Difference(
            *named, unit, 0, item.effect, item.effect, item.effect_ci, item.significant
        )


def _rise(a: Opinion, b: Opinion) -> int:
    """1 if the second is clearly above the first, -1 if clearly below, and else 0."""
    if a.value is None or b.value is None or not (a.ci and b.ci):
        return 0
    reach = _APART * math.hypot(a.ci[1] - a.ci[0], b.ci[1] - b.ci[0]) / 2
    return (b.value - a.value > reach) - (a.value - b.value > reach)


def _group(opinions: Sequence[Opinion]) -> str:
    clear = [one for one in opinions if one.significant]
    signs = {1 if (one.value or 0) > 0 else -1 for one in clear}
    if len(signs) > 1:
        return "disagree"
    (sign,) = signs
    steps = {sign * _rise(a, b) for a, b in itertools.combinations(opinions, 2)}
    if opinions[-1].significant and sign * _rise(opinions[0], opinions[-1]) > 0 and -1 not in steps:
        return "grows"
    least = min(clear, key=lambda one: abs(one.value or 0))
    others = [one for one in opinions if not one.significant]
    if any(sign * _rise(one, least) > 0 for one in others):
        return "disagree"
    all_lean = all(sign * (one.value or 0) > 0 for one in others)
    return "holds" if all_lean and 2 * len(clear) > len(opinions) else "unsettled"
