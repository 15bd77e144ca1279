"""Finds the picks of a number that stand for a piece, as `i` does in `row[i - 1]`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from boardwright.compiler.program import Program
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.taint import Carrier, flows_of


class Numbered(NamedTuple):
    """A pick plus `offset` is a place in the table's or the picker's zone, from the bottom."""

    zone: t.Variable
    offset: int


def numbered_picks(program: Program) -> dict[n.Local, Numbered]:
    """Only where all can see the zone and its order. Of several zones, the first is taken."""
    sources: dict[Carrier, list[n.Expression]] = defaultdict(list)
    for carrier, value in flows_of(program.call_graph):
        sources[carrier].append(value)
    for node in program.call_graph.all_nodes():
        if isinstance(node, n.FormulaCall):
            for parameter, argument in zip(node.formula.parameters, node.arguments, strict=False):
                sources[parameter].append(argument)

    def origins(index: n.Expression, seen: set[n.Local]) -> Iterator[tuple[n.Local, int]]:
        match index:
            case n.LocalValue(local=local) if local not in seen:
                seen.add(local)
                yield local, 0
                for source in sources[local]:
                    yield from origins(source, seen)
            case n.Binary(op="+" | "-", right=n.Constant(value=int(step))):
                for local, offset in origins(index.left, seen):
                    yield local, offset + (step if index.op == "+" else -step)

    found: dict[n.Local, Numbered] = {}
    for node in program.call_graph.all_nodes():
        match node:
            case n.Nth(collection=n.StateValue(variable=zone, holder=None | n.Me())):
                if zone.is_zone and not (zone.is_hidden or zone in program.layout.shuffled):
                    for local, offset in origins(node.index, set()):
                        found.setdefault(local, Numbered(zone, offset))
    return found
