"""The read-only tables. Printed values and options are loaded from here and never folded into
code, so changing a card's number or an option leaves the machine code as it was."""

from __future__ import annotations

import itertools
import zlib
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from boardwright import limits
from boardwright.compiler.layout.cells import HAND, PILE, ROW
from boardwright.compiler.layout.encoding import Stretch, decode_step
from boardwright.compiler.layout.memory import Layout
from boardwright.compiler.layout.schema import Place
from boardwright.diagnostics import error
from boardwright.language import types as t
from boardwright.rules.analysis.pieces import Piece

SHARED = -1
Cell = int | list[int]


def _key(text: str) -> int:
    return zlib.crc32(text.encode()) >> 1


class Tables:
    """A cell given as a list becomes the address of its length and members. Those lists lie at the
    end, so that a longer one moves no table."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.codes = layout, layout.codes
        self.cells: list[Cell] = []
        self.starts: dict[Hashable, int] = {}

    def add(self, key: Hashable, make: Callable[[], Iterable[Cell]]) -> int:
        if key not in self.starts:
            made = list(make())
            self.starts[key] = len(self.cells)
            self.cells += made
            self.check_size(len(self.cells))
        return self.starts[key]

    def check_size(self, size: int) -> None:
        if size > limits.TABLE_CELLS:
            message = f"the items' fields are over the limit of {limits.TABLE_CELLS:,} numbers"
            raise error("limit", message, self.layout.rules.span, "use fewer items or `per` fields")

    def finish(self) -> list[int]:
        flat, tail = [], list[int]()
        for cell in self.cells:
            if isinstance(cell, list):
                flat.append(len(self.cells) + len(tail))
                tail += [len(cell), *cell]
                self.check_size(len(tail))
            else:
                flat.append(cell)
        return flat + tail

    def per_piece(self, key: Hashable, value: Callable[[Piece], Cell]) -> int:
        return self.add(key, lambda: [0, *map(value, self.codes.pieces)])

    def per_zone(self, key: str, value: Callable[[Any], int]) -> int:
        return self.add(key, lambda: [0, *map(value, self.layout.zones.values())])

    def cell(self, value: Any, type: t.Type, owner: int = 0) -> Cell:
        if isinstance(type, t.Collection):
            return [self.codes.encode(member, type.member, owner) for member in value]
        return self.codes.encode(value, type, owner)

    def option(self, option: t.Option) -> int:
        return self.add(option, lambda: [self.cell(option.value, option.type)])

    def printed(self, kind: t.Kind, field: t.Field) -> int:
        """The address for the kind's first piece. Code is its place in `field.code`, from 1."""
        type, numbers = (
            t.entry_type(field.type),
            {id(code): i for i, code in enumerate(field.code, 1)},
        )
        counts, inner = [], field.type
        while isinstance(inner, t.Per):
            counts.append(range(self.codes.key_count(inner.key)))
            inner = inner.value

        def rows() -> Iterable[Cell]:
            self.check_size(len(self.codes.domain(kind)) * self.codes.size(field.type, 1))
            for piece in map(self.codes.piece, self.codes.domain(kind)):
                for keys in itertools.product(*counts):
                    value = self.layout.entry_of(piece.item.printed[field], field.type, keys)
                    yield (
                        numbers.get(id(value), 0)
                        if isinstance(type, t.Code)
                        else self.cell(value, type, piece.owner)
                    )

        return self.add(field, rows)

    def entry_of_piece(self) -> int:
        """Each piece's entry in a `per` of its kind."""
        order = {i: k for kind in self.codes.stretches for k, i in enumerate(kind.items.values())}
        return self.per_piece(
            "entry", lambda p: max(0, p.owner - 1) * len(p.item.kind.items) + order[p.item]
        )

    def name_of_piece(self) -> int:
        numbers = self.codes.numbers
        return self.per_piece("name", lambda p: numbers.get(Piece(p.item, 0, None), numbers[p]))

    def owner_of_piece(self) -> int:
        return self.per_piece("owner", lambda piece: piece.owner)

    def key_of_piece(self) -> int:
        """What a shuffle sorts by depends on names alone, so that variants meet the same deals."""
        return self.per_piece("key", lambda p: _key(f"{p.item.name} {p.owner} {p.copy}"))

    def first_copy(self) -> int:
        numbers = self.codes.numbers
        return self.per_piece("first", lambda p: numbers[p] - (p.copy or 0))

    def state_of_piece(self) -> int:
        """For each piece: where each of its variables starts, and how long it is."""
        layout = self.layout

        def stretches(piece: Piece) -> list[int]:
            found: list[int] = []
            for variable in piece.item.kind.state.values() if piece.item.copies > 1 else ():
                place = layout.places(variable, self.codes.numbers[piece])[0]
                found += [place.at + layout.top * variable.is_zone, self.codes.size(variable.type)]
            return found

        return self.per_piece("state", stretches)

    def back_of_piece(self) -> int:
        """Pieces that look alike face down share a number: where their group starts, in a row."""
        groups: dict[Any, list[Piece]] = {}
        for piece in self.codes.pieces:
            back = repr([piece.item.printed[field] for field in piece.item.kind.back])
            groups.setdefault((piece.item.kind, piece.owner, back), []).append(piece)
        starts = itertools.accumulate(map(len, groups.values()), initial=0)
        start_of = {
            p: start for start, group in zip(starts, groups.values(), strict=False) for p in group
        }
        return self.per_piece("back", start_of.__getitem__)

    def viewers_of_zone(self) -> int:
        return self.per_zone("viewers", self.layout.viewers)

    def sort_of_zone(self) -> int:
        sorts = {"owner": HAND, "others": ROW}
        return self.per_zone("sort", lambda place: sorts.get(place.variable.seen_by, PILE))

    def traits_of_piece(self) -> int:
        clues = self.layout.clues
        rows = (clues.traits(piece.item) for piece in self.codes.pieces if clues.words)
        return self.add("traits", lambda: itertools.chain([0] * clues.words, *rows))

    def owner_of_zone(self) -> int:
        return self.per_zone("zone owner", lambda place: place.owner)

    def key_of_zone(self) -> int:
        return self.per_zone("zone key", lambda place: _key(self.layout.place_name(place)))

    def served_by_zone(self) -> int:
        """The seat whose rules a zone's items bend, `SHARED` for all, or 0 if it is not active."""
        return self.per_zone(
            "served", lambda place: (place.owner or SHARED) * place.variable.active
        )

    def cell_of(self, item: t.Item, owner: int) -> int:
        return self.codes.encode(item, item.kind, owner)

    def grid(self, kind: t.Kind) -> list[int]:
        """The piece in each cell, or 0, for each owner in turn."""
        at = {item.cell: item for item in kind.items.values()}
        cells = list(itertools.product(*(range(len(axis.values)) for axis in kind.axes)))
        return [
            self.cell_of(at[c], o) if c in at else 0 for o in self.codes.owners(kind) for c in cells
        ]

    def neighbours(self, kind: t.Kind, step_code: int) -> int:
        """The address for the kind's first piece: the piece one step on, or 0."""
        step = decode_step(step_code)

        def row() -> Iterable[int]:
            at = {item.cell: item for item in kind.items.values()}
            for piece in map(self.codes.piece, self.codes.domain(kind)):
                cell = piece.item.cell
                item = (
                    at.get((cell[0] + step.first, cell[1] + step.second))
                    if cell and step_code
                    else None
                )
                yield self.cell_of(item, piece.owner) if item else 0

        return self.add((kind, step_code), row)

    def coordinate(self, axis: int) -> int:
        far = -(10**6)
        return self.per_piece(("axis", axis), lambda p: (*(p.item.cell or ()), far, far)[axis])

    def of_kind(self, key: str, value: Callable[[Stretch], int]) -> int:
        return self.per_piece(key, lambda piece: value(self.codes.stretches[piece.item.kind]))

    def places_that_hold_pieces(self) -> list[Place]:
        rows = [row for row in self.layout.rows.values() if row.holds_pieces]
        return [
            p for row in rows if not row.variable.is_zone for p in self.layout.places(row.variable)
        ]

    def piece_cells(self) -> int:
        """The cells of variables that can hold a hidden piece."""
        places = self.places_that_hold_pieces()
        return self.add("piece cells", lambda: [[p.at for p in places if t.is_single(p.type)]])

    def real_pieces(self, kind: t.Type | None) -> tuple[int, int]:
        assert isinstance(kind, t.Kind)
        return self.codes.stretches[kind].first, self.codes.stretches[kind].names

    def piece_sets(self) -> int:
        """For each set that can hold hidden pieces: its first piece, the end of those, its cell."""
        sets = [place for place in self.places_that_hold_pieces() if not t.is_single(place.type)]
        rows = [(*self.real_pieces(t.core(place.type)), place.at) for place in sets]
        return self.add("piece sets", lambda: [[cell for row in rows for cell in row]])

    def changed_unseen(self, zones: bool) -> int:
        """For each variable that changes on face-down pieces: the first piece, the end of those,
        its start and its size; then unless it is a zone, `to_earlier`, and 1 if all know the
        change."""
        found: list[int] = []
        for variable, is_plain in self.layout.secrecy.changed_unseen.items():
            if variable.is_zone == zones:
                row = self.layout.rows[variable]
                found += [
                    *self.real_pieces(variable.holder),
                    row.start,
                    self.codes.size(variable.type),
                ]
                found += [] if zones else [row.to_earlier, int(is_plain)]
        return self.add(("changed unseen", zones), lambda: [found])

    def hands(self) -> int:
        """The zones that only their owners see, and pick from."""
        picked = self.layout.secrecy.picked_from
        places = [p for p in self.layout.zones.values() if p.variable.seen_by == "owner"]
        return self.add("hands", lambda: [[p.at for p in places if p.variable in picked]])

    def hidden_cells(self) -> int:
        """For each hidden cell: its address and its mask's, its lowest and highest value, and the
        value that the lowest stands for, which differs for `none`."""
        found: list[int] = []
        for row in (row for row in self.layout.rows.values() if row.to_mask):
            type = t.entry_type(row.variable.type)
            low, high = self.codes.bounds(t.required(type)) if t.is_single(type) else (0, 1)
            can_be_none = isinstance(type, t.Optional)
            values = [low - can_be_none, high, self.codes.none(type) if can_be_none else low]
            for at in range(row.start, row.start + row.extent):
                found += [at, at + row.to_mask, *values]
        return self.add("hidden cells", lambda: [found])

    def runs(self) -> int:
        """The start, the length and the way of merging of each run of the world."""
        return self.add("runs", lambda: [[int(cell) for run in self.layout.runs for cell in run]])
