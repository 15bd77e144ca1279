"""The number that stands for each value: words and seats count from 1, and every piece in the
box has a number of its own."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from boardwright.compiler import ir
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.pieces import Piece, pieces_by_kind

STEP_BASE = 1024
STEP_REACH = 500


@dataclass(frozen=True)
class Stretch:
    """A kind's numbers: real pieces from `first`, then bare names from `names` to `end`."""

    first: int
    names: int
    end: int

    @property
    def count(self) -> int:
        return self.names - self.first


class Encoding:
    """Kinds that zones can hold come first, below `movable`, so that zone links stay small."""

    def __init__(self, call_graph: CallGraph) -> None:
        symbols = call_graph.rules.symbols
        self.seats = symbols.seats
        self.pieces: list[Piece] = []
        self.stretches: dict[t.Kind, Stretch] = {}
        self.texts: dict[str, int] = {"": 1}
        held = {
            t.core(variable.type) for variable in call_graph.rules.variables if variable.is_zone
        }
        pieces = pieces_by_kind(call_graph)
        self.movable = 1
        for kind in sorted(symbols.kinds.values(), key=lambda kind: kind not in held):
            first = self.count
            self.pieces += pieces[kind]
            names = first + sum(piece.copy is not None for piece in pieces[kind])
            self.stretches[kind] = Stretch(first, names, self.count)
            self.movable = self.count if kind in held else self.movable
        self.numbers = {piece: number for number, piece in enumerate(self.pieces, 1)}

    @property
    def count(self) -> int:
        """One more than the highest piece number."""
        return len(self.pieces) + 1

    def piece(self, number: int) -> Piece:
        return self.pieces[number - 1]

    def owners(self, kind: t.Kind) -> range:
        return range(1, len(self.seats) + 1) if kind.per_player else range(1)

    def copies(self, item: t.Item, owner: int | None = None) -> list[int]:
        owners = [owner] if owner and item.kind.per_player else self.owners(item.kind)
        return [self.numbers[Piece(item, o, copy)] for o in owners for copy in range(item.copies)]

    def has_names(self, type: t.Type) -> bool:
        return isinstance(type, t.Kind) and self.stretches[type].end > self.stretches[type].names

    def has_copies(self, type: t.Type) -> bool:
        return isinstance(type, t.Kind) and any(item.copies > 1 for item in type.items.values())

    def none(self, type: t.Type) -> int:
        plain = t.required(type)
        return ir.NONE if isinstance(plain, t.Int) or plain in (t.BOOL, t.STEP) else 0

    def bounds(self, type: t.Type) -> tuple[int, int]:
        if isinstance(type, t.Optional):
            return self.none(type), self.bounds(type.inner)[1]
        if isinstance(type, t.Int):
            return type.low, type.high
        if isinstance(type, t.Enum):
            return 1, len(type.words)
        if isinstance(type, t.Kind):
            return self.stretches[type].first, self.stretches[type].end - 1
        reach = STEP_REACH * (STEP_BASE + 1)
        plain: dict[t.Type, tuple[int, int]] = {
            t.BOOL: (0, 1),
            t.PLAYER: (1, len(self.seats)),
            t.STEP: (-reach, reach),
            t.TEXT: (1, t.INT_MAX),
        }
        return plain.get(type, (0, t.INT_MAX))

    def domain(self, type: t.Type) -> range:
        low, high = self.bounds(type)
        return range(low, high + 1)

    def key_count(self, type: t.Type) -> int:
        """How many entries a `per` has. Copies of an item share one."""
        if isinstance(type, t.Kind):
            return len(self.owners(type)) * len(type.items)
        return len(self.domain(type))

    def keys(self, type: t.Type) -> list[Any]:
        """The word, seat or item of each entry of a `per`."""
        if isinstance(type, t.Kind):
            return [item for _ in self.owners(type) for item in type.items.values()]
        return type.words if isinstance(type, t.Enum) else self.seats

    def size(self, type: t.Type, set_size: int | None = None) -> int:
        """Cells taken by a value. A set has one for each possible member, unless told."""
        if isinstance(type, t.Per):
            return self.key_count(type.key) * self.size(type.value, set_size)
        return set_size or len(self.domain(type.member)) if isinstance(type, t.Collection) else 1

    def encode(self, value: Any, type: t.Type, owner: int = 0) -> int:
        """An item of a `per_player` kind is `owner`'s own, where there is an owner."""
        if isinstance(value, int):
            return int(value)
        if value is None:
            return self.none(type)
        if isinstance(value, t.Item):
            if owner and value.kind.per_player and value.copies == 1:
                return self.numbers[Piece(value, owner)]
            return self.numbers.get(Piece(value, 0, None)) or self.copies(value)[0]
        if isinstance(value, t.Word | t.Seat):
            return value.index + 1
        if isinstance(value, t.Step):
            return value.first * STEP_BASE + value.second
        return self.texts.setdefault(value, len(self.texts) + 1)


def decode_step(code: int) -> t.Step:
    first = (code + STEP_BASE // 2) // STEP_BASE
    return t.Step(first, code - first * STEP_BASE)
