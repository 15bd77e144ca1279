"""Lowers formulas, the passing of arguments, and the items that modify a formula."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout.tables import SHARED
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import turn_order
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import lazy_select
from boardwright.compiler.lower.forms import Source, Stored
from boardwright.compiler.lower.places import read_place, start_player
from boardwright.compiler.lower.sources import copied, each, list_limit
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check.values import default

_INLINE_NODES = 30
_NO_ANSWER = 2**40  # beyond any value, so that a forgiving formula can say that it failed


def weight_of(b: Builder, formula: n.Formula) -> int:
    if formula not in b.weights:
        nodes = b.call_graph.nodes[formula]
        called = (weight_of(b, node.formula) for node in nodes if isinstance(node, n.FormulaCall))
        loops = sum(isinstance(node, n.Binder) for node in nodes)
        b.weights[formula] = (
            len(nodes) + _INLINE_NODES * loops + sum(w for w in called if w <= _INLINE_NODES)
        )
    return b.weights[formula]


def pass_argument(
    b: Builder, node: n.Expression, wanted: t.Type, env: Env, lasting: bool = False
) -> ir.Expr:
    """A collection is passed as the address of a list, with each member once."""
    if isinstance(wanted, t.Collection):
        return copied(
            b, b.members(node, env), lasting, b.secrecy.holds_placed(node), distinct=True
        ).address
    value = b.value(node, env)
    if isinstance(t.required(wanted), t.Int):
        value = fit(b, value, wanted, node, "this argument")
    return b.let(value)


def fit(b: Builder, value: ir.Expr, wanted: t.Type, node: n.Node, what: str) -> ir.Expr:
    """Checks a number against a declared range."""
    low, high = b.codes.bounds(t.required(wanted))
    if not isinstance(wanted, t.Optional):
        return b.within(value, low, high, node.span, what)
    value = b.let(value)
    is_none = ir.binary("==", value, ir.NONE)
    return lazy_select(
        b, is_none, lambda: value, lambda: b.within(value, low, high, node.span, what)
    )


def received(b: Builder, type: t.Type, value: ir.Expr) -> ir.Expr | Source:
    if not isinstance(type, t.Collection):
        return value
    return Stored(
        type.member,
        min(len(b.codes.domain(type.member)), limits.PIECES),
        True,
        "M",
        value,
        True,
    )


def take_parameters(b: Builder, locals: Sequence[n.Local], env: Env) -> Env:
    for local in locals:
        env = env.bind(local, received(b, local.type, b.parameter(b.codes.bounds(local.type))))
    return env


def pass_arguments(
    b: Builder, nodes: list[n.Expression], types: list[t.Type], env: Env
) -> list[ir.Expr]:
    return [pass_argument(b, node, type, env) for node, type in zip(nodes, types, strict=True)]


def call_formula(b: Builder, node: n.FormulaCall | n.CodeCall, env: Env) -> ir.Expr:
    if isinstance(node, n.CodeCall):
        return call_field(b, node, env)
    formula, given = node.formula, formula_arguments(b, node, env)
    has_step = any(
        local.type == t.STEP and isinstance(value, ir.Const)
        for local, value in zip(formula.parameters, given, strict=True)
    )
    if not formula.modifiers and (has_step or weight_of(b, formula) <= _INLINE_NODES):
        return b.value(formula.value, inlined(b, formula, given))
    return _answer(b, ir.Call(*b.codes.bounds(node.type), (formula_function(b, formula),), given))


def _answer(b: Builder, call: ir.Call) -> ir.Expr:
    """What a formula's function gives. If it forgave a rule error, so does its caller."""
    if not b.no_answer:
        return call
    value = b.let(replace(call, high=_NO_ANSWER))
    with b.when(ir.binary("==", value, _NO_ANSWER)):
        b.emit(b.no_answer)
    return b.changing(value, call.bounds)


def formula_arguments(b: Builder, node: n.FormulaCall, env: Env) -> list[ir.Expr]:
    return pass_arguments(b, node.arguments, [local.type for local in node.formula.parameters], env)


def inlined(b: Builder, formula: n.Formula, given: list[ir.Expr]) -> Env:
    env = Env()
    for local, value in zip(formula.parameters, given, strict=True):
        env = env.bind(local, received(b, local.type, value))
    return env


def formula_members(b: Builder, node: n.FormulaCall, env: Env) -> Source:
    formula = node.formula
    if not formula.modifiers:
        return b.members(formula.value, inlined(b, formula, formula_arguments(b, node, env)))
    return copied(b, result_list(b, node.type, b.let(call_formula(b, node, env))))


def result_list(b: Builder, type: t.Type, address: ir.Expr) -> Stored:
    member = t.member_of(type)
    return Stored(member, list_limit(b, member), False, "M", address, False)


def own_value(b: Builder, formula: n.Formula, env: Env) -> ir.Expr:
    """A formula's own value. A collection is left in a list, and its address given."""
    if isinstance(formula.value.type, t.Collection):
        return copied(b, b.members(formula.value, env)).address
    return b.value(formula.value, env)


