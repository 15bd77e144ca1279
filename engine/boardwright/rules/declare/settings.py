"""What `--set` and its like change: an option, or `Kind.item.field`.

A setting of an item is laid on the document as a variant would be. Printed numbers are read from
tables, so the game that results has the same machine code.
"""

from __future__ import annotations

from collections.abc import Mapping as Settings
from typing import Any

from boardwright.diagnostics import Report, RulesError, Source, Span, error, hints, suggest
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, child, entries, is_blank, text_of
from boardwright.files.variants.items import describe_kind, edit_items, makes_items
from boardwright.language import types as t
from boardwright.language.check.values import default, read_member
from boardwright.language.symbols import SymbolTable

SETTINGS_FILE = "--set"  # what messages name in place of a file
_FORM = "write `Kind.item.field=VALUE`"


def setting_text(value: object) -> str:
    """A Python value as it would be written after `--set name=`."""
    if isinstance(value, list | tuple | set | frozenset):
        members = sorted(value) if isinstance(value, set | frozenset) else value
        return " + ".join(map(setting_text, members))
    if isinstance(value, dict):
        return " + ".join(f"{count} {key}" for key, count in value.items())
    return str(value).lower() if isinstance(value, bool | None) else str(value)


def given(name: str, text: str) -> tuple[list[Scalar], Scalar]:
    """The parts of a setting's name, and its value, each placed in a line of their own."""
    source, parts, column = Source(SETTINGS_FILE, f"{name}={text}"), [], 1
    for part in name.split("."):
        parts.append(Scalar(part, Span(source, 1, column, len(part))))
        column += len(part) + 1
    return parts, Scalar(text, Span(source, 1, column, len(text)), quoted=True)


def set_items(root: Mapping, settings: Settings[str, str], report: Report) -> Mapping:
    """The document with the settings of items laid on. Those of options are only checked."""
    edits: dict[str, list[Mapping]] = {}
    for name, text in settings.items():
        parts, value = given(name, text)
        if len(parts) == 1:
            _check_option(root, parts[0])
            continue
        _check_field(root, parts)
        # A whole `per` is set before its entries, whichever was given first.
        fields, keys = edits.setdefault(parts[0].text, [Mapping(value.span), Mapping(value.span)])
        holder: Node = keys if len(parts) > 3 else fields
        for part in parts[1:]:
            assert isinstance(holder, Mapping)
            inner = value if part is parts[-1] else Mapping(part.span)
            holder = holder.entries.setdefault(part.text, Entry(part, inner)).value
    for kind, changes in edits.items():
        for change in changes:
            root = edit_items(root, kind, change, report) if change.entries else root
    return root


def _unknown(name: Scalar, what: str, known: list[str], otherwise: str | None = None) -> RulesError:
    hint = suggest(name.text, known) or otherwise
    return error("unknown-name", f"`{name.text}` is not {what}", name.span, hint)


def _keys(node: Node | None) -> list[str]:
    return [entry.key.text for entry in entries(node)]


def _check_option(root: Mapping, name: Scalar) -> None:
    if not child(root, "options", name.text):
        for kind in entries(root.get("components")):
            if child(kind.value, "fields", name.text) and (
                items := _keys(child(kind.value, "items"))
            ):
                hint = f"for a field, write `{kind.key.text}.{items[0]}.{name.text}`"
                raise error("unknown-name", f"`{name.text}` is not an option", name.span, hint)
        raise _unknown(name, "an option", _keys(root.get("options")), "this game has no options")


def _check_field(root: Mapping, parts: list[Scalar]) -> None:
    kinds = root.get("components")
    if not (node := child(kinds, parts[0].text)):
        holders = [k.key.text for k in entries(kinds) if child(k.value, "items", parts[0].text)]
        hint = (
            f"write `{holders[0]}.{parts[0].text}`"
            if holders
            else suggest(parts[0].text, _keys(kinds))
        )
        message = f"`{parts[0].text}` is not a kind of component"
        raise error("unknown-name", message, parts[0].span, hints(hint, _FORM))
    if not 3 <= len(parts) <= 4:
        raise error("unknown-name", "this does not name an item's field", parts[-1].span, _FORM)
    name, item, field = parts[:3]
    if not (child(node, "items", item.text) or makes_items(node)):
        raise _unknown(item, f"an item of {name.text}", _keys(child(node, "items")))
    if not child(node, "fields", field.text):
        known = [*describe_kind(root, name.text).types, "copies", "when", "modify"]
        if field.text not in known:
            raise _unknown(field, f"a field of {name.text}", known[:-2])


def check_cells(symbols: SymbolTable, root: Mapping, settings: Settings[str, str]) -> None:
    """A setting makes no item. Which cells a grid has is known only once it is made."""
    for name, text in settings.items():
        kind, *rest = given(name, text)[0]
        if rest and (made := symbols.kinds.get(kind.text)) and made.axes:
            item = made.items.get(rest[0].text)
            if (
                item
                and not item.cell
                and not child(root, "components", kind.text, "items", item.name)
            ):
                cells = [other.name for other in made.items.values() if other.cell]
                raise _unknown(rest[0], f"an item of {made}", cells)


def value_of(symbols: SymbolTable, root: Mapping, name: str) -> Any:
    """What a checked game has for a setting's name. Code is given as its text."""
    if "." not in name:
        return symbols.options[name].value
    kind, item, part, *keys = given(name, "")[0]
    found = symbols.kinds[kind.text].items[item.text]
    field, variable = found.kind.fields.get(part.text), found.kind.state.get(part.text)
    value: Any
    if part.text == "copies":
        return found.copies
    if field and not isinstance(t.core(field.type), t.Code):
        value, type = found.printed[field], field.type
    elif variable:
        value, type = found.start.get(variable, variable.start), variable.type
    else:
        written = child(root, "components", kind.text, "items", *name.split(".")[1:])
        return "" if is_blank(written) else text_of(written)
    if keys and isinstance(type, t.Per):
        value, type = (value or {}).get(read_member(symbols, keys[0], type.key)), type.value
    return default(symbols, type) if value is None else value


def as_defaults(root: Mapping, players: int | None, settings: Settings[str, str]) -> Mapping:
    """The document with the options that were set as its defaults, for only that many players."""
    if players and isinstance(root.get("players"), Scalar):
        root = root.having("players", Scalar(str(players), root.span))
    for name, text in settings.items():
        if isinstance(options := root.get("options"), Mapping) and (option := options.get(name)):
            option = option if isinstance(option, Mapping) else Mapping(option.span)
            option = option.having("default", given(name, text)[1])
            root = root.having("options", options.having(name, option))
    return root
