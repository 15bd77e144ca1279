"""Lists the picks whose test is costly. Random play tests only as many as it needs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import reduce

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.collections import candidates, filtered, passes
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.sources import each
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import reached_by
from boardwright.rules.analysis.questions import has_costly_test, is_costly


def can_draw(b: Builder, binders: list[n.Binder]) -> bool:
    """Not among copies, since which of them stands for the rest depends on the order."""
    first = binders[0]
    return (
        b.layout.has_costly_picks
        and not b.is_tracing
        and not b.codes.has_copies(first.local.type)
        and has_costly_test(binders)
    )


def _conjuncts(condition: n.Expression | None) -> list[n.Expression]:
    if isinstance(condition, n.Binary) and condition.op == "and":
        return _conjuncts(condition.left) + _conjuncts(condition.right)
    return [condition] if condition else []


def _has_loop(test: n.Expression) -> bool:
    return is_costly(test) or any(isinstance(node, n.Binder) for node in reached_by(test))


def _with_tests(binder: n.Binder, tests: list[n.Expression]) -> n.Binder:
    def both(left: n.Expression, right: n.Expression) -> n.Expression:
        return n.Binary(left.span, t.BOOL, "and", left, right)

    return replace(binder, condition=reduce(both, tests) if tests else None)


def list_drawn(
    b: Builder, binder: n.Binder, env: Env, number: ir.Expr, offer: Callable[[ir.Expr, bool], None]
) -> None:
    """Gathers the members that pass the cheap start of the `where`, and then tests the rest.

    Random play needs the legal one with the lowest ticket, and any second entry, which shows that
    there is a decision to make."""
    tests = _conjuncts(binder.condition)
    count = next((index for index, test in enumerate(tests) if _has_loop(test)), len(tests))
    cheap, costly = _with_tests(binder, tests[:count]), _with_tests(binder, tests[count:])
    source = candidates(b, binder, env)
    if (most := source.capacity) > limits.PIECES:
        everything = filtered(b, source, lambda m: passes(b, binder, env.bind(binder.local, m)))
        return each(b, everything, lambda member: offer(member, source.distinct))
    pool, length = b.buffer(most, lasting=False), b.changing(0, (0, most))

    def gather(member: ir.Expr) -> None:
        with b.when(passes(b, cheap, env.bind(binder.local, member))):
            b.store(pool + length, member, "list")
            b.assign(length, length + 1)

    each(b, source, gather)
    entries = ir.load(cells.ENTRIES)
    is_random, before = b.let(ir.call("picks_at_random", bounds=(0, 1))), b.changing(entries)
    with b.block() as leave, b.counting(0, length) as index:
        with b.when(is_random):
            with b.when(ir.binary("==", entries, before)) as otherwise:
                b.do("bring_lowest_forward", pool + index, pool + length, number)
            with b.into(otherwise), b.when(ir.binary(">", entries, 1)):
                b.emit(leave)
        member = b.let(ir.load(pool + index, b.codes.bounds(source.member), "list"))
        with b.when(passes(b, costly, env.bind(binder.local, member))):
            offer(member, source.distinct)
