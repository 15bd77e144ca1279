"""Checks calls of the built-in functions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardwright.diagnostics import Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.check import conversions as to
from boardwright.language.symbols import AlreadyReported, Syntax

if TYPE_CHECKING:
    from boardwright.language.check.expressions import Expressions

_FIXED: dict[str, tuple[list[tuple[str, t.Type]], t.Type]] = {
    "players_from": ([("p", t.PLAYER)], t.Collection(t.PLAYER)),
    "next": ([("p", t.PLAYER)], t.PLAYER),
    "previous": ([("p", t.PLAYER)], t.PLAYER),
    "abs": ([("n", t.INT)], t.INT),
    "step": ([("first", t.INT), ("second", t.INT)], t.STEP),
}
_TOTALS = ("count", "sum", "min", "max", "any", "all", "first", "top", "only", "most")
BORROWED = {
    **dict.fromkeys(["len", "size", "length"], "write `count(…)`"),
    **dict.fromkeys(["random", "roll", "rand"], "chance is a statement: `chance die in 1..6 do …`"),
    "range": "write `1..n`, which holds both ends",
}
BUILT_INS = (*_TOTALS, *_FIXED, "rays", "possible")


def call_built_in(
    scope: Expressions, name: str, span: Span, given: list[Syntax], expected: t.Type | None
) -> n.Expression:
    if name in _FIXED:
        parameters, result = _FIXED[name]
        return n.Builtin(span, result, name, scope.arguments(name, span, given, parameters))
    if name == "possible":
        return scope.possible(span, given)
    if name == "rays":
        return _rays(scope, span, given)
    if name in ("min", "max") and len(given) > 1:
        numbers = [scope.typed(tree, t.INT) for tree in given]
        return n.Builtin(span, t.INT, name, [n.ListOf(span, t.Collection(t.INT), numbers)])
    if len(given) != 1:
        hint = f"give it one collection: `{name}([a, b])`"
        raise error(
            "argument-count",
            f"`{name}` takes 1 value in brackets, but has {len(given)}",
            span,
            hint,
        )
    if name in ("any", "all"):
        return _test(scope, name, span, given[0])
    values = scope.value(given[0], expected if name in ("first", "top", "only") else None)
    if name == "sum" and isinstance(values.type, t.Per) and isinstance(values.type.value, t.Int):
        return n.Builtin(span, t.INT, name, [values])
    member = t.member_of(to.collection(values).type)
    if name == "count":
        return n.Builtin(span, t.INT, name, [values])
    if name in ("first", "top", "only"):
        return n.Builtin(span, t.optional(member), name, [values])
    if name != "most":
        if isinstance(member, t.Kind):
            hint = f"say which number of each: `{name}(x.points for x in …)`"
            raise to.mismatch(values, "a collection of numbers", hint)
        return n.Builtin(span, t.INT, name, [to.convert(values, t.Collection(t.INT))])
    if not isinstance(values, n.Query) or len(values.binders) != 1 or given[0].data != "mapped":
        hint = "write `most(p.money for p in players)`"
        raise error(
            "wrong-type", "`most` needs a number for each member of one collection", span, hint
        )
    values.value, values.type = to.convert(values.value, t.INT), t.Collection(t.INT)
    return n.Builtin(span, t.Collection(values.binders[0].local.type), name, [values])


def _test(scope: Expressions, name: str, span: Span, tree: Syntax) -> n.Expression:
    if tree.data == "mapped":
        return n.Builtin(span, t.BOOL, name, [scope.query(tree, None, as_test=True)])
    values = to.collection(scope.value(tree))
    member = t.member_of(values.type)
    if tree.data != "filtered" and (member == t.BOOL or isinstance(member, t.Optional)):
        return n.Builtin(span, t.BOOL, name, [to.mapped(values, "truth")])
    if name == "any":
        return to.condition(values)
    raise to.mismatch(
        values, "a condition for each member", "write `all(c.rank > 1 for c in cards)`"
    )


def _rays(scope: Expressions, span: Span, given: list[Syntax]) -> n.Expression:
    origin = to.present(scope.value(given[0]))
    if str(origin.type) in scope.symbols.broken:
        raise AlreadyReported
    if not isinstance(origin.type, t.Kind) or len(origin.type.axes) != 2:
        raise to.mismatch(origin, "an item of a grid with two axes")
    wanted: list[tuple[str, t.Type]] = [("origin", origin.type), ("ways", t.Collection(t.STEP))]
    return n.Builtin(
        span, t.Collection(origin.type), "rays", scope.arguments("rays", span, given, wanted)
    )
