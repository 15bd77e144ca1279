"""Lowers blocks, control and effects."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import candidates, passes, passing, turn_order
from boardwright.compiler.lower.environment import Env, Pick
from boardwright.compiler.lower.forms import Run, Stored
from boardwright.compiler.lower.formulas import (
    pass_argument,
    take_parameters,
)
from boardwright.compiler.lower.places import start_player
from boardwright.compiler.lower.scopes import bind_pick, last_use, secret_members, secret_value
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
    b: Builder,
    nodes: n.Block,
    env: Env,
    pick: Pick | None = None,
    open: tuple[int, ...] = (),
    scoped: Sequence[tuple[n.Local, ir.Body]] = (),
) -> None:
    """With a `pick`, the block was offered and taken, so its `require`s are known to hold.

    `scoped` has the locals whose scopes were opened for it, each with the body to go back to."""
    opening, outer, start = opening_of(nodes), b.span, scoped[0][1] if scoped else b.body
    open = (*open, *(b.note(node) for node in nodes if isinstance(node, n.Log)))
    env = replace(env, open=(*env.open, *open))
    ends = [(last_use(nodes, local), body) for local, body in scoped]
    for index, node in enumerate(nodes):
        while ends and ends[-1][0] < index:
            b.body = ends.pop()[1]
        b.span, body = node.span, b.body
        if isinstance(node, n.Let):
            end = last_use(nodes, node.local) if node.local in b.secrecy.tainted else -1
            env = define_local(b, node, env, nodes[index + 1 : end + 1])
            ends += [(end, body)] if b.body is not body else []
        elif not (pick and isinstance(node, n.Require)):
            b.statement(node, env, pick if node is opening and b.entries.fuses(node) else None)
            b.body = body
    b.body = start
    for note in open:
        b.narrate("closed", note)
    b.span = outer


def define_local(b: Builder, node: n.Let, env: Env, later: n.Block | None) -> Env:
    """`later` has the statements that use it, or is None while entries are listed."""
    local, value, secrecy = node.local, node.value, b.secrecy
    is_collection, has_mask = t.is_collection(local.type), secrecy.needs_mask(local)
    if has_mask and later and b.call_graph.may_ask(later):
        if is_collection:
            members, knowers = secret_members(b, value, lambda: b.members(value, env), later)
            return env.bind(local, members).known_to(local, knowers)
        var, knowers = secret_value(b, value, lambda: b.value(value, env), later)
        var.holds_secret = secrecy.is_placed(local)
        return env.bind(local, var).known_to(local, knowers)
    with b.watching(has_mask) as knowers:
        if is_collection:
            source = fixed(b, b.members(value, env), later is not None, secrecy.is_placed(local))
            env = env.bind(local, source)
        else:
            env = env.bind(local, keep(b, local, b.value(value, env)))
    return env.known_to(local, knowers) if has_mask else env


def keep(b: Builder, local: n.Local, value: ir.Expr) -> ir.Expr:
    if not b.secrecy.is_placed(local):
        return b.let(value)
    var = b.changing(value, b.codes.bounds(local.type))
    var.holds_secret = True
    return var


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
    has_mask = b.secrecy.needs_mask(local)
    with b.watching(has_mask) as knowers:
        source = candidates(b, binder, env)
        if not isinstance(source, Run):
            source = stored(b, source, True, b.secrecy.is_placed(local))

    def step(member: ir.Expr) -> None:
        inner = env.bind(local, keep(b, local, member))
        with b.watching(has_mask) as testers:
            holds = passes(b, binder, inner)
            holds = b.let(holds) if has_mask else holds
        if has_mask:
            inner = inner.known_to(local, b.let(ir.binary("&", knowers, testers)))
        with b.when(holds):
            for_each(b, binders[1:], body, inner)

    return each(b, source, step)


def chance(b: Builder, node: n.Chance, env: Env) -> None:
    note, binder = b.note(node.binder), node.binder
    value, outer = roll(b, binder, note, env), b.body
    env = bind_pick(b, binder, value, None, node.body, env)
    block(b, node.body, env, open=(note,), scoped=[(binder.local, outer)])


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
    with b.when(
        ir.binary("and", ir.binary("!=", ir.load(cells.SCRIPT), 0), ir.binary(">", count, 1))
    ):
        among = (source.start, count) if isinstance(source, Run) else (source.address, count * -1)
        b.do("follow_script", note, *among)
    if isinstance(source, Run):
        b.narrate("chance_in_run", note, source.start, count)
        return b.changing(
            source.start + index,
            (source.start.low, max(source.start.low, source.stop.high - 1)),
        )
    b.narrate("chance_in_list", note, source.address)
    return b.let(load(b, source, index + 1, b.codes.bounds(source.member)))


def together(b: Builder, node: n.Together, env: Env) -> None:
    # One block is lowered twice if its effect is both called and offered.
    label = f"together {b.function.name} {b.variable().name}"
    b.emit(ir.Label(label, noted_at=cells.TOGETHER_SEGMENT))
    b.do("begin_together")

    def act(me: ir.Expr) -> None:
        b.store(cells.TOGETHER_SEAT, me)
        stoppable(b, node.body, env.acting(me))
        b.do("set_changes_aside")

    each(b, turn_order(b, start_player(b)), act)
    b.narrate("at", b.note(node))
    b.do("end_together")


def effect_arguments(
    b: Builder, node: n.Call | n.Run | n.Offer | n.Emit, env: Env, lasting: bool = True
) -> list[ir.Expr]:
    callees = called_by(node)
    if not callees or not node.arguments:
        return []
    may_pause = lasting and any(callee in b.call_graph.asking for callee in callees)
    values: list[ir.Expr] = []
    with b.watching(any(map(b.secrecy.is_secret, node.arguments))) as knowers:
        for argument, local in zip(node.arguments, callees[0].parameters, strict=False):
            value = partial(pass_argument, b, argument, local.type, env, lasting)
            is_piece = t.is_single(local.type) and b.secrecy.holds_placed(argument)
            if not may_pause or is_piece or not b.secrecy.is_secret(argument):
                values.append(value())
            elif t.is_single(local.type):
                values.append(secret_value(b, argument, value, [node])[0])
            else:
                members = partial(distinct_members, b, argument, env)
                source = secret_members(b, argument, members, [node])[0]
                assert isinstance(source, Stored)
                values.append(source.address)
    return [*values, knowers]


def distinct_members(b: Builder, node: n.Expression, env: Env) -> Stored:
    return copied(b, b.members(node, env), distinct=True)


def effect_parameters(b: Builder, effect: n.Effect) -> Env:
    """Every effect takes `me`, `this`, its arguments, who knows those, and then any pick made."""
    env = Env(b.parameter(b.codes.bounds(t.PLAYER)))
    for local in [*([effect.this] if effect.this else []), *effect.parameters]:
        env = take_parameters(b, [local], env)
        is_piece = b.secrecy.is_placed(local) and t.is_single(local.type)
        b.function.parameters[-1].holds_secret = is_piece
    if effect.parameters:
        knowers = b.parameter()
        for local in effect.parameters:
            env = env.known_to(local, knowers) if b.secrecy.needs_mask(local) else env
    return env


def passed_on(b: Builder, count: int, is_secret: bool) -> list[ir.Expr]:
    """The parameters of a function that only hands them to effects."""
    parameters = [b.parameter() for _ in range(count)]
    for parameter in parameters:
        parameter.is_resampled = is_secret
    return list(parameters)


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
