"""The scores so far, as far as one seat can work them out."""

from __future__ import annotations

from boardwright.api import State, compiled
from boardwright.diagnostics import RulesError
from boardwright.runtime.observe.knowledge import can_work_out

UNKNOWN = "?"


def known_points(state: State, seat: int) -> dict[str, list[int | None]]:
    """Each category's points by seat, with None where a secret counts. They are read from a sample,
    which holds no true secret to give away."""
    game = compiled(state.game)
    try:
        categories = state.sample(seat, 0).categories
    except RulesError:  # scoring may only make sense at the end
        return {}
    return {
        measure.name: [
            points if can_work_out(game.program, measure.value, other == seat) else None
            for other, points in enumerate(categories[measure.name])
        ]
        for measure in game.rules.categories
    }


def totals(points: dict[str, list[int | None]]) -> list[str]:
    """`12+?` has a part that is secret."""
    found = []
    for column in zip(*points.values(), strict=True):
        known = [each for each in column if each is not None]
        rest = "" if len(known) == len(column) else f"+{UNKNOWN}"
        found.append(f"{sum(known)}{rest}" if known else UNKNOWN)
    return found
