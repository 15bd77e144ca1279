"""The parts of a file of rule tests."""

from __future__ import annotations

import re
from collections.abc import Iterator

from boardwright.files.nodes import Entry, Node, Scalar, Sequence, child, entries, values_in
from boardwright.files.variants.places import Place
from boardwright.language import types as t
from boardwright.lsp import schemas
from boardwright.lsp.names import Choices, Names, Symbol, holder_space, plain
from boardwright.lsp.parts import Link, Name, Part, Pick, Words, piece, settings
from boardwright.lsp.rule_parts import UNREADABLE, either, value_parts
from boardwright.lsp.schemas import Schema

# One space for the file, since tests share positions through YAML's anchors.
PLAYERS = ("player",)


class RuleTestParts:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.seats = names.of("seat")

    def of_file(self, root: Node) -> Iterator[Part]:
        schema = schemas.schema("tests")
        for entry in entries(root):
            yield Name(entry.key, settings(schema), beside=tuple(e.key.text for e in entries(root)))
        if isinstance(game := child(root, "game"), Scalar):
            yield Link(game)
        for test in entries(child(root, "tests")):
            players = child(test.value, "players")
            named = list(values_in(players)) if isinstance(players, Sequence) else []
            self.seats = either({s.text: Symbol(PLAYERS, s.text) for s in named}, self.own(named))
            yield from (Name(seat, {}, PLAYERS) for seat in named)
            yield from self.walk(test.value, (), schemas.under(schemas.under(schema, "tests"), ""))

    def own(self, named: list[Scalar]) -> Choices:
        return {k: s for k, s in self.names.of("seat").items() if s.thing.neutral or not named}

    def walk(self, node: Node, place: Place, schema: Schema) -> Iterator[Part]:
        if isinstance(node, Sequence):
            for item in node.items:
                yield from self.walk(item, place, schema.get("items", {}))
        elif isinstance(node, Scalar):
            if place[-1:] in (("turn",), ("winners",)):
                yield Name(node, self.seats)
            elif place[-1:] == ("phase",):
                yield Name(node, either(self.names.of("entry", "phases"), plain("keyword", "end")))
            elif place[-1:] in (("offered",), ("not_offered",)) or place[:-1] == ("choices",):
                yield Pick(node, self.seats)
        beside = tuple(entry.key.text for entry in entries(node))
        for entry in entries(node):
            name, choices = entry.key.text, either(settings(schema), self.keys(place))
            yield Name(entry.key, choices, beside=beside)
            if place in (("given",), ("expect", "state")):
                yield from self.holder(entry, None if name == "table" else t.PLAYER)
            elif place == ("expect", "clues"):
                for zone in entries(entry.value):
                    yield from self.clues(zone)
            elif place == ("options",) and name in choices:
                yield from value_parts(
                    self.names, entry.value, choices[name].thing.type, self.seats
                )
            elif place == ("options",):
                yield from self.setting(entry)
            else:
                yield from self.walk(entry.value, (*place, name), schemas.under(schema, name))

    def keys(self, place: Place) -> Choices:
        match place:
            case ("options",):
                return self.names.of("option")
            case ("given",) | ("expect", "state"):
                return either(plain("setting", "table"), self.seats)
            case ("choices",):
                return either(plain("setting", "chance"), self.seats)
            case ("expect", "score" | "clues"):
                return self.seats
            case ("expect", "score", _):
                return self.names.of("entry", "scoring", "categories")
        return {}

    def setting(self, entry: Entry) -> Iterator[Part]:
        """`Fish.garfish.points`, or `Fish.garfish.cost.egg`"""
        kind, at = entry.key.text.partition(".")[0], 0
        parts = either(self.names.of("field", kind), self.names.of("variable", kind))
        spaces = self.names.of("kind"), self.names.of("item", kind), parts
        for word, choices in zip(entry.key.text.split("."), spaces, strict=False):
            yield Name(Scalar(word, entry.key.span_at(at, len(word))), choices)
            at += len(word) + 1
            if choices is parts and word in parts:
                type = parts[word].thing.type
                if isinstance(type, t.Per) and (key := entry.key.text[at:]):
                    scalar = Scalar(key, entry.key.span_at(at, len(key)))
                    yield Name(scalar, self.names.members(type.key))
                    type = type.value
                yield from value_parts(self.names, entry.value, type, self.seats)

    def clues(self, zone: Entry) -> Iterator[Part]:
        """`bob.hand: [{colour: red}, hidden]`. A zone may also be `bob.barn.loft[pear]`."""
        names, type = self.names, None
        choices = either(self.seats, names.of(*holder_space(None)), *self.items(None))
        for word in re.finditer(r"\w+", zone.key.text):
            yield Name(piece(zone.key, word), choices)
            if not (found := choices.get(word[0])):
                return
            if found.sort == "variable":
                type = found.thing.type
            elif isinstance(type, t.Per):
                is_owner = found.sort in ("seat", "player") and type.key != t.PLAYER
                type = type if is_owner else type.value
            else:
                holder = found.thing.kind if found.sort == "item" else t.PLAYER
                choices = either(names.of(*holder_space(holder)), *self.items(holder))
            if type:
                choices = either(self.seats, names.members(getattr(type, "key", None)))
        kind = t.core(type) if type else None
        fields = names.of("field", str(kind))
        for card in zone.value.items if isinstance(zone.value, Sequence) else []:
            if isinstance(card, Scalar):
                yield Name(card, either(plain("keyword", "hidden"), names.members(kind)))
            for entry in entries(card):
                yield Name(entry.key, fields)
                if field := fields.get(entry.key.text):
                    yield from value_parts(names, entry.value, field.thing.type, self.seats)

    def items(self, holder: t.Type | None) -> list[Choices]:
        """The table's, or a player's own. Those with state win a name that two kinds share."""
        kinds = [k for k in self.names.symbols.kinds.values() if bool(k.per_player) == bool(holder)]
        kinds.sort(key=lambda kind: not kind.state)
        return [] if isinstance(holder, t.Kind) else [*map(self.names.members, kinds)]

    def holder(self, holder: Entry, type: t.Type | None) -> Iterator[Part]:
        formulas = {
            name: formula
            for name, formula in self.names.of("formula").items()
            if [local.type for local in formula.thing.parameters] == ([type] if type else [])
        }
        choices = either(self.names.of(*holder_space(type)), formulas, *self.items(type))
        beside = tuple(entry.key.text for entry in entries(holder.value))
        for entry in entries(holder.value):
            first, *more = entry.key.text.split("+")  # several items may share an entry
            yield Words(entry.key, choices) if more else Name(entry.key, choices, beside=beside)
            if not (found := choices.get(first.strip())):
                continue
            if found.sort == "item":
                yield from self.holder(entry, found.thing.kind)
                continue
            try:
                wanted = (
                    found.thing.define().result if found.sort == "formula" else found.thing.type
                )
            except UNREADABLE:
                continue
            yield from value_parts(self.names, entry.value, wanted, self.seats)
