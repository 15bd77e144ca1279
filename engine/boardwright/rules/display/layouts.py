"""Reads `display.layout`: where fields go on a card, and where things lie on the table."""

from __future__ import annotations

import re
from collections.abc import Mapping

from boardwright.diagnostics import error
from boardwright.files.nodes import Entry, Scalar, entries, is_blank, text_of
from boardwright.language import types as t
from boardwright.rules.display.reader import Reader, scalars
from boardwright.rules.looks import CARD_AREAS, Layout, Named, Value

_GRID_KEYS = ("origin", "letters", "bands", "sides")
_ZONE_STYLES = ("spread", "stack")


def read_layout(reader: Reader, entry: Entry) -> None:
    key = entry.key
    holders: list[t.Kind | t.Variable | str] = [key.text]
    if key.text not in ("table", "player"):
        holders = reader.things(key, t.Kind | t.Variable, "a kind, a zone, `table` or `player`")
    for holder in holders:
        layout = reader.display.layouts.setdefault(holder, Layout())
        for part in entries(entry.value):
            if not is_blank(part.value):
                with reader.attempt(part.key):
                    _check_suits(holder, part)
                    _read_part(reader, holder, part, layout)


def _check_suits(holder: t.Kind | t.Variable | str, part: Entry) -> None:
    key, value = part.key.text, text_of(part.value)
    if key == "style" and value in _ZONE_STYLES:
        suits, what = isinstance(holder, t.Variable) and holder.is_zone, "a zone"
    elif key == "style" or key in _GRID_KEYS:
        suits, what = isinstance(holder, t.Kind) and len(holder.axes) == 2, "a grid with two axes"
    elif key == "rows":
        suits, what = not isinstance(holder, t.Variable), "a kind, `table` or `player`"
    else:
        suits, what = isinstance(holder, t.Kind), "a kind"
    if not suits:
        said = f"style: {value}" if key == "style" else key
        message = f"`{said}` is for {what}, which `{getattr(holder, 'name', holder)}` is not"
        raise error("bad-layout", message, part.key.span, "move it or delete it")


def _read_part(
    reader: Reader, holder: t.Kind | t.Variable | str, part: Entry, layout: Layout
) -> None:
    key, node = part.key.text, part.value
    if key in ("origin", "style"):
        setattr(layout, key, text_of(node))
    elif key == "letters":
        layout.letters = text_of(node) == "true"
    elif key == "rows":
        assert not isinstance(holder, t.Variable)
        layout.rows = _rows(reader, holder, scalars(node))
    elif key == "sides":
        layout.sides = {e.key.text: v for e in entries(node) for v in _value(reader, e)}
    elif isinstance(holder, t.Kind):
        _read_kind_part(reader, holder, part, layout)


def _read_kind_part(reader: Reader, kind: t.Kind, part: Entry, layout: Layout) -> None:
    def field(node: Scalar) -> t.Field:
        return reader.member(node, 0, node.text, kind.fields, f"a field of {kind}")

    key, node = part.key.text, part.value
    if key in CARD_AREAS:
        for each in scalars(node):
            with reader.attempt(each):
                layout.areas.setdefault(key, []).append(field(each))
    elif key == "colour":
        layout.colour = field(scalars(node)[0])
    elif key == "if_blank":
        layout.if_blank = {field(entry.key): text_of(entry.value) for entry in entries(node)}
    elif key == "bands":
        for entry in entries(node):
            for value in _value(reader, entry):
                layout.bands |= dict.fromkeys(_band(kind, entry.key), value)
    else:
        flags = {name: state for name, state in kind.state.items() if state.type == t.BOOL}
        for entry in entries(node):
            for test in scalars(entry.value):
                name = test.text.removeprefix("not ").lstrip()
                start = len(test.text) - len(name)
                reader.member(test, start, name, flags, f"a flag in the state of {kind}")
                layout.shown_if[field(entry.key)] = name, not start


def _value(reader: Reader, entry: Entry) -> list[Value]:
    names = scalars(entry.value)
    return reader.things(names[0], Value, "a word, an item or a seat")[:1] if names else []


def _band(kind: t.Kind, key: Scalar) -> list[t.Value]:
    """The rows that `4` or `1..3` stands for."""
    axis = kind.axes[1]
    names = [str(getattr(value, "name", value)) for value in axis.values]
    ends = [end.strip() for end in key.text.split("..")]
    if len(ends) > 2 or not set(ends) <= set(names) or sorted(ends, key=names.index) != ends:
        hint = f"write one, or a range such as `{names[0]}..{names[-1]}`"
        raise error("bad-layout", f"`{key.text}` is no {axis.field.name} of {kind}", key.span, hint)
    return axis.values[names.index(ends[0]) : names.index(ends[-1]) + 1]


def _rows(reader: Reader, holder: t.Kind | str, lines: list[Scalar]) -> list[list[str | None]]:
    known: Mapping[str, Named]
    if isinstance(holder, t.Kind):
        known, what = holder.items, f"an item of {holder}"
    else:
        state = reader.symbols.table if holder == "table" else reader.symbols.player
        known, what = {**reader.symbols.kinds, **state}, f"a kind, or state under `{holder}`"
    rows: list[list[str | None]] = []
    placed: set[str] = set()
    for node in lines:
        for line in re.finditer(r"[^\n]*\S", node.text):
            rows.append([])
            for word in re.finditer(r"[^\s,]+", line[0]):
                name, start = word[0], line.start() + word.start()
                if name in placed:
                    span = node.span_at(start, len(name))
                    raise error("duplicate", f"`{name}` is laid out twice", span, "delete one")
                if name != ".":
                    reader.member(node, start, name, known, what)
                    placed.add(name)
                rows[-1].append(None if name == "." else name)
    return rows
