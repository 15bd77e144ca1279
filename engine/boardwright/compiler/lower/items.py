"""Lowers the built-ins that go by items rather than by their copies."""

from __future__ import annotations

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.expressions import values_of
from boardwright.compiler.lower.forms import Source, Stream, Visit
from boardwright.compiler.lower.sources import append, contains, each, exists, new_list, stored
from boardwright.language import tree as n
from boardwright.language import types as t


def _has_lookalikes(b: Builder, type: t.Type) -> bool:
    """Whether two different numbers can stand for one item."""
    kind = t.core(type)
    return isinstance(kind, t.Kind) and len(b.codes.domain(kind)) > len(kind.items)


def _item_of(b: Builder, value: ir.Expr, type: t.Type) -> ir.Expr:
    """A number that is equal for two values just if they are the same item."""
    if not _has_lookalikes(b, type):
        return value
    order = {item: k for k, item in enumerate(dict.fromkeys(p.item for p in b.codes.pieces), 1)}
    table = b.tables.per_piece("item", lambda piece: order[piece.item])
    return b.let(ir.table(value + table, (0, len(order))))


def same(b: Builder, node: n.BuiltinCall, env: Env) -> ir.Expr:
    type = node.arguments[1].type
    if not t.is_collection(type):
        one, other = (_item_of(b, value, type) for value in values_of(b, node.arguments, env))
        return ir.binary("==", one, other)
    sources = (b.members(side, env) for side in node.arguments)
    left, right = (stored(b, side) if isinstance(side, Stream) else side for side in sources)

    def holds(source: Source, member: ir.Expr) -> ir.Expr:
        if not _has_lookalikes(b, type):
            return contains(b, source, member)
        item = _item_of(b, member, type)
        return exists(b, source, lambda x: ir.binary("==", _item_of(b, x, type), item))

    def has_more(source: Source, than: Source) -> ir.Expr:
        return exists(b, source, lambda member: ir.negate(holds(than, member)))

    return ir.negate(ir.binary("or", has_more(left, right), has_more(right, left)))


def distinct(b: Builder, source: Source) -> Source:
    type = source.member
    by_name = _has_lookalikes(b, type)
    if source.distinct and not by_name:
        return source
    capacity = min(source.capacity, len(b.codes.domain(type)))

    def produce(visit: Visit) -> None:
        met = new_list(b, type, capacity, lasting=False)

        def visit_if_new(member: ir.Expr) -> None:
            if by_name:
                member = b.let(ir.table(member + b.tables.name_of_piece(), b.codes.bounds(type)))
            with b.when(ir.negate(exists(b, met, lambda old: ir.binary("==", old, member)))):
                append(b, met, member, met.capacity < capacity)
                visit(member)

        each(b, source, visit_if_new)

    return Stream(type, capacity, True, produce)
