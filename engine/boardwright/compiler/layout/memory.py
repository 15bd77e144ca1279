"""Finds, reads and names the places of the schema, and fills them for the start."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from boardwright.compiler.layout.schema import Place, Schema
from boardwright.language import types as t
from boardwright.language.check.values import default
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.secrecy import Secrecy


class Layout(Schema):
    def __init__(self, call_graph: CallGraph, secrecy: Secrecy) -> None:
        super().__init__(call_graph, secrecy)
        self._places: dict[tuple[t.Variable, int | None], list[Place]] = {}
        zones = (variable for variable in self.rules.variables if variable.is_zone)
        self.zones = {place.at: place for variable in zones for place in self.places(variable)}

    def places(self, variable: t.Variable, holder: int | None = None) -> list[Place]:
        if (key := (variable, holder)) not in self._places:
            self._places[key] = list(self._lay_out(variable, holder))
        return self._places[key]

    def _lay_out(self, variable: t.Variable, holder: int | None) -> Iterator[Place]:
        counts, type = [], variable.type
        while isinstance(type, t.Per):
            counts.append(self.codes.key_count(type.key))
            type = type.value
        size, stride, holders = (
            self.codes.size(type),
            self.codes.size(variable.type),
            self.holders(variable),
        )
        for each in holders if holder is None else [holder]:
            owner = self.codes.piece(each).owner if isinstance(variable.holder, t.Kind) else each
            start = self.rows[variable].start + (each - holders.start) * stride
            for index, keys in enumerate(itertools.product(*map(range, counts))):
                yield Place(self.rows[variable], each, keys, start + index * size, owner)

    def place_at(self, variable: t.Variable, address: int) -> Place:
        """The value or set that a cell belongs to."""
        holder = self.holders(variable)[
            (address - self.rows[variable].start) // self.codes.size(variable.type)
        ]
        return [place for place in self.places(variable, holder) if place.at <= address][-1]

    def contents(self, memory: Any, zone: int) -> list[int]:
        """The pieces in a zone, from the bottom."""
        pieces, piece = [], memory[self.bottom + zone]
        while piece:
            pieces.append(piece)
            piece = memory[self.above + piece]
        return pieces

    def arrange(self, memory: Any, zone: int, pieces: list[int]) -> None:
        """Makes these the zone's pieces, from the bottom."""
        chain = [0, *pieces, 0]
        memory[self.bottom + zone], memory[self.top + zone] = chain[1], chain[-2]
        memory[self.length + zone] = len(pieces)
        for below, piece, above in zip(chain, chain[1:], chain[2:], strict=False):
            memory[self.zone + piece] = zone
            memory[self.below + piece], memory[self.above + piece] = below, above

    def entry_of(self, value: Any, type: t.Type, keys: tuple[int, ...]) -> Any:
        """One entry of a value that may be a `per`, with the default where it says nothing."""
        for key in keys:
            assert isinstance(type, t.Per)
            value, type = (value or {}).get(self.codes.keys(type.key)[key]), type.value
        return default(self.rules.symbols, type) if value is None else value

    def write(self, memory: Any, place: Place, value: Any) -> None:
        """Sets a single value or a set."""
        type, codes = place.type, self.codes
        if isinstance(type, t.Collection):
            members = {codes.encode(member, type.member, place.owner) for member in value}
            values = [int(code in members) for code in codes.domain(type.member)]
        else:
            values = [codes.encode(value, type, place.owner)]
        for at, code in enumerate(values, place.at):
            memory[at] = code
            if place.row.to_mask:
                memory[at + place.row.to_mask] = self.viewers(place)

    def start(self) -> list[int]:
        """The declared starting state, before any `starts_with` that must be computed."""
        memory = [0] * self.size
        memory[self.seen : self.seen + self.codes.movable] = [self.everyone] * self.codes.movable
        for variable in self.rules.variables:
            for place in self.places(variable):
                start = variable.start
                if isinstance(variable.holder, t.Kind):
                    piece = self.codes.piece(place.holder)
                    if variable in piece.item.start:
                        start = piece.item.start[variable]
                    if piece.copy is None and variable.is_zone:
                        continue
                value = self.entry_of(start, variable.type, place.keys)
                if not variable.is_zone:
                    self.write(memory, place, value)
                elif value:
                    self.fill(memory, place, value)
        return memory

    def fill(self, memory: list[int], place: Place, items: tuple[t.Item, ...]) -> None:
        pieces = []
        for item in items:
            piece = next(
                (p for p in self.codes.copies(item, place.owner) if not memory[self.zone + p]), 0
            )
            assert piece, "the checker counts the copies"
            memory[self.zone + piece], memory[self.seen + piece] = place.at, self.viewers(place)
            pieces.append(piece)
        self.arrange(memory, place.at, pieces)

    def piece_name(self, number: int, viewer: int = 0) -> str:
        """An item's id. Another seat's own item has the seat before it."""
        piece = self.codes.piece(number)
        if piece.owner in (0, viewer):
            return piece.item.name
        return f"{self.codes.seats[piece.owner - 1].name}.{piece.item.name}"

    def key_names(self, type: t.Type) -> list[str]:
        if isinstance(type, t.Kind) and type.per_player:
            return [f"{seat.name}.{item}" for seat in self.codes.seats for item in type.items]
        return [key.name for key in self.codes.keys(type)]

    def place_name(self, place: Place) -> str:
        variable, name, type = place.variable, place.variable.name, place.variable.type
        if variable.holder == t.PLAYER:
            name = f"{self.codes.seats[place.holder - 1].name}.{name}"
        elif variable.holder:
            name = f"{self.piece_name(place.holder)}.{name}"
        for key in place.keys:
            assert isinstance(type, t.Per)
            name, type = f"{name}[{self.key_names(type.key)[key]}]", type.value
        return name
