"""Figures and names as they are written for people."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from boardwright.api import compiled
from boardwright.runtime.names import text

if TYPE_CHECKING:
    from boardwright.api import Game
    from boardwright.lab.figures import Difference
    from boardwright.lab.running import Run
    from boardwright.lab.statistics import Interval

PER_GAME = {
    "turns": "length in turns",
    "decisions": "length in decisions",
    "score": "mean score",
    "winning_score": "winning score",
    "margin": "winning margin",
    "ties": "rate of shared wins",
    "tiebreaks": "rate of wins on a tie-break",
}
UNDEFINED = "–"
_ORDINALS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def ordinal(place: int) -> str:
    """Counting from 0."""
    if place < len(_ORDINALS):
        return _ORDINALS[place]
    return f"{place + 1}{ {21: 'st', 22: 'nd', 23: 'rd'}.get(place + 1, 'th') }"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listing(names: Sequence[str], most: int = 3) -> str:
    shown = [*names[:most], f"{len(names) - most:,} more"] if len(names) > most else names
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]


def places(ci: Interval | None, share: bool = False) -> int:
    """Enough decimals to show how wide an interval is."""
    width = (ci[1] - ci[0]) * (100 if share else 1) if ci else 0
    return min(2 if share else 3, max(1, math.ceil(-math.log10(width / 2)))) if width > 0 else 1


def number(value: float | None, decimals: int = 1, sign: str = "") -> str:
    if value is None:
        return UNDEFINED
    return f"{value:{sign if round(value, decimals) else ''}z,.{decimals}f}"


def figure(value: float | None, ci: Interval | None = None, share: bool = False) -> str:
    if value is None:
        return UNDEFINED
    return number(value * (100 if share else 1), places(ci, share)) + "%" * share


def rough(value: float, share: bool = False) -> str:
    """For a sentence that gives no interval."""
    value *= 100 if share else 1
    decimals = 1 if not 0 < abs(value) < 0.1 else 1 - math.floor(math.log10(abs(value)))
    return number(value, decimals).removesuffix(".0") + "%" * share


def change(value: float | None, ci: Interval | None = None, share: bool = False) -> str:
    """A change in a share is in percentage points."""
    return number(value and value * (100 if share else 1), places(ci, share), "+")


def interval(ci: Interval | None, share: bool = False, of_change: bool = False) -> str:
    if ci is None:
        return UNDEFINED
    if ci[0] == ci[1]:
        return "±0"
    low, high = ((change if of_change else figure)(end, ci, share) for end in ci)
    return f"{low} to {high}"


def sides(one: Difference) -> tuple[str, str]:
    write, share = change if one.metric.startswith("items.") else figure, one.unit == "share"
    return write(one.a, one.ci, share), write(one.b, one.ci, share)


def name(game: Game) -> str:
    """With the options that were set."""
    settings = [f"{option}={text(game.options[option])}" for option in compiled(game).settings]
    return f"{game.name} ({', '.join(settings)})" if settings else game.name


def versus(a: Game, b: Game) -> str:
    names = [name(a), name(b)]
    if names[0] == names[1] and compiled(a).document.reference != compiled(b).document.reference:
        names = [compiled(a).document.reference, compiled(b).document.reference]
    return f"A: {names[0]} against B: {names[1]}"


def setup(run: Run) -> str:
    """The games, agents and seed that made a result."""
    plan = run.plan
    games = count(run.totals.tallies[0].games, "game") + " each" * (len(plan.rule_sets) > 1)
    agents = plan.lineup.flag() + ", seats rotated" * (len(plan.lineup.rotations) > 1)
    players = count(plan.rule_sets[0].players, "player")
    return f"{games}, {players}; agents: {agents}; seed {plan.seed}"
