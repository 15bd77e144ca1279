"""The compact tensor. Each of its entries is a scaled sum of some in the full one, so it tells a
seat nothing more. Which ones depends on the seat, since the table is turned to put it first."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from boardwright import limits
from boardwright.backends.driver import TableBuilder
from boardwright.compiler.layout.schema import Place
from boardwright.language import types as t
from boardwright.rules.model import END
from boardwright.runtime.actions import Actions
from boardwright.runtime.names import plain as as_data
from boardwright.runtime.names import text
from boardwright.runtime.observe.tensor import Tensors, is_word
from boardwright.runtime.vector.kernel.cells import P
from boardwright.runtime.vector.tables import add_list, is_guarded

Name: TypeAlias = tuple[str | int, ...]  # a number stands for that seat, from 1
_WIDEST_RANGE = 100  # in a wider one, the usual values would all be near 0
_HALF = 8  # the value that is scaled to a half where no range serves


class Scale(NamedTuple):
    """A number `x` becomes `x / (divisor + bend * abs(x))`."""

    divisor: int = 1
    bend: int = 0

    @classmethod
    def within(cls, low: int, high: int) -> Scale:
        reach = max(-low, high, 1)
        return cls(reach) if reach <= _WIDEST_RANGE else cls(_HALF, 1)


_FLAG, _TIMES = Scale(), Scale(1, 1)


@dataclass
class _Column:
    """Of the full tensor: a name of its own, and the weight with which it adds to each entry."""

    name: Name
    targets: list[tuple[int, int]] = field(default_factory=list)


class Compact:
    """It is laid out for the first seat. Another's column goes where that of the same name does,
    once the seats in the name are counted from the viewer."""

    def __init__(self, tensors: Tensors, actions: Actions) -> None:
        program = actions.program
        self.tensors, self.layout, self.codes = tensors, program.layout, program.layout.codes
        self.entries: dict[Name, int] = {}
        self.scales: list[Scale] = []
        self.columns: dict[int, _Column] = {}
        self.faces = {kind: self._faces(kind, actions) for kind in self.codes.stretches}
        self.features = {kind: self._features(kind) for kind in tensors.tops}

        self._add_moment(actions)
        for kind, start in tensors.tops.items():
            assert isinstance(kind, t.Kind)
            for column, (face, count, item) in enumerate(self.faces[kind], start):
                self.add(
                    column, (f"tops({kind}):", *face), Scale.within(0, count) if item else None
                )
        for place, start in tensors.blocks:
            self._add_place(place, start)
        counts: Counter[str] = Counter()
        for pick, start in tensors.in_use.items():
            own, type = (f"in_use({_numbered(pick.local.name, counts)})",), pick.local.type
            if isinstance(type, t.Kind) or is_word(type):
                self.add(start, (*own, "?"), None)
                for column, value in enumerate(self._values(type), start + 1):
                    self.add(column, (*own, "=", *value), _TIMES)
            else:
                values = program.picks.get(pick) or self.codes.domain(type)
                self.add(start, (*own, "?"), _TIMES)
                self.add(start + 1, own, Scale.within(values[0], values[-1]))
        self._add_clues()

    @property
    def size(self) -> int:
        return len(self.entries)

    def names(self) -> list[str]:
        players = self.layout.player_count
        seats = ["me", *(f"me+{step}" for step in range(1, players))]
        return _worded(self.entries, seats + [seat.name for seat in self.codes.seats[players:]])

    def full_names(self) -> list[str]:
        names = (self.columns[column].name for column in range(self.tensors.size))
        return _worded(names, [seat.name for seat in self.codes.seats])

    def add_tables(self, tables: TableBuilder) -> None:
        players, nowhere = self.layout.player_count, add_list(tables, [])
        lists = {each.name: add_list(tables, each.targets) for each in self.columns.values()}
        targets = np.full((players, self.tensors.size), nowhere)
        for viewer in range(players):
            turned: dict[str | int, int] = {
                s + 1: (s - viewer) % players + 1 for s in range(players)
            }
            targets[viewer, list(self.columns)] = [
                lists[tuple([turned.get(part, part) for part in column.name])]
                for column in self.columns.values()
            ]
        tables.set(P.TARGETS, targets.ravel().tolist())
        tables.set(P.SCALES, np.array(self.scales, np.float32).T.ravel().view(np.int32).tolist())
        tables.cells[P.COMPACT_SIZE] = self.size

    def entry(self, name: Name, scale: Scale) -> int:
        if name not in self.entries:
            self.entries[name] = len(self.scales)
            self.scales.append(scale)
        return self.entries[name]

    def add(self, column: int, name: Name, scale: Scale | None = _FLAG) -> None:
        """With no `scale`, the column says nothing that others do not, and has no entry."""
        self.columns[column] = _Column(name, [(self.entry(name, scale), 1)] if scale else [])

    def _add_moment(self, actions: Actions) -> None:
        """Who sees and who acts, the phase, the decision, and the picks that led to it."""
        tensors, players = self.tensors, self.layout.player_count
        for start, title in zip(tensors.seats, ("seat=", "turn=", "decider="), strict=True):
            self.add(start, (f"{title}nobody",), None)
            for number, seat in enumerate(self.codes.seats, 1):
                # The viewer's own seat is not turned, since actions and some rules name seats.
                name = (title, seat.name if start == tensors.seats[0] else number)
                self.add(start + number, name, _FLAG if number <= players else None)
        for index, phase in enumerate([*(p.name for p in self.layout.rules.phases), END]):
            self.add(tensors.phase + index, (f"phase={phase}",))
        counts: Counter[str] = Counter()
        for first, column in tensors.points.items():
            purpose = actions.purposes.of(actions.program.points[first]) or "item"
            self.add(column, ("decision=", _numbered(purpose, counts)))
        for action in actions.by_name.values():
            self.add(tensors.picks + action.id, ("after=", action.name), _TIMES)

    def _piece_name(self, number: int) -> Name:
        piece = self.codes.piece(number)
        return (piece.owner, f".{piece.item.name}") if piece.owner else (piece.item.name,)

    def _faces(self, kind: t.Kind, actions: Actions) -> list[tuple[Name, int, t.Item | None]]:
        """For each column among a kind: its name, how many pieces share it, and any one item."""
        found: dict[int, tuple[Name, int, t.Item | None]] = {}
        for piece in self.codes.domain(kind):
            for is_seen in True, False:
                if (column := self.tensors.columns.get((piece, is_seen))) is not None:
                    name = self._piece_name(piece) if is_seen else (actions.names.face_down(piece),)
                    count = found[column][1] if column in found else 0
                    count += self.codes.piece(piece).copy is not None
                    found[column] = name, count, self.codes.piece(piece).item if is_seen else None
        return [found[column] for column in range(len(found))]

    def _values(self, type: t.Type) -> list[Name]:
        if isinstance(type, t.Kind):
            return [name for name, _, _ in self.faces[type]]
        if type == t.PLAYER:
            return [(seat,) for seat in self.codes.domain(type)]
        return [(word.name,) for word in self.codes.keys(type)]

    def _keys(self, type: t.Type) -> list[Name]:
        if not isinstance(type, t.Kind):
            return self._values(type)
        owners = self.codes.owners(type)
        return [(o, f".{item}") if o else (item,) for o in owners for item in type.items]

    def _place_name(self, place: Place) -> Name:
        variable, type = place.variable, place.variable.type
        name: Name = (variable.name,)
        if variable.holder == t.PLAYER:
            name = (place.holder, ".", *name)
        elif isinstance(variable.holder, t.Kind):
            piece = self.codes.piece(place.holder)
            is_plain = piece.copy == 0 and piece.item.copies == 1
            copy = "" if is_plain else "#any" if piece.copy is None else f"#{piece.copy + 1}"
            name = (f"{variable.holder}(", *self._piece_name(place.holder), f"{copy}).", *name)
        for key in place.keys:
            assert isinstance(type, t.Per)
            name, type = (*name, "[", *self._keys(type.key)[key], "]"), type.value
        return name

    def _add_place(self, place: Place, start: int) -> None:
        name, type, plain = self._place_name(place), place.type, t.core(place.type)
        is_number = not isinstance(plain, t.Kind) and not is_word(plain)
        first: Name = ("count(", *name, ")") if place.is_zone else (*name, "?")
        if isinstance(type, t.Zone):
            scale: Scale | None = Scale.within(0, self.codes.stretches[type.member].count)
        elif is_number:
            scale = _FLAG if is_guarded(place) or isinstance(type, t.Optional) else None
        else:
            scale = _FLAG if is_guarded(place) and not t.is_single(type) else None
        block = [(first, scale)]
        if is_number:
            block.append((name, Scale.within(*self.codes.bounds(plain))))
        elif t.is_single(type):
            block += [((*name, "=", *value), _FLAG) for value in self._values(plain)]
        elif isinstance(plain, t.Kind):
            block += [((*name, ":", *face), Scale.within(0, n)) for face, n, _ in self.faces[plain]]
        else:
            block += [((*name, ":", *value), _FLAG) for value in self._values(plain)]

        # An item's bare name has cells, which no rule can reach.
        is_bare = isinstance(place.variable.holder, t.Kind) and (
            self.codes.piece(place.holder).copy is None
        )
        is_folded = isinstance(type, t.Zone) and self._is_folded(place, type.member)
        for index, (own, scale) in enumerate(block):
            self.add(start + index, own, None if is_bare or (is_folded and index) else scale)
        if is_folded and not is_bare:
            self._fold(place, name, start + 1, _kind(place))

    def _add_clues(self) -> None:
        def ruled_out(place: Place) -> list[Name]:
            fields = self.layout.clues.fields.get(_kind(place), {}).items()
            pairs = ((f.name, as_data(v.value)) for f, values in fields for v in values)
            return [(f".{name}!={text(value)}",) for name, value in pairs]

        for place, start in self.tensors.clued:
            scale = Scale.within(0, self.codes.stretches[_kind(place)].count)
            for column, clue in enumerate(ruled_out(place), start):
                self.add(column, (*self._place_name(place), *clue), scale)
        for place, start in self.tensors.rows:
            parts = [*(("=", *face) for face in self._values(_kind(place))), *ruled_out(place)]
            for index, (at, part) in enumerate(product(range(limits.ROW_PLACES), parts)):
                self.add(start + index, (*self._place_name(place), f"[{at + 1}]", *part))

    def _features(self, kind: t.Type) -> dict[str, dict[t.Item, int]]:
        """What is printed on the items of a kind, as numbers that can be added up."""
        assert isinstance(kind, t.Kind)
        found: dict[str, dict[t.Item, int]] = {}
        for printed in kind.fields.values():
            for item in kind.items.values():
                for name, number in _numbers(printed.name, item.printed[printed]):
                    if number:
                        found.setdefault(name, {})[item] = number
        return found

    def _is_folded(self, place: Place, kind: t.Kind) -> bool:
        """Many small zones, such as the spaces of a tableau, would each count every item."""
        variable = place.variable
        owners = len(self.codes.seats) if variable.has_owner else 1
        zones, items = place.row.extent // owners, len(self.faces[kind])
        features = len(self.features[kind])
        return features > 0 and 2 * (zones * features + items) <= zones * items

    def _fold(self, place: Place, name: Name, start: int, kind: t.Kind) -> None:
        """Each zone has the sums of its items' fields, and all of one owner's share the counts."""
        variable, sums = place.variable, []
        whole: Name = (f"{variable.holder}." * isinstance(variable.holder, t.Kind) + variable.name,)
        whole = (place.owner, ".", *whole) if place.owner else whole
        for feature, numbers in self.features[kind].items():
            scale = Scale(max(map(abs, numbers.values())), 1)
            sums.append((self.entry((*name, f".{feature}"), scale), numbers))
        for column, (face, count, item) in enumerate(self.faces[kind], start):
            targets = [(self.entry((*whole, "[*]:", *face), Scale.within(0, count)), 1)]
            targets += [(entry, numbers[item]) for entry, numbers in sums if item in numbers]
            self.columns[column].targets = targets


def _kind(place: Place) -> t.Kind:
    kind = t.core(place.type)
    assert isinstance(kind, t.Kind)
    return kind


def _numbered(name: str, counts: Counter[str]) -> str:
    counts[name] += 1
    return f"{name}#{counts[name]}" if counts[name] > 1 else name


def _worded(names: Iterable[Name], seats: list[str]) -> list[str]:
    counts: Counter[str] = Counter()
    texts = ("".join(p if isinstance(p, str) else seats[p - 1] for p in name) for name in names)
    return [_numbered(text, counts) for text in texts]


def _numbers(name: str, value: Any) -> Iterator[tuple[str, int]]:
    if isinstance(value, int):
        yield name, int(value)
    elif isinstance(value, t.Word):
        yield f"{name}={value.name}", 1
    elif isinstance(value, tuple):
        yield from ((f"{name}:{word.name}", 1) for word in value if isinstance(word, t.Word))
    elif isinstance(value, dict):
        for key, entry in value.items():
            if isinstance(key, t.Word):
                yield from _numbers(f"{name}[{key.name}]", entry)
