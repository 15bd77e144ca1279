"""Lowers a `reveal` of one field, or of a test on it."""

from __future__ import annotations

from dataclasses import replace

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.clues import whole_field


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

    def answer(piece: ir.Expr) -> ir.Expr:
        if whole_field(what) is told:
            return ir.table(piece + bits)
        return b.let(b.value(what, replace(env, stand_in=(told, piece))))

    piece = b.let(b.value(told.item, env))
    truth = answer(piece)
    b.do("begin_clue")
    with b.counting(0, ir.table(examples, (0, b.codes.count))) as index:
        example = b.let(ir.table(index + examples + 1, b.codes.bounds(kind)))
        with b.when(ir.binary("!=", answer(example), truth)):
            b.do("rule_out", ir.table(example + bits))
    b.do("give_clue", piece, audience, b.secrecy.is_by_choice(told.item))
