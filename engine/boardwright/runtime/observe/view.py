"""What one seat knows of a state, as JSON-ready data."""

from __future__ import annotations

from typing import Any

from boardwright.backends.machine import Cells
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.memory import Layout
from boardwright.compiler.layout.schema import Place
from boardwright.compiler.program import Program
from boardwright.language import types as t
from boardwright.rules.model import END
from boardwright.runtime.names import Names, plain

UNSEEN = "hidden"


def _while_others_act(layout: Layout, memory: Cells, seat: int) -> list[int]:
    """Inside a `together`: the world as it was on entry, with the seat's own changes."""
    known, changed = (
        [*memory[: layout.world], *memory[at : at + layout.world_size]]
        for at in (layout.entry, layout.changed)
    )
    zones = [zone for zone, place in layout.zones.items() if place.owner == seat]
    held = {piece for zone in zones for piece in layout.contents(known, zone)}
    for piece in held:
        for row in layout.seen, layout.undetermined:
            known[row + piece] = changed[row + piece]
        for cell in layout.clue_cells(piece, seat - 1):
            known[cell] = changed[cell]
    for zone in zones:
        layout.arrange(known, zone, layout.contents(changed, zone))
    for start in range(
        layout.deferred_moves, layout.deferred_moves + 3 * memory[cells.DEFERRED_MOVES_SET_ASIDE], 3
    ):
        piece, zone, under = memory[start : start + 3]
        if piece in held:
            pile = layout.contents(known, zone)
            layout.arrange(known, zone, [piece, *pile] if under else [*pile, piece])
    for variable in (v for v in layout.rules.variables if not v.is_zone):
        size, to_mask = (
            layout.codes.size(t.entry_type(variable.type)),
            layout.rows[variable].to_mask,
        )
        for place in layout.places(variable):
            if place.owner == seat or (
                isinstance(variable.holder, t.Kind) and place.holder in held
            ):
                for at in place.at, place.at + to_mask:
                    known[at : at + size] = changed[at : at + size]
    return known


