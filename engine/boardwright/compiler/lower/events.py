"""Lowers `emit`, and the reactions to it."""

from __future__ import annotations

from collections.abc import Callable

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import turn_order
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.formulas import (
    listener_table,
    serves,
)
from boardwright.compiler.lower.places import start_player
from boardwright.compiler.lower.sources import append, each, new_list
from boardwright.compiler.lower.statements import effect_arguments, invoke, passed_on
from boardwright.language import tree as n
from boardwright.language import types as t


def announce(b: Builder, node: n.Emit, env: Env) -> None:
    event, arguments = node.event, effect_arguments(b, node, env) or [ir.expr(b.layout.everyone)]
    with b.when(ir.binary("!=", ir.load(cells.COUNTING), 0)):
        b.do("count_event", list(b.rules.symbols.events.values()).index(event))
    if not event.reactions:
        return

    is_secret = any(
        local in b.secrecy.tainted for r in event.reactions for local in r.effect.parameters
    )

    def build() -> None:
        actor = b.parameter(b.codes.bounds(t.PLAYER))
        react(b, event, actor, passed_on(b, len(arguments), is_secret))

    name = b.define(event, build, f"event `{event.name}`", event.span)
    b.emit(ir.Invoke(name, [env.me, *arguments]))


def react(b: Builder, event: n.Event, actor: ir.Expr, arguments: list[ir.Expr]) -> None:
    effects = list(dict.fromkeys(reaction.effect for reaction in event.reactions))
    hears = {"owner": 1, "others": 2, "anyone": 3}
    rows = [(r.item, (effects.index(r.effect), hears[r.hears])) for r in event.reactions]
    start, count = listener_table(b, event, list(rows))
    seats = len(b.codes.seats)
    due = new_list(b, t.Int(0, count * seats), count * seats, lasting=True)

    def gather(owner: ir.Expr) -> None:
        relation = b.let(ir.select(ir.binary("==", owner, actor), 1, 2))
        with (
            b.counting(0, count) as row,
            b.when(ir.binary("!=", ir.binary("&", ir.table(row * 3 + start + 2), relation), 0)),
            b.when(serves(b, b.let(ir.table(row * 3 + start)), owner)),
        ):
            append(b, due, row * seats + owner - 1, due.capacity < count * seats)

    def fire(entry: ir.Expr) -> None:
        row, owner = (
            b.let(ir.binary("//", entry, seats) * 3 + start),
            b.let(ir.binary("%", entry, seats) + 1),
        )
        piece = b.let(ir.table(row))

        def case(effect: n.Effect) -> Callable[[], None]:
            return lambda: invoke(
                b, effect, Env(owner), [*arguments[:-1], actor, arguments[-1]], piece
            )

        with b.when(serves(b, piece, owner)):
            b.narrate("reacting", piece, owner, b.note(event))
            b.branch_on(b.let(ir.table(row + 1)), list(enumerate(map(case, effects))))
            b.narrate("reacted")

    each(b, turn_order(b, start_player(b)), gather)
    each(b, due, fire)
