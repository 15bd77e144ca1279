"""Declares variables and zones: the table's, each player's, and those on items."""

from __future__ import annotations

import re
from typing import Any

from boardwright.diagnostics import Note, RulesError, error, misspelling
from boardwright.files.names import KEYWORDS, RESERVED
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, child, is_blank, text_of
from boardwright.files.variants.edits import original
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check.expressions import Expressions
from boardwright.language.check.literals import PLAIN_FLAGS
from boardwright.language.check.signatures import key_type, named_type, read_type
from boardwright.language.check.values import read_value, single
from boardwright.language.symbols import SymbolTable, check_name
from boardwright.language.syntax.parser import parse
from boardwright.rules.declare.edits import read_edited

ITEM_KEYS = frozenset({"id", "copies", "when", "modify", "actions"})


def _literal_type(node: Node | None) -> t.Type | None:
    text = text_of(node).lower()
    return t.INT if re.fullmatch(r"-?\d+", text) else t.BOOL if text in ("true", "false") else None


def declare_variable(symbols: SymbolTable, entry: Entry, holder: t.Type | None) -> t.Variable:
    node, span = entry.value, entry.key.span
    reserved = (
        RESERVED if holder is None else KEYWORDS | (ITEM_KEYS if holder != t.PLAYER else set())
    )
    name = check_name(entry.key.text, span, reserved)
    if holder is None and name in symbols.options:
        note = Note("the option is here", symbols.options[name].span)
        raise error("duplicate", f"`{name}` is already an option", span, "rename one", note)
    if not isinstance(node, Mapping):
        if is_blank(node):
            hint = "give it a start such as `0` or `false`, a type, or `{zone: Kind}`"
            raise error("bad-type", f"`{name}` does not say what it holds", span, hint)
        if misspelling(text_of(node), ["true", "false"]) and not symbols.declares(text_of(node)):
            read_value(symbols, node, t.BOOL)  # says what is wrong with the flag
        if re.fullmatch(r"-?\d+[.,]\d+", text_of(node)):
            read_value(symbols, node, t.INT)  # says what is wrong with the number
        return t.Variable(
            name, _literal_type(node) or read_type(symbols, single(node, "a type")), span, holder
        )
    seen_by: Any = text_of(node.get("seen_by")) or "everyone"
    variable = t.Variable(name, _declared_type(symbols, node), span, holder, seen_by)
    variable.active = text_of(node.get("active")) == "true"
    for key in "active", "when_empty", "per":
        if key in node.entries and not variable.is_zone:
            hint = "add `zone: Kind`" + (", or write `type: int per …`" if key == "per" else "")
            raise error("unknown-key", f"only a zone has `{key}`", node.entries[key].key.span, hint)
    if variable.is_private and not variable.has_owner:
        place, hint = (
            node.entries["seen_by"].value.span,
            "move it under `player`, or write `nobody`",
        )
        raise error("bad-value", f"`{name}` is shared, so it has no owner", place, hint)
    if variable.is_hidden and t.core(variable.type) in (t.INT, t.TEXT, t.STEP):
        hint = "give it a range, such as `type: 0..20`, so that agents can guess at it"
        raise error("bad-type", f"`{name}` is hidden, so its values must be few", span, hint)
    return variable


def _declared_type(symbols: SymbolTable, node: Mapping) -> t.Type:
    zone, declared, per = node.get("zone"), node.get("type"), node.get("per")
    if zone is None:
        if declared:
            return read_type(symbols, single(declared, "a type"))
        if literal := _literal_type((start := node.get("starts_with")) and original(start)):
            return literal
        raise error(
            "missing-key", "this state has no type", node.span, "add `type: …` or `zone: …`"
        )
    if declared:
        raise error("unknown-key", "a zone has no `type`", declared.span, "keep `zone` or `type`")
    if text_of(zone) not in symbols.kinds:
        raise symbols.unknown(text_of(zone), "a kind of component", zone.span, symbols.kinds)
    kind = named_type(symbols, text_of(zone), zone.span)
    assert isinstance(kind, t.Kind)
    return t.Per(t.Zone(kind), key_type(symbols, text_of(per), per.span)) if per else t.Zone(kind)


def read_start(symbols: SymbolTable, variable: t.Variable, node: Node) -> None:
    """A start is a plain value or, for the table and the players, an expression."""
    start = node if _literal_type(node) else child(node, "starts_with")
    if start is None or is_blank(start):
        return
    type = variable.type
    try:
        if _is_declared_name(symbols, text_of(start), type):
            raise error("bad-value", f"`{text_of(start)}` is not a plain value", start.span)
        variable.start = read_edited(symbols, start, type)
    except RulesError as problem:
        computable = not isinstance(type, t.Per) and not isinstance(variable.holder, t.Kind)
        if (
            not (computable and isinstance(start, Scalar))
            or problem.diagnostics[0].code == "out-of-range"
        ):
            raise
        symbols.starts[variable] = _computed_start(symbols, variable, start)


def _is_declared_name(symbols: SymbolTable, text: str, type: t.Type) -> bool:
    """A cell may have `Colour` for the word `colour`, but here it is the enum of that name."""
    is_value = text in symbols.members(t.core(type)) or text.lower() in PLAIN_FLAGS
    is_declared = symbols.declares(text) or text in symbols.formulas
    return is_declared and not is_value and type != t.TEXT and not isinstance(type, t.Per)


def _computed_start(symbols: SymbolTable, variable: t.Variable, code: Scalar) -> n.Expression:
    type = variable.type
    if isinstance(type, t.Zone):
        kind, type = type.member, t.Collection(type.member)
        if text_of(code) == "all":
            if variable.holder and not kind.per_player:
                hint = "list the items, or make the kind `per_player`"
                raise error("bad-value", "players cannot each start with `all`", code.span, hint)
            return n.Pieces(
                code.span, type, kind, n.Me(code.span, t.PLAYER) if variable.holder else None
            )
        if text_of(code).isidentifier() and not Expressions(symbols, code, [], False).is_declared(
            text_of(code)
        ):
            known = ["all", *kind.items]
            raise symbols.unknown(text_of(code), t.describe(kind), code.span, known)
    return Expressions(symbols, code, [], False).typed(parse(code, "formula").children[0], type)
