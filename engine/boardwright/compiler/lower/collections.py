"""Lowers expressions that give a collection."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import values_of
from boardwright.compiler.lower.forms import Flags, Pile, Run, Source, Stored, Stream, Visit
from boardwright.compiler.lower.maps import member_test, region
from boardwright.compiler.lower.places import (
    address_of,
    entry_index,
    neighbour,
    own_pieces,
    read_hidden,
    seat_after,
)
from boardwright.compiler.lower.sources import (
    append,
    contains,
    copied,
    each,
    in_order,
    new_list,
    run_of,
    stored,
)
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import zone_variables


def turn_order(b: Builder, start: ir.Expr) -> Source:
    def produce(visit: Visit) -> None:
        with b.counting(0, b.layout.player_count) as offset:
            visit(seat_after(b, start, offset))

    return Stream(t.PLAYER, b.layout.player_count, True, produce)


def pieces_of(b: Builder, node: n.Pieces, env: Env) -> Source:
    stretch = b.codes.stretches[node.kind]
    first, count = ir.expr(stretch.first), stretch.count
    if node.owner:
        first, count = own_pieces(b, node.kind, b.value(node.owner, env))
    first = b.let(first)
    return Run(node.kind, count, True, first, b.let(first + count), is_full=True)


def between(b: Builder, node: n.Binary, env: Env) -> Source:
    member, (first, last) = t.member_of(node.type), values_of(b, [node.left, node.right], env)
    if isinstance(member, t.Kind) and (b.codes.has_names(member) or b.codes.has_copies(member)):
        # The ends name items, so the run takes in every copy of each.
        everything = pieces_of(b, n.Pieces(node.span, node.type, member), env)
        low, high = (b.let(entry_index(b, end, member)) for end in (first, last))

        def is_inside(piece: ir.Expr) -> ir.Expr:
            at = b.let(entry_index(b, piece, member))
            if member.per_player:
                at = b.let(ir.binary("%", at, len(member.items)))
            return ir.binary("and", ir.binary("<=", low, at), ir.binary("<=", at, high))

        return filtered(b, everything, is_inside)
    return run_of(b, member, first, last + 1)


def filtered(b: Builder, source: Source, test: Callable[[ir.Expr], ir.Expr]) -> Source:
    def produce(visit: Visit) -> None:
        def passing(member: ir.Expr) -> None:
            with b.when(test(member)):
                visit(member)

        each(b, source, passing)

    return Stream(source.member, source.capacity, source.distinct, produce)


def combined(b: Builder, node: n.Binary, env: Env) -> Source:
    left, right = (b.members(side, env) for side in (node.left, node.right))
    if node.op == "without":
        is_unwanted = member_test(b, right)
        return filtered(b, left, lambda member: ir.negate(is_unwanted(member)))
    capacity = left.capacity + right.capacity
    joined = new_list(b, t.member_of(node.type), capacity, lasting=False)

    def add(member: ir.Expr) -> None:
        append(b, joined, member, joined.capacity < capacity)

    def add_if_new(member: ir.Expr) -> None:
        with b.when(ir.negate(contains(b, known, member))):
            add(member)

    # Only a right side that can repeat itself must be held against what it has already added.
    known = stored(b, left) if isinstance(left, Stream) else left
    in_order(b, known, add)
    if not right.distinct or b.codes.has_names(t.required(right.member)):
        known = joined
    in_order(b, right, add_if_new)
    return replace(joined, distinct=left.distinct)


def conditional(b: Builder, node: n.Conditional, env: Env) -> Source:
    branch = ir.If(b.value(node.condition, env), [])
    sources = []
    for body, side in (branch.then, node.then), (branch.otherwise, node.otherwise):
        with b.into(body):
            sources.append(b.members(side, env))

    def produce(visit: Visit) -> None:
        b.emit(branch)
        for body, source in zip((branch.then, branch.otherwise), sources, strict=True):
            with b.into(body):
                each(b, source, visit)

    capacity, distinct = max(s.capacity for s in sources), all(s.distinct for s in sources)
    return copied(b, Stream(t.member_of(node.type), capacity, distinct, produce))


def candidates(b: Builder, binder: n.Binder, env: Env) -> Source:
    """A binder's members, before its `where`."""
    if binder.reach and isinstance(binder.source, n.BuiltinCall):
        spread = rays if binder.source.function is Builtin.RAYS else region
        return spread(b, binder.source, env, binder)
    return b.members(binder.source, env)


def passes(b: Builder, binder: n.Binder, env: Env) -> ir.Expr:
    return b.value(binder.condition, env) if binder.condition else ir.expr(1)


def passing(b: Builder, binder: n.Binder, env: Env) -> Source:
    source = b.trying(binder, candidates(b, binder, env))
    if binder.condition is None:
        return source
    return filtered(b, source, lambda member: passes(b, binder, env.bind(binder.local, member)))


