"""A game's document with its items' values spelt as the checker understood them."""

from __future__ import annotations

import re
from itertools import groupby
from typing import Any

from boardwright.files.nodes import Entry, Mapping, Node, Scalar, Sequence, child, entries
from boardwright.files.variants.edits import is_edit
from boardwright.language import types as t
from boardwright.language.symbols import SymbolTable

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]*")
_PLAIN_TERM = re.compile(r"(?:-?[0-9]+ )?(\w+)(?:\.\.(\w+))?")


def value_text(value: Any) -> str:
    """A value as a cell would give it."""
    if isinstance(value, dict):
        terms = [(count, key.name) for key, count in value.items() if count]
    elif isinstance(value, tuple):
        terms = [(len([*same]), member.name) for member, same in groupby(value)]
    elif isinstance(value, t.Step):
        return f"step({value.first}, {value.second})"
    else:
        return (
            str(value).lower()
            if isinstance(value, bool | None)
            else str(getattr(value, "name", value))
        )
    joined = " + ".join(name if count == 1 else f"{count} {name}" for count, name in terms)
    return joined or ("0" if isinstance(value, dict) else "none")


def as_understood(root: Mapping, symbols: SymbolTable) -> Mapping:
    """What is written plainly stays as it is."""
    for kind in symbols.kinds.values():
        kinds, node = root.get("components"), child(root, "components", kind.name)
        if isinstance(kinds, Mapping) and isinstance(node, Mapping) and node.get("items"):
            items = Mapping(node.span)
            for entry in entries(node.get("items")):
                item = kind.items.get(entry.key.text)
                value = _item(symbols, item, entry.value) if item else entry.value
                items.entries[entry.key.text] = Entry(entry.key, value)
            root = root.having("components", kinds.having(kind.name, node.having("items", items)))
    for option in symbols.options.values():
        options, node = root.get("options"), child(root, "options", option.name)
        if (
            isinstance(options, Mapping)
            and isinstance(node, Mapping)
            and is_edit(node.get("default"))
        ):
            node = node.having("default", Scalar(value_text(option.default), node.span))
            root = root.having("options", options.having(option.name, node))
    return root


def _item(symbols: SymbolTable, item: t.Item, node: Node) -> Node:
    if not isinstance(node, Mapping):
        return node
    spelt = Mapping(node.span)
    for name, entry in node.entries.items():
        value = entry.value
        if field := item.kind.fields.get(name):
            value = _spell(symbols, value, item.printed[field], field.type)
        elif variable := item.kind.state.get(name):
            value = _spell(symbols, value, item.start[variable], variable.type)
        elif (
            name == "copies" and isinstance(value, Scalar) and not re.search(r"[^\W\d]", value.text)
        ):
            value = _spell(symbols, value, item.copies, t.INT)
        spelt.entries[name] = Entry(entry.key, value)
    return spelt


def _spell(symbols: SymbolTable, node: Node, value: Any, type: t.Type) -> Node:
    if t.core(type) == t.TEXT or isinstance(t.core(type), t.Code) or _is_plain(symbols, node, type):
        return node
    if isinstance(type, t.Per) and (isinstance(node, Mapping) or not isinstance(type.value, t.Int)):
        spelt = Mapping(node.span)
        for key, entry in value.items():
            inner = _spell(symbols, Scalar("?", node.span), entry, type.value)
            spelt.entries[key.name] = Entry(Scalar(key.name, node.span), inner)
        return spelt
    return Scalar(value_text(value), node.span, quoted=True)


def _is_plain(symbols: SymbolTable, node: Node, type: t.Type) -> bool:
    if isinstance(node, Sequence):
        return all(_is_plain(symbols, member, type) for member in node.items)
    if isinstance(node, Mapping):
        return isinstance(type, t.Per) and all(
            key in symbols.members(type.key) and _is_plain(symbols, entry.value, type.value)
            for key, entry in node.entries.items()
        )
    text, core = node.text, t.core(type)
    if text in ("", "none") or (isinstance(core, t.Int) and _PLAIN_NUMBER.fullmatch(text)):
        return True
    if core in (t.BOOL, t.STEP):
        return text in ("true", "false") or (core == t.STEP and text != "?")
    members = symbols.members(
        type.key if isinstance(type, t.Per) and isinstance(core, t.Int) else core
    )
    terms = [_PLAIN_TERM.fullmatch(term) for term in text.split(" + ")]
    return all(
        term and all(name in members for name in filter(None, term.groups())) for term in terms
    )
