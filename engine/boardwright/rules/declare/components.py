"""Declares kinds of component: their fields, grids and items."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

from boardwright import limits
from boardwright.diagnostics import Note, RulesError, Span, error
from boardwright.files.names import KEYWORDS
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Scalar,
    Sequence,
    child,
    entries,
    is_blank,
    text_of,
)
from boardwright.files.variants.merge import is_removal
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check.expressions import Expressions
from boardwright.language.check.literals import SCIENTIFIC, without_times
from boardwright.language.check.signatures import key_type, read_type
from boardwright.language.check.values import default, read_value, single
from boardwright.language.constants import evaluate
from boardwright.language.symbols import AlreadyReported, SymbolTable, check_name
from boardwright.language.syntax.parser import parse
from boardwright.rules.declare import maps
from boardwright.rules.declare.edits import constant, read_edited
from boardwright.rules.declare.state import ITEM_KEYS, declare_variable


class Components:
    """A grid may run over another kind's items, so kinds make theirs on demand."""

    def __init__(self, symbols: SymbolTable, nodes: dict[t.Kind, Node]) -> None:
        self.symbols = symbols
        self.nodes = nodes
        self.started: set[t.Kind] = set()
        self.finished: set[t.Kind] = set()
        self.pieces = 0

    def declare(self, kind: t.Kind) -> None:
        if kind in self.started:
            return
        self.started.add(kind)
        symbols, node = self.symbols, self.nodes[kind]
        with symbols.attempt(kind.name):
            self.declare_parts(kind, node)
            self.make_items(kind, node)
        self.finished.add(kind)

    def declare_parts(self, kind: t.Kind, node: Node) -> None:
        symbols = self.symbols
        if not is_blank(owner := child(node, "per_player")) and owner:
            kind.per_player = check_name(text_of(owner), owner.span, KEYWORDS)
        for entry in entries(child(node, "fields")):
            with symbols.attempt(entry.key.text):
                name = check_name(entry.key.text, entry.key.span, KEYWORDS | ITEM_KEYS)
                type = read_type(symbols, _field_type(entry), may_be_code=True)
                kind.fields[name] = t.Field(name, type, entry.key.span)
        for entry in entries(child(node, "grid")):
            kind.axes.append(self.axis(kind, entry))
        for entry in entries(child(node, "state")):
            with symbols.attempt(entry.key.text):
                if field := kind.fields.get(entry.key.text):
                    message, note = f"`{field.name}` is already a field", Note("here", field.span)
                    raise error("duplicate", message, entry.key.span, "rename one", note)
                kind.state[entry.key.text] = declare_variable(symbols, entry, kind)
        radius = child(node, "radius")
        is_round = radius is not None and not is_blank(radius)
        maps.declare_form(
            symbols, kind, node, constant(symbols, radius, t.INT) if radius and is_round else None
        )
        back = child(node, "back")
        for shown in back.items if isinstance(back, Sequence) else [back] if back else []:
            with symbols.attempt():
                if text_of(shown) not in kind.fields:
                    raise symbols.unknown(
                        text_of(shown), f"a field of {kind}", shown.span, kind.fields
                    )
                kind.back.append(kind.fields[text_of(shown)])

    def axis(self, kind: t.Kind, entry: Entry) -> t.Axis:
        symbols, code = self.symbols, single(entry.value, "a range, an enum or a kind")
        name = check_name(entry.key.text, entry.key.span, KEYWORDS | ITEM_KEYS)
        values: list[Any]
        if ".." in code.text:
            run = Expressions(symbols, code, [], True).value(parse(code, "formula").children[0])
            if not isinstance(run, n.Binary) or run.type != t.Collection(t.INT) or run.op != "..":
                raise error("bad-type", "this is not a range of numbers", code.span, "write `1..8`")
            low, high = evaluate(run.left), evaluate(run.right)
            if not 0 <= low <= high <= limits.PIECES:
                hint = f"count upwards, between 0 and {limits.PIECES:,}"
                raise error("bad-type", f"a grid cannot run from {low} to {high}", code.span, hint)
            type: t.Type = t.Int(low, high)
            values = list(range(low, high + 1))
        else:
            type = key_type(symbols, text_of(code), code.span)
            if isinstance(type, t.Kind):
                self.declare(type)
                if type not in self.finished or type.per_player:
                    hint = "run it over an enum, a range or another shared kind"
                    raise error("bad-type", f"this grid cannot run over `{type}`", code.span, hint)
            values = list(symbols.members(type).values())
        field = kind.fields.setdefault(name, t.Field(name, type, entry.key.span))
        if not t.alike(t.required(field.type), type):
            message, note = (
                f"the field `{name}` is not {t.describe(type)}",
                Note("here", field.span),
            )
            raise error(
                "bad-type", message, code.span, "drop the field: an axis is one already", note
            )
        return t.Axis(field, values)

    def copies(self, node: Node | None, otherwise: int) -> int:
        if node is None or is_blank(node):
            return otherwise
        text = text_of(node)
        if without_times(text) != text and text not in self.symbols.options:
            node = Scalar(without_times(text), node.span)
        if re.search(r"[^\W\d]|[*(]", text_of(node)) and not SCIENTIFIC.fullmatch(text_of(node)):
            node = Scalar(str(constant(self.symbols, node, t.INT)), node.span)
        count = read_value(self.symbols, node, t.INT)
        assert isinstance(count, int)
        if count < 0:
            message, hint = f"the box cannot hold {count} copies", "write 0 or more"
            raise error("out-of-range", message, node.span, hint)
        return count

    def count(self, pieces: int, span: Span) -> None:
        if pieces > limits.PIECES:
            message = f"the game is over the item limit of {limits.PIECES:,} pieces"
            raise error("limit", message, span, "use fewer items, copies or cells")

    def make_items(self, kind: t.Kind, node: Node) -> None:
        symbols, copies = self.symbols, self.copies(child(node, "copies"), 1)
        self.count(math.prod(len(axis.values) for axis in kind.axes), kind.span)
        for cell in (
            itertools.product(*(range(len(a.values)) for a in kind.axes)) if kind.axes else ()
        ):
            if not maps.is_within_radius(kind, cell):
                continue
            values: list[Any] = [axis.values[i] for axis, i in zip(kind.axes, cell, strict=True)]
            words = [kind.name.lower()] * isinstance(values[0], int)
            name = "_".join(words + [str(getattr(value, "name", value)) for value in values])
            name = name.replace("-", "m")
            printed = {axis.field: value for axis, value in zip(kind.axes, values, strict=True)}
            kind.items[name] = t.Item(kind, name, kind.span, copies, printed, cell=cell)
        if border := maps.grid_named(symbols, node):
            self.declare(border[1])
            if border[1].name in symbols.broken:
                raise AlreadyReported
            maps.make_parts(kind, *border)
        for entry in entries(child(node, "items")):
            name, span = entry.key.text, entry.key.span
            with symbols.attempt(name):
                if is_removal(entry.value):
                    if not kind.items.pop(name, None):
                        raise symbols.unknown(name, t.describe(kind), span, kind.items)
                    continue
                item = kind.items.setdefault(name, t.Item(kind, check_name(name, span), span))
                item.span, item.copies = span, self.copies(child(entry.value, "copies"), copies)
        if border:
            maps.join_parts(kind, *border[:2])
        sets = len(symbols.seats) if kind.per_player else 1
        added = sets * sum(max(1, item.copies) for item in kind.items.values())
        self.count(self.pieces + added, kind.span)
        self.pieces += added
        if not kind.items:
            hint = "give it `items`, `rows` or a `grid`"
            raise error("missing-key", f"`{kind}` has no items", kind.span, hint)


