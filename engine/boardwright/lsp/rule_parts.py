"""The parts of one rules file or variant as it is written, and of the tables that it names."""

from __future__ import annotations

import contextlib
import re
from collections import ChainMap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardwright.diagnostics import Report, RulesError, TooManyErrors
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, Sequence, child, entries
from boardwright.files.sources import DISK, SourceProvider
from boardwright.files.tables.headings import Headings
from boardwright.files.tables.items import name_records
from boardwright.files.tables.reader import Table, header_of, open_table
from boardwright.files.tables.rows import Rows
from boardwright.files.variants.items import describe_kind
from boardwright.files.variants.merge import additions, is_removal
from boardwright.files.variants.places import BLOCKS, PROSE, STATE, Place, is_at
from boardwright.language import types as t
from boardwright.language.check.values import read_value
from boardwright.language.symbols import AlreadyReported
from boardwright.language.tree import Local
from boardwright.lsp import schemas
from boardwright.lsp.display_parts import DisplayParts
from boardwright.lsp.names import Choices, Names, Space, Symbol, bare_name, holder_space, plain
from boardwright.lsp.parts import Code, Link, Name, Part, Words, piece, settings
from boardwright.lsp.schemas import Schema

_TYPE_WORDS = plain("type", "int", "bool", "text", "Player", "Step", "effect", "formula")
_TYPE_WORDS |= plain("keyword", "optional", "set", "zone", "of", "per", "true", "false")
_PARAMETER = re.compile(r"[(,]\s*([^\W\d]\w*)(?=\s+[\w-])")
_SECTIONS = {
    "options": "option", "enums": "enum", "components": "kind", "actions": "menu",
    "effects": "effect", "formulas": "formula", "events": "event",
}  # fmt: skip
_POWERS = {"when": "event", "modify": "formula", "actions": "menu"}
_ITEM = "components * items *"
UNREADABLE = (RulesError, AlreadyReported, TooManyErrors)


def either(*choices: Choices) -> Choices:
    """The first that has a name gives its meaning."""
    maps: Any = choices
    return ChainMap(*maps)


def value_parts(names: Names, node: Node, type: t.Type, seats: Choices) -> Iterator[Part]:
    """A value as a table's cell would have it."""

    def members(type: t.Type) -> Choices:
        if isinstance(type, t.Per):
            return members(type.key if isinstance(type.value, t.Int) else type.value)
        found = seats if t.core(type) == t.PLAYER else names.members(t.core(type))
        return either(found, plain("keyword", "none")) if isinstance(type, t.Optional) else found

    if isinstance(node, Scalar) and t.core(type) != t.TEXT:
        yield Words(node, members(type))
    for item in node.items if isinstance(node, Sequence) else []:
        yield from value_parts(names, item, type, seats)
    for entry in entries(node):
        if isinstance(type, t.Per) and (entry.key.text in members(type.key) or not additions(node)):
            yield Name(entry.key, members(type.key))
            yield from value_parts(names, entry.value, type.value, seats)
        else:
            yield from value_parts(names, entry.value, type, seats)


