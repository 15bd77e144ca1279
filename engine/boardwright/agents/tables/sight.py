"""The slots of one seat: all that it may see of a state, each with its rows of weights."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from boardwright import limits
from boardwright.agents.kernel.cells import Mode, Rows
from boardwright.agents.tables.codings import FLAG, Coding, Viewer, counting
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.schema import Place
from boardwright.compiler.program import Program
from boardwright.diagnostics import Span, error
from boardwright.language import types as t
from boardwright.rules.model import END
from boardwright.runtime import names

_MOST_EXACT = 1_500  # zones times items; with more, a variable's zones share their rows
_MANY_PLACES = 400  # with more, a variable's counters tell only small numbers apart
_SIDES = (1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, -1)  # a square has the first four

Subject = tuple[t.Type, int]


class RowNames:
    """Gives out the rows of weights. A name is `stem + label`."""

    def __init__(self, players: int, span: Span) -> None:
        self.names = ["", "bias", "bends", *(f"value of +{ahead}" for ahead in range(players))]
        assert self.names.index("value of +0") == Rows.VALUES
        self.span = span
        self.starts: dict[tuple[str, str], int] = {}

    def before(self, stem: str, labels: Sequence[str]) -> int:
        """The row before the first of a run."""
        if (key := (stem, labels[0] if labels else "")) not in self.starts:
            self.starts[key] = len(self.names) - 1
            self.names += [stem + label for label in labels]
            if len(self.names) > limits.FEATURES:
                message = (
                    f"a policy for this game is over the limit of {limits.FEATURES:,} features"
                )
                raise error("limit", message, self.span, "use `mcts`, or fewer items and entries")
        return self.starts[key]

    def one(self, name: str) -> int:
        return self.before(name, [""]) + 1


class SlotRow(NamedTuple):
    cell: int
    masks: tuple[int, ...]
    coding: Coding
    row: int


class Trait(NamedTuple):
    """A slot that tells something about a word, seat or piece, which its name calls `it`. With
    `equals`, it tells only whether the slot has that code."""

    name: str
    slot: int
    coding: Coding
    equals: int = 0


class Sight:
    """Every seat has the same cells and masks in the same order."""

    def __init__(self, program: Program, seat: int, rows: RowNames) -> None:
        self.layout = layout = program.layout
        self.codes, self.secrecy, self.rows = layout.codes, program.secrecy, rows
        self.viewer = Viewer(layout, seat)
        self.slots: list[SlotRow] = []
        self.traits: dict[Subject, list[Trait]] = defaultdict(list)
        self.boards: dict[t.Kind, dict[object, t.Item]] = {}
        self.dealt = dict.fromkeys(t.core(place.type) for place in layout.zones.values())
        self.add_progress(seat)
        for variable in layout.rules.variables:
            for place in layout.places(variable):
                if variable.is_zone:
                    self.add_zone(place)
                else:
                    self.add_value(place)
        for kind in self.dealt:
            self.add_whereabouts(kind)
        self.clues: dict[int, list[Trait]] = defaultdict(list)
        for kind in layout.clues.fields:
            self.add_clues(kind)

    def add(self, name: str, cell: int, coding: Coding, masks: tuple[int, ...] = ()) -> int:
        self.slots.append(SlotRow(cell, masks, coding, self.rows.before(name, coding.labels)))
        return len(self.slots) - 1

    def add_progress(self, seat: int) -> None:
        phases = [*(phase.name for phase in self.layout.rules.phases), END]
        numbers = tuple(range(1, len(phases) + 1))
        self.add("the phase=", cells.PHASE, Coding(0, numbers, tuple(phases)))
        self.add("the turn", cells.TURN, self.viewer.one_of(t.PLAYER))
        self.add("the turns", cells.TURNS, counting(200))
        seats = tuple(map(str, range(self.layout.player_count)))
        self.add("the seat=", cells.PHASE, Coding(0, (seat,), seats))

    def subjects(self, place: Place) -> list[Subject]:
        """A place's holder, and then its keys. A key of a kind is its item's first piece."""
        variable, type = place.variable, place.variable.type
        found = [(variable.holder, place.holder)] if variable.holder else []
        for key in place.keys:
            assert isinstance(type, t.Per)
            if isinstance(type.key, t.Kind):
                owner, index = divmod(key, len(type.key.items))
                item = self.codes.keys(type.key)[index]
                copies = self.codes.copies(item, owner + 1)
                found.append((type.key, copies[0] if copies else self.codes.encode(item, type.key)))
            else:
                found.append((type.key, key + 1))
            type = type.value
        return found

    def title(self, variable: t.Variable, words: Sequence[str]) -> str:
        holder = f"{variable.holder}." if variable.holder else ""
        return f"{holder}{variable.name}[{', '.join(words)}]"

    def pooled(self, variable: t.Variable, subjects: Sequence[Subject]) -> str:
        """The name that a place shares with those of all other items of the same owner."""
        words = []
        for type, code in subjects:
            if isinstance(type, t.Kind):
                owner = self.codes.piece(code).owner
                words.append(f"{self.viewer.seat_name(owner)}.*" if owner else "*")
            else:
                words.append(self.viewer.name(code, type))
        return self.title(variable, words)

    def exact(self, variable: t.Variable, subjects: Sequence[Subject]) -> str:
        return self.title(variable, [self.viewer.name(code, type) for type, code in subjects])

    def add_fact(
        self,
        variable: t.Variable,
        subjects: list[Subject],
        aspect: str,
        cell: int,
        coding: Coding,
        masks: tuple[int, ...],
        is_exact: bool = True,
    ) -> int:
        """A slot by its own name, one by the name that it shares, and what it tells of each
        subject. The shared one gives the network totals."""
        exact, pooled = self.exact(variable, subjects), self.pooled(variable, subjects)
        if coding.mode == Mode.ORDINAL and self.layout.rows[variable].extent > _MANY_PLACES:
            coding = counting(4) if coding.low == 0 else coding
        for name in dict.fromkeys([pooled, exact if is_exact else pooled]):
            slot = self.add(name + aspect, cell, coding, masks)
        words = [self.viewer.name(code, type) for type, code in subjects]
        for index, (type, code) in enumerate(subjects):
            others = subjects[:index] + subjects[index + 1 :]
            if not any(isinstance(other, t.Kind) for other, _ in others):
                name = self.title(variable, [*words[:index], "it", *words[index + 1 :]]) + aspect
                is_key = isinstance(type, t.Kind) and (index or not variable.holder)
                piece = self.codes.piece(code) if is_key else None
                for each in self.codes.copies(piece.item, piece.owner) if piece else [code]:
                    self.traits[type, each].append(Trait(name, slot, coding))
        return slot

    def traits_of(self, type: t.Type, value: int) -> list[Trait]:
        """Its own, those of the words and items that are printed on it, and its neighbours'."""
        found = list(self.traits.get((type, value), ()))
        if isinstance(type, t.Kind):
            piece = self.codes.piece(value)
            for field, printed in piece.item.printed.items():
                if isinstance(printed, t.Word) or (
                    isinstance(printed, t.Item) and printed.copies == 1
                ):
                    subject = (
                        t.type_of(printed),
                        self.codes.encode(printed, field.type, piece.owner),
                    )
                    others = self.traits.get(subject, ())
                    found += [each._replace(name=f"{field.name}: {each.name}") for each in others]
            for side, item in self.neighbours(piece.item):
                others = self.traits.get((type, self.codes.encode(item, type, piece.owner)), ())
                found += [each._replace(name=f"{side}: {each.name}") for each in others]
        return found

    def neighbours(self, item: t.Item) -> Iterator[tuple[str, t.Item]]:
        """On a board that the players share. What is learned beside one cell holds beside all."""
        kind = item.kind
        if not item.cell or len(kind.axes) != 2 or kind.per_player or kind in self.dealt:
            return
        if kind not in self.boards:
            self.boards[kind] = {each.cell: each for each in kind.items.values() if each.copies}
        for across, up in _SIDES[: 6 if kind.hexagons else 4]:
            if other := self.boards[kind].get((item.cell[0] + across, item.cell[1] + up)):
                yield f"step({across}, {up})", other

    def closed(self, *masks: int) -> tuple[int, ...]:
        """Those of some masks that may lack a seat."""
        return tuple(mask for mask in masks if mask != self.layout.piece_mask(0))

    def add_value(self, place: Place) -> None:
        variable, subjects, plain = place.variable, self.subjects(place), t.core(place.type)
        masks, may_hide = self.closed(*self.layout.masks(place)), place.row.holds_pieces
        if isinstance(place.type, t.Collection):
            for cell, member in enumerate(self.codes.domain(plain), place.at):
                gates = masks + self.closed(self.layout.piece_mask(member * may_hide))
                if len(gates) <= 2:
                    self.add_fact(variable, [*subjects, (plain, member)], "", cell, FLAG, gates)
            return
        for coding in self.viewer.codings(place.type):
            is_few = self.layout.rows[variable].extent * len(coding.labels) <= 10 * _MOST_EXACT
            gated = replace(coding, mode=Mode.PIECE) if may_hide else coding
            slot = self.add_fact(variable, subjects, "", place.at, gated, masks, is_few)
            if coding is self.viewer.known.get(plain) and not isinstance(variable.holder, t.Kind):
                name = f"{self.exact(variable, subjects)}=it"
                for value in self.codes.domain(plain):
                    trait = Trait(name, slot, FLAG, coding.codes[value - coding.low])
                    self.traits[plain, value].append(trait)

    def has_few_zones(self, variable: t.Variable) -> bool:
        labels = self.viewer.one_of(t.core(variable.type)).labels
        return self.layout.rows[variable].extent * len(labels) <= _MOST_EXACT

    def add_zone(self, place: Place) -> None:
        variable, subjects, kind = place.variable, self.subjects(place), t.core(place.type)
        masks = self.closed(*self.layout.masks(place))
        assert isinstance(kind, t.Kind)
        size = counting(self.codes.stretches[kind].count)
        self.add_fact(variable, subjects, " size", self.layout.length + place.at, size, masks)
        # The order of a hidden or shuffled pile is secret, and that of a hand seldom matters.
        is_hand = variable.holder == t.PLAYER and not place.keys
        if not (variable.is_hidden or variable in self.layout.shuffled or is_hand):
            top, is_few = self.layout.top + place.at, self.has_few_zones(variable)
            self.add_fact(variable, subjects, " top", top, self.viewer.one_of(kind), masks, is_few)

    def add_clues(self, kind: t.Kind) -> None:
        """Those given to all. Every piece has the same rows, so they do not say which it is."""
        layout, stretch = self.layout, self.codes.stretches[kind]
        for field, values in layout.clues.fields[kind].items():
            for each in values:
                word, bit = divmod(each.bit, cells.CLUE_BITS)
                name = (
                    f"{kind}.{field.name} is told not to be {names.text(names.plain(each.value))}"
                )
                coding = Coding(bit, (1,), ("",), Mode.BIT)
                for piece in range(stretch.first, stretch.names):
                    slot = self.add(name, layout.clue_cells(piece, layout.minds)[word], coding)
                    self.clues[piece].append(Trait(name, slot, coding))

    def add_whereabouts(self, kind: t.Type) -> None:
        """A slot for each piece, whose code leads to the rows of its zone."""
        items, codes = self.viewer.one_of(kind), [0] * self.layout.zone_count
        for zone, place in self.layout.zones.items():
            variable = place.variable
            if t.core(place.type) == kind and not place.row.on_pieces:
                naming = self.exact if self.has_few_zones(variable) else self.pooled
                stem = f"{naming(variable, self.subjects(place))} has"
                codes[zone] = self.rows.before(stem, items.labels)
        coding, may_hide = Coding(0, tuple(codes), ()), kind in self.secrecy.hidden_kinds
        for piece in self.codes.domain(kind):
            if self.codes.piece(piece).copy is not None:
                masks = self.closed(self.layout.piece_mask(piece * may_hide))
                item = items.codes[piece - items.low]
                self.slots.append(SlotRow(self.layout.zone + piece, masks, coding, item))
