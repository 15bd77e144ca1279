"""Checks finished IR for what a printer would take on trust. A fault here is the compiler's own.

It runs on every compile while `BOARDWRIGHT_VERIFY` is set, as it is in the tests."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import NoReturn, assert_never

from boardwright.compiler import ir

Defined = frozenset[str] | None  # the variables that surely have a value; None where nothing leads


class InvalidIR(AssertionError):
    pass


def verify_if_asked(
    functions: Mapping[str, ir.Function],
    segments: Sequence[str],
    imports: Mapping[str, int] | None = None,
) -> None:
    if os.environ.get("BOARDWRIGHT_VERIFY"):
        verify(functions, segments, imports)


def verify(
    functions: Mapping[str, ir.Function],
    segments: Sequence[str] = (),
    imports: Mapping[str, int] | None = None,
) -> None:
    """`imports` has the arity of each function that a back end provides."""
    arities = {name: len(f.parameters) for name, f in functions.items()} | dict(imports or {})
    for name, function in functions.items():
        verifier = _Verifier(function, arities, segments)
        parameters = frozenset(parameter.name for parameter in function.parameters)
        if name != function.name or len(parameters) != len(function.parameters):
            verifier.refuse("is listed under another name, or repeats a parameter")
        verifier.body(function.body, parameters)


def _both(a: Defined, b: Defined) -> Defined:
    return b if a is None else a if b is None else a & b


class _Verifier:
    def __init__(
        self, function: ir.Function, arities: Mapping[str, int], segments: Sequence[str]
    ) -> None:
        self.function, self.arities, self.segments = function, arities, segments
        self.blocks: dict[ir.Block, Defined] = {}  # the open ones, with what their breaks define

    def refuse(self, problem: str) -> NoReturn:
        place = f" (from {self.function.span})" if self.function.span else ""
        raise InvalidIR(f"the function `{self.function.name}`{place} {problem}")

    def body(self, body: ir.Body, defined: Defined) -> Defined:
        for statement in body:
            for value in ir.expressions(statement):
                self.value(value, defined)
            defined = self.statement(statement, defined)
        return defined

    def statement(self, node: ir.Stmt, defined: Defined) -> Defined:
        match node:
            case ir.Assign():
                return None if defined is None else defined | {node.var.name}
            case ir.Store():
                self.stored(node.value)
            case ir.If():
                return _both(self.body(node.then, defined), self.body(node.otherwise, defined))
            case ir.For():
                if not ir.is_simple(node.stop):
                    self.refuse("has a loop whose end is neither a constant nor a variable")
                self.body(node.body, None if defined is None else defined | {node.var.name})
            case ir.While():
                self.body(node.body, defined)
                return None if ir.known(node.condition) else defined
            case ir.Block():
                self.blocks[node] = None
                return _both(self.body(node.body, defined), self.blocks.pop(node))
            case ir.Break():
                if node.block not in self.blocks:
                    self.refuse("breaks out of a block that it is not in")
                self.blocks[node.block] = _both(self.blocks[node.block], defined)
                return None
            case ir.Jump():
                if self.function.name not in self.segments:
                    self.refuse("jumps, but is no segment")
                if not 0 <= (ir.known(node.segment) or 0) < len(self.segments):
                    self.refuse(f"jumps to the missing segment {node.segment.low}")
                return None
            case ir.Return() | ir.Fail():
                return None
            case ir.Invoke() | ir.Ask() | ir.Label() | ir.Goto():
                self.refuse(f"still has a pausing statement, {type(node).__name__}")
            case ir.Copy() | ir.Do() | ir.Narrate():
                pass
            case _:
                assert_never(node)
        return defined

    def stored(self, value: ir.Expr) -> None:
        """Native code would keep only 32 bits. The kernel's variables and the engine's own cells
        claim no bounds, so what is worked out from them passes, unless it is a bare hash."""
        if ir.CELL[0] <= value.low and value.high <= ir.CELL[1]:
            return
        is_hash = isinstance(value, ir.Binary) and value.op == "hash"
        bounds = {part.bounds for part in (value, *ir.expressions(value))}
        if is_hash or bounds.isdisjoint((ir.ANY, ir.CELL)):
            self.refuse(f"stores a value from {value.low} to {value.high} in a 32-bit cell")

    def value(self, node: ir.Expr, defined: Defined) -> None:
        if isinstance(node, ir.Var) and defined is not None and node.name not in defined:
            self.refuse(f"may read `{node.name}` before it has a value")
        if isinstance(node, ir.Const) and not ir.ANY[0] <= node.low == node.high <= ir.ANY[1]:
            self.refuse(f"has a constant that is not one 64-bit number, {node.low}")
        if isinstance(node, ir.Call):
            if node.which is None and len(node.names) != 1:
                self.refuse(f"calls {len(node.names)} functions without saying which")
            for name in node.names:
                if name not in self.arities:
                    self.refuse(f"calls the missing function `{name}`")
                if (arity := self.arities[name]) != len(node.arguments):
                    self.refuse(f"gives `{name}` {len(node.arguments)} arguments, not {arity}")