def bind(b: Builder, binders: list[n.Binder], env: Env, visit: Callable[[Env], None]) -> None:
    """Visits each combination of members that passes."""
    if not binders:
        return visit(env)
    first, *rest = binders
    return each(b, passing(b, first, env), lambda m: bind(b, rest, env.bind(first.local, m), visit))


def query_members(b: Builder, node: n.Query, env: Env) -> Source:
    first, *rest = node.binders
    source = passing(b, first, env)
    if not rest and isinstance(node.value, n.LocalValue) and node.value.local is first.local:
        return source

    def produce(visit: Visit) -> None:
        def finish(inner: Env) -> None:
            visit(b.let(b.value(node.value, inner)))

        each(b, source, lambda member: bind(b, rest, env.bind(first.local, member), finish))

    capacity = source.capacity * math.prod(most_members(b, binder.source) for binder in rest)
    return Stream(node.value.type, capacity, False, produce)


def most(b: Builder, query: n.Query, env: Env) -> Source:
    binder = query.binders[0]
    source = passing(b, binder, env)
    leaders, best = new_list(b, source.member, source.capacity, False), b.changing(ir.NONE)

    def visit(member: ir.Expr) -> None:
        value = b.let(b.value(query.value, env.bind(binder.local, member)))
        with b.when(ir.binary(">", value, best)):
            b.assign(best, value)
            b.store(leaders.address, 0, "list")
        with b.when(ir.binary("==", value, best)):
            append(b, leaders, member, leaders.capacity < source.capacity)

    in_order(b, source, visit)
    return replace(leaders, distinct=source.distinct)


def rays(b: Builder, node: n.BuiltinCall, env: Env, binder: n.Binder | None) -> Source:
    kind = t.member_of(node.type)
    assert isinstance(kind, t.Kind)
    origin, ways = (
        b.let(b.value(node.arguments[0], env)),
        b.members(node.arguments[1], env),
    )
    longest, bounds = max(len(axis.values) for axis in kind.axes), b.codes.bounds(kind)

    def produce(visit: Visit) -> None:
        def walk(way: ir.Expr) -> None:
            cell = b.changing(neighbour(b, kind, origin, way), (0, bounds[1]))
            # Off the grid, `here` is any real cell, so that `while` can be tested along with
            # the edge: one branch that the processor mostly guesses, in place of two.
            here = b.changing(ir.binary("max", cell, bounds[0]), bounds)
            goes_on, ends = ir.binary("!=", cell, 0), ir.expr(0)
            with b.block() as leave:
                with b.into([]) as test:
                    if binder and binder.reach:
                        reach = b.value(binder.reach, env.bind(binder.local, here))
                        if binder.until:
                            ends = b.let(reach)
                        elif test:
                            b.emit(ir.If(ir.negate(reach), [leave]))
                        else:
                            goes_on = ir.binary("and", goes_on, reach)
                with b.repeating(goes_on, longest):
                    b.body += test
                    visit(here)
                    with b.when(ends):
                        b.emit(leave)
                    b.assign(cell, neighbour(b, kind, here, way))
                    b.assign(here, ir.binary("max", cell, bounds[0]))

        each(b, ways, walk)

    stops_at_once = (
        binder and binder.until and isinstance(binder.reach, n.Constant) and binder.reach.value
    )
    longest = 1 if stops_at_once else longest
    compass = isinstance(node.arguments[1], n.Constant)
    return Stream(kind, ways.capacity * longest, compass, produce)


def most_members(b: Builder, node: n.Expression) -> int:
    """A bound on a collection's size that holds whatever the options and printed numbers are."""
    is_declared = isinstance(node, n.Pieces | n.Printed | n.StateValue | n.Constant)
    return b.ranges.size(node) if is_declared or isinstance(node.type, t.Zone) else limits.STEPS**2


def pile(b: Builder, node: n.Expression, env: Env) -> Pile:
    assert isinstance(node.type, t.Zone)
    kind, zones = node.type.member, zone_variables(node)
    hidden, shuffled = any(v.is_hidden for v in zones), not b.layout.shuffled.isdisjoint(zones)
    count = b.codes.stretches[kind].count
    return Pile(kind, count, True, b.let(b.value(node, env)), hidden, shuffled)


def declared_set(b: Builder, node: n.Expression, env: Env) -> Source:
    member = t.member_of(node.type)
    capacity = len(b.codes.domain(member))
    if member == t.STEP:
        capacity = limits.LIST_LENGTH
    if isinstance(root := n.root_of(node), n.StateValue):
        address = b.let(read_hidden(b, root.variable, address_of(b, node, env)))
        return Flags(member, capacity, True, address)
    return Stored(member, capacity, True, "T", b.let(b.value(node, env)), True)
