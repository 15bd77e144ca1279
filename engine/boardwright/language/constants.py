"""Works out the expressions that must be known before play, such as a grid's size."""

from __future__ import annotations

import operator
from typing import Any

from boardwright.diagnostics import error
from boardwright.language import tree as n

OPERATORS: dict[str, Any] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "and": operator.and_,
    "or": operator.or_,
}


def evaluate(value: n.Expression) -> Any:
    match value:
        case n.Constant():
            return value.value
        case n.OptionValue():
            return value.option.value
        case n.Conditional():
            return evaluate(value.then if evaluate(value.condition) else value.otherwise)
        case n.Unary(op="not"):
            return not evaluate(value.operand)
        case n.Unary(op="-") if isinstance(operand := evaluate(value.operand), int):
            return -operand
        case n.Builtin(name="count", arguments=[n.Constant(value=tuple(members))]):
            return len(members)
        case n.Builtin(name="min" | "max", arguments=[n.ListOf(members=[_, *_] as numbers)]):
            return (min if value.name == "min" else max)(map(evaluate, numbers))
        case n.Binary(op=op) if op in OPERATORS:
            sides = [evaluate(side) for side in (value.left, value.right)]
            if op in ("//", "%") and sides[1] == 0:
                raise error("divide-by-zero", "this divides by zero", value.span, "change it")
            if op[0] in "<>":
                sides = [getattr(side, "index", side) for side in sides]
            return OPERATORS[op](*sides)
    hint = "use only numbers, options and `count(players)`"
    raise error("not-constant", "this must be known before the game starts", value.span, hint)
