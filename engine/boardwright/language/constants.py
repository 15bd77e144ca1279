"""Works out the expressions that must be known before play, such as a grid's size."""

from __future__ import annotations

from typing import Any, assert_never

from boardwright import limits
from boardwright.diagnostics import RulesError, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.arithmetic import OPERATORS


def evaluate(node: n.Expression) -> Any:
    """The value that play would give. A collection is a sequence."""
    value = _evaluate(node)
    if isinstance(value, int) and not t.INT_MIN <= value <= t.INT_MAX:
        message = f"the number {value} is too large"
        raise error("overflow", message, node.span, "numbers have 32 bits")
    return value


def _not_constant(node: n.Expression) -> RulesError:
    hint = "use only numbers, options and `count(players)`"
    return error("not-constant", "this must be known before the game starts", node.span, hint)


def _evaluate(node: n.Expression) -> Any:
    match node:
        case n.Constant():
            return node.value
        case n.OptionValue():
            if isinstance(node.type, t.Collection) and isinstance(node.type.member, t.Kind):
                raise _not_constant(node)
            node.option.is_folded = True
            return node.option.value
        case n.ListOf():
            return tuple(map(evaluate, node.members))
        case n.Conditional():
            return evaluate(node.then if evaluate(node.condition) else node.otherwise)
        case n.Unary():
            return _unary(node, evaluate(node.operand))
        case n.Binary():
            return _binary(node, evaluate(node.left))
        case n.BuiltinCall():
            if (fold := node.function.value.fold) is None:
                raise _not_constant(node)
            arguments = [*map(evaluate, node.arguments)]
            try:
                return fold(*arguments)
            except ValueError:
                message = f"there is no `{node.function.name.lower()}` of nothing"
                raise error("none", message, node.span, "give it a member") from None
        case (
            n.Me()
            | n.LocalValue()
            | n.StateValue()
            | n.Printed()
            | n.Lookup()
            | n.Nth()
            | n.FormulaCall()
            | n.Possible()
            | n.After()
            | n.CodeCall()
            | n.Pieces()
            | n.OwnItem()
            | n.GridItem()
            | n.Query()
        ):
            raise _not_constant(node)
        case _:
            assert_never(node)


def _unary(node: n.Unary, operand: Any) -> Any:
    match node.op:
        case "not":
            return not operand
        case "-":
            is_step = isinstance(operand, t.Step)
            return t.Step(-operand.first, -operand.second) if is_step else -operand
        case "truth":
            is_number = isinstance(t.required(node.operand.type), t.Int)
            return operand is not None if is_number else operand == "" or bool(operand)
        case "present":
            if operand is None:
                message = "this is `none`, so it cannot be used"
                raise error("none", message, node.span, "add `or` and a fallback")
            return operand
        case _:
            assert_never(node.op)


def _binary(node: n.Binary, left: Any) -> Any:
    match node.op:
        case "and":
            return left and evaluate(node.right)
        case "or":
            return left or evaluate(node.right)
        case "fallback":
            return evaluate(node.right) if left is None else left
        case "in":
            return left in evaluate(node.right)
        case "..":
            right, member = evaluate(node.right), t.member_of(node.type)
            if isinstance(member, t.Enum):
                return member.words[left.index : right.index + 1]
            if isinstance(member, t.Kind) or right - left > limits.STEPS:
                raise _not_constant(node)
            return range(left, right + 1)
        case "union":
            return (*left, *(x for x in dict.fromkeys(evaluate(node.right)) if x not in left))
        case "without":
            unwanted = evaluate(node.right)
            return tuple(member for member in left if member not in unwanted)
        case "<" | "<=" | ">" | ">=":
            sides = left, evaluate(node.right)
            return OPERATORS[node.op](*(getattr(side, "index", side) for side in sides))
        case "+" | "-" | "*" | "//" | "%" | "==" | "!=":
            if (right := evaluate(node.right)) == 0 and node.op in ("//", "%"):
                raise error("divide-by-zero", "this divides by zero", node.span, "change it")
            return OPERATORS[node.op](left, right)
        case _:
            assert_never(node.op)
