"""The values that a pick can ever take. Those of a number follow from types and constants."""

from __future__ import annotations

import math
from typing import Any

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout.encoding import Encoding
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import CallGraph, called_by

Bounds = tuple[int, int]
_FULL = t.INT.bounds


def _hull(parts: list[Bounds]) -> Bounds:
    return (min(low for low, _ in parts), max(high for _, high in parts)) if parts else (0, 0)


def _numbers(value: Any) -> list[Bounds]:
    if isinstance(value, dict):
        return [(0, 0), *(bounds for entry in value.values() for bounds in _numbers(entry))]
    return [(value, value)] if isinstance(value, int) else []


class RangeAnalysis:
    def __init__(self, call_graph: CallGraph, codes: Encoding) -> None:
        self.codes = codes
        self.given: dict[n.Local, list[n.Expression]] = {}
        self.known: dict[n.Local | n.Formula, Bounds] = {}
        for node in call_graph.all_nodes():
            if isinstance(node, n.Let | n.Binder):
                self.given[node.local] = [node.value if isinstance(node, n.Let) else node.source]
            for callee in called_by(node):
                for local, argument in zip(
                    callee.parameters, getattr(node, "arguments", ()), strict=False
                ):
                    self.given.setdefault(local, []).append(argument)

    def values(self, binder: n.Binder) -> range:
        if not isinstance(binder.local.type, t.Int):
            return self.codes.domain(binder.local.type)
        low, high = self.bounds(binder.source)
        if high - low >= limits.PICK_NUMBERS:
            message = f"this pick has no known bounds, or over {limits.PICK_NUMBERS:,} numbers"
            hint = "give the state a range, such as `type: 0..50`, or write `min(…, 50)`"
            raise error("unbounded-pick", message, binder.source.span, hint)
        return range(low, high + 1)

    def bounds(self, node: n.Expression) -> Bounds:
        """Of a number, or of the members of a collection of numbers."""
        declared = t.core(node.type)
        low, high = self.derived(node)
        least, most = declared.bounds if isinstance(declared, t.Int) else _FULL
        return max(low, least), min(high, most)

    def derived(self, node: n.Expression) -> Bounds:
        match n.root_of(node):
            case n.Constant(value=value) | n.OptionValue(option=t.Option(value=value)):
                return _hull(_numbers(value))
            case n.Printed(field=field, item=n.Expression(type=t.Kind(items=items))):
                return _hull([b for item in items.values() for b in _numbers(item.printed[field])])
            case n.LocalValue(local=local):
                return self.of_local(local)
            case n.FormulaCall() | n.CodeCall() as call:
                return self.of_formulas(called_by(call))
            case n.Unary(op="-", operand=operand):
                return ir.interval("-", (0, 0), self.bounds(operand))
            case n.Unary(operand=inner) | n.Query(value=inner) | n.Nth(collection=inner):
                return self.bounds(inner)
            case n.Binary(op=op, left=left, right=right):
                a, b = self.bounds(left), self.bounds(right)
                if op in ("union", "fallback"):
                    return _hull([a, b])
                return (
                    (a[0], b[1]) if op == ".." else a if op == "without" else ir.interval(op, a, b)
                )
            case n.Conditional(then=then, otherwise=otherwise):
                return _hull([self.bounds(then), self.bounds(otherwise)])
            case n.ListOf(members=members):
                return _hull([self.bounds(member) for member in members])
            case n.Builtin() as built_in:
                return self.of_built_in(built_in)
        return _FULL

    def of_local(self, local: n.Local) -> Bounds:
        if local not in self.known:
            self.known[local] = _FULL  # what a recursive effect passes itself has no bounds
            if local in self.given:
                self.known[local] = _hull([self.bounds(value) for value in self.given[local]])
        return self.known[local]

    def of_formulas(self, formulas: list[Any]) -> Bounds:
        """Each modifier may work on what the others gave, once for each of its pieces."""
        for formula in formulas:
            if formula not in self.known and not formula.this:
                found = self.bounds(formula.value)
                pieces = sum(len(self.codes.copies(item)) for item, _ in formula.modifiers)
                for _ in range(min(pieces, 100)):
                    for _, modifier in formula.modifiers:
                        self.known[modifier.parameters[-1]] = found
                    found = _hull([found, *(self.bounds(m.value) for _, m in formula.modifiers)])
                self.known[formula] = found if pieces <= 100 else _FULL
        if formulas and not formulas[0].this:
            return self.known[formulas[0]]
        return _hull([(0, 0), *(self.bounds(formula.value) for formula in formulas)])

    def of_built_in(self, node: n.Builtin) -> Bounds:
        argument = node.arguments[0]
        match node.name, argument:
            case "seat", _:
                return _FULL
            case "count", _:
                return 0, self.size(argument)
            case "most", n.Query(binders=[binder]):
                return self.bounds(binder.source)
            case "min" | "max", n.ListOf(members=[first, *rest]):
                found = self.bounds(first)
                for member in rest:
                    found = ir.interval(node.name, found, self.bounds(member))
                return found
        low, high = self.bounds(argument)
        if node.name == "sum":
            return ir.interval("*", (low, high), (0, self.size(argument)))
        return (0, max(-low, high)) if node.name == "abs" else (low, high)

    def size(self, node: n.Expression) -> int:
        match node:
            case n.Expression(type=t.Per()):
                return self.codes.size(node.type)
            case n.Query(binders=binders):
                return min(t.INT_MAX, math.prod(self.size(binder.source) for binder in binders))
            case n.ListOf(members=members) | n.Constant(value=tuple(members)):
                return len(members)
            case n.Binary(op="union"):
                return self.size(node.left) + self.size(node.right)
            case n.Binary(op="without"):
                return self.size(node.left)
            case n.Conditional():
                return max(self.size(node.then), self.size(node.otherwise))
            case n.FormulaCall(formula=formula) if not formula.modifiers:
                return self.size(formula.value)
            case n.LocalValue(local=local) if len(values := self.given.get(local, [])) == 1:
                if not isinstance(values[0], n.LocalValue):
                    del self.given[local]  # guards against a recursive effect
                    size, self.given[local] = self.size(values[0]), values
                    return size
        low, high = (
            self.bounds(node)
            if isinstance(t.core(node.type), t.Int)
            else self.codes.bounds(t.core(node.type))
        )
        return max(0, high - low + 1)
