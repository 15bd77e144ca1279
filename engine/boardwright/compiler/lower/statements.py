"""Lowers blocks, control and effects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import candidates, passes, passing, turn_order
from boardwright.compiler.lower.environment import Env, Pick
from boardwright.compiler.lower.forms import Run
from boardwright.compiler.lower.formulas import (
    pass_argument,
    take_parameters,
)
from boardwright.compiler.lower.places import start_player
from boardwright.compiler.lower.sources import (
    copied,
    each,
    fixed,
    load,
    size,
    stored,
)
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import called_by, opening_of


def block(
    b: Builder, nodes: n.Block, env: Env, pick: Pick | None = None, open: tuple[int, ...] = ()
) -> None:
    """With a `pick`, the block was offered and taken, so its `require`s are known to hold."""
    opening, outer = opening_of(nodes), b.span
    open = (*open, *(b.note(node) for node in nodes if isinstance(node, n.Log)))
    env = replace(env, open=(*env.open, *open))
    for node in nodes:
        b.span = node.span
        if isinstance(node, n.Let):
            env = define_local(b, node, env)
        elif not (pick and isinstance(node, n.Require)):
            b.statement(node, env, pick if node is opening and b.entries.fuses(node) else None)
    for note in open:
        b.narrate("closed", note)
    b.span = outer


def define_local(b: Builder, node: n.Let, env: Env, lasting: bool = True) -> Env:
    local, secret = node.local, node.local in b.secrecy.tainted
    with b.watching(needs_mask(b, local)) as knowers:
        if t.is_collection(local.type):
            env = env.bind(local, fixed(b, b.members(node.value, env), lasting, secret))
        else:
            env = env.bind(local, keep(b, local, b.value(node.value, env)))
    return env.known_to(local, knowers) if needs_mask(b, local) else env


def leave_rule(b: Builder, env: Env) -> None:
    assert env.stop
    for note in env.open:
        b.narrate("closed", note)
    b.emit(env.stop)


def stoppable(b: Builder, nodes: n.Block, env: Env) -> None:
    with b.block() as leave:
        block(b, nodes, replace(env, stop=leave, open=()))


def branch(b: Builder, node: n.If, env: Env) -> None:
    with b.when(b.value(node.condition, env)) as otherwise:
        block(b, node.body, env)
    with b.into(otherwise):
        block(b, node.otherwise, env)


def repeat_while(b: Builder, node: n.While, env: Env) -> None:
    with b.block() as leave, b.repeating():
        with b.when(ir.negate(b.value(node.condition, env))):
            b.emit(leave)
        block(b, node.body, env)


def each_seat(b: Builder, node: n.Each, env: Env) -> None:
    def act(me: ir.Expr) -> None:
        inner = env.acting(me)
        with b.when(b.value(node.condition, inner) if node.condition else ir.expr(1)):
            block(b, node.body, inner)

    each(b, turn_order(b, start_player(b)), act)


def for_each(b: Builder, binders: list[n.Binder], body: n.Block, env: Env) -> None:
    """The collection is fixed on entry, and `where` is tested on reaching each member."""
    if not binders:
        return block(b, body, env)
    binder, local = binders[0], binders[0].local
    with b.watching(needs_mask(b, local)) as knowers:
        source = candidates(b, binder, env)
        if not isinstance(source, Run):
            source = stored(b, source, True, local in b.secrecy.tainted)
    env = env.known_to(local, knowers) if needs_mask(b, local) else env

    def step(member: ir.Expr) -> None:
        inner = env.bind(local, keep(b, local, member))
        with b.when(passes(b, binder, inner)):
            for_each(b, binders[1:], body, inner)

    return each(b, source, step)


def chance(b: Builder, node: n.Chance, env: Env) -> None:
    note, local = b.note(node.binder), node.binder.local
    value = keep(b, local, roll(b, node.binder, note, env))
    block(b, node.body, env.bind(local, value), open=(note,))


def roll(b: Builder, binder: n.Binder, note: int, env: Env) -> ir.Expr:
    """Draws one of a binder's members by chance."""
    source = passing(b, binder, env)
    if not isinstance(source, Run):
        source = copied(b, source)
    count = b.let(size(b, source))
    b.fail_if(
        ir.binary("==", count, 0),
        "no-outcome",
        "this `chance` has nothing to pick from",
        "test that there is something first",
    )
    b.store(cells.OUTCOME, ir.call("roll", count))
    index = ir.load(cells.OUTCOME)
    if isinstance(source, Run):
        b.narrate("chance_in_run", note, source.start, count)
        return b.changing(
            source.start + index,
            (source.start.low, max(source.start.low, source.stop.high - 1)),
        )
    b.narrate("chance_in_list", note, source.address)
    return b.let(load(b, source, index + 1, b.codes.bounds(source.member)))