def _field_type(field: Entry) -> Scalar:
    declared = field.value.get("type") if isinstance(field.value, Mapping) else field.value
    if declared is None:
        hint = "write `{type: int, default: 1}`"
        raise error("missing-key", f"`{field.key.text}` needs `type`", field.key.span, hint)
    return single(declared, "a type")


def given_items(kind: t.Kind, node: Node) -> Iterator[tuple[t.Item, Node | None]]:
    """Each item with what the rules give it, and the defaults of the fields left blank."""
    defaults = {
        field.key.text: Entry(field.key, value)
        for field in entries(child(node, "fields"))
        if (value := child(field.value, "default")) and field.key.text in kind.fields
    }
    for item in kind.items.values():
        given = child(node, "items", item.name)
        axes = [axis.field.name for axis in kind.axes if item.cell]
        blank = {k: e for k, e in defaults.items() if is_blank(child(given, k)) and k not in axes}
        own = {entry.key.text: entry for entry in entries(given)}
        yield item, Mapping(item.span, own | blank) if blank else given


def read_item(symbols: SymbolTable, item: t.Item, node: Node | None, on_grid: bool) -> None:
    """Reads an item's fields and starting state. Its code is checked later."""
    kind, errors = item.kind, symbols.report.error_count
    if isinstance(node, Mapping):
        for entry in entries(node):
            try:  # a table has many cells, and `attempt` is slow to enter
                _read_part(symbols, item, entry)
            except (RulesError, AlreadyReported):
                with symbols.attempt():
                    raise
    for field in kind.fields.values():
        if field not in item.printed:
            item.printed[field] = default(symbols, field.type)
            is_axis = any(axis.field is field for axis in kind.axes)
            needed = isinstance(field.type, t.Enum | t.Kind) or (
                is_axis and isinstance(field.type, t.Int)
            )
            if (
                needed
                and symbols.report.error_count == errors
                and is_blank(child(node, field.name))
            ):
                errors = -1
                _report_missing(symbols, item, field, on_grid)


