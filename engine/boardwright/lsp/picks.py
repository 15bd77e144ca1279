"""What the words of an action's name stand for, as in `dive blue` or `move young green_2`."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from boardwright.language import tree as n
from boardwright.lsp.names import Choices, Names, Symbol
from boardwright.rules.analysis.call_graph import CallGraph

_VALUES = ("word", "item", "seat")


class _Label(NamedTuple):
    """`body` is what runs when it is taken, which may open with another decision."""

    symbol: Symbol
    body: n.Block


class Picks:
    def __init__(self, names: Names, call_graph: CallGraph | None) -> None:
        self.names, self.call_graph = names, call_graph

    @cached_property
    def first(self) -> list[_Label]:
        """A label in quotes comes last: it mostly follows the name of the effect that it is in."""
        nodes = self.call_graph.all_nodes() if self.call_graph else ()
        found = [label for node in nodes for label in self.labels(node)]
        return sorted(found, key=lambda label: label.symbol.sort == "label")

    @cached_property
    def values(self) -> dict[str, Symbol]:
        spaces = (names for space, names in self.names.spaces.items() if space[0] in _VALUES)
        return {name: symbol for names in spaces for name, symbol in names.items()}

    def labels(self, node: n.Node) -> Iterator[_Label]:
        if isinstance(node, n.Offer):
            for action in [*node.menu.actions, *(effect for _, effect in node.menu.added)]:
                yield _Label(Symbol(("action", node.menu.name), action.name, action), action.body)
        for branch in n.children(node):
            if isinstance(branch, n.Branch):
                call = branch.body[0] if isinstance(node, n.MayRepeat) else None
                symbol = self.names.by_thing.get(id(getattr(call, "effect", None)))
                yield _Label(symbol or Symbol(("label",), branch.label), branch.body)

    def opening(self, body: n.Block, entered: set[n.Effect]) -> n.Node | None:
        for node in n.walk(*body):
            if isinstance(node, n.Call) and node.effect not in entered:
                entered.add(node.effect)
                if found := self.opening(node.effect.body, entered):
                    return found
            elif isinstance(node, n.Decision):
                return node
        return None

    def quoted(self, words: list[str]) -> set[int]:
        """Which words are part of a label of several, and so are no names."""
        labels = [parts for x in self.first if len(parts := x.symbol.name.split()) > 1]
        return {
            at
            for label in labels
            for start in range(len(words))
            if words[start : start + len(label)] == label
            for at in range(start, start + len(label))
        }

    def choices(self, before: list[str], seats: Choices) -> dict[str, Symbol]:
        """What may follow some words. A test may have its own names for the seats."""
        found = self._after(before)
        others = {name: symbol for name, symbol in found.items() if symbol.sort != "seat"}
        return {**seats, **others} if len(others) < len(found) else others

    def _after(self, before: list[str]) -> dict[str, Symbol]:
        labels, values = self.first, {"decline": Symbol(("keyword",), "decline")} | self.values
        while before:
            said = (x for x in labels if before[: len(w := x.symbol.name.split())] == w)
            if not (taken := next(said, None)):
                return self.values
            before, decision = (
                before[len(taken.symbol.name.split()) :],
                self.opening(taken.body, set()),
            )
            labels = list(self.labels(decision)) if decision else []
            binders = (
                [x for x in n.children(decision) if isinstance(x, n.Binder)] if decision else []
            )
            values = dict(self.names.members(binders[0].local.type)) if binders else {}
            if not labels and not binders:  # the decision is in an item's code
                labels, values = self.first, self.values
        return values | {label.symbol.name: label.symbol for label in reversed(labels)}
