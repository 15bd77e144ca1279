"""The pieces in the box."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import CallGraph


@dataclass(frozen=True, slots=True)
class Piece:
    """One copy of an item. With no `copy`, it is the item's bare name, which equals every copy."""

    item: t.Item
    owner: int = 0
    copy: int | None = 0


def pieces_by_kind(call_graph: CallGraph) -> dict[t.Kind, list[Piece]]:
    """Each owner's pieces in the order declared, and then the bare names that the rules need."""
    symbols, named, found = call_graph.rules.symbols, _named_items(call_graph), {}
    for kind in symbols.kinds.values():
        items = kind.items.values()
        owners = range(1, len(symbols.seats) + 1) if kind.per_player else range(1)
        found[kind] = [Piece(i, o, copy) for o in owners for i in items for copy in range(i.copies)]
        found[kind] += [
            Piece(item, 0, None)
            for item in items
            if not item.copies or (item in named and (item.copies > 1 or kind.per_player))
        ]
    return found


def _items_in(values: list[Any]) -> Iterator[t.Item]:
    for value in (pending := list(values)):
        if type(value) is t.Item:
            yield value
        elif type(value) is tuple:
            pending += value
        elif type(value) is dict:
            pending += value.values()


def _named_items(call_graph: CallGraph) -> set[t.Item]:
    """The items that the rules mention by name, other than to place them at the start."""
    symbols = call_graph.rules.symbols
    values: list[Any] = [option.value for option in symbols.options.values()]
    for node in call_graph.all_nodes():
        if isinstance(node, n.Constant):
            values.append(node.value)
        elif isinstance(node, n.GridItem) and any(i.copies != 1 for i in node.kind.items.values()):
            values.append(node.kind.items)
        elif isinstance(node, n.BuiltinCall) and node.function is Builtin.DISTINCT:
            kind = t.core(node.type)
            values.append(kind.items if isinstance(kind, t.Kind) else None)
    values += [variable.start for variable in call_graph.rules.variables if not variable.is_zone]
    for item in (item for kind in symbols.kinds.values() for item in kind.items.values()):
        values += [item.printed, *(v for key, v in item.start.items() if not key.is_zone)]
    return set(_items_in(values))
