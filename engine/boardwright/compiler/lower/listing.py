"""Lowers the code that lists a decision's entries. It changes nothing, so it can be run again.

`base` is the number of the first entry of what is being listed."""

from __future__ import annotations

from functools import partial

from boardwright.compiler import ir
from boardwright.compiler.entries import Way
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import bind, passing
from boardwright.compiler.lower.draws import can_draw, list_drawn
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.formulas import code_of, mind_hidden_listeners, serves
from boardwright.compiler.lower.sources import copied, each, size
from boardwright.compiler.lower.statements import define_local, effect_arguments, effect_parameters
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import opening_of

ENTRY_COUNT = ir.load(cells.ENTRIES, (0, t.INT_MAX))


def possible(b: Builder, node: n.Possible, env: Env) -> ir.Expr:
    """Lists the entries apart from those of any decision being listed, and then forgets them."""
    before = b.let(ENTRY_COUNT)
    b.do("begin_attempt")
    list_opening(b, node.attempt, env, ir.expr(0))
    return b.let(ir.call("end_attempt", before, bounds=(0, 1)))


def list_block(b: Builder, block: n.Block, env: Env, base: ir.Expr) -> None:
    with b.listing(block, env):
        _list_guarded(b, block, env, base)


def _list_guarded(b: Builder, block: n.Block, env: Env, base: ir.Expr) -> None:
    opening, outer = opening_of(block), b.body
    for node in block[: block.index(opening)] if opening else block:
        b.span = node.span
        if isinstance(node, n.Let):
            env = define_local(b, node, env, None)
        elif isinstance(node, n.Require):
            b.emit(guard := ir.If(b.value(node.condition, env), []))
            b.body = guard.then
    list_opening(b, opening, env, base)
    b.body = outer


def list_opening(b: Builder, node: n.Statement | None, env: Env, base: ir.Expr) -> None:
    if isinstance(node, n.ChooseSeveral) and not node.optional:
        wanted = b.let(b.value(node.count, env))
        source = passing(b, node.binder, env)
        count = size(b, source if source.distinct else copied(b, source, distinct=True))
        with b.when(ir.binary(">=", count, wanted)) as too_few:
            b.do("add_entry", base, 0)
        with b.into(too_few):
            return list_else(b, node.otherwise, env, base)
    if node is None or not b.entries.fuses(node):
        return b.do("add_entry", base, 0)
    otherwise = node.otherwise if isinstance(node, n.Decision) else None
    before = b.let(ENTRY_COUNT if otherwise is not None else ir.expr(0))
    list_entries(b, node, env, base)
    with b.when(ir.binary("==", ENTRY_COUNT, before) if otherwise is not None else ir.expr(0)):
        return list_else(b, otherwise, env, base + len(b.entries.shape(node)[1]))


def list_else(b: Builder, block: n.Block | None, env: Env, number: ir.Expr) -> None:
    """If only the `else` is possible, the entry is its block's label alone."""
    if block is None:
        return None
    if b.entries.can_loop(block):
        return b.do("add_entry", number, 0)
    before = b.let(ENTRY_COUNT)
    list_block(b, block, env, number)
    with b.when(ir.binary(">", ENTRY_COUNT, before)):
        b.store(cells.ENTRIES, before)
        return b.do("add_entry", number, 0)


def list_entries(b: Builder, node: n.Statement, env: Env, base: ir.Expr) -> None:
    b.span = node.span
    if isinstance(node, n.Choose):
        return list_picks(b, node.binders, env, base)
    ways = b.entries.shape(node)[0]
    arguments = (
        effect_arguments(b, node, env, lasting=False)
        if isinstance(node, n.Offer | n.Call | n.Run)
        else []
    )

    def list_way(way: Way, this: ir.Expr | None = None) -> None:
        if way.effect:
            b.do(
                lister_of(b, way.effect),
                env.me,
                *([this] if this else []),
                *arguments,
                base + way.first,
            )
        else:
            list_block(b, way.block, env, base + way.first)

    if isinstance(node, n.Run):
        which, this = code_of(b, node.code, env)
        return b.branch_on(
            which, list(enumerate([lambda: None, *(partial(list_way, w, this) for w in ways)]))
        )
    mind_hidden_listeners(b, [b.codes.piece(way.piece).item for way in ways if way.piece], env.me)
    for way in ways:
        if not way.piece:
            list_way(way)
            continue
        piece = ir.expr(way.piece)
        with b.when(serves(b, piece, env.me)):
            is_twin = ir.call("has_earlier_twin", piece, env.me, bounds=(0, 1))
            with b.when(ir.negate(is_twin) if b.codes.piece(way.piece).copy else ir.expr(1)):
                list_way(way, piece)
    return None


def lister_of(b: Builder, effect: n.Effect) -> str:
    def build() -> None:
        env = effect_parameters(b, effect)
        list_block(b, effect.body, env, b.parameter())

    name = b.define((effect, "entries"), build, effect.title, effect.span)
    b.listers[name] = effect
    return name


def list_picks(b: Builder, binders: list[n.Binder], env: Env, number: ir.Expr) -> None:
    first, *rest = binders

    def offer(member: ir.Expr, distinct: bool) -> None:
        can_finish = b.changing(0, (0, 1)) if rest else ir.expr(1)
        if isinstance(can_finish, ir.Var):
            with b.block() as leave:

                def found(_: Env) -> None:
                    b.assign(can_finish, 1)
                    b.emit(leave)

                bind(b, rest, env.bind(first.local, member), found)
        with b.when(can_finish):
            add_pick(b, first.local.type, distinct, env, number, member)

    if can_draw(b, binders):
        return list_drawn(b, first, env, number, offer)
    source = passing(b, first, env)
    return each(b, source, lambda member: offer(member, source.distinct))


def add_pick(
    b: Builder, type: t.Type, distinct: bool, env: Env, number: ir.Expr, value: ir.Expr
) -> None:
    if b.codes.has_copies(type):
        b.do("add_piece", number, value, env.me)
    else:
        b.do("add_entry" if distinct else "add_new_entry", number, value)
