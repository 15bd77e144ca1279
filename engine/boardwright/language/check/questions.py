"""Checks the built-ins that ask what would be, what has been, and what can be paid."""

from __future__ import annotations

from lark import Tree

from boardwright import limits
from boardwright.diagnostics import Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.check import conversions as to
from boardwright.language.check.checker import Checker, counted
from boardwright.language.constants import evaluate
from boardwright.language.symbols import Syntax


def after(scope: Checker, span: Span, given: list[Syntax], expected: t.Type | None) -> n.Expression:
    effect, question = counted(Builtin.AFTER, span, given, 2, 2)
    attempt = _attempt(scope, effect)
    value = to.storable(to.single(scope.value(question, expected)))
    return n.After(span, value.type, attempt, value)


def _attempt(scope: Checker, tree: Syntax) -> n.Call | n.Run:
    span, symbols = scope.span(tree), scope.symbols
    given: list[Syntax] = []
    if tree.data == "call":
        name, *given = tree.children
        if not (effect := symbols.effects.get(str(name))):
            raise symbols.unknown(str(name), "an effect", scope.span(name), symbols.effects)
        wanted = [(local.name, local.type) for local in effect.parameters]
        return n.Call(span, effect, scope.arguments(effect.name, span, given, wanted))
    if tree.data == "member":
        name, *given = tree.children[1].children
        code = scope.member(tree.children[0], Tree("call", [name]))
    else:
        code = scope.value(tree)
    if not isinstance(code.type, t.Code) or code.type.result:
        raise to.mismatch(code, "an effect", f"write it like `{Builtin.AFTER.value.example}`")
    return n.Run(span, code, scope.arguments("after", span, given, code.type.parameters))


def repetitions(scope: Checker, span: Span, given: list[Syntax]) -> n.Expression:
    count, *trees = counted(Builtin.REPETITIONS, span, given, 2, None)
    turns = scope.typed(count, t.INT)
    if not 1 <= (most := evaluate(turns)) <= limits.DECISIONS:
        message = f"this looks back {most} turns, which is outside 1..{limits.DECISIONS}"
        raise error("out-of-range", message, turns.span, "give the most turns that can matter")
    position = [to.storable(scope.value(tree)) for tree in trees]
    for part in position:
        if isinstance(part, n.Pieces):
            message = "these items are the same in every position"
            state = next(iter(part.kind.state), "…")
            hint = f"say what changes on them: `(x.{state} for x in {part.kind})`"
            raise error("position", message, part.span, hint)
    for node in n.walk(*position):
        if isinstance(node, n.LocalValue) and node.local in scope.locals.values():
            message = (
                f"a position is noted as each turn begins, when `{node.local.name}` is unknown"
            )
            raise error("unknown-name", message, node.span, "use only state, formulas and `me`")
    return n.BuiltinCall(span, t.INT, Builtin.REPETITIONS, [turns, *position])


def shortfall(scope: Checker, span: Span, given: list[Syntax]) -> n.Expression:
    price, tree = counted(Builtin.SHORTFALL, span, given, 2, 2)
    cost = _amounts(scope.value(price))
    goods = cost.binders[0].local.type
    if not isinstance(goods, t.Enum) or len(goods.words) > limits.GOODS:
        message = f"the goods must be the words of an enum, and at most {limits.GOODS}"
        raise error("wrong-type", message, cost.span, "write the cost as `int per Good`")
    if tree.data != "mapped":
        message = "`shortfall` needs a set of goods for each source"
        hint = f"write it like `{Builtin.SHORTFALL.value.example}`"
        raise error("wrong-type", message, scope.span(tree), hint)
    with scope.nested():
        binders = [scope.binder(binder) for binder in tree.children[1].children]
        choices = scope.typed(tree.children[0], t.Collection(goods))
    sources = n.Query(scope.span(tree), t.Collection(choices.type), binders, choices)
    return n.BuiltinCall(span, t.INT, Builtin.SHORTFALL, [cost, sources])


def _amounts(cost: n.Expression) -> n.Query:
    """A number for each good, as a query."""
    span, type = cost.span, cost.type
    if isinstance(type, t.Per) and isinstance(type.key, t.Enum):
        good = n.Local("good", type.key, span)
        goods = n.Constant(span, t.Collection(type.key), tuple(type.key.words))
        entry = n.Lookup(span, type.value, cost, n.LocalValue(span, type.key, good))
        cost = n.Query(span, type, [n.Binder(span, good, goods)], entry)
    if not isinstance(cost, n.Query) or len(cost.binders) != 1:
        hint = "give an `int per Good`, or `(card.cost[g] - me.stock[g] for g in Good)`"
        raise error("wrong-type", "this is not a number for each good", span, hint)
    cost.value, cost.type = to.convert(cost.value, t.INT), t.Collection(t.INT)
    return cost
