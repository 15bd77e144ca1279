"""Checks a game's code: effects, menus, formulas, and what items do."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from boardwright import limits
from boardwright.diagnostics import Note, Span, error
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    child,
    entries,
    is_blank,
    to_plain,
    values_in,
)
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check import conversions as to
from boardwright.language.check.expressions import Expressions
from boardwright.language.check.signatures import Key, read_key
from boardwright.language.check.statements import Statements, check_requires
from boardwright.language.check.values import read_member, single
from boardwright.language.symbols import AlreadyReported, Signature, SymbolTable, check_name
from boardwright.language.syntax.parser import parse, refuse_joined_lines


def check_block(
    symbols: SymbolTable, node: Node | None, locals: list[n.Local], may_require: bool
) -> n.Block:
    """Statements, or named steps, which are joined."""
    block: n.Block = []
    for step in [entry.value for entry in entries(node)] if isinstance(node, Mapping) else [node]:
        with symbols.attempt():
            if step and not is_blank(step):
                code = single(step, "statements")
                refuse_joined_lines(code)
                block += Statements(symbols, code, locals, False).block(parse(code, "block"))
    with symbols.attempt():
        check_requires(block, may_require)
    return block


def check_expression(
    symbols: SymbolTable, node: Node, wanted: t.Type | None, locals: list[n.Local] | None = None
) -> n.Expression:
    """With `locals`, it is a formula's body, and cannot see `me`."""
    code = single(node, "an expression")
    if is_blank(code):
        raise error(
            "bad-value", "an expression is needed here", code.span, "write one, or delete the entry"
        )
    scope, tree = (
        Expressions(symbols, code, locals or [], locals is not None),
        parse(code, "formula"),
    )
    if wanted is None:
        return to.storable(scope.value(tree.children[0]))
    return scope.typed(tree.children[0], wanted)


def check_amount(root: Mapping, kinds: dict[t.Kind, Node]) -> None:
    """Counts before parsing, which is slow. Code that reads alike is parsed once."""
    sections = "phases", "actions", "effects", "formulas", "scoring", "invariants", "metrics"
    holders = [root.get(section) for section in sections]
    for kind, node in kinds.items():
        keys = [
            name for name, field in kind.fields.items() if isinstance(t.core(field.type), t.Code)
        ]
        keys += ["when", "modify", "actions"]
        holders += [
            child(item.value, key) for item in entries(child(node, "items")) for key in keys
        ]
    texts = {scalar.text: scalar for holder in holders if holder for scalar in values_in(holder)}
    total = 0
    for text, scalar in texts.items():
        if (total := total + len(text)) > limits.ALL_CODE_CHARACTERS:
            most = f"{limits.ALL_CODE_CHARACTERS:,}"
            message = f"by here, the game's code is over the limit of {most} characters in all"
            raise error("limit", message, scalar.span, "let cards share effects with parameters")


def _fresh(locals: list[n.Local]) -> list[n.Local]:
    return [replace(local) for local in locals]


