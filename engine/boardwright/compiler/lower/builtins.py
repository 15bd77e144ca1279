"""Lowers the built-in functions."""

from __future__ import annotations

from typing import assert_never

from boardwright.compiler import ir
from boardwright.compiler.layout.encoding import STEP_BASE, STEP_REACH
from boardwright.compiler.lower import items, lines, maps, questions
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import most, rays, turn_order
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import checked, from_pile, values_of
from boardwright.compiler.lower.forms import Listed, Pile, Source, Stream, Visit
from boardwright.compiler.lower.places import (
    address_of,
    read_hidden,
    real_player,
    seat_after,
)
from boardwright.compiler.lower.sources import (
    each,
    exists,
    in_order,
    load,
    size,
    stored,
)
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin


def lower(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr | Source:
    first, function = node.arguments[0], node.function
    match function:
        case Builtin.COUNT:
            return lines.count_in_line(b, first, env) or size(b, b.members(first, env))
        case Builtin.SUM if isinstance(first.type, t.Per):
            return sum_entries(b, first, env)
        case Builtin.SUM:
            return sum_of(b, b.members(first, env))
        case Builtin.MIN | Builtin.MAX:
            return extreme(b, function.name.lower(), b.members(first, env))
        case Builtin.ANY:
            return exists(b, b.members(first, env), lambda member: member)
        case Builtin.ALL:
            return ir.negate(exists(b, b.members(first, env), ir.negate))
        case Builtin.FIRST | Builtin.TOP | Builtin.ONLY:
            return one_member(b, function, b.members(first, env), node.type)
        case Builtin.SAME:
            return items.same(b, node, env)
        case Builtin.DISTINCT:
            return items.distinct(b, b.members(first, env))
        case Builtin.MOST:
            assert isinstance(first, n.Query)
            return most(b, first, env)
        case Builtin.REVERSED:
            return backwards(b, b.members(first, env))
        case Builtin.PLAYERS_FROM:
            return turn_order(b, b.let(real_player(b, b.value(first, env), node.span)))
        case Builtin.NEXT | Builtin.PREVIOUS:
            offset = 1 if function is Builtin.NEXT else b.layout.player_count - 1
            return seat_after(b, real_player(b, b.let(b.value(first, env)), node.span), offset)
        case Builtin.SEAT:
            return b.let(b.value(first, env)) - 1
        case Builtin.ABS:
            (value,) = values_of(b, node.arguments, env)
            return ir.binary("max", value, ir.expr(0) - value)
        case Builtin.STEP:
            given = values_of(b, node.arguments, env)
            along, across = (b.within(v, -STEP_REACH, STEP_REACH, node.span) for v in given)
            return along * STEP_BASE + across
        case Builtin.RAYS:
            return rays(b, node, env, None)
        case Builtin.OFFSET:
            return maps.offset(b, node, env)
        case Builtin.NEIGHBOURS:
            return maps.neighbours(b, node, env)
        case Builtin.REGION:
            return maps.region(b, node, env, None)
        case Builtin.DISTANCE:
            return maps.distance(b, node, env)
        case Builtin.TURNED | Builtin.MIRRORED:
            return maps.transformed(b, node, env)
        case Builtin.LONGEST_TRAIL:
            return questions.longest_trail(b, node, env)
        case Builtin.REPETITIONS:
            return questions.repetitions(b, node, env)
        case Builtin.SHORTFALL:
            return questions.shortfall(b, node, env)
        case Builtin.POSSIBLE | Builtin.AFTER:
            raise AssertionError(f"{function} has a node of its own")
        case _:
            assert_never(function)


def backwards(b: Builder, source: Source) -> Source:
    members, bounds = stored(b, source), b.codes.bounds(source.member)

    def produce(visit: Visit) -> None:
        count = b.let(size(b, members))
        with b.counting(0, count) as index:
            visit(b.let(load(b, members, count - index, bounds)))

    return Stream(source.member, members.capacity, members.distinct, produce)


def one_member(b: Builder, function: Builtin, source: Source, type: t.Type) -> ir.Expr:
    none, bounds = b.codes.none(type), b.codes.bounds(type)
    if isinstance(source, Pile):
        end = b.layout.top if function is Builtin.TOP else b.layout.bottom
        piece = ir.load(source.zone + end, bounds, "links")
        if function is Builtin.ONLY:
            piece = ir.select(ir.binary("==", size(b, source), 1), piece, 0)
        return from_pile(b, source, piece)
    result, count = b.changing(none, bounds), b.changing(0) if function is Builtin.ONLY else None
    with b.block() as leave:

        def visit(member: ir.Expr) -> None:
            if count:
                with b.when(ir.binary("!=", count, 0)):
                    b.assign(result, none)
                    b.emit(leave)
                b.assign(count, 1)
            b.assign(result, member)
            if function is Builtin.FIRST:
                b.emit(leave)

        (each if count else in_order)(b, source, visit)
    return result


def sum_entries(b: Builder, node: n.Expression, env: Env) -> ir.Expr:
    root, start, total = (
        n.root_of(node),
        b.let(address_of(b, node, env)),
        b.changing(0, t.INT.bounds),
    )
    with b.counting(0, b.codes.size(node.type)) as index:
        if isinstance(root, n.StateValue):
            entry = ir.load(read_hidden(b, root.variable, start + index), region="state")
        else:
            entry = ir.table(start + index)
        b.assign(total, checked(b, total + entry))
    return total


def sum_of(b: Builder, source: Source) -> ir.Expr:
    total = b.changing(0, t.INT.bounds)

    def add(member: ir.Expr) -> None:
        is_safe = max(-member.low, member.high) * source.capacity <= t.INT_MAX and not isinstance(
            source, Listed
        )
        b.assign(
            total,
            total + member if is_safe and b.unrolled == 1 else checked(b, total + member),
        )

    each(b, source, add)
    return total


def extreme(b: Builder, name: str, source: Source) -> ir.Expr:
    if isinstance(source, Listed) and source.members:
        best = source.members[0]
        for member in source.members[1:]:
            best = b.let(ir.binary(name, best, member))
        return best
    # Both starts lie just outside the numbers, so either shows that there was no member.
    best = b.changing(ir.NONE if name == "max" else -ir.NONE, (ir.NONE, -ir.NONE))
    each(b, source, lambda member: b.assign(best, ir.binary(name, best, member)))
    message, hint = f"there is no `{name}` of nothing", "test that the collection has a member"
    return b.check(best, t.INT_MIN, t.INT_MAX, lambda: b.fault("none", message, hint))
