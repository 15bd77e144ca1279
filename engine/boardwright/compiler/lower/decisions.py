"""Lowers decisions: each lists its entries, asks, and carries out the one picked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.entries import DECLINE, DecisionPoint, Entry, Way
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import passing
from boardwright.compiler.lower.environment import Env, Pick
from boardwright.compiler.lower.formulas import code_of
from boardwright.compiler.lower.listing import (
    ENTRY_COUNT,
    add_pick,
    list_block,
    list_entries,
    list_picks,
)
from boardwright.compiler.lower.scopes import begin_secret_path, bind_pick, open_scope, seat_bit
from boardwright.compiler.lower.sources import copied, each, load, size
from boardwright.compiler.lower.statements import block, effect_arguments, invoke, passed_on
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.language import types as t


def ask(
    b: Builder,
    node: n.Node,
    entries: list[Entry],
    env: Env,
    listing: Callable[[], None],
    may_be_empty: bool = True,
) -> Pick:
    first = b.points[-1].first + len(b.points[-1].entries) if b.points else 0
    point = DecisionPoint(node, first, [*entries, DECLINE])
    b.points.append(point)
    if first + len(point.entries) > limits.ACTIONS:
        message = f"the game is over the limit of {limits.ACTIONS:,} actions"
        raise error("limit", message, node.span, "offer large menus from fewer places")
    with b.into([]) as body:
        b.store(cells.ENTRIES, 0)
        if b.has_subsets:
            b.store(cells.POOL, 0)
        b.store(cells.KNOWERS, b.layout.everyone)
        listing()
        if isinstance(node, n.Decision) and node.optional:
            b.do("add_entry", len(entries), 0)
        if len(b.codes.seats) > b.layout.player_count:
            is_neutral = ir.binary(">", env.me, b.layout.player_count)
            hint = "test for it with `me in neutrals`, and say what a neutral does"
            b.fail_if(
                ir.binary("and", is_neutral, ir.binary(">", ENTRY_COUNT, 1)),
                "neutral",
                "a neutral cannot decide",
                hint,
            )
    b.emit(
        ir.Ask(body, [env.me, ir.expr(point.first), ir.expr(len(entries) if may_be_empty else -1)])
    )
    return Pick(b.let(ir.load(cells.PICK, (0, len(entries)))), b.let(ir.load(cells.PICKED)))


def decide(b: Builder, node: n.Choose | n.Either | n.Offer, env: Env, pick: Pick | None) -> None:
    entries, may_pass = b.entries.shape(node)[1], pick is None or node.otherwise is not None
    if pick is None:
        is_secret = b.entries.has_secret_path(node, partial(b.secrecy.is_secret_path, b.call_graph))
        path = begin_secret_path(b) if is_secret else None
        pick = ask(b, node, entries, env, lambda: list_entries(b, node, env, ir.expr(0)))
        if path:
            hidden = b.tables.add((node, "hidden"), lambda: [*(int(e.private) for e in entries), 0])
            is_hidden = ir.table(pick.number + hidden, (0, 1))
            path.knowers = b.changing(ir.select(is_hidden, seat_bit(env.me), b.layout.everyone))
            open_scope(b, path)
    with b.when(ir.binary("<", pick.number, len(entries)) if may_pass else ir.expr(1)) as otherwise:
        if isinstance(node, n.Choose):
            take_choice(b, node, env, pick.value)
        else:
            arguments = effect_arguments(b, node, env) if isinstance(node, n.Offer) else []
            take_way(b, node, env, pick, arguments)
    with b.into(otherwise):
        return block(b, node.otherwise or [], env)


def take_way(
    b: Builder,
    node: n.Statement,
    env: Env,
    pick: Pick,
    arguments: list[ir.Expr],
    this: ir.Expr | None = None,
) -> None:
    def take(way: Way) -> None:
        if way.effect:
            invoke(
                b,
                way.effect,
                env,
                arguments,
                ir.expr(way.piece) if way.piece else this,
                pick.after(way.first),
            )
        else:
            block(b, way.block, env, pick.after(way.first))

    b.branch_on(pick.number, [(way.first, partial(take, way)) for way in b.entries.shape(node)[0]])


def run_code(b: Builder, node: n.Run, env: Env, pick: Pick | None) -> None:
    field = n.field_of(node.code)
    is_secret = pick is None and b.secrecy.is_secret_path(b.call_graph, node)
    path = begin_secret_path(b) if is_secret else None
    (which, this), arguments = code_of(b, node.code, env), effect_arguments(b, node, env)
    if pick:
        return take_way(b, node, env, pick, arguments, this)

    def build() -> None:
        number, me, piece = (b.parameter() for _ in range(3))
        has_secrets = any(x in b.secrecy.tainted for code in field.code for x in code.parameters)
        rest = passed_on(b, len(arguments), has_secrets)
        runs = [partial(invoke, b, effect, Env(me), rest, piece) for effect in field.code]
        b.branch_on(number, list(enumerate([lambda: None, *runs])))

    if path:
        path.piece = b.changing(this, this.bounds)
        path.piece.holds_secret = True
        open_scope(b, path)
    return b.emit(ir.Invoke(b.define(field, build), [which, env.anyone, this, *arguments]))


def take_choice(b: Builder, node: n.Choose, env: Env, first: ir.Expr) -> None:
    value, scoped = first, []
    for index, binder in enumerate(node.binders):
        if index:
            listing = partial(list_picks, b, node.binders[index:], env, ir.expr(0))
            value = ask(b, binder, [Entry((), binder)], env, listing, may_be_empty=False).value
        value = b.changing(value, b.codes.bounds(binder.local.type))
        scoped.append((binder.local, b.body))
        env = bind_pick(b, binder, value, env.me, node.body, env)
    block(b, node.body, env, open=tuple(map(b.note, node.binders)), scoped=scoped)


def may_repeat(b: Builder, node: n.MayRepeat, env: Env) -> None:
    ways, entries = b.entries.shape(node)
    left = [b.changing(branch.times) for branch in node.branches]
    took_none = b.changing(1, (0, 1))

    def listing() -> None:
        for way, count in zip(ways, left, strict=True):
            with b.when(ir.binary(">", count, 0)):
                list_block(b, way.block, env, ir.expr(way.first))

    def take(way: Way, count: ir.Var, pick: Pick) -> None:
        b.assign(count, count - 1)
        block(b, way.block, env, pick.after(way.first))

    with (
        b.block() as leave,
        b.counting(0, min(t.INT_MAX, sum(each.times for each in node.branches))),
    ):
        pick = ask(b, node, entries, env, listing)
        with b.when(ir.binary("==", pick.number, len(entries))):
            b.emit(leave)
        b.assign(took_none, 0)
        b.branch_on(
            pick.number,
            [(w.first, partial(take, w, c, pick)) for w, c in zip(ways, left, strict=True)],
        )
    if node.otherwise:
        with b.when(took_none):
            block(b, node.otherwise, env)


def choose_several(b: Builder, node: n.ChooseSeveral, env: Env) -> None:
    """Picks keep the collection's order and leave enough for the rest, so no set comes twice.
    The members picked gather at the front of the list."""
    binder, local = node.binder, node.binder.local
    wanted = least = b.let(b.value(node.count, env))
    bounds = b.codes.bounds(local.type)
    if node.most:
        wanted = b.let(ir.binary("max", least, b.value(node.most, env)))
    with b.when(ir.binary(">", wanted, 0)), b.block() as leave:
        with b.watching(b.secrecy.is_secret(binder)) as knowers:
            pool = copied(
                b, passing(b, binder, env), True, b.secrecy.is_placed(local), distinct=True
            )
        b.largest_subset = max(b.largest_subset, min(wanted.high, pool.capacity))
        if has_copies := b.codes.has_copies(local.type):
            b.do("group_copies", pool.address, env.me)
        start = b.changing(1)
        with (
            b.block() as finish,
            b.counting(0, ir.binary("min", wanted, pool.capacity + 1)) as done,
        ):

            def listing() -> None:
                b.restrict_knowers(knowers)
                needed = b.let(ir.binary("max", least - done, 1)) if node.most else wanted - done
                with b.counting(
                    start,
                    ir.binary("min", size(b, pool) - needed + 2, pool.capacity + 1),
                ) as index:
                    add_pick(b, local.type, True, env, ir.expr(0), load(b, pool, index, bounds))
                left = ir.binary("min", wanted - done, pool.capacity)
                b.do("offer_subsets", pool.address, start, needed, left * (-1 if has_copies else 1))
                may_end = ir.binary(">=", done, least) if node.most else ir.expr(0)
                may_pass = ir.binary("==", done, 0) if node.optional else ir.expr(0)
                with b.when(ir.binary("or", may_end, may_pass)):
                    b.do("add_entry", 1, 0)

            pick = ask(b, binder, [Entry((), binder)], env, listing)
            with b.when(ir.binary("!=", pick.number, 0)):
                with b.when(ir.binary(">", done, 0) if node.most else ir.expr(0)):
                    b.store(pool.address, done, "list")
                    b.emit(finish)
                block(b, node.otherwise or [], env)
                b.emit(leave)
            with b.repeating(
                ir.binary("!=", load(b, pool, start, bounds), pick.value), pool.capacity
            ):
                b.assign(start, start + 1)
            b.assign(start, start + 1)
            b.store(pool.address + done + 1, pick.value, "list")
            with b.when(ir.binary("==", done + 1, wanted)):
                b.store(pool.address, wanted, "list")

        def carry_out(member: ir.Expr) -> None:
            outer, inner = b.body, bind_pick(b, binder, member, env.me, node.body, env)
            block(b, node.body, inner, scoped=[(local, outer)])

        each(b, pool, carry_out)
        b.narrate("closed", b.note(binder))