def formula_function(b: Builder, formula: n.Formula) -> str:
    def build() -> None:
        env = take_parameters(b, formula.parameters, Env())
        if formula.this:
            env = take_parameters(b, [formula.this], env)
            b.narrate("ran", b.note(formula), env.values[formula.this])
            for local in formula.parameters[-1:]:
                # Items that share a modifier share its list, so the incoming one is copied first.
                if local.name == "value" and isinstance(
                    given := env.collections.get(local), Stored
                ):
                    env = env.bind(local, copied(b, result_list(b, local.type, given.address)))
        else:
            b.narrate("ran", b.note(formula), 0)
        value = own_value(b, formula, env)
        b.emit(ir.Return(with_modifiers(b, formula, value) if formula.modifiers else value))

    def build_forgiving() -> None:
        with b.forgiving(ir.Return(ir.expr(_NO_ANSWER))):
            build()

    if b.no_answer:
        return b.define((formula, "forgiving"), build_forgiving, formula.title, formula.span)
    return b.define(formula, build, formula.title, formula.span)


def call_field(b: Builder, node: n.CodeCall, env: Env) -> ir.Expr:
    code, field = node.code.type, n.field_of(node.code)
    assert isinstance(code, t.Code)
    which, this = code_of(b, node.code, env)
    arguments = pass_arguments(b, node.arguments, [type for _, type in code.parameters], env)

    def build_blank() -> None:
        for _ in range(len(arguments) + 1):
            b.parameter()
        b.emit(ir.Return(ir.expr(b.codes.encode(default(b.rules.symbols, node.type), node.type))))

    names = (
        b.define((field, "blank"), build_blank),
        *(formula_function(b, each) for each in field.code),
    )
    return _answer(b, ir.Call(*b.codes.bounds(node.type), names, [*arguments, this], which))


def code_of(b: Builder, code: n.Expression, env: Env) -> tuple[ir.Expr, ir.Expr]:
    """The number of an item's code, and the item."""
    root = n.root_of(code)
    assert isinstance(root, n.Printed)
    return b.let(read_place(b, code, env)), b.let(b.value(root.item, env))


def listener_table(
    b: Builder, key: object, rows: list[tuple[t.Item, tuple[int, ...]]]
) -> tuple[int, int]:
    """A table with a row for each piece that could be in a zone: the piece, then its item's
    numbers. Gives the table's address and the number of rows."""
    found = [(p, *rest) for item, rest in rows for p in b.codes.copies(item) if p < b.codes.movable]
    return b.tables.add(key, lambda: [cell for row in found for cell in row]), len(found)


def served_seat(b: Builder, piece: ir.Expr) -> ir.Expr:
    """Whose rules a piece bends: a seat, `SHARED` or 0."""
    return ir.table(ir.load(piece + b.layout.zone, region="links") + b.tables.served_by_zone())


def serves(b: Builder, piece: ir.Expr, seat: ir.Expr) -> ir.Expr:
    served = b.let(served_seat(b, piece))
    return ir.binary("or", ir.binary("==", served, seat), ir.binary("==", served, SHARED))


def mind_hidden_listeners(b: Builder, items: list[t.Item], seat: ir.Expr | None) -> None:
    """What is in a hidden active zone is a secret, whether or not it bends this rule."""
    kinds = {item.kind for item in items}
    for zone, place in b.layout.zones.items():
        variable = place.variable
        if variable.active and variable.is_hidden and t.core(variable.type) in kinds:
            applies = ir.binary("==", seat, place.owner) if seat and place.owner else ir.expr(1)
            with b.when(
                ir.binary("and", applies, ir.binary("!=", ir.load(b.layout.length + zone), 0))
            ):
                b.restrict_knowers(ir.expr(b.layout.viewers(place)))


def with_modifiers(b: Builder, formula: n.Formula, base: ir.Expr) -> ir.Expr:
    given = list(b.function.parameters)
    value = b.changing(base)
    names = tuple(dict.fromkeys(formula_function(b, modifier) for _, modifier in formula.modifiers))
    rows = [(item, (names.index(formula_function(b, m)),)) for item, m in formula.modifiers]
    start, count = listener_table(b, (formula, "modifiers"), list(rows))
    seat = next(
        (v for v, p in zip(given, formula.parameters, strict=True) if p.type == t.PLAYER), None
    )
    mind_hidden_listeners(b, [item for item, _ in rows], seat)

    def apply(owner: ir.Expr, with_shared: bool) -> None:
        with b.counting(0, count) as row:
            piece = b.let(ir.table(row * 2 + start))
            with b.when(
                serves(b, piece, owner)
                if with_shared
                else ir.binary("==", served_seat(b, piece), owner)
            ):
                which = ir.table(row * 2 + start + 1)
                b.assign(value, _answer(b, ir.Call(*ir.CELL, names, [*given, value, piece], which)))

    if seat:
        apply(seat, with_shared=True)
    else:
        each(b, turn_order(b, start_player(b)), lambda owner: apply(owner, with_shared=False))
        for other in (*range(b.layout.player_count + 1, len(b.codes.seats) + 1), SHARED):
            apply(ir.expr(other), with_shared=False)
    return value
