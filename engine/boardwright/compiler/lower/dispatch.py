"""Sends each node to the function that lowers it. The builder calls back here, so the modules of
those functions need not import one another in a circle."""

from __future__ import annotations

from typing import assert_never

from boardwright.compiler import ir
from boardwright.compiler.lower import (
    builtins,
    changes,
    collections,
    decisions,
    expressions,
    formulas,
    listing,
    places,
    questions,
    statements,
    verbs,
)
from boardwright.compiler.lower.builder import Builder, Dispatch
from boardwright.compiler.lower.environment import Env, Pick
from boardwright.compiler.lower.events import announce
from boardwright.compiler.lower.forms import Source
from boardwright.compiler.lower.sources import list_of
from boardwright.language import tree as n
from boardwright.language import types as t


def _value(b: Builder, node: n.Expression, env: Env) -> ir.Expr:
    match node:
        case n.Constant():
            return ir.expr(b.codes.encode(node.value, node.type))
        case n.Me():
            return env.me
        case n.LocalValue():
            return expressions.read_local(b, node.local, env)
        case n.OptionValue():
            return ir.table(b.tables.option(node.option), b.codes.bounds(node.type))
        case n.StateValue() | n.Printed() | n.Lookup():
            return places.read_place(b, node, env)
        case n.OwnItem():
            return places.own_item(b, node, env)
        case n.GridItem():
            return places.grid_item(b, node, env)
        case n.Nth():
            return expressions.nth(b, b.members(node.collection, env), b.value(node.index, env))
        case n.FormulaCall() | n.CodeCall():
            return formulas.call_formula(b, node, env)
        case n.Possible():
            return listing.possible(b, node, env)
        case n.After():
            return questions.after(b, node, env)
        case n.Unary():
            return expressions.unary(b, node, env)
        case n.Binary():
            return expressions.binary(b, node, env)
        case n.Conditional():
            return expressions.lazy_select(
                b,
                b.value(node.condition, env),
                lambda: b.value(node.then, env),
                lambda: b.value(node.otherwise, env),
            )
        case n.BuiltinCall():
            result = builtins.lower(b, node, env)
            assert not isinstance(result, Source)
            return result
        case n.ListOf() | n.Pieces() | n.Query():
            raise AssertionError(f"{node} is never a single value")
        case _:
            assert_never(node)


def _members(b: Builder, node: n.Expression, env: Env) -> Source:
    if isinstance(node.type, t.Zone):
        return collections.pile(b, node, env)
    member = t.member_of(node.type)
    match node:
        case n.Constant():
            assert isinstance(node.value, tuple)
            return list_of(b, member, [ir.expr(b.codes.encode(v, member)) for v in node.value])
        case n.ListOf():
            return list_of(b, member, expressions.values_of(b, node.members, env))
        case n.LocalValue():
            expressions.recall(b, node.local, env)
            return env.collections[node.local]
        case n.StateValue() | n.OptionValue() | n.Printed() | n.Lookup():
            return collections.declared_set(b, node, env)
        case n.Pieces():
            return collections.pieces_of(b, node, env)
        case n.FormulaCall():
            return formulas.formula_members(b, node, env)
        case n.Conditional():
            return collections.conditional(b, node, env)
        case n.Binary():
            return (collections.between if node.op == ".." else collections.combined)(b, node, env)
        case n.Query():
            return collections.query_members(b, node, env)
        case n.BuiltinCall():
            result = builtins.lower(b, node, env)
            assert isinstance(result, Source)
            return result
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


def _statement(b: Builder, node: n.Statement, env: Env, pick: Pick | None) -> None:
    if isinstance(node, n.Assign | n.Command | n.Log):
        b.narrate("at", b.note(node))
    match node:
        case n.Let():
            raise AssertionError("a `let` is lowered with its block")
        case n.Nothing():
            pass
        case n.Assign():
            changes.assignment(b, node, env)
        case n.Command():
            verbs.lower(b, node, env)
        case n.Log():
            changes.log(b, node, env)
        case n.Require():
            with b.when(ir.negate(b.value(node.condition, env))):
                statements.leave_rule(b, env)
        case n.Stop():
            statements.leave_rule(b, env)
        case n.If():
            statements.branch(b, node, env)
        case n.While():
            statements.repeat_while(b, node, env)
        case n.Repeat():
            with b.counting(0, b.value(node.times, env)):
                statements.block(b, node.body, env)
        case n.For():
            statements.for_each(b, node.binders, node.body, env)
        case n.Each():
            statements.each_seat(b, node, env)
        case n.As():
            statements.block(b, node.body, env.acting(b.let(b.value(node.player, env))))
        case n.Together():
            statements.together(b, node, env)
        case n.Chance():
            statements.chance(b, node, env)
        case n.Choose() | n.Either() | n.Offer():
            decisions.decide(b, node, env, pick)
        case n.ChooseSeveral():
            decisions.choose_several(b, node, env)
        case n.MayRepeat():
            decisions.may_repeat(b, node, env)
        case n.Call():
            arguments = statements.effect_arguments(b, node, env)
            statements.invoke(b, node.effect, env, arguments, pick=pick)
        case n.Run():
            decisions.run_code(b, node, env, pick)
        case n.Emit():
            announce(b, node, env)
        case _:
            assert_never(node)


DISPATCH = Dispatch(_value, _members, _statement)