class SeatView:
    """Reads a state with the eyes of a seat, counted from 0, or with no seat, sees everything."""

    def __init__(self, program: Program, names: Names, memory: Cells, seat: int | None) -> None:
        self.layout = layout = program.layout
        self.codes, self.names = layout.codes, names
        self.seat, self.bit = seat, 0 if seat is None else 1 << seat
        if seat is not None and memory[cells.TOGETHER_SEAT] not in (0, seat + 1):
            memory = _while_others_act(layout, memory, seat + 1)
        self.memory = memory

    def sees(self, piece: int) -> bool:
        return not self.bit or bool(self.memory[self.layout.piece_mask(piece)] & self.bit)

    def knows(self, place: Place) -> bool:
        return not self.bit or bool(self.layout.knowers(self.memory, place) & self.bit)

    def ruled_out(self, piece: int) -> list[int]:
        """By this seat, for a piece that it does not see; else by what all have been told."""
        mind = self.layout.minds if self.sees(piece) else self.bit.bit_length() - 1
        return [self.memory[cell] for cell in self.layout.clue_cells(piece, mind)]

    def clues(self, piece: int) -> dict[str, list[Any]]:
        """The values that are not `ruled_out`, for each field of which some are."""
        kind = self.codes.piece(piece).item.kind
        if kind not in self.layout.clues.fields:
            return {}
        left = self.layout.clues.left(kind, self.ruled_out(piece))
        return {field.name: [*map(plain, values)] for field, values in left.items()}

    def clue_words(self, piece: int) -> str:
        return self.names.clue(piece, self.ruled_out(piece))

    def clues_by_zone(self) -> dict[str, list[dict[str, list[Any]]]]:
        """For each card of the hidden zones that have any."""
        zones = (p for p in self.layout.zones.values() if p.variable.is_hidden and self.knows(p))
        found = {self.layout.place_name(p): [*map(self.clues, self.pile(p))] for p in zones}
        return {name: clues for name, clues in found.items() if any(clues)}

    def pile(self, place: Place) -> list[int]:
        """A zone's pieces from the bottom. An order that the seat cannot know is made canonical."""
        pieces, undetermined = self.layout.contents(self.memory, place.at), self.layout.undetermined
        if not self.bit:
            return pieces
        in_hand = place.variable.seen_by == "owner" and place.owner != (self.seat or 0) + 1
        free = [piece for piece in pieces if in_hand or self.memory[undetermined + piece]]
        keys = {
            p: (
                self.sees(p),
                self.layout.piece_name(p) if self.sees(p) else self.names.face_down(p),
                self.ruled_out(p),
            )
            for p in free
        }
        ordered = iter(sorted(free, key=keys.__getitem__))
        return [next(ordered) if piece in keys else piece for piece in pieces]

    def members(self, place: Place, type: t.Type) -> list[int]:
        return [
            code for at, code in enumerate(self.codes.domain(type), place.at) if self.memory[at]
        ]

    def is_face_down(self, code: int, place: Place) -> bool:
        return place.row.holds_pieces and not self.sees(code)

    def shown(self, code: int, type: t.Type, place: Place) -> Any:
        if self.is_face_down(code, place):
            return {UNSEEN: self.names.back(code)}
        return self.names.decode(code, type, place.owner)

    def value(self, place: Place) -> Any:
        type = place.type
        if isinstance(type, t.Zone):
            return [self.shown(piece, type.member, place) for piece in self.pile(place)]
        if not self.knows(place):
            return {UNSEEN: {}}
        if isinstance(type, t.Collection):
            members = [
                self.shown(code, type.member, place) for code in self.members(place, type.member)
            ]
            return sorted(
                members, key=lambda member: str(member) if isinstance(member, dict) else ""
            )
        return self.shown(self.memory[place.at], type, place)

    def variable(self, variable: t.Variable, holder: int = 0) -> Any:
        places = self.layout.places(variable, holder)
        if not isinstance(variable.type, t.Per):
            return self.value(places[0])
        values = map(self.value, places)

        def nest(type: t.Type) -> Any:
            if isinstance(type, t.Per):
                return {name: nest(type.value) for name in self.layout.key_names(type.key)}
            return next(values)

        return nest(variable.type)

    def items(self, kind: t.Kind, owner: int) -> dict[str, Any]:
        """The state of each item that the seat sees. An item with copies has a list."""
        found: dict[str, Any] = {}
        for item in kind.items.values() if kind.state else ():
            pieces = [piece for piece in self.codes.copies(item, owner) if self.sees(piece)]
            states = [
                {name: self.variable(v, piece) for name, v in kind.state.items()}
                for piece in pieces
            ]
            if states:
                found[item.name] = states[0] if item.copies == 1 else sorted(states, key=str)
        return found

    @property
    def phase(self) -> str:
        return [*(phase.name for phase in self.layout.rules.phases), END][self.memory[cells.PHASE]]

    def view(self) -> dict[str, Any]:
        symbols, memory = self.layout.rules.symbols, self.memory
        seats = [
            {
                name: self.variable(variable, seat.index + 1)
                for name, variable in symbols.player.items()
            }
            | {
                k.per_player: self.items(k, seat.index + 1)
                for k in symbols.kinds.values()
                if k.per_player
            }
            for seat in symbols.seats
        ]
        return {
            "seat": self.seat,
            "phase": self.phase,
            "turn": memory[cells.TURN] - 1 if memory[cells.TURN] else None,
            "start_player": memory[self.layout.rows[symbols.start_player].start] - 1,
            "table": {name: self.variable(variable) for name, variable in symbols.table.items()},
            "players": seats[: self.layout.player_count],
            "neutrals": seats[self.layout.player_count :],
            "items": {
                k.name: self.items(k, 0)
                for k in symbols.kinds.values()
                if k.state and not k.per_player
            },
        } | ({"clues": self.clues_by_zone()} if self.layout.clue_words else {})