def needs_mask(b: Builder, local: n.Local) -> bool:
    """Who knows a piece is kept with the piece. For other secrets it goes with the local."""
    return local in b.secrecy.tainted and t.required(local.type) not in b.secrecy.hidden_kinds


def keep(b: Builder, local: n.Local, value: ir.Expr) -> ir.Expr:
    if local not in b.secrecy.tainted or needs_mask(b, local):
        return b.let(value)
    var = b.changing(value, b.codes.bounds(local.type))
    var.holds_secret = True
    return var


def together(b: Builder, node: n.Together, env: Env) -> None:
    b.emit(ir.Label(f"together {b.note(node)}", noted_at=cells.TOGETHER_SEGMENT))
    b.do("begin_together")

    def act(me: ir.Expr) -> None:
        b.store(cells.TOGETHER_SEAT, me)
        stoppable(b, node.body, env.acting(me))
        b.do("set_changes_aside")

    each(b, turn_order(b, start_player(b)), act)
    b.do("end_together")


def effect_arguments(
    b: Builder, node: n.Call | n.Run | n.Offer | n.Emit, env: Env, lasting: bool = True
) -> list[ir.Expr]:
    callees = called_by(node)
    if not callees:
        return []
    with b.watching(any(map(b.secrecy.is_secret, node.arguments))) as knowers:
        pairs = zip(node.arguments, callees[0].parameters, strict=False)
        values = [pass_argument(b, argument, local.type, env, lasting) for argument, local in pairs]
    return [*values, knowers] if values else []


def invoke(
    b: Builder,
    effect: n.Effect,
    env: Env,
    arguments: Sequence[ir.Expr] = (),
    this: ir.Expr | None = None,
    pick: Pick | None = None,
) -> None:
    def build() -> None:
        inner = replace(effect_parameters(b, effect), stop=ir.Return(ir.expr(0)))
        made = Pick(b.parameter(), b.parameter()) if pick else None
        b.narrate("ran", b.note(effect), inner.values[effect.this] if effect.this else 0)
        block(b, effect.body, inner, made)

    name = b.define((effect, bool(pick)), build, effect.title, effect.span)
    given = [env.anyone, *([this] if this else []), *arguments]
    b.emit(ir.Invoke(name, [*given, *([pick.number, pick.value] if pick else [])]))


def effect_parameters(b: Builder, effect: n.Effect) -> Env:
    """Every effect takes `me`, `this`, its arguments, who knows those, and then any pick made."""
    env = Env(b.parameter(b.codes.bounds(t.PLAYER)))
    for local in [*([effect.this] if effect.this else []), *effect.parameters]:
        env = take_parameters(b, [local], env)
        is_piece = local in b.secrecy.tainted and not needs_mask(b, local)
        b.function.parameters[-1].holds_secret = is_piece
    if effect.parameters:
        knowers = b.parameter()
        for local in effect.parameters:
            env = env.known_to(local, knowers) if needs_mask(b, local) else env
    return env
