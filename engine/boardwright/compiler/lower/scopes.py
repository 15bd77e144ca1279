"""Gives locals the scopes through which views show them and samples draw them afresh.

A scope costs nothing unless play can pause inside it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import candidates, passing
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.forms import Run, Source, Stored
from boardwright.compiler.lower.places import address_of
from boardwright.compiler.lower.sources import copied, each, size
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import variable_of
from boardwright.rules.analysis.taint import locals_in, naming

_SEAT = ir.load(cells.SAMPLED_SEAT, (1, limits.SEATS))
_DEEPEST_CALL = 4

Write: TypeAlias = tuple[n.Assign, Env]


def seat_bit(seat: ir.Expr) -> ir.Expr:
    return ir.binary("<<", 1, seat - 1)


def _is_unknown(mask: ir.Expr) -> ir.Expr:
    return ir.binary("==", ir.binary("&", mask, seat_bit(_SEAT)), 0)


def open_scope(b: Builder, scope: ir.Scope) -> None:
    """What follows goes inside, until `statements.block` or an enclosing body ends it."""
    b.emit(block := ir.Block([], scope))
    b.body = block.body


@contextmanager
def _refreshing(b: Builder, scope: ir.Scope, knowers: ir.Expr) -> Iterator[None]:
    with b.into(scope.refresh), b.when(_is_unknown(knowers)):
        yield


def last_use(nodes: n.Block, local: n.Local) -> int:
    """The last statement that needs a local, or one worked out from it; or -1."""
    wanted, last = {local}, -1
    for index, node in enumerate(nodes):
        if not wanted.isdisjoint(locals_in(node)):
            last = index
            wanted |= {node.local} if isinstance(node, n.Let) else set()
    return last


def _any_value(b: Builder, node: n.Expression, var: ir.Var) -> ir.Expr | None:
    """A random one of all that an expression could be, if those are few."""
    type = t.required(node.type)
    low, high = b.ranges.bounds(node) if isinstance(type, t.Int) else b.codes.bounds(type)
    if isinstance(type, t.Kind):
        high = b.codes.stretches[type].names - 1
    low, high = max(low, var.low), min(high, var.high)
    if not 0 <= high - low < limits.PICK_NUMBERS or type == t.STEP:
        return None
    at = b.tables.add((node, "range"), lambda: [low, high - low + 1])
    return ir.table(at) + ir.call("roll", ir.table(at + 1))


def secret_value(
    b: Builder,
    node: n.Expression,
    value: Callable[[], ir.Expr],
    later: n.Block,
) -> tuple[ir.Var, ir.Expr]:
    """A value that follows from a secret, and who knows it. A sample works it out again, or if
    what it reads may have changed in the `later` statements, takes any that it could be."""
    with b.watching(True) as knowers:
        given = value()
        var = b.changing(given, given.bounds)
    var.is_resampled = True
    scope = ir.Scope()
    with _refreshing(b, scope, knowers):
        if b.call_graph.is_stable(node, later):
            b.assign(var, value())
        elif (other := _any_value(b, node, var)) is not None:
            b.assign(var, ir.binary("max", var.low, ir.binary("min", var.high, other)))
    open_scope(b, scope)
    return var, knowers


def secret_members(
    b: Builder, node: n.Expression, members: Callable[[], Source], later: n.Block
) -> tuple[Source, ir.Expr]:
    """As `secret_value`. A sample swaps the pieces in a list, which is all that a zone needs."""
    with b.watching(True) as knowers:
        source = members()
        if isinstance(source, Run):
            ends = [b.changing(end, end.bounds) for end in (source.start, source.stop)]
            source.start, source.stop = ends
        else:
            source = copied(b, source, True, b.secrecy.holds_placed(node))
    scope = ir.Scope()
    is_sifted = b.secrecy.is_by_choice(node) and not isinstance(node, n.LocalValue)
    if (is_sifted or not b.secrecy.holds_placed(node)) and b.call_graph.is_stable(node, later):
        with _refreshing(b, scope, knowers):
            again = members()
            if isinstance(again, Run):
                b.assign(ends[0], again.start)
                b.assign(ends[1], again.stop)
            elif isinstance(source, Stored):
                again = copied(b, again)
                b.emit(ir.Copy(source.address, again.address, size(b, again) + 1))
    open_scope(b, scope)
    return source, knowers


def bind_pick(
    b: Builder, binder: n.Binder, value: ir.Expr, picker: ir.Expr | None, body: n.Block, env: Env
) -> Env:
    """Binds what a seat, or with no `picker` chance, has picked, and opens its scope."""
    local, secrecy = binder.local, b.secrecy
    var = b.changing(
        value, value.bounds if isinstance(local.type, t.Int) else b.codes.bounds(local.type)
    )
    scope, inner = ir.Scope(pick=binder, value=var), env.bind(local, var)
    own = ir.expr(0) if picker is None else seat_bit(picker)
    if secrecy.is_placed(local):
        var.holds_secret, scope.piece = True, var
        scope.knowers = b.changing(ir.expr(0) if secrecy.may_pick_blind(binder) else own)
        was_seen, zone = (
            b.let(ir.load(var + row, region="links")) for row in (b.layout.seen, b.layout.zone)
        )
        shown_since = ir.binary("&", ir.load(var + b.layout.seen), ir.expr(-1) - was_seen)
        with _refreshing(b, scope, ir.binary("|", shown_since, scope.knowers)):
            b.assign(var, ir.call("repick", var, zone, _SEAT))
    elif local in secrecy.concealed:
        var.is_resampled, scope.knowers = True, b.changing(own)
        inner = inner.known_to(local, scope.knowers)
        with _refreshing(b, scope, scope.knowers):
            _pick_again(b, binder, var, body, env)
    elif binder in b.simultaneous:
        is_sealed = ir.binary("!=", ir.load(cells.TOGETHER_SEAT), 0)
        scope.knowers = b.changing(ir.select(is_sealed, own, b.layout.everyone))
    open_scope(b, scope)
    return inner


def _pick_again(b: Builder, binder: n.Binder, var: ir.Var, body: n.Block, env: Env) -> None:
    """Takes a value that agrees with the hidden state which the pick's block has set, as sampled.
    If none does, it takes any, and sets that state again."""
    if b.secrecy.is_secret(binder.source) or not b.call_graph.is_stable(binder.source, body):
        values = b.pick_values(binder)
        first, end = max(values.start, var.low), min(values.stop, var.high + 1)
        at = b.tables.add((binder, "range"), lambda: [first, end])
        ends = [b.let(ir.table(cell, (var.low, var.high + 1))) for cell in (at, at + 1)]
        source: Source = Run(binder.local.type, var.high + 1 - var.low, True, ends[0], ends[1])
    elif binder.condition and b.call_graph.reads(binder.condition):
        source = candidates(b, binder, env)
    else:
        source = passing(b, binder, env)
    fitting, others = b.changing(0), b.changing(0)

    def consider(member: ir.Expr) -> None:
        fits = ir.expr(1)
        for write, inner in _first_writes(b, body, env.bind(binder.local, member), 0):
            held = ir.load(address_of(b, write.target, inner), region="state")
            fits = b.let(ir.binary("and", fits, ir.binary("==", held, b.value(write.value, inner))))
        b.assign(fitting, fitting + fits)
        b.assign(others, others + 1)
        with b.when(ir.binary("or", fits, ir.binary("==", fitting, 0))):
            with b.when(ir.binary("==", ir.call("roll", ir.select(fits, fitting, others)), 0)):
                b.assign(var, member)

    each(b, source, consider)
    with b.when(ir.binary("==", fitting, 0)):
        for write, inner in _first_writes(b, body, env.bind(binder.local, var), 0):
            address, value = b.let(address_of(b, write.target, inner)), b.value(write.value, inner)
            low, high = b.codes.bounds(write.target.type)
            mask = ir.load(address + b.layout.rows[variable_of(write.target)].to_mask)
            is_inside = ir.binary("and", ir.binary(">=", value, low), ir.binary("<=", value, high))
            with b.when(ir.binary("and", _is_unknown(mask), is_inside)):
                b.store(address, ir.binary("max", low, ir.binary("min", high, value)), "state")


def _first_writes(b: Builder, nodes: n.Block, env: Env, depth: int) -> list[Write]:
    """The plain assignments to hidden state that a block makes before it can pause."""

    def is_plain(*parts: n.Expression) -> bool:
        for part in n.walk(*parts):
            is_sum = isinstance(part, n.Binary) and part.op in ("+", "-")
            is_bound = isinstance(part, n.LocalValue) and part.local in env.values
            if not (is_sum or is_bound or isinstance(part, n.Constant | n.Me)):
                return False
        return all(t.is_single(part.type) for part in parts)

    found: list[Write] = []
    for node in nodes:
        if isinstance(node, n.Assign) and n.is_hidden_counter(node.target):
            if node.op == "=" and is_plain(node.value, *naming(node.target)):
                found.append((node, env))
        elif isinstance(node, n.Let) and is_plain(node.value):
            env = env.bind(node.local, b.let(b.value(node.value, env)))
        elif isinstance(node, n.As) and is_plain(node.player):
            found += _first_writes(
                b, node.body, env.acting(b.let(b.value(node.player, env))), depth
            )
        elif isinstance(node, n.Call) and depth < _DEEPEST_CALL:
            inner = Env(env.actor)
            for local, argument in zip(node.effect.parameters, node.arguments, strict=True):
                if is_plain(argument) and t.is_single(local.type):
                    inner = inner.bind(local, b.let(b.value(argument, env)))
            found += _first_writes(b, node.effect.body, inner, depth + 1)
        if b.call_graph.may_ask([node]):
            break
    return found


def begin_secret_path(b: Builder) -> ir.Scope:
    """From here, which code runs is a secret. A sample comes back here, to run other code."""
    checkpoint = b.buffer(b.layout.world_size, lasting=True)
    b.emit(ir.Copy(checkpoint, ir.expr(b.layout.world), ir.expr(b.layout.world_size)))
    since = b.changing(ir.load(cells.DECISIONS))
    label = f"path {b.note(since)}"
    b.emit(ir.Label(label))
    return ir.Scope(restart=label, since=since, checkpoint=checkpoint)
