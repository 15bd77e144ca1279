"""Lowers expressions that give a single value."""

from __future__ import annotations

from collections.abc import Callable

from boardwright.compiler import ir
from boardwright.compiler.layout.encoding import STEP_BASE, STEP_REACH
from boardwright.compiler.lower.builder import ME, Env
from boardwright.compiler.lower.places import Places
from boardwright.compiler.lower.sources import Listed, Pile, Run, Source
from boardwright.language import tree as n
from boardwright.language import types as t

_SPILL_EVERY = 8  # Python limits how deep one expression can nest


class Expressions(Places):
    depth = 0

    def members(self, node: n.Expression, env: Env) -> Source:
        raise NotImplementedError

    def call_formula(self, node: n.FormulaCall | n.CodeCall, env: Env) -> ir.Expr:
        raise NotImplementedError

    def possible(self, node: n.Possible, env: Env) -> ir.Expr:
        raise NotImplementedError

    def value(self, node: n.Expression, env: Env) -> ir.Expr:
        outer, self.span, ordered, self.ordered = self.span, node.span, self.ordered, False
        self.depth += 1
        value = self.lower_value(node, env)
        if self.depth % _SPILL_EVERY == 0:
            value = self.let(value)
        self.depth -= 1
        self.span, self.ordered = outer, ordered
        return value

    def values(self, nodes: list[n.Expression], env: Env) -> list[ir.Expr]:
        return [self.let(self.value(node, env)) for node in nodes]

    def lower_value(self, node: n.Expression, env: Env) -> ir.Expr:
        match node:
            case n.Constant():
                return ir.expr(self.codes.encode(node.value, node.type))
            case n.Me():
                me: ir.Expr = env[ME]
                return me
            case n.LocalValue():
                return self.local(node.local, env)
            case n.OptionValue():
                return ir.table(self.tables.option(node.option), self.codes.bounds(node.type))
            case n.StateValue() | n.Printed() | n.Lookup():
                return self.read(node, env)
            case n.OwnItem():
                return self.own_item(node, env)
            case n.GridItem():
                return self.grid_item(node, env)
            case n.Nth():
                return self.nth(self.members(node.collection, env), self.value(node.index, env))
            case n.FormulaCall() | n.CodeCall():
                return self.call_formula(node, env)
            case n.Possible():
                return self.possible(node, env)
            case n.Unary():
                return self.unary(node, env)
            case n.Binary():
                return self.binary(node, env)
            case n.Conditional():
                branches = [
                    lambda: self.value(node.then, env),
                    lambda: self.value(node.otherwise, env),
                ]
                return self.either(self.value(node.condition, env), *branches)
            case n.Builtin():
                return self.built_in(node, env)
        raise AssertionError(node)

    def local(self, local: n.Local, env: Env) -> ir.Expr:
        self.recall(local, env)
        value: ir.Expr = env[local]
        return self.read_piece(value, local.type) if local in self.secrecy.tainted else value

    def recall(self, local: n.Local, env: Env) -> None:
        """Reading a local that was worked out from a secret is reading the secret again."""
        if mask := env.get((local, "knowers")):
            self.restrict_knowers(mask)

    def either(
        self, condition: ir.Expr, then: Callable[[], ir.Expr], otherwise: Callable[[], ir.Expr]
    ) -> ir.Expr:
        if (taken := ir.known(condition)) is not None:
            return then() if taken else otherwise()
        with self.into([]) as first:
            a = then()
        with self.into([]) as second:
            b = otherwise()
        if not first and not second:
            if ir.known(b) == 0 and a.bounds == (0, 1):
                return ir.binary("and", condition, a)
            if ir.known(a) == 1 and b.bounds == (0, 1):
                return ir.binary("or", condition, b)
            return ir.select(condition, a, b)
        result = self.variable((min(a.low, b.low), max(a.high, b.high)))
        self.emit(ir.If(condition, [*first, ir.Assign(result, a)], [*second, ir.Assign(result, b)]))
        return result

    def present(self, value: ir.Expr, type: t.Type) -> ir.Expr:
        message, hint = (
            "this is `none`, so it cannot be used",
            "test it first, or add `or` and a fallback",
        )
        return ir.check(value, *self.codes.bounds(type), lambda: self.fault("none", message, hint))

    def unary(self, node: n.Unary, env: Env) -> ir.Expr:
        type = node.operand.type
        if t.is_collection(type):
            return self.is_filled(self.members(node.operand, env))
        operand = self.value(node.operand, env)
        match node.op:
            case "not":
                return ir.negate(operand)
            case "-":
                return ir.expr(0) - operand
            case "present":
                return self.present(operand, node.type)
        if t.required(type) == t.BOOL:
            return ir.binary("==", operand, 1)
        return ir.binary("!=", operand, self.codes.none(type))

    def binary(self, node: n.Binary, env: Env) -> ir.Expr:
        left, op = self.value(node.left, env), node.op

        def lazily() -> ir.Expr:
            return self.value(node.right, env)

        match op:
            case "and":
                return self.either(left, lazily, lambda: ir.expr(0))
            case "or":
                return self.either(left, lambda: ir.expr(1), lazily)
            case "fallback":
                held = self.let(left)
                holds = ir.binary("!=", held, self.codes.none(node.left.type))
                return self.changing(
                    self.either(holds, lambda: held, lazily), self.codes.bounds(node.type)
                )
            case "in":
                return self.contains(self.members(node.right, env), left)
            case "==" | "!=":
                same = self.equal(left, lazily(), node.right.type)
                return same if op == "==" else ir.negate(same)
        right = lazily()
        if op in ("//", "%"):
            right = self.let(right)
            self.fail_if(
                ir.binary("==", right, 0),
                "divide-by-zero",
                "this divides by zero",
                "test the divisor first",
            )
        return self.number(ir.binary(op, left, right))

    def number(self, value: ir.Expr) -> ir.Expr:
        return self.within(value, t.INT_MIN, t.INT_MAX, self.span)

    def nth(self, source: Source, index: ir.Expr) -> ir.Expr:
        index, bounds = self.let(index), self.codes.bounds(source.member)
        if not isinstance(source, Run | Pile):
            source = self.stored(source)
        fault = self.fault(
            "bad-index", "this collection has no member number {}", "indexes count from 0"
        )
        with self.when(
            ir.binary("or", ir.binary("<", index, 0), ir.binary(">=", index, self.size(source)))
        ):
            self.emit(ir.Fail(ir.expr(fault), index))
        if isinstance(source, Run):
            return self.changing(source.start + index, bounds)
        if isinstance(source, Pile):
            piece = self.changing(ir.load(source.zone + self.layout.bottom), bounds)
            with self.counting(0, ir.binary("min", index, source.capacity)):
                self.assign(piece, ir.load(piece + self.layout.above))
            return self.from_pile(source, piece)
        return self.load(source, index + 1, bounds)

    def from_pile(self, source: Pile, piece: ir.Expr) -> ir.Expr:
        if source.shuffled:
            piece = self.let(ir.call("determine", piece, bounds=piece.bounds))
        return self.read_piece(piece, source.member) if source.hidden else piece

    def built_in(self, node: n.Builtin, env: Env) -> ir.Expr:
        name, argument = node.name, node.arguments[0]
        if isinstance(argument.type, t.Per):
            return self.sum_entries(argument, env)
        if t.is_collection(argument.type):
            return self.total(name, self.members(argument, env), node.type)
        value, *rest = self.values(node.arguments, env)
        match name:
            case "seat":
                return value - 1
            case "abs":
                return ir.binary("max", value, ir.expr(0) - value)
            case "step":
                first, second = (
                    self.within(v, -STEP_REACH, STEP_REACH, node.span) for v in (value, *rest)
                )
                return first * STEP_BASE + second
        offset = 1 if name == "next" else self.layout.player_count - 1
        return self.seat_after(self.real_player(value, node.span), offset)

    def sum_entries(self, node: n.Expression, env: Env) -> ir.Expr:
        root, start, total = (
            n.root_of(node),
            self.let(self.address(node, env)),
            self.changing(0, t.INT.bounds),
        )
        with self.counting(0, self.codes.size(node.type)) as index:
            if isinstance(root, n.StateValue):
                entry = ir.load(self.read_hidden(root.variable, start + index), region="state")
            else:
                entry = ir.table(start + index)
            self.assign(total, self.number(total + entry))
        return total

    def total(self, name: str, source: Source, type: t.Type) -> ir.Expr:
        match name:
            case "count":
                return self.size(source)
            case "any":
                return self.exists(source, lambda member: member)
            case "all":
                return ir.negate(self.exists(source, ir.negate))
            case "sum":
                return self.sum(source)
            case "min" | "max":
                return self.extreme(name, source)
        none, bounds = self.codes.none(type), self.codes.bounds(type)
        if isinstance(source, Pile):
            end = self.layout.top if name == "top" else self.layout.bottom
            piece = ir.load(source.zone + end, bounds, "links")
            if name == "only":
                piece = ir.select(ir.binary("==", self.size(source), 1), piece, 0)
            return self.from_pile(source, piece)
        result, count = self.changing(none, bounds), self.changing(0) if name == "only" else None
        with self.block() as leave:

            def visit(member: ir.Expr) -> None:
                if count:
                    with self.when(ir.binary("!=", count, 0)):
                        self.assign(result, none)
                        self.emit(leave)
                    self.assign(count, 1)
                self.assign(result, member)
                if name == "first":
                    self.emit(leave)

            (self.each if count else self.in_order)(source, visit)
        return result

    def sum(self, source: Source) -> ir.Expr:
        total = self.changing(0, t.INT.bounds)

        def add(member: ir.Expr) -> None:
            is_safe = max(
                -member.low, member.high
            ) * source.capacity <= t.INT_MAX and not isinstance(source, Listed)
            self.assign(
                total,
                total + member if is_safe and self.unrolled == 1 else self.number(total + member),
            )

        self.each(source, add)
        return total

    def extreme(self, name: str, source: Source) -> ir.Expr:
        if isinstance(source, Listed) and source.members:
            best = source.members[0]
            for member in source.members[1:]:
                best = self.let(ir.binary(name, best, member))
            return best
        # Both starts lie just outside the numbers, so either shows that there was no member.
        best = self.changing(ir.NONE if name == "max" else -ir.NONE, (ir.NONE, -ir.NONE))
        self.each(source, lambda member: self.assign(best, ir.binary(name, best, member)))
        message, hint = f"there is no `{name}` of nothing", "test that the collection has a member"
        return ir.check(best, t.INT_MIN, t.INT_MAX, lambda: self.fault("none", message, hint))
