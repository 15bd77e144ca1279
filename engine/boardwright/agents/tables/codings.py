"""How a value becomes a small code with a name, as one seat sees it.

Saved policies find their weights by these names, so a name must keep its meaning. Seats are named
from the viewer on: `+0` is the viewer, and `+1` the next."""

from __future__ import annotations

import bisect
from dataclasses import dataclass
from functools import cache

from boardwright.agents.kernel.cells import Mode
from boardwright.compiler.layout.memory import Layout
from boardwright.language import types as t

_LEVELS = (*range(1, 13), 14, 16, 18, 20, 23, 26, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100)
_LEVELS += (125, 150, 200, 300, 500, 1000)
_DEBTS = (1, 2, 3, 5, 8, 13, 20, 50)


@dataclass(frozen=True, eq=False)
class Coding:
    """`codes` has the code of each value from `low` on, and `labels` names the codes from 1.
    A value outside the range is taken as the nearest in it."""

    low: int
    codes: tuple[int, ...]
    labels: tuple[str, ...]
    mode: Mode = Mode.ONE_HOT

    @property
    def high(self) -> int:
        return self.low + len(self.codes) - 1

    def label(self, value: int) -> str:
        return self.labels[self.codes[value - self.low] - 1]


FLAG = Coding(0, (0, 1), ("",))
_OPTIONAL_FLAG = Coding(-1, (0, 1, 2), ("=false", "=true"))
_IS_SET = Coding(t.INT_MIN - 1, (0, 1), (" is set",))


@cache
def counting(high: int) -> Coding:
    levels = [level for level in _LEVELS if level <= high]
    codes = (bisect.bisect(levels, value) for value in range(max(levels, default=0) + 1))
    return Coding(0, tuple(codes), tuple(f">={level}" for level in levels), Mode.ORDINAL)


@cache
def _owing(low: int) -> Coding:
    debts = [debt for debt in _DEBTS if -debt >= low]
    codes = (bisect.bisect(debts, -value) for value in range(-debts[-1], 1))
    return Coding(-debts[-1], tuple(codes), tuple(f"<=-{debt}" for debt in debts), Mode.ORDINAL)


@cache
def _from(low: int, high: int) -> Coding:
    """A declared range that lies away from 0 is counted from its start."""
    plain = counting(high - low)
    labels = (f">={low + int(label[2:])}" for label in plain.labels)
    return Coding(low, plain.codes, tuple(labels), Mode.ORDINAL)


def number_label(value: int, values: range) -> str:
    """A number that is picked. In a wide range, near ones share a name."""
    if len(values) <= 128 or abs(value) <= 12:
        return f"={value}"
    step = 1 << max(0, min(abs(value), len(values)).bit_length() - 4)
    return f"~{value // step * step}"


class Viewer:
    """The names and codings of one seat, counted from 1."""

    def __init__(self, layout: Layout, seat: int) -> None:
        self.layout, self.codes, self.seat = layout, layout.codes, seat
        self.known: dict[t.Type, Coding] = {}

    def seat_name(self, seat: int) -> str:
        players = self.layout.player_count
        return f"+{(seat - self.seat) % players}" if seat <= players else f"neutral{seat - players}"

    def name(self, code: int, type: t.Type) -> str:
        if isinstance(type, t.Kind):
            piece = self.codes.piece(code)
            owner = f"{self.seat_name(piece.owner)}." if piece.owner else ""
            return owner + piece.item.name
        if type == t.PLAYER:
            return self.seat_name(code)
        return type.words[code - 1].name if isinstance(type, t.Enum) else str(code)

    def one_of(self, type: t.Type) -> Coding:
        """A word, seat or piece, or `none`. Every viewer has the same labels in the same order."""
        if type not in self.known:
            domain = self.codes.domain(type)
            names = [f"={self.name(code, type)}" for code in domain]
            places = {label: code for code, label in enumerate(sorted(set(names)), 1)}
            codes = (0, *(places[name] for name in names))
            self.known[type] = Coding(domain.start - 1, codes, tuple(places))
        return self.known[type]

    def codings(self, type: t.Type) -> list[Coding]:
        """Those of a cell. A text or a step has none."""
        plain, is_optional = t.required(type), isinstance(type, t.Optional)
        if isinstance(plain, t.Int):
            if plain.low > 12 or (plain.high < 0 and plain.high - plain.low < 1000):
                found = [_from(plain.low, plain.high)]
            else:
                found = [counting(min(plain.high, _LEVELS[-1]))]
                found += [_owing(max(plain.low, -_DEBTS[-1]))] if plain.low < 0 else []
            return [coding for coding in found if coding.labels] + [_IS_SET] * is_optional
        if plain == t.BOOL:
            return [_OPTIONAL_FLAG if is_optional else FLAG]
        is_named = isinstance(plain, t.Enum | t.Kind) or plain == t.PLAYER
        return [self.one_of(plain)] if is_named else []
