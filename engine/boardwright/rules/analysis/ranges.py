"""The range of every number and the size of every collection, as far as is known before play."""

from __future__ import annotations

import math
from functools import reduce
from typing import Any, assert_never

from boardwright import limits
from boardwright.diagnostics import Report
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.arithmetic import Bounds, hull, interval
from boardwright.language.builtins import Argument, Builtin, Shape
from boardwright.rules.analysis.call_graph import CallGraph, called_by, picks_of
from boardwright.rules.analysis.pieces import pieces_by_kind

_FULL = t.INT.bounds
_MOST_MODIFIERS = 100


def _blank(type: t.Type) -> Bounds:
    """The number in an entry that was left out."""
    plain = t.core(type)
    return (plain.default, plain.default) if isinstance(plain, t.Int) else (0, 0)


def _numbers(value: Any, type: t.Type) -> list[Bounds]:
    if isinstance(value, dict):
        return [_blank(type), *(each for entry in value.values() for each in _numbers(entry, type))]
    return [(value, value)] if isinstance(value, int) else []


class RangeAnalysis:
    """It uses options and printed numbers, so machine code, which outlives those, must not."""

    def __init__(self, call_graph: CallGraph) -> None:
        self.symbols, self.pieces = call_graph.rules.symbols, pieces_by_kind(call_graph)
        self.consulted: set[t.Option | t.Field] = set()  # those whose values have been used
        self.given: dict[n.Local, list[n.Expression]] = {}
        self.lets: dict[n.Local, n.Expression] = {}
        self.known: dict[n.Local | n.Formula, Bounds] = {}
        self.sizes: dict[n.Local | n.Formula, int] = {}
        for node in call_graph.all_nodes():
            if isinstance(node, n.Let):
                self.given[node.local], self.lets[node.local] = [node.value], node.value
            elif isinstance(node, n.Binder):
                self.given[node.local] = [node.source]
            for callee in called_by(node):
                for pair in zip(callee.parameters, getattr(node, "arguments", ()), strict=False):
                    self.given.setdefault(pair[0], []).append(pair[1])

    def bounds(self, node: n.Expression) -> Bounds:
        """Of a number, or of the members of a collection of numbers."""
        if not isinstance(declared := t.core(node.type), t.Int):
            return _FULL
        low, high = self.derived(node)
        return max(low, declared.low), min(high, declared.high)

    def derived(self, node: n.Expression) -> Bounds:
        if isinstance(node, n.OptionValue | n.Printed):
            self.consulted.add(node.field if isinstance(node, n.Printed) else node.option)
        match node:
            case n.Constant(value=value) | n.OptionValue(option=t.Option(value=value)):
                return hull(_numbers(value, node.type))
            case n.Printed():
                kind = node.item.type
                assert isinstance(kind, t.Kind)
                values = (item.printed[node.field] for item in kind.items.values())
                return hull(each for value in values for each in _numbers(value, node.type))
            case n.LocalValue():
                return self.of_local(node.local)
            case n.FormulaCall():
                return self.of_formula(node.formula)
            case n.CodeCall():
                results = (self.bounds(code.value) for code in n.field_of(node.code).code)
                return hull([_blank(node.type), *results])
            case n.Unary(op="-"):
                return interval("-", (0, 0), self.bounds(node.operand))
            case n.Lookup(per=inner):
                return self.derived(inner)
            case (
                n.Unary(operand=inner)
                | n.Query(value=inner)
                | n.Nth(collection=inner)
                | n.After(value=inner)
            ):
                return self.bounds(inner)
            case n.Binary(op=op):
                a, b = self.bounds(node.left), self.bounds(node.right)
                joined = {"union": hull([a, b]), "fallback": hull([a, b]), "..": (a[0], b[1])}
                return a if op == "without" else joined.get(op) or interval(op, a, b)
            case n.Conditional():
                return hull([self.bounds(node.then), self.bounds(node.otherwise)])
            case n.ListOf():
                return hull(map(self.bounds, node.members))
            case n.BuiltinCall():
                return self.of_built_in(node)
            case n.Me() | n.StateValue() | n.Possible() | n.Pieces() | n.OwnItem() | n.GridItem():
                return _FULL
            case _:
                assert_never(node)

    def of_local(self, local: n.Local) -> Bounds:
        if local not in self.known:
            self.known[local] = _FULL  # what a recursive effect passes itself has no bounds
            if local in self.given:
                self.known[local] = hull(map(self.bounds, self.given[local]))
        return self.known[local]

    def of_formula(self, formula: n.Formula) -> Bounds:
        """Each modifier may work on what the others gave, once for each of its pieces."""
        if formula not in self.known:
            self.known[formula] = _FULL
            found, rounds = self.bounds(formula.value), self.modifying_pieces(formula)
            modifiers = [modifier for _, modifier in formula.modifiers]
            for _ in range(rounds * (rounds <= _MOST_MODIFIERS)):
                before = dict(self.known)  # what follows from this round's `value` must not last
                self.known |= {modifier.parameters[-1]: found for modifier in modifiers}
                found = hull([found, *(self.bounds(modifier.value) for modifier in modifiers)])
                self.known = before
            self.known[formula] = found if rounds <= _MOST_MODIFIERS else _FULL
        return self.known[formula]

    def modifying_pieces(self, formula: n.Formula) -> int:
        seats = len(self.symbols.seats)
        return sum(i.copies * (seats if i.kind.per_player else 1) for i, _ in formula.modifiers)

    def arguments(self, node: n.BuiltinCall) -> list[Argument]:
        given = node.arguments
        if node.function.value.signature is Shape.RANKING and isinstance(given[0], n.Query):
            given = [given[0].binders[0].source]
        return [Argument(*self.bounds(each), self.size(each)) for each in given]

    def of_built_in(self, node: n.BuiltinCall) -> Bounds:
        listed, rule = node.arguments[0], node.function.value.bounds
        if node.function in (Builtin.MIN, Builtin.MAX) and isinstance(listed, n.ListOf):
            op, ranges = node.function.name.lower(), [*map(self.bounds, listed.members)]
            return reduce(lambda a, b: interval(op, a, b), ranges or [_FULL])
        assert rule, f"{node.function} gives a number, so it needs `bounds`"
        return rule(*self.arguments(node))

    def values(self, node: n.Expression) -> int:
        """How many different members a collection can have."""
        member = t.member_of(node.type)
        can_be_none, plain = isinstance(member, t.Optional), t.required(member)
        if isinstance(plain, t.Int):
            low, high = self.bounds(node)
            return max(0, high - low + 1) + can_be_none
        if isinstance(plain, t.Kind):
            return len(self.pieces[plain]) + can_be_none
        few = 2 if plain == t.BOOL else len(self.symbols.members(plain))
        return few + can_be_none if few else t.INT_MAX

    def entries(self, type: t.Type) -> int:
        if not isinstance(type, t.Per):
            return 1
        owners = isinstance(type.key, t.Kind) and type.key.per_player and len(self.symbols.seats)
        return (owners or 1) * len(self.symbols.members(type.key)) * self.entries(type.value)

    def size(self, node: n.Expression) -> int:
        """The most members of a collection, entries of a `per`, or values of anything else."""
        if isinstance(node.type, t.Per):
            return self.entries(node.type)
        if not isinstance(node.type, t.Collection):
            return self.values(node)
        match node:
            case n.Query():
                return min(t.INT_MAX, math.prod(self.size(each.source) for each in node.binders))
            case n.ListOf():
                return len(node.members)
            case n.Constant():
                assert isinstance(node.value, tuple)
                return len(node.value)
            case n.Binary(op="union"):
                return self.size(node.left) + self.size(node.right)
            case n.Binary(op="without"):
                return self.size(node.left)
            case n.Conditional():
                return max(self.size(node.then), self.size(node.otherwise))
            case n.FormulaCall():
                return self.size_of_formula(node)
            case n.LocalValue():
                return self.size_of_local(node)
            case n.BuiltinCall():
                rule = node.function.value.size
                return rule(*self.arguments(node)) if rule else self.values(node)
            case (
                n.Binary()
                | n.OptionValue()
                | n.StateValue()
                | n.Printed()
                | n.Lookup()
                | n.Pieces()
            ):
                return self.values(node)  # none of these repeats a member
            case (
                n.Me()
                | n.Nth()
                | n.Possible()
                | n.After()
                | n.CodeCall()
                | n.Unary()
                | n.OwnItem()
                | n.GridItem()
            ):
                raise AssertionError(f"{node} is never a collection")
            case _:
                assert_never(node)

    def size_of_local(self, node: n.LocalValue) -> int:
        local = node.local
        if local not in self.sizes:
            given = self.given.get(local, [])
            if local in self.lets:
                self.sizes[local] = self.size(self.lets[local])
            else:  # a parameter has each member once, but a modifier's `value` need not
                self.sizes[local] = self.values(node) if given else self.longest_list(node)
                if len(given) == 1:
                    self.sizes[local] = self.size(given[0])
        return self.sizes[local]

    def longest_list(self, node: n.Expression) -> int:
        is_named = isinstance(t.core(node.type), t.Kind | t.Enum)
        return max(limits.LIST_LENGTH, self.values(node) * is_named)

    def size_of_formula(self, node: n.FormulaCall) -> int:
        formula = node.formula
        if formula not in self.sizes:
            self.sizes[formula] = self.longest_list(node)
            modifiers = [modifier for _, modifier in formula.modifiers]
            if not modifiers:
                self.sizes[formula] = self.size(formula.value)
            elif all(self.is_distinct(each.value) for each in (formula, *modifiers)):
                self.sizes[formula] = self.values(node)
            elif (rounds := self.modifying_pieces(formula)) <= _MOST_MODIFIERS:
                found = self.size(formula.value)
                for _ in range(rounds):
                    before = dict(self.sizes)
                    self.sizes |= {modifier.parameters[-1]: found for modifier in modifiers}
                    found = max(found, *(self.size(modifier.value) for modifier in modifiers))
                    self.sizes = before
                self.sizes[formula] = min(found, self.sizes[formula])
        return self.sizes[formula]

    def is_distinct(self, node: n.Expression) -> bool:
        """Whether a formula's collection surely has no member twice, if its `value` has none."""
        if isinstance(node, n.Query):
            first = node.binders[0]
            is_filter = isinstance(node.value, n.LocalValue) and node.value.local is first.local
            return is_filter and len(node.binders) == 1 and self.is_distinct(first.source)
        if isinstance(node, n.Binary):
            return node.op == ".." or self.is_distinct(node.left)
        if isinstance(node, n.Conditional):
            return self.is_distinct(node.then) and self.is_distinct(node.otherwise)
        if isinstance(node, n.FormulaCall):
            return all(
                self.is_distinct(f.value) for f in called_by(node) if isinstance(f, n.Formula)
            )
        if isinstance(node, n.BuiltinCall):
            return node.function.value.size is None
        return not isinstance(node, n.ListOf) or len(node.members) < 2


def check_picks(call_graph: CallGraph, report: Report) -> None:
    """Every pick has an id, so the numbers that can be picked must be few."""
    reached = call_graph.reached_from(list(call_graph.roots))
    nodes = (node for unit, nodes in call_graph.nodes.items() if unit in reached for node in nodes)
    binders = [b for node in nodes for b in picks_of(node) if isinstance(b.local.type, t.Int)]
    ranges = RangeAnalysis(call_graph) if binders else None
    for binder in binders:
        if ranges and ranges.values(binder.source) > limits.PICK_NUMBERS:
            message = f"this pick has no known bounds, or over {limits.PICK_NUMBERS:,} numbers"
            hint = "give the state a range, such as `type: 0..50`, or write `min(…, 50)`"
            report.error("unbounded-pick", message, binder.source.span, hint)
