"""Lowers a `reveal` of one field, or of a test on it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.sources import contains, each, size, stored
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.clues import answer_of


def give_clue(b: Builder, what: n.Expression, told: n.Printed, audience: ir.Expr, env: Env) -> None:
    """Rules out each value of the field with which the answer would have been another."""
    kind, clues = told.item.type, b.layout.clues
    assert isinstance(kind, t.Kind)
    values = clues.fields[kind][told.field]
    bits = b.tables.per_piece((told.field, "bit"), lambda p: clues.bit(p.item, told.field))
    examples = b.tables.add(
        (told.field, "examples"),
        lambda: [len(values), *(b.codes.encode(each.item, kind) for each in values)],
    )

    def with_piece(piece: ir.Expr) -> Env:
        return replace(env, stand_in=(told, piece))

    what, piece = answer_of(what), b.let(b.value(told.item, env))
    is_same = None if what is told else _comparer(b, what, with_piece(piece))
    b.do("begin_clue")
    with b.counting(0, ir.table(examples, (0, b.codes.count))) as index:
        example = b.let(ir.table(index + examples + 1, b.codes.bounds(kind)))
        fits = b.changing(0, (0, 1))
        if is_same:
            with b.block() as leave, b.forgiving(leave):
                b.assign(fits, is_same(with_piece(example)))
        else:
            b.assign(fits, ir.binary("==", ir.table(example + bits), ir.table(piece + bits)))
        with b.when(ir.negate(fits)):
            b.do("rule_out", ir.table(example + bits))
    b.do("give_clue", piece, audience, b.secrecy.is_by_choice(told.item))


def _comparer(b: Builder, what: n.Expression, env: Env) -> Callable[[Env], ir.Expr]:
    """Works out the true answer, and gives a test of whether it is the same with another piece."""
    if not t.is_collection(what.type):
        truth = b.let(b.value(what, env))
        return lambda other: ir.binary("==", b.value(what, other), truth)
    members = stored(b, b.members(what, env))

    def has_same_members(other: Env) -> ir.Expr:
        found = stored(b, b.members(what, other))
        same = b.changing(ir.binary("==", size(b, found), size(b, members)), (0, 1))
        each(b, found, lambda x: b.assign(same, ir.binary("and", same, contains(b, members, x))))
        return same

    return has_same_members
