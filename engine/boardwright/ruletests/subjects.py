"""Finds the variables and formulas that a test's `given` and `expect` speak of."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from boardwright.api import Game, compiled
from boardwright.compiler.layout.schema import Place
from boardwright.diagnostics import error, suggest
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, entries, is_blank, text_of
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check.values import read_member, read_value


@dataclass(frozen=True)
class Stated:
    """What a test says of one place: the `node` that says it, read as the place's type."""

    place: Place
    node: Node


@dataclass(frozen=True)
class Probed:
    """What a test says of a formula, for a seat's or a piece's number or for nothing."""

    title: str
    formula: n.Formula
    holder: int
    node: Node


class Subjects:
    def __init__(self, game: Game) -> None:
        self.game, self.symbols = game, compiled(game).rules.symbols
        self.layout = compiled(game).program.layout

    def player(self, node: Node) -> int:
        return self.seat_among(node, self.game.seats)

    def seat_among(self, node: Node, seats: list[str]) -> int:
        if (name := text_of(node)) not in seats:
            hint = f"{suggest(name, seats)} `players` names them"
            if name in (seat.name for seat in self.symbols.seats):
                hint = "a neutral never decides, and scores only with `neutrals: true` in `scoring`"
            raise error("unknown-name", f"`{name}` is not a player in this test", node.span, hint)
        return seats.index(name)

    def value(self, stated: Stated) -> Any:
        return read_value(self.symbols, stated.node, stated.place.type)

    def read(self, section: Node | None) -> Iterator[Stated | Probed]:
        seats = {seat.name: seat.index + 1 for seat in self.symbols.seats}
        for entry in entries(section):
            if (name := entry.key.text) == "table":
                variables = {"start_player": self.symbols.start_player, **self.symbols.table}
                yield from self.of_holder(entry, None, 0, variables)
            elif name in seats:
                yield from self.of_holder(entry, t.PLAYER, seats[name], self.symbols.player)
            else:
                message = f"`{name}` is not `table`, nor a seat in this test"
                raise error(
                    "unknown-name", message, entry.key.span, suggest(name, ["table", *seats])
                )

    def of_holder(
        self, entry: Entry, type: t.Type | None, holder: int, variables: dict[str, t.Variable]
    ) -> Iterator[Stated | Probed]:
        if not (isinstance(entry.value, Mapping) or is_blank(entry.value)):
            message = f"`{entry.key.text}` takes `name: value` entries"
            hint = f"write `{entry.key.text}: {{{next(iter(variables), 'name')}: …}}`"
            raise error("wrong-shape", message, entry.value.span, hint)
        formulas = {
            name: formula
            for name, formula in compiled(self.game).rules.formulas.items()
            if [local.type for local in formula.parameters] == ([type] if type else [])
        }
        items = {} if isinstance(type, t.Kind) else self.items(own=bool(holder))
        for part in entries(entry.value):
            if (name := part.key.text) in variables:
                yield from self.of_variable(variables[name], holder, part.value)
            elif name in formulas:
                yield Probed(f"{entry.key.text}.{name}", formulas[name], holder, part.value)
            elif not (unknown := [x for x in map(str.strip, name.split("+")) if x not in items]):
                for item in (items[each.strip()] for each in name.split("+")):
                    for piece in self.layout.codes.copies(item, holder):
                        yield from self.of_holder(part, item.kind, piece, item.kind.state)
            else:
                name, known = unknown[0], [*variables, *formulas, *items]
                hint = self.symbols.other_name(name) or suggest(name, known) or "drop it"
                if own := [x for x, item in items.items() if item.kind.per_player == name]:
                    hint = f"name its items, one or several: `{' + '.join(own[:2])}: {{…}}`"
                message = f"`{entry.key.text}` has no `{name}`"
                raise error("unknown-name", message, part.key.span, hint)

    def items(self, own: bool) -> dict[str, t.Item]:
        """Those with state come last, and so win a name that two kinds share."""
        kinds = [kind for kind in self.symbols.kinds.values() if bool(kind.per_player) == own]
        kinds.sort(key=lambda kind: bool(kind.state))
        return {name: item for kind in kinds for name, item in kind.items.items()}

    def of_variable(self, variable: t.Variable, holder: int, node: Node) -> Iterator[Stated]:
        for place in self.layout.places(variable, holder):
            if (found := self.entry_at(node, variable.type, place.keys)) is not None:
                yield Stated(place, found)

    def entry_at(self, node: Node, type: t.Type, keys: tuple[int, ...]) -> Node | None:
        """A map says nothing of the keys that it leaves out; `2 card + egg` makes them 0."""
        if not isinstance(type, t.Per):
            return node
        key = self.layout.codes.keys(type.key)[keys[0]]
        if isinstance(node, Mapping):
            given = {read_member(self.symbols, e.key, type.key): e.value for e in entries(node)}
            return self.entry_at(given[key], type.value, keys[1:]) if key in given else None
        if isinstance(type.value, t.Int):
            numbers = read_value(self.symbols, node, type)
            return Scalar(str(self.layout.entry_of(numbers, type, keys)), node.span)
        return self.entry_at(node, type.value, keys[1:])
