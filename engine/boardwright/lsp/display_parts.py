"""The parts of a `display` section: the names in its keys, phrases and layouts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from boardwright.files.nodes import Node, Scalar, entries, values_in
from boardwright.files.variants.merge import is_removal
from boardwright.language import tree as n
from boardwright.lsp import schemas
from boardwright.lsp.names import Choices, Names, Space, Symbol, plain
from boardwright.lsp.parts import Name, Part, piece, settings
from boardwright.lsp.schemas import Schema
from boardwright.rules.display.colours import PLAIN
from boardwright.rules.looks import CARD_AREAS

_VALUES = ("seat", "word", "item")
_THINGS = ("kind", "variable", "field", *_VALUES)
_SORTS = {
    "phrases": ("effect", "formula", "event", "menu", "action", "field", "item"),
    "labels": ("effect", "formula", "action", "enum", "option", "entry", *_THINGS),
    "hidden": ("kind", "variable", "field", "word"),
    "layout": ("kind", "variable"),
}
# What may stand before a dot, besides a name of the game's own.
_SECTIONS: dict[str, list[Space]] = {
    "effects": [("effect",)], "formulas": [("formula",)], "events": [("event",)],
    "actions": [("menu",)], "components": [("kind",)], "enums": [("enum",)],
    "players": [("seat",)], "options": [("option",)], "phases": [("entry", "phases")],
    "table": [("variable", "table")], "player": [("variable", "Player")],
    "scoring": [("entry", "scoring", "categories"), ("entry", "scoring", "tiebreaks")],
}  # fmt: skip


class DisplayParts:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.owned = [space for space in names.spaces if space[0] in (*_THINGS, "action")]
        self.known: dict[tuple[str, ...], Choices] = {}

    def of(self, node: Node, schema: Schema) -> Iterator[Part]:
        for section in entries(node):
            name, inner = section.key.text, schemas.under(schema, section.key.text)
            yield Name(section.key, settings(schema), beside=_keys(node))
            sorts = _SORTS.get(name, _THINGS)
            if name == "hidden":
                for member in _given(section.value):
                    yield from self.name(member, sorts)
                continue
            for entry in entries(section.value):
                *head, last = self.name(entry.key, sorts, _keys(section.value))
                yield from (*head, last)
                symbol = last.choices.get(last.scalar.text)
                if name == "layout":
                    yield from self.layout(entry.value, entry.key.text, schemas.under(inner, ""))
                elif name == "colours":
                    named = (x for x in _given(entry.value) if not x.text.startswith("#"))
                    yield from (Name(x, plain("setting", *PLAIN)) for x in named)
                elif name != "labels" and symbol:
                    owner = head[0].choices.get(head[0].scalar.text) if head else None
                    yield from self.blanks(entry.value, self.slots(symbol, owner))

    def among(self, spaces: list[Space], sorts: tuple[str, ...]) -> dict[str, Symbol]:
        """The first that has a name gives its meaning."""
        found = (self.names.of(*space) for space in reversed(spaces) if space[0] in sorts)
        return {name: symbol for names in found for name, symbol in names.items()}

    def bare(self, sorts: tuple[str, ...]) -> Choices:
        if sorts not in self.known:
            sections = [space for spaces in _SECTIONS.values() for space in spaces]
            self.known[sorts] = self.among([*sections, *self.owned], sorts)
        return self.known[sorts]

    def name(self, key: Scalar, sorts: tuple[str, ...], beside: tuple[str, ...] = ()) -> list[Name]:
        if not (match := re.fullmatch(r"(\w+)\.(\w*)", key.text)):
            is_section = sorts == _SORTS["layout"] and key.text in ("table", "player")
            return [
                Name(key, plain("key", key.text) if is_section else self.bare(sorts), beside=beside)
            ]
        head, last = piece(key, match, 1), piece(key, match, 2)
        own = [space for space in self.owned if space[1:] == (head.text,)]
        members = self.among([*_SECTIONS.get(head.text, ()), *own], sorts)
        heads = {**self.bare(("kind", "enum", "menu")), **plain("key", *_SECTIONS)}
        effect = self.bare(("effect", "action")).get(head.text)
        if effect and "effect" in sorts and last.text not in members:
            return [Name(head, {head.text: effect}), Name(last, self.picks(effect))]
        return [Name(head, heads), Name(last, members)]

    def picks(self, effect: Symbol) -> Choices:
        """An effect's steps, and the names that it binds."""
        nodes = reversed([*n.walk(*effect.thing.body)])
        bound = [node.local for node in nodes if isinstance(node, n.Binder)]
        found = {x.name: Symbol(("local", str(x.span)), x.name, x) for x in bound}
        return {**found, **self.names.of("entry", "effects", effect.name)}

    def slots(self, symbol: Symbol, owner: Symbol | None) -> Choices:
        """What may stand in braces."""
        symbol = owner if owner and symbol.sort in ("local", "entry") else symbol
        own: Any
        if symbol.sort in ("field", "item", "kind"):
            own = self.names.of("field", symbol.name if symbol.sort == "kind" else symbol.space[1])
        else:
            of = (
                ("menu", symbol.space[1]) if symbol.sort == "action" else (symbol.sort, symbol.name)
            )
            locals = getattr(symbol.thing, "parameters", ())
            own = {x.name: Symbol(("parameter", *of), x.name, x) for x in locals}
        given = {"kind": plain("setting", "id"), "event": plain("given", "actor")}
        return {**self.names.of("option"), **given.get(symbol.sort, {}), **own}

    def blanks(self, node: Node, slots: Choices) -> Iterator[Part]:
        for text in _given(node):
            for match in re.finditer(r"\{(?:one of )?(\w+)", text.text):
                yield Name(piece(text, match, 1), slots)

    def layout(self, node: Node, holder: str, schema: Schema) -> Iterator[Part]:
        names, kind = self.names, holder.removeprefix("components.")
        fields = names.of("field", kind)
        placed = names.of("item", kind)
        if holder in ("table", "player"):
            placed = {**names.of("kind"), **names.of(*_SECTIONS[holder][0])}
        for part in entries(node):
            key, inner = part.key.text, schemas.under(schema, part.key.text)
            yield Name(part.key, settings(schema), beside=_keys(node))
            if key in ("shown_if", "if_blank", "sides"):
                choices = settings(inner) if key == "sides" else fields
                yield from (Name(entry.key, choices) for entry in entries(part.value))
            for value in _given(part.value):
                words = [piece(value, match) for match in re.finditer(r"\w+", value.text)]
                if key in (*CARD_AREAS, "colour"):
                    yield Name(value, fields)
                elif key in ("bands", "sides"):
                    yield from self.name(value, _VALUES)
                elif key in ("rows", "shown_if"):
                    flags = {**plain("keyword", "not"), **names.of("variable", kind)}
                    choices = placed if key == "rows" else flags
                    yield from (Name(word, choices) for word in words)
                elif key != "if_blank":
                    yield Name(value, plain("setting", *schemas.words(inner)))
            for entry in entries(part.value) if key == "bands" else ():
                for match in re.finditer(r"[^\W\d]\w*", entry.key.text):
                    yield Name(piece(entry.key, match), self.rows(kind))

    def rows(self, name: str) -> Choices:
        kind = self.names.symbols.kinds.get(name)
        return self.names.members(kind.axes[1].field.type) if kind and kind.axes[1:] else {}


def _keys(node: Node) -> tuple[str, ...]:
    return tuple(entry.key.text for entry in entries(node))


def _given(node: Node) -> Iterator[Scalar]:
    return (value for value in values_in(node) if not is_removal(value))
