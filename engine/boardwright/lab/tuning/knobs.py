"""The values that tuning may change."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from boardwright.diagnostics import WrongUse
from boardwright.rules.declare.settings import setting_text
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.retuning import retuned

Choice = tuple[int, ...]  # an index into each knob's values


@dataclass(frozen=True)
class Knob:
    """`values` has the game's own at `start`. If all are whole, `numbers` has them in order."""

    name: str
    values: tuple[str, ...]
    start: int
    numbers: tuple[int, ...] = ()

    @property
    def item(self) -> str:
        """As `Kind.item`, or nothing for an option."""
        return ".".join(self.name.split(".")[:2]) * ("." in self.name)

    @property
    def field(self) -> str:
        """As `Kind.*.field`."""
        kind, _, *rest = self.name.split(".")
        return ".".join([kind, "*", *rest])

    def distance(self, index: int) -> float:
        """From the start, as a share of the whole range."""
        if self.numbers and index != self.start:
            numbers = self.numbers
            return abs(numbers[index] - numbers[self.start]) / (numbers[-1] - numbers[0])
        return float(index != self.start)


def make_knobs(game: CompiledGame, varied: Mapping[str, Sequence[str]]) -> list[Knob]:
    """An item that is named has its own values, whatever a `*` says of it."""
    wanted: dict[str, Sequence[str]] = {}
    for pattern, values in varied.items():
        names = _expanded(game, pattern)
        for value in values:  # so that a wrong name or value is met before any game is played
            retuned(game, {names[0]: value})
        wanted |= {name: varied.get(name, values) for name in names}
    return [_knob(name, wanted[name], own) for name, own in game.values(wanted).items()]


def _expanded(game: CompiledGame, pattern: str) -> list[str]:
    name, *parts = pattern.split(".")
    if "*" not in pattern:
        return [pattern]
    if parts[:1] != ["*"] or pattern.count("*") > 1:
        raise WrongUse(f"`*` stands only for the item, as in `Kind.*.field`, not as in `{pattern}`")
    kind = game.rules.symbols.kinds.get(name)
    return [".".join([name, item, *parts[1:]]) for item in (kind.items if kind else ["*"])]


def _knob(name: str, values: Sequence[str], own: Any) -> Knob:
    start = setting_text(own)
    try:
        numbers = tuple(sorted({*map(int, [start, *values])}))
    except ValueError:
        return Knob(name, tuple(dict.fromkeys([start, *values])), 0)
    return Knob(name, tuple(map(str, numbers)), numbers.index(int(start)), numbers)


def unchanged(knobs: Sequence[Knob]) -> Choice:
    return tuple(knob.start for knob in knobs)


def settings_of(knobs: Sequence[Knob], choice: Choice) -> dict[str, str]:
    """Only those that change something."""
    pairs = zip(knobs, choice, strict=True)
    return {knob.name: knob.values[index] for knob, index in pairs if index != knob.start}


def size_of(knobs: Sequence[Knob], choice: Choice) -> tuple[float, int]:
    """How far the knobs are turned in all, and then how many are."""
    distances = [knob.distance(index) for knob, index in zip(knobs, choice, strict=True)]
    return round(sum(distances), 9), sum(map(bool, distances))