class Code:
    def __init__(self, symbols: SymbolTable) -> None:
        self.symbols = symbols
        self.formulas: dict[str, n.Formula] = {}
        self.defining: list[str] = []
        self.bodies: list[tuple[n.Effect, Node]] = []
        self.shared: dict[tuple[object, ...], Any] = {}

    def keys(
        self, node: Node | None, reaction: bool = False, zones: bool = False
    ) -> list[tuple[Key, Node]]:
        found = []
        for entry in entries(node):
            self.symbols.unread_keys.append(entry.key.text)
            with self.symbols.attempt():
                found.append((read_key(self.symbols, entry.key, reaction, zones), entry.value))
                self.symbols.unread_keys.pop()
        return found

    def declare(self, root: Mapping) -> None:
        symbols = self.symbols
        for key, _ in self.keys(root.get("events")):
            symbols.events[key.name] = n.Event(key.name, key.span, key.parameters)
        for key, body in self.keys(root.get("effects"), zones=True):
            effect = n.Effect(key.name, f"effect `{key.name}`", key.span, key.parameters)
            symbols.effects[key.name] = effect
            self.bodies.append((effect, body))
        for key, actions in self.keys(root.get("actions")):
            menu = symbols.menus[key.name] = n.Menu(key.name, key.span, key.parameters)
            for name, span, body in self.actions(actions):
                menu.actions.append(
                    n.Effect(name, f"action `{name}`", span, _fresh(key.parameters))
                )
                self.bodies.append((menu.actions[-1], body))
        for key, body in self.keys(root.get("formulas"), zones=True):
            with symbols.attempt(key.name):
                self.check_formula_name(key)
                symbols.formulas[key.name] = Signature(
                    key.span, key.parameters, partial(self.define, key, body)
                )

    def actions(self, node: Node) -> list[tuple[str, Span, Node]]:
        found = []
        for entry in entries(node):
            with self.symbols.attempt():
                name = check_name(entry.key.text, entry.key.span, ["decline"])
                found.append((name, entry.key.span, entry.value))
        return found

    def check_formula_name(self, key: Key) -> None:
        symbols, first = (
            self.symbols,
            t.required(key.parameters[0].type) if key.parameters else None,
        )
        taken: dict[str, Any] = symbols.table | symbols.options
        if first is None:
            check_name(key.name, key.span)
        elif isinstance(first, t.Kind):
            taken = first.fields | first.state
        else:
            taken = symbols.player if first == t.PLAYER else {}
        if other := taken.get(key.name):
            message, note = (
                f"`{key.name}` would have two meanings",
                Note("the other is here", other.span),
            )
            raise error("duplicate", message, key.span, "rename the formula", note)

    def define(self, key: Key, body: Node) -> n.Formula:
        name = key.name
        if name in self.defining:
            circle = " → ".join([*self.defining[self.defining.index(name) :], name])
            hint = "work it out with `count` or `sum`, or use an effect, which may recurse"
            raise error(
                "recursive-formula", f"a formula cannot use itself: {circle}", key.span, hint
            )
        if len(self.defining) > limits.FORMULA_DEPTH:
            message = f"formulas use each other over the limit of {limits.FORMULA_DEPTH} deep"
            raise error("limit", message, key.span, "join some of them")
        if name not in self.formulas and f"{name}()" not in self.symbols.broken:
            self.defining.append(name)
            with self.symbols.attempt(f"{name}()"):
                value = check_expression(self.symbols, body, None, key.parameters)
                self.formulas[name] = n.Formula(
                    name, f"formula `{name}`", key.span, key.parameters, value
                )
            self.defining.pop()
        if name not in self.formulas:
            raise AlreadyReported
        return self.formulas[name]

    def check_bodies(self) -> None:
        for signature in self.symbols.formulas.values():
            with self.symbols.attempt():
                signature.define()
        for effect, body in self.bodies:
            effect.body = check_block(self.symbols, body, effect.parameters, may_require=True)

    def on_item(
        self,
        item: t.Item,
        name: str,
        node: Node,
        parameters: list[n.Local],
        result: t.Type | None,
        place: object,
    ) -> Any:
        """An item's effect, or its formula if there is a `result`. Like code is checked once."""
        key = (item.kind, place, name, repr(to_plain(node)))
        if key not in self.shared:
            self.shared[key] = None
            this, title = n.Local("this", item.kind, node.span), f"`{name}` of `{item.name}`"
            parameters = _fresh(parameters)
            if result:
                value = check_expression(self.symbols, node, result, [*parameters, this])
                self.shared[key] = n.Formula(name, title, node.span, parameters, value, this)
            else:
                body = check_block(self.symbols, node, [*parameters, this], may_require=True)
                self.shared[key] = n.Effect(name, title, node.span, parameters, body, this)
        if self.shared[key] is None:
            raise AlreadyReported
        self.shared[key].items.append(item)
        self.shared[key].item_spans.append(node.span)
        return self.shared[key]

    def field_code(self, item: t.Item, field: t.Field, type: t.Type, node: Node) -> t.Value:
        if is_blank(node):
            return {} if isinstance(type, t.Per) else None
        if isinstance(type, t.Per):
            if not isinstance(node, Mapping):
                hint = f"write `{{key: code}}`, or head a column `{field.name}.key`"
                raise error(
                    "wrong-shape", f"`{field.name}` takes code for each {type.key}", node.span, hint
                )
            return {
                read_member(self.symbols, entry.key, type.key): self.field_code(
                    item, field, type.value, entry.value
                )
                for entry in entries(node)
            }
        assert isinstance(type, t.Code)
        parameters = [n.Local(name, wanted, field.span) for name, wanted in type.parameters]
        code: t.Value = self.on_item(item, field.name, node, parameters, type.result, field)
        if isinstance(code, n.Effect | n.Formula) and len(code.items) == 1:
            field.code.append(code)
        return code

    def check_item(self, item: t.Item, node: Node) -> None:
        symbols = self.symbols
        for entry in entries(node):
            field = item.kind.fields.get(entry.key.text)
            if field and isinstance(t.core(field.type), t.Code):
                with symbols.attempt():
                    item.printed[field] = self.field_code(item, field, field.type, entry.value)
        for key, body in self.keys(child(node, "when"), reaction=True):
            with symbols.attempt():
                event = self.find(key, symbols.events, "an event")
                is_taken = any(local.name == "actor" for local in event.parameters)
                actor = n.Local("" if is_taken else "actor", t.PLAYER, key.span)
                parameters = [*event.parameters, actor]
                effect = self.on_item(item, f"when {key.name}", body, parameters, None, event)
                hears: Any = key.hears
                event.reactions.append(n.Reaction(item, hears, effect))
        for key, body in self.keys(child(node, "modify")):
            with symbols.attempt():
                formula = self.find(key, symbols.formulas, "a formula").define()
                if n.takes_zones(formula):
                    message = f"`{key.name}` takes a zone, so an item cannot modify it"
                    hint = "use it in a formula that takes a player, and modify that"
                    raise error("bad-type", message, key.span, hint)
                type = formula.result
                parameters = [*formula.parameters, n.Local("value", type, key.span)]
                modifier = self.on_item(item, f"modify {key.name}", body, parameters, type, formula)
                formula.modifiers.append((item, modifier))
        for key, actions in self.keys(child(node, "actions")):
            with symbols.attempt():
                menu = self.find(key, symbols.menus, "a menu")
                for name, _, body in self.actions(actions):
                    menu.added.append(
                        (item, self.on_item(item, name, body, menu.parameters, None, menu))
                    )

    def find(self, key: Key, known: dict[str, Any], what: str) -> Any:
        if key.name not in known:
            raise self.symbols.unknown(key.name, what, key.span, known)
        return known[key.name]

    def when_empty(self, variable: t.Variable, entry: Entry) -> None:
        node = child(entry.value, "when_empty")
        if node and not is_blank(node):
            title = f"`when_empty` of `{variable.name}`"
            body = check_block(self.symbols, node, [], may_require=False)
            self.symbols.refills[variable] = n.Effect("when_empty", title, node.span, [], body)