class RuleParts:
    """Without a `provider`, tables in other files are not read."""

    def __init__(self, names: Names, folder: Path, provider: SourceProvider | None) -> None:
        self.names, self.symbols = names, names.symbols
        self.folder, self.provider = folder, provider

    def of_file(self, root: Node) -> Iterator[Part]:
        return self.walk(root, (), schemas.schema("rules"))

    def walk(self, node: Node, place: Place, schema: Schema) -> Iterator[Part]:
        """Lists and `add` are no part of a `place`."""
        if is_removal(node):
            return
        if place == ("display",):
            yield from DisplayParts(self.names).of(node, schema)
            return
        if is_at(place, "components * rows") and (isinstance(node, Scalar) or child(node, "file")):
            yield from self.table(node, place[1])
        if typed := self.type_at(place):
            yield from self.typed(node, typed, place)
        elif isinstance(node, Scalar):
            yield from self.scalar(node, place, schema)
        elif isinstance(node, Sequence):
            for item in node.items:
                yield from self.walk(item, place, schema.get("items", schema))
        else:
            fixed = settings(schema)
            for entry in entries(node):
                name = bare_name(entry.key.text)
                yield from self.key(entry.key, place, fixed, tuple(node.entries))
                inner = place if name == "add" and name in fixed else (*place, name)
                yield from self.walk(entry.value, inner, schemas.under(schema, name))

    def space_at(self, place: Place) -> Space | None:
        """Where the keys of a map are declared."""
        match place:
            case (section,) if section in _SECTIONS:
                return (_SECTIONS[section],)
            case ("table" | "player" as section,):
                return holder_space(t.PLAYER if section == "player" else None)
            case ("actions", menu) | ("components", _, "items", _, "actions", menu):
                return "action", menu
            case ("components", kind, "fields" | "grid"):
                return "field", kind
            case ("components", kind, "state"):
                return "variable", kind
            case ("components", kind, "items"):
                return "item", kind
            case ("components", _, "rows", *_) | ("components", _, "items", _) | ():
                return None
        return "entry", *place

    def parts_of(self, kind: str) -> Choices:
        return either(self.names.of("field", kind), self.names.of("variable", kind))

    def key(
        self, key: Scalar, place: Place, fixed: Choices, beside: tuple[str, ...]
    ) -> Iterator[Part]:
        space, own = None, self.parts_of(place[1]) if is_at(place, _ITEM) else {}
        if is_at(place[:-1], _ITEM) and place[-1] in _POWERS:
            own = self.names.of(_POWERS[place[-1]])
        elif not fixed and (space := self.space_at(place)):
            own = self.names.of(*space)
        if not (first := re.match(r"[^\s(]+", key.text)):
            return
        name = key if first[0] == key.text else piece(key, first)
        yield Name(name, either(own, fixed), space, beside)
        if placed := re.search(r"\s(?:before|after)\s+(\w+)\s*$", key.text):
            yield Name(piece(key, placed, 1), own)
        if space and (brackets := re.search(r"\(.*\)?", key.text)):
            yield from self.type_text(piece(key, brackets), (*space, name.text))

    def type_text(self, text: Scalar, owner: Space) -> Iterator[Part]:
        parameters = list(_PARAMETER.finditer(text.text))
        for match in parameters:
            yield Name(piece(text, match, 1), {}, ("parameter", *owner))
        rest = _PARAMETER.sub(lambda match: " " * len(match[0]), text.text)
        for word in re.finditer(r"[^\W\d]\w*", rest):
            yield Name(piece(text, word), either(self.names.types, _TYPE_WORDS))

    def type_at(self, place: Place) -> t.Type | None:
        """The declared type of the value that stands in a place."""
        found = None
        match place:
            case ("options", name, "default"):
                found = self.names.of("option").get(name)
            case ("components", kind, "fields", name, "default"):
                found = self.names.of("field", kind).get(name)
            case ("components", kind, "items", _, name):
                found = self.parts_of(kind).get(name)
            case (*holder, name, "starts_with") if is_at(place[:-1], STATE):
                found = self.names.of(*self.space_at(tuple(holder)) or ("",)).get(name)
        type: t.Type | None = found.thing.type if found else None
        return type

    def typed(self, node: Node, type: t.Type, place: Place) -> Iterator[Part]:
        if isinstance(t.core(type), t.Code):
            yield from self.field_code(node, type, place[1], place[4 - (place[2] == "fields")])
        elif isinstance(node, Scalar) and self.is_computed(node, type, place):
            yield Code(node, "formula", self.old_value(node, type), type)
        elif type != t.Collection(t.STEP):  # a shape is drawn, and has no names
            yield from value_parts(self.names, node, type, self.names.of("seat"))

    def is_computed(self, scalar: Scalar, type: t.Type, place: Place) -> bool:
        if type != t.TEXT and re.search(r"\bvalue\b", scalar.text):
            return isinstance(type, t.Int)
        if place[-1] != "starts_with" or isinstance(type, t.Per) or scalar.text == "all":
            return False
        try:
            read_value(replace(self.symbols, report=Report()), scalar, type)
        except UNREADABLE:
            return True
        return False

    def old_value(self, node: Node, type: t.Type) -> dict[Local, Symbol]:
        return self.given(node, value=type) if "value" in getattr(node, "text", "") else {}

    def given(self, node: Node, **types: t.Type) -> dict[Local, Symbol]:
        """`this` and the like, which come with the place."""
        made = (Local(name, type, node.span) for name, type in types.items())
        return {local: Symbol(("given",), local.name, local) for local in made}

    def parameters(self, owner: Space, locals: Iterable[Local]) -> dict[Local, Symbol]:
        return {local: Symbol(("parameter", *owner), local.name, local) for local in locals}

    def field_code(self, node: Node, type: t.Type, kind: str, field: str) -> Iterator[Part]:
        if isinstance(type, t.Per):
            for entry in entries(node):
                yield Name(entry.key, self.names.members(type.key))
                yield from self.field_code(entry.value, type.value, kind, field)
        elif isinstance(type, t.Code):
            made = [Local(name, wanted, node.span) for name, wanted in type.parameters]
            locals = self.parameters(("field", kind, field), made)
            locals |= self.given(node, this=self.symbols.kinds[kind])
            for step in [entry.value for entry in entries(node)] or [node]:
                if isinstance(step, Scalar) and type.result:
                    locals |= self.old_value(step, type.result)
                    yield Code(step, "formula", locals, type.result, sees_me=False)
                elif isinstance(step, Scalar):
                    yield Code(step, "block", locals)

    def scalar(self, node: Scalar, place: Place, schema: Schema) -> Iterator[Part]:
        names = self.names
        if words := schemas.words(schema):
            yield Name(node, plain("setting", *words))
        elif is_at(place, "extends"):
            yield Link(node)
        elif is_at(place, "players, enums *, components * per_player"):
            spaces = {"players": ("seat",), "enums": ("word", place[-1])}
            if node.text.isidentifier():
                yield Name(node, {}, spaces.get(place[0], ("set",)))
        elif is_at(place, "components * back, components * rows columns *"):
            yield Words(node, either(self.parts_of(place[1]), plain("setting", "id", "copies")))
        elif is_at(place, "phases * next, phases * next to"):
            yield Name(node, either(names.of("entry", "phases"), plain("keyword", "end")))
        elif is_at(place, "options *"):
            yield from self.walk(node, (*place, "default"), {})
        elif is_at(place[:4], "components * fields *"):
            yield from self.type_text(node, ("field", place[1], place[3]))
        elif is_at(place, STATE) and re.search(r"\bvalue\b", node.text):
            yield from self.walk(node, (*place, "starts_with"), {})
        elif is_at(place[:-1], STATE) and place[-1] == "zone":
            yield Name(node, names.of("kind"))
        elif is_at(place, f"{STATE}, options * type") or (
            is_at(place[:-1], STATE) and place[-1] in ("type", "per")
        ):
            yield from self.type_text(node, place)
        elif place and not is_at(place, PROSE) and not is_at(place[:3], "components * rows"):
            types = schema.get("type", "string")
            if ("string" in types and not is_at(place[:-1], _ITEM)) or place[-1] == "copies":
                yield self.code(node, place)

    def code(self, node: Scalar, place: Place) -> Code:
        """Whatever is nothing else is an expression, so a new section needs no case here."""
        sort, name, locals = _SECTIONS.get(place[0], ""), "".join(place[1:2]), {}
        if is_at(place[:4], _ITEM) and len(place) > 5 and place[1] in self.symbols.kinds:
            sort, name = _POWERS.get(place[4], ""), place[5]
            locals = self.given(node, this=self.symbols.kinds[place[1]])
            locals |= self.given(node, actor=t.PLAYER) if sort == "event" else {}
        owner = self.names.of(sort).get(name)
        locals |= self.parameters((sort, name), getattr(owner and owner.thing, "parameters", ()))
        if is_at(place, BLOCKS) or is_at(place[:-1], BLOCKS):
            return Code(node, "block", locals)
        result = None
        if owner and sort == "formula":
            with contextlib.suppress(*UNREADABLE):
                result = owner.thing.define().result
        if place[0] == "components" and sort == "formula":
            return Code(
                node, "formula", locals | self.given(node, value=result or t.INT), result, False
            )
        locals |= self.old_value(node, result or t.INT)
        return Code(node, "formula", locals, sees_me=sort != "formula")

    def table(self, node: Node, kind: str) -> Iterator[Part]:
        with contextlib.suppress(*UNREADABLE):
            table = Table.of(node, self.folder)
            if "\n" not in table.file.text.strip():
                yield Link(table.file, is_table=True)
                if not self.provider:
                    return
            if self.names.document:
                described = describe_kind(self.names.document.root, kind)
                headings, report = Headings(described, table.columns), Report()
                grid = open_table(table, headings.fit, self.provider or DISK, report)
                if grid.sheet is None:  # a workbook has no text to point into
                    rows = Rows(grid, headings, header_of(table, grid, headings), report)
                    yield from self.rows(rows, kind)

    def rows(self, rows: Rows, kind: str) -> Iterator[Part]:
        grid, records = rows.grid, list(rows.records())
        fields = either(self.parts_of(kind), plain("setting", "id", "copies"))
        for columns in dict.fromkeys([rows.columns, *(record.columns for record in records)]):
            header = columns.header
            for column in columns.unknown:
                yield Name(grid.scalar(header, column), fields, beside=tuple(header.texts))
            for path in columns.given.values():
                blank: Node = Scalar("", path[0].span)
                for key in reversed(path):
                    blank = Mapping(key.span, {key.text: Entry(key, blank)})
                yield from self.item(blank, kind)
        for name, record in zip(
            name_records(records, rows.headings.kind, ()), records, strict=True
        ):
            yield Name(Scalar(name, record.span), self.names.of("item", kind), ("item", kind))
            yield from self.item(record.fields, kind)

    def item(self, fields: Node, kind: str) -> Iterator[Part]:
        schema = schemas.schema("rules")
        for key in (place := ("components", kind, "items", "")):
            schema = schemas.under(schema, key)
        return self.walk(fields, place, schema)
