"""Figures and names as they are written for people."""

from __future__ import annotations

import math
from collections.abc import Sequence

from boardwright.api import Game, compiled
from boardwright.lab.results.figures import Difference
from boardwright.lab.results.studies import SweepResult
from boardwright.lab.run.experiment import Run
from boardwright.lab.stats.intervals import Interval
from boardwright.runtime.names import text

UNDEFINED = "–"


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
    return number(value, decimals).rstrip("0").removesuffix(".") + "%" * share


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


def settings(game: Game) -> str:
    return ", ".join(f"{option}={text(game.options[option])}" for option in compiled(game).settings)


def name(game: Game) -> str:
    """With the options that were set."""
    return f"{game.name} ({settings(game)})" if settings(game) else game.name


def versus(a: Game, b: Game) -> str:
    names = [name(a), name(b)]
    files = [compiled(game).document.reference for game in (a, b)]
    if names[0] == names[1] and files[0] != files[1]:
        names = files
    return f"A: {names[0]} against B: {names[1]}"


def swept(result: SweepResult) -> str:
    return f"{result.runs[0].game}, by {listing(list(result.varied), 4)}"


def setup(run: Run, counts: Sequence[str] = ()) -> str:
    """The games, agents and seed that made a result, perhaps for several `counts` of players."""
    experiment = run.experiment
    games = count(run.totals.tallies[0].games, "game") + " each" * (
        max(len(experiment.rule_sets), len(counts)) > 1
    )
    agents = experiment.lineup.flag() + ", seats rotated" * (len(experiment.lineup.rotations) > 1)
    players = count(experiment.rule_sets[0].players, "player")
    players = f"{listing(counts, 8)} players" if counts[1:] else players
    return f"{games}, {players}; agents: {agents}; seed {experiment.seed}"
