"""Lowers the verbs that take values."""

from __future__ import annotations

from typing import assert_never

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.changes import together_fault
from boardwright.compiler.lower.clues import give_clue
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import values_of
from boardwright.compiler.lower.places import address_of, one_piece
from boardwright.compiler.lower.sources import (
    each,
    in_order,
    load,
    size,
    stored,
)
from boardwright.compiler.lower.statements import invoke
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.clues import answer_of, shows_items, subjects_of
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import zone_variables


def lower(b: Builder, node: n.Command, env: Env) -> None:
    match node.verb:
        case Verb.MOVE:
            move(b, node, env)
        case Verb.DRAW:
            draw(b, node, env)
        case Verb.SHUFFLE:
            b.do("shuffle", b.value(node.operands[0], env))
        case Verb.REVEAL:
            reveal(b, node, env)
        case _:
            assert_never(node.verb)


def place_piece(
    b: Builder, node: n.Node, piece: ir.Expr, kind: t.Type, zone: ir.Expr, under: bool
) -> None:
    piece = b.let(one_piece(b, piece, kind, "is to move"))
    if node in b.simultaneous:
        b.do("guard_move", piece, zone, under, together_fault(b))
    b.do("place", piece, zone, under)


def anchor_holder(b: Builder, zone: n.Expression, env: Env) -> None:
    root = n.root_of(zone)
    if isinstance(root, n.StateValue) and root.holder and b.secrecy.holds_placed(root.holder):
        b.do("anchor", b.value(root.holder, env))


def single_out(b: Builder, what: n.Expression, piece: ir.Expr, onlookers: ir.Expr) -> None:
    if t.core(what.type) in b.secrecy.hidden_kinds and b.secrecy.is_by_choice(what):
        b.do("single_out", piece, onlookers)


def move(b: Builder, node: n.Command, env: Env) -> None:
    (what, target), under = node.operands, node.words == ("under",)
    anchor_holder(b, target, env)
    kind = t.core(target.type)
    if not t.is_collection(what.type):
        piece, zone = values_of(b, [what, target], env)
        single_out(b, what, piece, ir.table(zone + b.tables.viewers_of_zone()))
        return place_piece(b, node, piece, kind, zone, under)
    pieces, zone = (
        stored(b, b.members(what, env)),
        b.let(b.value(target, env)),
    )
    count = b.let(size(b, pieces))
    viewers = ir.table(zone + b.tables.viewers_of_zone())
    with b.counting(0, count) as index:  # a pile keeps its order, on top or underneath
        piece = b.let(load(b, pieces, count - index if under else index + 1, b.codes.bounds(kind)))
        single_out(b, what, piece, viewers)
        place_piece(b, node, piece, kind, zone, under)
    return None


def draw(b: Builder, node: n.Command, env: Env) -> None:
    _, pile, _ = node.operands
    count, source, zone = values_of(b, node.operands, env)
    anchor_holder(b, node.operands[2], env)
    refills = [
        (v, refill) for v, refill in b.rules.symbols.refills.items() if v in zone_variables(pile)
    ]
    length = ir.load(source + b.layout.length, (0, b.codes.movable), "links")
    with b.counting(0, count if refills else ir.binary("min", count, length)):
        for variable, refill in refills:
            first = b.layout.rows[variable].start
            is_it = ir.binary(
                "and",
                ir.binary(">=", source, first),
                ir.binary("<", source, first + b.layout.rows[variable].extent),
            )
            with b.when(ir.binary("and", is_it, ir.binary("==", length, 0))):
                owner = ir.table(source + b.tables.owner_of_zone(), b.codes.bounds(t.PLAYER))
                invoke(b, refill, Env(b.let(owner)) if variable.has_owner else Env())
                b.narrate("at", b.note(node))
        with b.when(ir.binary("!=", length, 0)):
            if node in b.simultaneous:
                b.do(
                    "guard_move",
                    ir.load(source + b.layout.top),
                    zone,
                    0,
                    together_fault(b),
                )
            b.do("draw", source, zone)


def reveal(b: Builder, node: n.Command, env: Env) -> None:
    what, seats = node.operands
    mask = b.changing(0)
    audience = b.members(seats, env)
    each(
        b,
        audience,
        lambda seat: b.assign(mask, ir.binary("|", mask, ir.binary("<<", 1, seat - 1))),
    )
    root = n.root_of(what)
    subjects = subjects_of(node, b.secrecy.hidden_kinds)
    for told in subjects:
        give_clue(b, what, told, mask, env)
    if not (shows_items(what) or n.is_hidden_counter(what)):
        return None
    if not n.is_hidden_counter(what) or not isinstance(root, n.StateValue):
        kind = t.core(what.type)
        is_movable = b.codes.bounds(kind)[0] < b.codes.movable  # or nobody keeps who has seen it
        if subjects and not is_movable:
            return None

        def show(piece: ir.Expr) -> None:
            if not is_movable:
                return b.narrate("shown", piece, mask)
            if kind in b.secrecy.hidden_kinds and b.secrecy.is_by_choice(what):
                b.do("single_out_to_show", piece, mask)
            return b.do("show", piece, mask)

        if subjects and isinstance((named := answer_of(what)).type, t.Optional):
            piece = b.let(b.value(named, env))
            with b.when(ir.binary("!=", piece, b.codes.none(named.type))):
                show(piece)
            return None
        return in_order(b, b.members(what, env), show)
    address = b.let(address_of(b, what, env))
    with b.counting(0, b.codes.size(what.type)) as offset:
        seen = b.let(address + offset + b.layout.rows[root.variable].to_mask)
        b.store(seen, ir.binary("|", ir.load(seen), mask))
        b.narrate("revealed", b.note(root.variable), address + offset, mask)
    return None
