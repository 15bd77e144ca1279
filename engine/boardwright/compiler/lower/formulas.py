"""Lowers formulas, the passing of arguments, and the items that modify a formula."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout.tables import SHARED
from boardwright.compiler.lower.builder import Env
from boardwright.compiler.lower.collections import Collections
from boardwright.compiler.lower.sources import Source, Stored
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check.values import default

_INLINE_NODES = 30


class Formulas(Collections):
    """Small formulas, and those that give collections, are written out where they are used."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.weights: dict[n.Formula, int] = {}

    def weight(self, formula: n.Formula) -> int:
        if formula not in self.weights:
            nodes = self.call_graph.nodes[formula]
            called = (
                self.weight(node.formula) for node in nodes if isinstance(node, n.FormulaCall)
            )
            loops = sum(isinstance(node, n.Binder) for node in nodes)
            self.weights[formula] = (
                len(nodes) + _INLINE_NODES * loops + sum(w for w in called if w <= _INLINE_NODES)
            )
        return self.weights[formula]

    def argument(
        self, node: n.Expression, wanted: t.Type, env: Env, lasting: bool = False
    ) -> ir.Expr:
        """A collection is passed as the address of a list, with each member once."""
        if isinstance(wanted, t.Collection):
            return self.copied(
                self.members(node, env), lasting, self.secrecy.is_secret(node), distinct=True
            ).address
        value = self.value(node, env)
        if isinstance(t.required(wanted), t.Int):
            value = self.fit(value, wanted, node, "this argument")
        return self.let(value)

    def fit(self, value: ir.Expr, wanted: t.Type, node: n.Node, what: str) -> ir.Expr:
        """Checks a number against a declared range."""
        low, high = self.codes.bounds(t.required(wanted))
        if not isinstance(wanted, t.Optional):
            return self.within(value, low, high, node.span, what)
        value = self.let(value)
        return ir.select(
            ir.binary("==", value, ir.NONE), value, self.within(value, low, high, node.span, what)
        )

    def received(self, type: t.Type, value: ir.Expr) -> ir.Expr | Source:
        if not isinstance(type, t.Collection):
            return value
        return Stored(
            type.member,
            min(len(self.codes.domain(type.member)), limits.PIECES),
            True,
            "M",
            value,
            True,
        )

    def parameters(self, locals: Sequence[n.Local]) -> Env:
        return {
            local: self.received(local.type, self.parameter(self.codes.bounds(local.type)))
            for local in locals
        }

    def arguments(self, nodes: list[n.Expression], types: list[t.Type], env: Env) -> list[ir.Expr]:
        return [self.argument(node, type, env) for node, type in zip(nodes, types, strict=True)]

    def inlined(self, node: n.FormulaCall, env: Env) -> Env:
        inner: Env = {}
        for local, argument in zip(node.formula.parameters, node.arguments, strict=True):
            inner[local] = self.received(local.type, self.argument(argument, local.type, env))
        return inner

    def call_formula(self, node: n.FormulaCall | n.CodeCall, env: Env) -> ir.Expr:
        if isinstance(node, n.CodeCall):
            return self.call_field(node, env)
        formula, inner = node.formula, self.inlined(node, env)
        has_step = any(
            local.type == t.STEP and isinstance(inner[local], ir.Const)
            for local in formula.parameters
        )
        if not formula.modifiers and (has_step or self.weight(formula) <= _INLINE_NODES):
            return self.value(formula.value, inner)
        arguments = [
            value.address if isinstance(value, Stored) else value for value in inner.values()
        ]
        return ir.call(
            self.formula_function(formula), *arguments, bounds=self.codes.bounds(node.type)
        )

    def formula_members(self, node: n.FormulaCall, env: Env) -> Source:
        if not node.formula.modifiers:
            return self.members(node.formula.value, self.inlined(node, env))
        shared = self.result_list(node.type, self.let(self.call_formula(node, env)))
        return self.copied(shared)

    def result_list(self, type: t.Type, address: ir.Expr) -> Stored:
        member = t.member_of(type)
        return Stored(member, self.list_limit(member), False, "M", address, False)

    def result(self, formula: n.Formula, env: Env) -> ir.Expr:
        """A formula's own value. A collection is left in a list, and its address given."""
        if isinstance(formula.value.type, t.Collection):
            return self.copied(self.members(formula.value, env)).address
        return self.value(formula.value, env)

    def formula_function(self, formula: n.Formula) -> str:
        def build() -> None:
            env = self.parameters(formula.parameters)
            if formula.this:
                env |= self.parameters([formula.this])
                self.narrate("ran", self.note(formula), env[formula.this])
                if formula.parameters and formula.parameters[-1].name == "value":
                    self.keep_value(formula.parameters[-1], env)
            else:
                self.narrate("ran", self.note(formula), 0)
            value = self.result(formula, env)
            self.emit(ir.Return(self.modified(formula, value) if formula.modifiers else value))

        return self.define(formula, build, formula.title, formula.span)

    def keep_value(self, local: n.Local, env: Env) -> None:
        """Items that share a modifier share its list, so the incoming one is copied first."""
        if isinstance(local.type, t.Collection):
            env[local] = self.copied(self.result_list(local.type, env[local].address))

    def call_field(self, node: n.CodeCall, env: Env) -> ir.Expr:
        code, field = node.code.type, n.field_of(node.code)
        assert isinstance(code, t.Code)
        which, this = self.code_of(node.code, env)
        arguments = self.arguments(node.arguments, [type for _, type in code.parameters], env)

        def build_blank() -> None:
            for _ in range(len(arguments) + 1):
                self.parameter()
            self.emit(
                ir.Return(
                    ir.expr(self.codes.encode(default(self.rules.symbols, node.type), node.type))
                )
            )

        names = (
            self.define((field, "blank"), build_blank),
            *map(self.formula_function, field.code),
        )
        return ir.Call(*self.codes.bounds(node.type), names, [*arguments, this], which)

    def code_of(self, code: n.Expression, env: Env) -> tuple[ir.Expr, ir.Expr]:
        """The number of an item's code, and the item."""
        root = n.root_of(code)
        assert isinstance(root, n.Printed)
        return self.let(self.read(code, env)), self.let(self.value(root.item, env))

    def listeners(self, key: object, rows: list[tuple[t.Item, tuple[int, ...]]]) -> tuple[int, int]:
        """A table with a row for each piece that could be in a zone: the piece, then its item's
        numbers. Gives the table's address and the number of rows."""
        found = [
            (p, *rest)
            for item, rest in rows
            for p in self.codes.copies(item)
            if p < self.codes.movable
        ]
        return self.tables.add(key, lambda: [cell for row in found for cell in row]), len(found)

    def served(self, piece: ir.Expr) -> ir.Expr:
        """Whose rules a piece bends: a seat, `SHARED` or 0."""
        return ir.table(
            ir.load(piece + self.layout.zone, region="links") + self.tables.served_by_zone()
        )

    def serves(self, piece: ir.Expr, seat: ir.Expr) -> ir.Expr:
        served = self.let(self.served(piece))
        return ir.binary("or", ir.binary("==", served, seat), ir.binary("==", served, SHARED))

    def mind_hidden_listeners(self, items: list[t.Item], seat: ir.Expr | None) -> None:
        """What is in a hidden active zone is a secret, whether or not it bends this rule."""
        kinds = {item.kind for item in items}
        for zone, place in self.layout.zones.items():
            variable = place.variable
            if variable.active and variable.is_hidden and t.core(variable.type) in kinds:
                applies = ir.binary("==", seat, place.owner) if seat and place.owner else ir.expr(1)
                with self.when(
                    ir.binary(
                        "and", applies, ir.binary("!=", ir.load(self.layout.length + zone), 0)
                    )
                ):
                    self.restrict_knowers(ir.expr(self.layout.viewers(place)))

    def modified(self, formula: n.Formula, base: ir.Expr) -> ir.Expr:
        given = list(self.function.parameters)
        value = self.changing(base)
        names = tuple(
            dict.fromkeys(self.formula_function(modifier) for _, modifier in formula.modifiers)
        )
        rows = [(item, (names.index(self.formula_function(m)),)) for item, m in formula.modifiers]
        start, count = self.listeners((formula, "modifiers"), list(rows))
        seat = next(
            (v for v, p in zip(given, formula.parameters, strict=True) if p.type == t.PLAYER), None
        )
        self.mind_hidden_listeners([item for item, _ in rows], seat)

        def apply(owner: ir.Expr, with_shared: bool) -> None:
            with self.counting(0, count) as row:
                piece = self.let(ir.table(row * 2 + start))
                with self.when(
                    self.serves(piece, owner)
                    if with_shared
                    else ir.binary("==", self.served(piece), owner)
                ):
                    self.assign(
                        value,
                        ir.Call(
                            *ir.CELL, names, [*given, value, piece], ir.table(row * 2 + start + 1)
                        ),
                    )

        if seat:
            apply(seat, with_shared=True)
        else:
            self.each(
                self.turn_order(self.start_player()), lambda owner: apply(owner, with_shared=False)
            )
            for other in (*range(self.layout.player_count + 1, len(self.codes.seats) + 1), SHARED):
                apply(ir.expr(other), with_shared=False)
        return value
