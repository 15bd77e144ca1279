"""Checks calls of the built-in functions."""

from __future__ import annotations

from typing import assert_never

from boardwright.diagnostics import Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import BUILT_INS, Builtin, Fixed, Shape
from boardwright.language.check import conversions as to
from boardwright.language.check import maps, questions
from boardwright.language.check.checker import Checker
from boardwright.language.symbols import AlreadyReported, SymbolTable, Syntax

BORROWED = {
    **dict.fromkeys(["len", "size", "length"], "write `count(…)`"),
    **dict.fromkeys(["random", "roll", "rand"], "chance is a statement: `chance die in 1..6 do …`"),
    **dict.fromkeys(["group", "groups", "connected"], "write `c in region(start) while …`"),
    "range": "write `1..n`, which holds both ends",
}


def call_built_in(
    scope: Checker, name: str, span: Span, given: list[Syntax], expected: t.Type | None
) -> n.Expression:
    function = BUILT_INS[name]

    def call(result: t.Type, *arguments: n.Expression) -> n.Expression:
        return n.BuiltinCall(span, result, function, list(arguments))

    def only_argument() -> Syntax:
        if len(given) != 1:
            message = f"`{name}` takes 1 value in brackets, but has {len(given)}"
            raise error(
                "argument-count", message, span, f"give it one collection: `{name}([a, b])`"
            )
        if given[0].data == "membership":
            whole = scope.text(given[0].children[1])
            message = f"`… in …` alone is true or false, but `{name}` needs a collection"
            hint = f"write `{name}({whole})`, or add a `where` to take only some"
            raise error("wrong-type", message, scope.span(given[0]), hint)
        return given[0]

    match signature := function.value.signature:
        case Fixed(parameters, result):
            return call(result, *scope.arguments(name, span, given, parameters))
        case Shape.SIZE:
            return call(t.INT, to.collection(scope.value(only_argument())))
        case Shape.NUMBERS:
            values = scope.value(only_argument())
            is_per = isinstance(values.type, t.Per) and isinstance(values.type.value, t.Int)
            return call(t.INT, values if is_per else _numbers(name, values))
        case Shape.SEVERAL_NUMBERS:
            if len(given) == 1:
                return call(t.INT, _numbers(name, scope.value(given[0])))
            numbers = [scope.typed(tree, t.INT) for tree in given]
            return call(t.INT, n.ListOf(span, t.Collection(t.INT), numbers))
        case Shape.CONDITIONS:
            return _test(scope, function, span, only_argument())
        case Shape.MEMBER:
            values = to.collection(scope.value(only_argument(), expected))
            return call(t.optional(t.member_of(values.type)), values)
        case Shape.MEMBERS:
            values = to.collection(scope.value(only_argument(), expected))
            return call(t.Collection(t.member_of(values.type)), values)
        case Shape.PAIR:
            if len(given) != 2:
                message = f"`{name}` takes 2 values in brackets, but has {len(given)}"
                raise error("argument-count", message, span, f"write `{function.value.example}`")
            return call(t.BOOL, *scope.pair(*scope.together(given, None)))
        case Shape.ORDER:
            values = to.collection(scope.value(only_argument(), expected))
            return call(t.Collection(t.member_of(values.type)), values)
        case Shape.RANKING:
            ranking = _ranking(scope, span, only_argument())
            return call(t.Collection(ranking.binders[0].local.type), ranking)
        case Shape.LINES:
            kind = _grid(scope.symbols, scope.value(given[0]))
            wanted: list[tuple[str, t.Type]] = [("origin", kind), ("ways", t.Collection(t.STEP))]
            return call(t.Collection(kind), *scope.arguments(name, span, given, wanted))
        case Shape.EFFECT:
            return scope.possible(span, given)
        case Shape.OFFSET:
            return maps.offset(scope, span, given)
        case Shape.SPREAD:
            return maps.spread(scope, function, span, given)
        case Shape.DISTANCE:
            return maps.distance(scope, span, given)
        case Shape.TRAIL:
            return maps.longest_trail(scope, span, given)
        case Shape.TRANSFORM:
            return maps.transformed(scope, function, span, given)
        case Shape.OUTCOME:
            return questions.after(scope, span, given, expected)
        case Shape.POSITION:
            return questions.repetitions(scope, span, given)
        case Shape.GOODS:
            return questions.shortfall(scope, span, given)
        case Shape.PROPERTY:
            raise AssertionError(f"`{name}` is not called")
        case _:
            assert_never(signature)


def _numbers(name: str, values: n.Expression) -> n.Expression:
    if isinstance(t.member_of(to.collection(values).type), t.Kind):
        hint = f"say which number of each: `{name}(x.points for x in …)`"
        raise to.mismatch(values, "a collection of numbers", hint)
    return to.convert(values, t.Collection(t.INT))


def _ranking(scope: Checker, span: Span, tree: Syntax) -> n.Query:
    values = to.collection(scope.value(tree))
    if not isinstance(values, n.Query) or len(values.binders) != 1 or tree.data != "mapped":
        message = "`most` needs a number for each member of one collection"
        raise error("wrong-type", message, span, "write `most(p.money for p in players)`")
    values.value, values.type = to.convert(values.value, t.INT), t.Collection(t.INT)
    return values


def _test(scope: Checker, function: Builtin, span: Span, tree: Syntax) -> n.Expression:
    if tree.data == "mapped":
        return n.BuiltinCall(span, t.BOOL, function, [scope.query(tree, None, as_test=True)])
    values = to.collection(scope.value(tree))
    member = t.member_of(values.type)
    if tree.data != "filtered" and (member == t.BOOL or isinstance(member, t.Optional)):
        return n.BuiltinCall(span, t.BOOL, function, [to.mapped(values, "truth")])
    if function is Builtin.ANY:
        return to.condition(values)
    raise to.mismatch(
        values, "a condition for each member", "write `all(c.rank > 1 for c in cards)`"
    )


def _grid(symbols: SymbolTable, cell: n.Expression) -> t.Kind:
    origin = to.present(cell)
    if str(origin.type) in symbols.broken:
        raise AlreadyReported
    if not isinstance(origin.type, t.Kind) or len(origin.type.axes) != 2:
        raise to.mismatch(origin, "an item of a grid with two axes")
    return origin.type