def _report_missing(symbols: SymbolTable, item: t.Item, field: t.Field, on_grid: bool) -> None:
    hint = f"give it one, or declare the field as `optional {field.type}`"
    if item.cell is None and on_grid:
        cells = [name for name, other in item.kind.items.items() if other.cell]
        with symbols.attempt():
            raise symbols.unknown(item.name, f"on the grid of {item.kind}", item.span, cells)
    else:
        symbols.report.error("missing-key", f"`{item.name}` has no `{field.name}`", item.span, hint)


def _read_field(symbols: SymbolTable, field: t.Field, node: Node) -> t.Value:
    """A column of a long table holds the same few values over and over."""
    if not isinstance(node, Scalar) or field.type is t.TEXT:
        return read_edited(symbols, node, field.type)
    if known := symbols.values_read.get((field, node.text)):
        symbols.fill(known[1], node.span)
        return known[0]
    filled, said = symbols.values_filled, len(symbols.report.diagnostics)
    value = read_value(symbols, node, field.type)
    if len(symbols.report.diagnostics) == said:
        symbols.values_read[field, node.text] = value, symbols.values_filled - filled
    return value


def _read_part(symbols: SymbolTable, item: t.Item, entry: Entry) -> None:
    kind, name = item.kind, entry.key.text
    if field := kind.fields.get(name):
        if item.cell and any(axis.field is field for axis in kind.axes):
            message = f"the grid sets the `{name}` of `{item.name}`"
            raise error("read-only", message, entry.key.span, "leave it out")
        if not isinstance(t.core(field.type), t.Code) and not is_blank(entry.value):
            item.printed[field] = _read_field(symbols, field, entry.value)
    elif variable := kind.state.get(name):
        item.start[variable] = read_edited(symbols, entry.value, variable.type)
    elif name not in ITEM_KEYS - {"id"}:
        if kind.name in symbols.broken:
            raise AlreadyReported
        known = [*kind.fields, *kind.state, *sorted(ITEM_KEYS - {"id"})]
        raise symbols.unknown(name, f"a field of {kind}", entry.key.span, known)
