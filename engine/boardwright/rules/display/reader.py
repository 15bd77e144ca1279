"""Looks names up for `display`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from boardwright.diagnostics import RulesError, error, suggest
from boardwright.files.document import Document
from boardwright.files.nodes import Node, Scalar
from boardwright.files.variants.layers import Layer
from boardwright.language import tree as n
from boardwright.rules.display.names import Names
from boardwright.rules.display.outdated import Changes
from boardwright.rules.looks import Display, Named
from boardwright.rules.model import Rules

T = TypeVar("T", bound=Named | n.Local)


class Reader:
    """With `settings`, a name may be gone because an option has shrunk a grid."""

    def __init__(self, rules: Rules, document: Document, settings: Collection[str]) -> None:
        self.names = Names(rules, document.root.get("effects"))
        self.rules, self.symbols, self.report = rules, rules.symbols, rules.symbols.report
        self.layers = {layer.root.span.source: layer for layer in document.layers}
        self.settings, self.display = settings, Display()
        self.changes: dict[Layer | None, Changes] = {}

    def is_own(self, node: Node) -> bool:
        return node.span.source not in list(self.layers)[:-1]

    def folder_of(self, node: Node) -> Path | None:
        layer = self.layers.get(node.span.source)
        return layer.folder.absolute() if layer else None

    def changes_since(self, node: Node) -> Changes:
        own = self.layers.get(node.span.source)
        if own not in self.changes:
            others = [x for x in self.layers.values() if own and x not in (own, *own.below)]
            self.changes[own] = Changes(self.rules, others, self.settings)
        return self.changes[own]

    @contextmanager
    def attempt(self, key: Scalar) -> Iterator[None]:
        """What a base says of something that its variant lacks is passed over."""
        try:
            yield
        except RulesError as problem:
            is_gone = problem.diagnostics[0].code in ("unknown-name", "bad-layout")
            if is_gone and (self.settings or not self.is_own(key)):
                self.display.idle.append(key)
            else:
                self.report.add(*problem.diagnostics)
                self.report.stop_if_flooded()

    def things(self, node: Scalar, wanted: Any, what: str) -> list[Any]:
        """All that a name stands for. `what` finishes the sentence "`name` is not …"."""
        name = node.text
        found = self.names.find(name, wanted)
        if not found and self.names.is_absent_seat(name):
            return []
        if not found:
            hint = suggest(name, self.names.known(name, wanted)) or "delete this entry"
            raise error("unknown-name", f"`{name[:60]}` is not {what}", node.span, hint)
        in_full = [f"`{full}`" for full in dict.fromkeys(full for full, _ in found)]
        if len(in_full) > 1 and self.is_own(node):
            message = f"`{name}` names {len(in_full)} things, and this is said of them all"
            hint = f"write {' or '.join(in_full[:6])}"
            self.report.warning("ambiguous-name", message, node.span, hint)
        return [thing for _, thing in found]

    def member(self, node: Scalar, start: int, name: str, known: Mapping[str, T], what: str) -> T:
        """One of some `known` things, whose name stands at `start` in a longer text."""
        if name not in known:
            hint = suggest(name, known) or "delete it"
            span = node.span_at(start, len(name))
            raise error("unknown-name", f"`{name[:60]}` is not {what}", span, hint)
        return known[name]


def scalars(node: Node | None) -> list[Scalar]:
    """A list's members. One value is a list of one."""
    members = getattr(node, "items", [node])
    return [member for member in members if isinstance(member, Scalar) and member.text]
