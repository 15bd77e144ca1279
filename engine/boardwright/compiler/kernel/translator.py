"""Translates the kernel's modules, which are in a small subset of Python, to IR."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.kernel import machine
from boardwright.compiler.layout import cells

_MODULES = ("zones", "choices", "together", "samples", "driving")
_LINKS = ("bottom", "top", "length", "zone", "above", "below", "seen", "undetermined")
_REGIONS = dict.fromkeys(_LINKS, "links") | {"entries": "entries"}
_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.LShift: "<<", ast.RShift: ">>",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip


@cache
def _definitions() -> list[ast.FunctionDef]:
    folder = Path(machine.__file__).parent
    modules = [ast.parse((folder / f"{name}.py").read_text(encoding="utf-8")) for name in _MODULES]
    return [node for module in modules for node in module.body if isinstance(node, ast.FunctionDef)]


def kernel_functions(
    layout: Any, addresses: machine.Addresses, segments: tuple[str, ...]
) -> Iterator[ir.Function]:
    constants = vars(cells) | {
        "L": layout,
        "A": addresses,
        "SHARE": machine.SHARE,
        "STEP_LIMIT": limits.STEPS,
    }
    for definition in _definitions():
        translator = _Translator(constants, segments)
        parameters = [translator.variable(argument.arg) for argument in definition.args.args]
        yield ir.Function(definition.name, parameters, translator.body(definition.body))


def _region(cell: ast.Subscript) -> str:
    start = cell.slice
    while isinstance(start, ast.BinOp | ast.IfExp):
        start = start.left if isinstance(start, ast.BinOp) else start.body
    return _REGIONS.get(start.attr, "") if isinstance(start, ast.Attribute) else ""


class _Translator:
    def __init__(self, constants: dict[str, Any], segments: tuple[str, ...]) -> None:
        self.constants, self.segments = constants, segments
        self.variables: dict[str, ir.Var] = {}

    def variable(self, name: str) -> ir.Var:
        return self.variables.setdefault(name, ir.Var(*ir.ANY, name))

    def body(self, nodes: list[ast.stmt]) -> ir.Body:
        return [statement for node in nodes for statement in self.statement(node)]

    def statement(self, node: ast.stmt) -> ir.Body:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                return [
                    self.assign(target, self.value(value))
                    for target, value in zip(targets, values, strict=True)
                ]
            case ast.Assign(targets=[target]):
                return [self.assign(target, self.value(node.value))]
            case ast.AugAssign():
                value = ir.binary(
                    _OPERATORS[type(node.op)], self.value(node.target), self.value(node.value)
                )
                return [self.assign(node.target, value)]
            case ast.If():
                return [ir.If(self.test(node.test), self.body(node.body), self.body(node.orelse))]
            case ast.While():
                return [ir.While(self.body(node.body), None, None, self.test(node.test))]
            case ast.For(target=ast.Name(id=name), iter=ast.Call(args=arguments)):
                start, stop = [ir.expr(0), *map(self.value, arguments)][-2:]
                end = self.variable(f"end{node.lineno}")
                return [
                    ir.Assign(end, stop),
                    ir.For(self.body(node.body), None, None, self.variable(name), start, end),
                ]
            case ast.Return():
                return [ir.Return(self.value(node.value) if node.value else ir.expr(0))]
            case ast.Expr(value=ast.Constant()):
                return []
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=event), args=arguments)):
                return [ir.Narrate(event, [*map(self.value, arguments)])]
            case ast.Expr(value=ast.Call(func=ast.Name(id="copy"), args=arguments)):
                return [ir.Copy(*map(self.value, arguments))]
            case ast.Expr(value=ast.Call(func=ast.Name(id="fail"), args=[fault])):
                return [ir.Fail(self.value(fault), ir.expr(0))]
            case ast.Expr():
                return [ir.Do(self.value(node.value))]
        raise SyntaxError(f"not in the kernel's subset: {ast.unparse(node)}")

    def assign(self, target: ast.expr, value: ir.Expr) -> ir.Stmt:
        if isinstance(target, ast.Subscript):
            return ir.store(self.value(target.slice), value, _region(target))
        assert isinstance(target, ast.Name)
        return ir.Assign(self.variable(target.id), value)

    def test(self, node: ast.expr) -> ir.Expr:
        return ir.binary("!=", self.value(node), 0)

    def constant(self, node: ast.expr) -> Any:
        if isinstance(node, ast.Attribute):
            return getattr(self.constant(node.value), node.attr)
        assert isinstance(node, ast.Name)
        return self.constants[node.id]

    def value(self, node: ast.expr) -> ir.Expr:
        match node:
            case ast.Constant(value=int(number)):
                return ir.expr(number)
            case ast.Name(id=name) if name not in self.constants:
                return self.variable(name)
            case ast.Name() | ast.Attribute():
                return ir.expr(self.constant(node))
            case ast.Subscript(value=ast.Name(id=memory)):
                index = self.value(node.slice)
                return ir.load(index, region=_region(node)) if memory == "M" else ir.table(index)
            case (
                ast.BinOp(left=left, op=op, right=right)
                | ast.Compare(left=left, ops=[op], comparators=[right])
            ):
                return ir.binary(_OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.BoolOp(values=[first, *rest]):
                result = self.test(first)
                for other in rest:
                    result = ir.binary(_OPERATORS[type(node.op)], result, self.test(other))
                return result
            case ast.UnaryOp(op=ast.Not()):
                return ir.negate(self.test(node.operand))
            case ast.UnaryOp(op=ast.USub()):
                return ir.expr(0) - self.value(node.operand)
            case ast.IfExp():
                return ir.select(
                    self.test(node.test), self.value(node.body), self.value(node.orelse)
                )
            case ast.Call(func=ast.Name(id="run_segment"), args=[number]):
                return ir.Call(*ir.CELL, self.segments, [], self.value(number))
            case ast.Call(func=ast.Name(id="min" | "max" | "mix" as name), args=[a, b]):
                return ir.binary("hash" if name == "mix" else name, self.value(a), self.value(b))
            case ast.Call(func=ast.Name(id=name)):
                return ir.call(name, *map(self.value, node.args), bounds=ir.ANY)
        raise SyntaxError(f"not in the kernel's subset: {ast.unparse(node)}")
