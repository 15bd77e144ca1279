"""Lowers expressions that give a single value."""

from __future__ import annotations

from collections.abc import Callable
from typing import assert_never

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.forms import Pile, Run, Source
from boardwright.compiler.lower.places import (
    read_piece,
)
from boardwright.compiler.lower.sources import (
    contains,
    equal,
    is_filled,
    load,
    size,
    stored,
)
from boardwright.language import tree as n
from boardwright.language import types as t


def values_of(b: Builder, nodes: list[n.Expression], env: Env) -> list[ir.Expr]:
    return [b.let(b.value(node, env)) for node in nodes]


def read_local(b: Builder, local: n.Local, env: Env) -> ir.Expr:
    recall(b, local, env)
    value = env.values[local]
    return read_piece(b, value, local.type) if b.secrecy.is_placed(local) else value


def recall(b: Builder, local: n.Local, env: Env) -> None:
    """Reading a local that was worked out from a secret is reading the secret again."""
    if mask := env.knowers.get(local):
        b.restrict_knowers(mask)


def lazy_select(
    b: Builder, condition: ir.Expr, then: Callable[[], ir.Expr], otherwise: Callable[[], ir.Expr]
) -> ir.Expr:
    if (taken := ir.known(condition)) is not None:
        return then() if taken else otherwise()
    with b.into([]) as first:
        a = then()
    with b.into([]) as second:
        second_value = otherwise()
    if not first and not second:
        if ir.known(second_value) == 0 and a.bounds == (0, 1):
            return ir.binary("and", condition, a)
        if ir.known(a) == 1 and second_value.bounds == (0, 1):
            return ir.binary("or", condition, second_value)
        return ir.select(condition, a, second_value)
    result = b.variable((min(a.low, second_value.low), max(a.high, second_value.high)))
    b.emit(
        ir.If(condition, [*first, ir.Assign(result, a)], [*second, ir.Assign(result, second_value)])
    )
    return result


def present(b: Builder, value: ir.Expr, type: t.Type) -> ir.Expr:
    message, hint = (
        "this is `none`, so it cannot be used",
        "test it first, or add `or` and a fallback",
    )
    return b.check(value, *b.codes.bounds(type), lambda: b.fault("none", message, hint))


def unary(b: Builder, node: n.Unary, env: Env) -> ir.Expr:
    type = node.operand.type
    if t.is_collection(type):
        return is_filled(b, b.members(node.operand, env))
    operand = b.value(node.operand, env)
    match node.op:
        case "not":
            return ir.negate(operand)
        case "-":
            return ir.expr(0) - operand
        case "present":
            return present(b, operand, node.type)
        case "truth" if t.required(type) == t.BOOL:
            return ir.binary("==", operand, 1)
        case "truth":
            return ir.binary("!=", operand, b.codes.none(type))
        case _:
            assert_never(node.op)


def binary(b: Builder, node: n.Binary, env: Env) -> ir.Expr:
    left, op = b.value(node.left, env), node.op

    def lazily() -> ir.Expr:
        return b.value(node.right, env)

    match op:
        case "and":
            return lazy_select(b, left, lazily, lambda: ir.expr(0))
        case "or":
            return lazy_select(b, left, lambda: ir.expr(1), lazily)
        case "fallback":
            held = b.let(left)
            holds = ir.binary("!=", held, b.codes.none(node.left.type))
            return b.changing(
                lazy_select(b, holds, lambda: held, lazily), b.codes.bounds(node.type)
            )
        case "in":
            return contains(b, b.members(node.right, env), left)
        case "==" | "!=":
            same = equal(b, left, lazily(), node.right.type)
            return same if op == "==" else ir.negate(same)
        case "<" | "<=" | ">" | ">=" | "+" | "-" | "*":
            return checked(b, ir.binary(op, left, lazily()))
        case "//" | "%":
            right = b.let(lazily())
            is_zero = ir.binary("==", right, 0)
            b.fail_if(is_zero, "divide-by-zero", "this divides by zero", "test the divisor first")
            return checked(b, ir.binary(op, left, right))
        case ".." | "union" | "without":
            raise AssertionError(f"`{op}` gives a collection")
        case _:
            assert_never(op)


def checked(b: Builder, value: ir.Expr) -> ir.Expr:
    return b.within(value, t.INT_MIN, t.INT_MAX, b.span)


def nth(b: Builder, source: Source, index: ir.Expr) -> ir.Expr:
    index, bounds = b.let(index), b.codes.bounds(source.member)
    if not isinstance(source, Run | Pile):
        source = stored(b, source)
    fault = b.fault("bad-index", "this collection has no member number {}", "indexes count from 0")
    with b.when(ir.binary("or", ir.binary("<", index, 0), ir.binary(">=", index, size(b, source)))):
        b.fail(fault, index)
    if isinstance(source, Run):
        return b.changing(source.start + index, bounds)
    if isinstance(source, Pile):
        piece = b.changing(ir.load(source.zone + b.layout.bottom), bounds)
        with b.counting(0, ir.binary("min", index, source.capacity)):
            b.assign(piece, ir.load(piece + b.layout.above))
        return from_pile(b, source, piece)
    return load(b, source, index + 1, bounds)


def from_pile(b: Builder, source: Pile, piece: ir.Expr) -> ir.Expr:
    if source.shuffled:
        piece = b.let(ir.call("determine", piece, bounds=piece.bounds))
    return read_piece(b, piece, source.member) if source.hidden else piece
