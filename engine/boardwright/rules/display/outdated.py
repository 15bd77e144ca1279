"""Finds the phrases that a variant or a setting has made untrue, lest a card lie."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from boardwright.files.nodes import Node, child, entries
from boardwright.files.variants.layers import Layer
from boardwright.files.variants.merge import name_of
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import nodes_of
from boardwright.rules.looks import Named, Phrase, slots_of
from boardwright.rules.model import Rules


def _names(node: Node | None) -> set[str]:
    return {name_of(entry.key) for entry in entries(node)}


class Changes:
    """What is given by the settings, and by `layers` that a phrase's author knew nothing of."""

    def __init__(self, rules: Rules, layers: Sequence[Layer], settings: Collection[str]) -> None:
        self.rules, symbols = rules, rules.symbols
        self.code: set[object] = set()
        self.keys: dict[tuple[str, str], set[str]] = defaultdict(set)  # by kind and item
        self.tables: set[str] = set()
        for root in (layer.root for layer in layers):
            self.code |= {symbols.effects.get(name) for name in _names(root.get("effects"))}
            self.code |= {rules.formulas.get(name) for name in _names(root.get("formulas"))}
            for entry in entries(root.get("actions")):
                if menu := symbols.menus.get(name_of(entry.key)):
                    self.code |= {a for a in menu.actions if a.name in _names(entry.value)}
            for kind in entries(root.get("components")):
                self.tables |= {name_of(kind.key)} if child(kind.value, "rows") else set()
                for item in entries(child(kind.value, "items")):
                    self.keys[name_of(kind.key), name_of(item.key)] |= _names(item.value)
        for kind_name, item_name, key, *_ in (s.split(".") for s in settings if s.count(".") > 1):
            self.keys[kind_name, item_name].add(key)

    def outdate(self, thing: Named, phrase: Phrase) -> bool:
        """A phrase follows the fields that it has in braces, and nothing else."""
        if not (self.code or self.keys or self.tables):
            return False
        if isinstance(thing, t.Item):
            followed = {"name", "copies", *(slot.name for slot in slots_of(phrase))}
            is_changed = thing.kind.name in self.tables or self._given(thing) - followed
            return bool(is_changed) or self._reach(list(self._code_on(thing)))
        if isinstance(thing, n.Effect) and any("actions" in self._given(i) for i in thing.items):
            return True
        return isinstance(thing, n.Effect | n.Formula) and self._reach([thing])

    def _given(self, item: t.Item) -> set[str]:
        return self.keys.get((item.kind.name, item.name), set())

    def _code_on(self, item: t.Item) -> Iterator[n.Effect | n.Formula]:
        symbols = self.rules.symbols
        all_code: list[Any] = [code for field in item.kind.fields.values() for code in field.code]
        all_code += [r.effect for event in symbols.events.values() for r in event.reactions]
        all_code += [code for menu in symbols.menus.values() for _, code in menu.added]
        for formula in self.rules.formulas.values():
            if own := [code for holder, code in formula.modifiers if holder is item]:
                yield from (formula, *own)
        yield from (code for code in all_code if item in code.items)

    def _reach(self, pending: list[n.Effect | n.Formula]) -> bool:
        """Whether any of this code has changed, or any that it calls by name."""
        seen = set(pending)
        for unit in pending:
            for node in n.walk(*nodes_of(unit)):
                if isinstance(node, n.Call | n.FormulaCall):
                    called = node.effect if isinstance(node, n.Call) else node.formula
                    called = node.written[0] if node.written else called
                    pending += {called} - seen
                    seen.add(called)
        return not self.code.isdisjoint(seen)
