"""Finds which values can depend on what is hidden, and which picks end up hidden."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import CallGraph, called_by, tested_by, zone_variables

Carrier = n.Local | n.Formula | t.Variable


class Secrecy:
    """`tainted` holds each local, formula and item-holding variable that a secret can reach.
    `stored` holds each local whose value can reach hidden state."""

    def __init__(self, call_graph: CallGraph) -> None:
        variables = call_graph.rules.variables
        self.hidden_kinds = {t.core(v.type) for v in variables if v.is_hidden and v.is_zone}
        self.tainted: set[Carrier] = set()
        self.stored: set[n.Local] = set()
        self.asking: set[n.Possible] = set()
        if not any(variable.is_hidden for variable in variables):
            return
        flows = list(_flows(call_graph))
        for unit in call_graph.nodes:
            if isinstance(unit, n.Effect) and unit.this and unit.this.type in self.hidden_kinds:
                self.tainted.add(unit.this)
        while found := {
            to for to, value in flows if to not in self.tainted and self.is_secret(value)
        }:
            self.tainted |= found
        sinks = [
            node.value
            for node in call_graph.all_nodes()
            if isinstance(node, n.Assign) and node.op == "=" and n.is_hidden_counter(node.target)
        ]
        while sinks:
            used = {node.local for node in n.walk(*sinks) if isinstance(node, n.LocalValue)}
            found_locals, self.stored = used - self.stored, self.stored | used
            sinks = [value for to, value in flows if to in found_locals]

    def is_secret(self, node: n.Node) -> bool:
        match node:
            case (
                n.BuiltinCall(function=Builtin.COUNT, arguments=[zone])
                | n.Unary(op="truth", operand=zone)
            ) if isinstance(zone.type, t.Zone):
                return any(map(self.is_secret, _choosing(zone)))
            case n.Printed(field=field, item=item) if (
                isinstance(item.type, t.Kind) and field in item.type.back
            ):
                return False
            case n.StateValue(variable=variable) if variable.is_hidden or variable in self.tainted:
                return True
            case n.Possible() if node not in self.asking:
                self.asking.add(node)
                is_secret = any(map(self.is_secret, tested_by(node.attempt)))
                self.asking.remove(node)
                return is_secret
            case n.LocalValue():
                return node.local in self.tainted
            case n.FormulaCall() | n.CodeCall() if not self.tainted.isdisjoint(called_by(node)):
                return True
        return any(map(self.is_secret, n.children(node)))

    def is_hidden_zone(self, zone: n.Expression) -> bool:
        return any(variable.is_hidden for variable in zone_variables(zone))


def _choosing(zone: n.Expression) -> list[n.Node]:
    """The parts of a zone expression that say which zone it is."""
    if isinstance(zone, n.Lookup):
        return [*_choosing(zone.per), zone.key]
    return list(n.children(zone)) if isinstance(zone, n.StateValue) else [zone]


def _flows(call_graph: CallGraph) -> Iterator[tuple[Carrier, n.Expression]]:
    """Each place that a value is kept, with the value. A formula's arguments count at its call."""
    for unit, nodes in call_graph.nodes.items():
        if isinstance(unit, n.Formula):
            yield unit, unit.value
        for node in nodes:
            match node:
                case n.Let():
                    yield node.local, node.value
                case n.Binder():
                    yield node.local, node.source
                case n.Assign() if isinstance(t.core(node.target.type), t.Kind):
                    root = n.root_of(node.target)
                    assert isinstance(root, n.StateValue)
                    yield root.variable, node.value
                case n.Call() | n.Run() | n.Offer() | n.Emit():
                    for callee in called_by(node):
                        yield from zip(callee.parameters, node.arguments, strict=False)
