"""A seat's view as a row of numbers whose shape is the same all through a game.

`Tensors` lays the row out. Its `encode` serves the Python back end, and is what the tests hold the
kernel in `runtime.vector` to."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from boardwright import limits
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.memory import Layout
from boardwright.compiler.layout.schema import Place
from boardwright.compiler.program import Program
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.names import Names
from boardwright.runtime.observe.view import SeatView


def is_word(type: t.Type) -> bool:
    return isinstance(type, t.Enum) or type == t.PLAYER


def _is_plain(place: Place) -> bool:
    return t.is_single(place.type) and not isinstance(t.core(place.type), t.Kind)


class _PlainValues:
    """The places that hold one number, flag or word. They are the most, and are encoded at once."""

    def __init__(self, layout: Layout, places: list[tuple[Place, int]]) -> None:
        def describe(place: Place, start: int) -> tuple[int, ...]:
            return (
                start,
                place.at,
                *layout.masks(place),
                layout.codes.none(place.type) if isinstance(place.type, t.Optional) else 2**31,
                is_word(t.core(place.type)),
            )

        self.table = np.array([describe(*each) for each in places], np.int64).reshape(-1, 6).T

    def encode(self, row: NDArray[np.float32], memory: NDArray[np.int32], bit: int) -> None:
        starts, cells_at, holder_masks, masks, nones, are_words = self.table
        values = memory[cells_at]
        known = (memory[holder_masks] & memory[masks] & bit != 0) & (values != nones)
        row[starts[known]] = 1
        columns, numbers = np.where(are_words, values, 1), np.where(are_words, 1, values)
        row[(starts + columns)[known]] = numbers[known]


class Tensors:
    """In order: the seat, whose turn and decision it is, and the phase, one-hot; the pending
    decision and the picks that led to it; which items lie on top of a zone; every variable; then
    the picks and rolls that are still in use; then each zone's clues, and a row's first places."""

    def __init__(self, program: Program, names: Names, action_count: int) -> None:
        layout = program.layout
        self.codes, self.size = layout.codes, 0
        self.seats = [self.take(len(self.codes.seats) + 1) for _ in range(3)]
        self.phase = self.take(len(layout.rules.phases) + 1)
        self.points = {first: self.take(1) for first in program.points}
        self.picks = self.take(action_count)
        # A piece's column among its kind: its item's if it is seen, else its back's.
        self.columns: dict[tuple[int, bool], int] = {}
        self.widths: dict[t.Type, int] = {}
        for kind in self.codes.stretches:
            found: dict[str, int] = {}
            for is_seen in (True, False) if kind in program.secrecy.hidden_kinds else (True,):
                for piece in self.codes.domain(kind):
                    name = layout.piece_name(piece) if is_seen else " " + names.face_down(piece)
                    self.columns[piece, is_seen] = found.setdefault(name, len(found))
            self.widths[kind] = len(found)
        held = dict.fromkeys(t.core(place.variable.type) for place in layout.zones.values())
        self.tops = {kind: self.take(self.widths[kind]) for kind in held}
        self.blocks = places = [
            (p, self.take(1 + self.width(t.core(v.type))))
            for v in layout.rules.variables
            for p in layout.places(v)
        ]
        self.plain = _PlainValues(layout, [(p, start) for p, start in places if _is_plain(p)])
        self.places = [(p, start) for p, start in places if not _is_plain(p)]
        self.in_use = {b: self.take(1 + self.width(b.local.type)) for b in program.shown_picks}

        self.rows: list[tuple[Place, int]] = []
        self.clued: list[tuple[Place, int]] = []
        for place in (p for p in layout.zones.values() if p.variable.is_hidden):
            bits = layout.clues.widths.get(t.core(place.type), 0)
            if place.variable.seen_by == "others":
                each = self.widths[t.core(place.type)] + bits
                self.rows.append((place, self.take(limits.ROW_PLACES * each)))
            elif bits:
                self.clued.append((place, self.take(bits)))

        by_copy: dict[tuple[t.Item, int], dict[int, list[int]]] = {}
        for place, start in places:
            held_by = self.codes.piece(place.holder) if place.row.on_pieces else None
            if held_by and held_by.item.copies > 1 and held_by.copy is not None:
                own = by_copy.setdefault((held_by.item, held_by.owner), {}).setdefault(
                    held_by.copy, []
                )
                own += range(start, start + 1 + self.width(t.core(place.type)))
        self.copies = [np.array(list(copies.values())) for copies in by_copy.values()]

    def take(self, count: int) -> int:
        self.size += count
        return self.size - count

    def width(self, type: t.Type) -> int:
        return self.widths.get(type) or (len(self.codes.domain(type)) if is_word(type) else 1)

    def encode(
        self,
        seat_view: SeatView,
        decider: int,
        point: int | None,
        picks: Iterable[int],
        in_use: Iterable[tuple[n.Binder, int]],
    ) -> NDArray[np.float32]:
        row, memory, seat = (
            np.zeros(self.size, np.float32),
            seat_view.memory,
            (seat_view.seat or 0) + 1,
        )
        for start, value in zip(self.seats, (seat, memory[cells.TURN], decider), strict=True):
            row[start + value] = 1
        row[self.phase + memory[cells.PHASE]] = 1
        if point is not None:
            row[self.points[point]] = 1
        if decider == seat:
            for pick in picks:
                row[self.picks + pick] += 1
        self.plain.encode(row, np.asarray(memory), seat_view.bit)
        for place, start in self.places:
            if place.is_zone and not memory[seat_view.layout.length + place.at]:
                continue
            if seat_view.knows(place):
                self.encode_place(row, start, place, seat_view)
        for columns in self.copies:  # which copy a seat has seen must not show
            row[columns] = row[columns][np.lexsort(-row[columns].T[::-1])]
        for place, start in self.clued:
            for piece in seat_view.pile(place) if seat_view.knows(place) else ():
                self.encode_clues(row, start, piece, seat_view)
        for place, start in self.rows:
            kind = t.core(place.type)
            for piece in seat_view.pile(place)[: limits.ROW_PLACES * seat_view.knows(place)]:
                row[start + self.columns[piece, seat_view.sees(piece)]] = 1
                start = self.encode_clues(row, start + self.widths[kind], piece, seat_view)
        for binder, value in in_use:
            start, type = self.in_use[binder], binder.local.type
            row[start] += 1
            if isinstance(type, t.Kind):
                row[start + 1 + self.columns[value, True]] += 1
            elif is_word(type):
                row[start + value] += 1
            else:
                row[start + 1] = value
        return row

    def encode_clues(
        self, row: NDArray[np.float32], start: int, piece: int, seat_view: SeatView
    ) -> int:
        """Counts each value that is ruled out for a piece. Gives the column after them."""
        words = seat_view.ruled_out(piece)
        bits = seat_view.layout.clues.widths.get(self.codes.piece(piece).item.kind, 0)
        for bit in range(bits):
            row[start + bit] += words[bit // cells.CLUE_BITS] >> bit % cells.CLUE_BITS & 1
        return start + bits

    def encode_place(
        self, row: NDArray[np.float32], start: int, place: Place, seat_view: SeatView
    ) -> None:
        """The first number is a zone's size, or else whether the value is known and not `none`."""
        type = place.type
        plain = t.core(type)
        if isinstance(type, t.Zone):
            codes = seat_view.pile(place)
            if codes and seat_view.sees(codes[-1]):
                row[self.tops[plain] + self.columns[codes[-1], True]] += 1
        elif isinstance(type, t.Collection):
            codes = seat_view.members(place, plain)
        elif seat_view.memory[place.at] == self.codes.none(type) and isinstance(type, t.Optional):
            return
        else:
            codes = [seat_view.memory[place.at]]
        row[start] = len(codes) if place.is_zone else 1
        for code in codes:
            if isinstance(plain, t.Kind):
                row[start + 1 + self.columns[code, not seat_view.is_face_down(code, place)]] += 1
            else:
                row[start + code] = 1
