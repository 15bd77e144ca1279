"""Follows secrets through locals, formulas and the variables that hold items."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator
from typing import TypeAlias

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    called_by,
    reached_by,
    tested_by,
    variable_of,
)

Carrier: TypeAlias = n.Local | n.Formula | t.Variable
Flow: TypeAlias = tuple[Carrier, n.Expression]


class Taint:
    """`carriers` has all that can be reached from the `seeds`, or from state that `is_source`."""

    def __init__(
        self, flows: list[Flow], is_source: Callable[[t.Variable], bool], seeds: Iterable[Carrier]
    ) -> None:
        self.is_source, self.carriers = is_source, set(seeds)
        self._asking: set[n.Possible] = set()
        while found := {to for to, value in flows if to not in self and self.reaches(value)}:
            self.carriers |= found

    def __contains__(self, carrier: Carrier) -> bool:
        return carrier in self.carriers

    def reaches(self, node: n.Node) -> bool:
        """The size of a zone and the back of a card are no secrets."""
        if (zone := counted_zone(node)) is not None:
            return any(map(self.reaches, naming(zone)))
        if is_back(node):
            return False
        if isinstance(node, n.StateValue):
            if self.is_source(node.variable) or node.variable in self:
                return True
        elif isinstance(node, n.LocalValue):
            return node.local in self
        elif isinstance(node, n.Possible) and node not in self._asking:
            self._asking.add(node)
            is_reached = any(map(self.reaches, tested_by(node.attempt)))
            self._asking.remove(node)
            return is_reached
        elif isinstance(node, n.After):
            nodes = reached_by(node)
            used = {x.variable for x in nodes if isinstance(x, n.StateValue)}
            formulas = (x.formula for x in nodes if isinstance(x, n.FormulaCall))
            cards = (e.this for x in nodes if isinstance(x, n.Emit) for e in called_by(x))
            carried = [*used, *formulas, *cards]
            if any(map(self.is_source, used)) or not self.carriers.isdisjoint(carried):
                return True
        elif isinstance(node, n.Expression) and not self.carriers.isdisjoint(called_by(node)):
            return True
        return any(map(self.reaches, n.children(node)))


def is_back(node: n.Node) -> bool:
    kind = node.item.type if isinstance(node, n.Printed) else None
    return isinstance(node, n.Printed) and isinstance(kind, t.Kind) and node.field in kind.back


def is_me(value: n.Node | None, mine: frozenset[n.Local]) -> bool:
    """`mine` has the parameters that stand for `me`."""
    return isinstance(value, n.Me) or (isinstance(value, n.LocalValue) and value.local in mine)


def given_me(
    formula: n.Formula, arguments: list[n.Expression], mine: frozenset[n.Local]
) -> frozenset[n.Local]:
    """The parameters that stand for `me` in one call of a formula."""
    pairs = zip(formula.parameters, arguments, strict=False)
    return frozenset(local for local, argument in pairs if is_me(argument, mine))


def counted_zone(node: n.Node) -> n.Expression | None:
    """The zone, if only its size is read."""
    if isinstance(node, n.BuiltinCall) and node.function is Builtin.COUNT:
        inner = node.arguments[0]
    elif isinstance(node, n.Unary) and node.op == "truth":
        inner = node.operand
    else:
        return None
    return inner if isinstance(inner.type, t.Zone) else None


def naming(place: n.Expression) -> list[n.Expression]:
    """The holder and the keys, which say which of a variable's places is meant."""
    if isinstance(place, n.Lookup):
        return [*naming(place.per), place.key]
    if isinstance(place, n.StateValue):
        return [place.holder] if place.holder else []
    return [place]


def flows_of(call_graph: CallGraph) -> Iterator[Flow]:
    """Each place that a value is kept, with the value. A formula's arguments count at its call."""
    for unit, nodes in call_graph.nodes.items():
        if isinstance(unit, n.Formula):
            yield unit, unit.value
        for node in nodes:
            if isinstance(node, n.Let):
                yield node.local, node.value
            elif isinstance(node, n.Binder):
                yield node.local, node.source
            elif isinstance(node, n.Assign) and isinstance(t.core(node.target.type), t.Kind):
                yield variable_of(node.target), node.value
            elif isinstance(node, n.Call | n.Run | n.Offer | n.Emit):
                for callee in called_by(node):
                    yield from zip(callee.parameters, node.arguments, strict=False)


def bent_in_secret(call_graph: CallGraph, shown: Container[t.Variable] = ()) -> set[n.Formula]:
    """The formulas that an item can modify from a hidden zone, other than those `shown`."""
    zones = (v for v in call_graph.rules.variables if v.active and v.is_hidden and v not in shown)
    kinds = {t.core(zone.type) for zone in zones}
    formulas = (unit for unit in call_graph.nodes if isinstance(unit, n.Formula))
    return {each for each in formulas if any(item.kind in kinds for item, _ in each.modifiers)}


def locals_in(*nodes: n.Node) -> set[n.Local]:
    return {node.local for node in n.walk(*nodes) if isinstance(node, n.LocalValue)}


def feeding(flows: list[Flow], sinks: Iterable[n.Expression]) -> set[n.Local]:
    """The locals whose values can reach any of the sinks."""
    found: set[n.Local] = set()
    values = list(sinks)
    while fresh := locals_in(*values) - found:
        found |= fresh
        values = [value for to, value in flows if to in fresh]
    return found
