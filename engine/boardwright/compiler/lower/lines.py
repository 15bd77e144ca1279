"""Counts like cells along rays without walking them, as a hand-written bitboard does."""

from __future__ import annotations

from functools import partial

from boardwright.compiler import ir
from boardwright.compiler.layout.tables import Cell
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.forms import Listed
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin

_MOST_CELLS = 64
_RAY = 3  # cells, as the kernel's `count_alike` reads them


def count_in_line(b: Builder, node: n.Expression, env: Env) -> ir.Expr | None:
    """`count(c in rays(…) while c.state == value)` and its like. None for all else."""
    match node:
        case n.Query(
            binders=[
                n.Binder(
                    source=n.BuiltinCall(function=Builtin.RAYS) as rays, condition=None, until=False
                ) as binder
            ],
            value=n.LocalValue() as value,
        ) if value.local is binder.local and binder.reach and not b.is_tracing:
            kind = t.member_of(rays.type)
        case _:
            return None
    assert isinstance(kind, t.Kind)
    pieces = b.codes.domain(kind)
    if len(pieces) > _MOST_CELLS or not _is_plain_test(binder.reach):
        return None
    here = b.variable(b.codes.bounds(kind))
    with b.into([]) as before:
        origin, ways = b.let(b.value(rays.arguments[0], env)), b.members(rays.arguments[1], env)
    with b.into([]) as testing:
        test = _comparison(b.value(binder.reach, env.bind(binder.local, here)), here)
    if testing or not test or not isinstance(ways, Listed):
        return None
    if not all(isinstance(way, ir.Const) for way in ways.members):
        return None
    lines = [_rays(b, kind, way.low) for way in ways.members]
    if not all(_is_sorted(each) or _is_sorted(each, down=True) for each in lines):
        return None

    b.body += before
    offset, other, is_equal = test
    other, total = b.let(other), ir.expr(0)
    for way, each in zip(ways.members, lines, strict=True):
        table = b.tables.add((kind, way.low, "rays"), partial(_table, each))
        row = (origin - pieces.start) * _RAY + table
        given = offset + pieces.start, len(pieces), other, is_equal, row, not _is_sorted(each)
        total += ir.call("count_alike", *given, bounds=(0, max(map(len, each))))
    # A walk's bounds, since the program that explains must have the same loops and frames.
    longest = max(len(axis.values) for axis in kind.axes)
    return b.changing(total, (0, ways.capacity * longest))


def _is_plain_test(node: n.Node) -> bool:
    """Only such a test is lowered on trial, which then leaves nothing behind."""
    plain = n.Binary | n.Unary | n.StateValue | n.LocalValue | n.Constant | n.Me
    return isinstance(node, plain) and all(map(_is_plain_test, n.children(node)))


def _comparison(test: ir.Expr, here: ir.Var) -> tuple[int, ir.Expr, bool] | None:
    """For a test of the state at `here` against a value that is safe to work out just once: how far
    that state lies from the piece's number, the value, and whether they must be equal."""
    if isinstance(test, ir.Load):
        test = ir.Binary(0, 1, "!=", test, ir.expr(0))
    if not (isinstance(test, ir.Binary) and test.op in ("==", "!=")):
        return None
    for own, other in (test.left, test.right), (test.right, test.left):
        parts = [other, *ir.expressions(other)]
        if any(part is here or isinstance(part, ir.Check | ir.Call) for part in parts):
            continue
        if other.low < ir.CELL[0] or other.high > ir.CELL[1]:
            continue
        match own:
            case ir.Load(memory="M", index=ir.Binary(op="+", right=ir.Const() as offset) as index):
                if index.left is here:
                    return offset.low, other, test.op == "=="
    return None


def _rays(b: Builder, kind: t.Kind, step: int) -> list[list[int]]:
    """From each piece of a kind, those that a step leads to in turn, counted from the first."""
    pieces, start = b.codes.domain(kind), b.tables.neighbours(kind, step)
    found = []
    for index in range(len(pieces)):
        ray = list[int]()
        while piece := b.tables.cells[start + (ray[-1] if ray else index)]:
            assert isinstance(piece, int)
            ray.append(piece - pieces.start)
        found.append(ray)
    return found


def _is_sorted(rays: list[list[int]], down: bool = False) -> bool:
    return all(ray == sorted(ray, reverse=down) for ray in rays)


def _table(rays: list[list[int]]) -> list[Cell]:
    table: list[Cell] = []
    for ray in rays:
        bits = sum(1 << index for index in ray)
        halves = ((bits >> shift) % 2**32 for shift in (0, 32))
        table += [*(half - (half >> 31 << 32) for half in halves), ray]
    return table
