"""The reference back end: the IR printed as Python source over a list."""

from __future__ import annotations

import hashlib
import marshal
import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.util import MAGIC_NUMBER
from types import CodeType
from typing import Any, NoReturn, TypeAlias, assert_never

from boardwright.backends.footprints import footprint, remembering
from boardwright.backends.machine import Cells, Fault, Machine
from boardwright.compiler import ir
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.program import Program
from boardwright.files import cache

Bytecode: TypeAlias = tuple[CodeType, ...]  # each defines a function
FILE_NAME = "<boardwright rules>"
_WORTH_CACHING = 100_000  # characters
_CALL = re.compile(r"[\w\]]\(")


def print_program(program: Program, narrated: bool = False) -> str:
    lines = [print_functions(program.functions, narrated)]
    for name in program.invariants:
        if runs := footprint(name, program.functions, narrated):
            lines.append(f"{name} = remembering({name}, globals(), {runs})")
    return "\n".join(lines)


def print_functions(functions: Mapping[str, ir.Function], narrated: bool = False) -> str:
    return _Printer(narrated).source(functions)


def compile_program(program: Program, narrated: bool = False) -> Bytecode:
    return compile_text(print_program(program, narrated))


def compile_text(text: str) -> Bytecode:
    """A large game's bytecode is cached. As with machine code, a new number leaves it as it is."""
    if len(text) < _WORTH_CACHING:
        return _compile(text)
    key = f"functions-{hashlib.sha256(MAGIC_NUMBER + text.encode()).hexdigest()[:32]}"
    if stored := cache.read(key):
        code: Bytecode = marshal.loads(stored)
    else:
        cache.write(key, marshal.dumps(code := _compile(text)))
    return code


def _compile(text: str) -> Bytecode:
    return tuple(map(_compile_function, re.split(r"\n(?=def )", text)))


@lru_cache(maxsize=4096)
def _compile_function(text: str) -> CodeType:
    """Most are the same for another player count, in the narrated program and after an edit."""
    return compile(text, FILE_NAME, "exec")


def _fail(number: int, value: int) -> NoReturn:
    raise Fault(number, value)


class PythonMachine(Machine):
    name = "python"

    def __init__(self, program: Program, code: Bytecode, extra_cells: int = 0) -> None:
        self.program = program
        self.memory = [0] * (program.addresses.end + extra_cells)
        self.calls: dict[str, Any] = {
            "M": self.memory,
            "T": program.tables,
            "fail": _fail,
            "mix": mix,
            "remembering": remembering,
        }
        for definition in code:
            exec(definition, self.calls)

    def adopt(self, cells: Cells) -> list[int]:
        return list(cells)


class _Printer:
    def __init__(self, narrated: bool) -> None:
        self.narrated = narrated
        self.lines: list[str] = []
        self.choices: dict[tuple[str, ...], str] = {}
        # For each open Python loop: the blocks that end with it, and those it breaks out to.
        self.loops: list[tuple[list[ir.Block], dict[ir.Block, None]]] = []
        self.flags: dict[ir.Block, str] = {}
        self.temporaries = 0

    def source(self, functions: Mapping[str, ir.Function]) -> str:
        for function in functions.values():
            self.temporaries = 0
            self.lines.append(
                f"def {function.name}({', '.join(p.name for p in function.parameters)}):"
            )
            self.body(function.body, " ")
            if not (function.body and isinstance(function.body[-1], ir.Return | ir.Jump)):
                self.lines.append(" return 0")
        self.lines += [f"{name} = ({', '.join(names)},)" for names, name in self.choices.items()]
        return "\n".join(self.lines)

    def body(self, body: ir.Body, indent: str) -> None:
        start = len(self.lines)
        for statement in body:
            self.statement(statement, indent)
        if len(self.lines) == start:
            self.lines.append(f"{indent}pass")

    def statement(self, node: ir.Stmt, indent: str) -> None:
        add = self.lines.append
        match node:
            case ir.Assign():
                add(f"{indent}{node.var.name} = {self.value(node.value)}")
            case ir.Store():
                index, value = self.value(node.index), self.value(node.value)
                if _CALL.search(index):  # it may fail, and Python would work out the value first
                    add(f"{indent}_at = {index}; M[_at] = {value}")
                else:
                    add(f"{indent}M[{index}] = {value}")
            case ir.Copy():
                target, source, count = map(self.value, (node.target, node.source, node.count))
                add(f"{indent}M[{target}:{target} + {count}] = M[{source}:{source} + {count}]")
            case ir.Do():
                add(indent + self.value(node.value))
            case ir.If():
                add(f"{indent}if {self.test(node.condition)}:")
                self.body(node.then, indent + " ")
                if node.otherwise:
                    add(f"{indent}else:")
                    self.body(node.otherwise, indent + " ")
            case ir.While() | ir.For():
                self.loop(node, indent, [])
            case ir.Block():
                self.block(node, indent)
            case ir.Break():
                if node.block not in self.loops[-1][0]:
                    add(f"{indent}{self.flags[node.block]} = True")
                    self.loops[-1][1][node.block] = None
                add(f"{indent}break")
            case ir.Return():
                add(f"{indent}return {self.value(node.value)}")
            case ir.Jump():
                add(f"{indent}return {self.value(node.segment)}")
            case ir.Fail():
                add(f"{indent}fail({self.value(node.fault)}, {self.value(node.value)})")
            case ir.Narrate():
                if self.narrated:
                    arguments = ", ".join(map(self.value, node.arguments))
                    add(f"{indent}narrator.{node.event}({arguments})")
            case ir.Invoke() | ir.Ask() | ir.Label() | ir.Goto():
                raise AssertionError(f"{type(node).__name__} is left after segmenting")
            case _:
                assert_never(node)

    def block(self, block: ir.Block, indent: str) -> None:
        """Python has no labelled break. A block that ends in a loop is left by leaving the loop;
        any other becomes a loop that runs once. From inner loops, a flag carries the break."""
        self.flags[block] = flag = f"_left{len(self.flags)}"
        start, (*before, last) = len(self.lines), block.body
        if isinstance(last, ir.Loop) and not any(
            isinstance(s, ir.Break) and s.block is block for s in ir.statements(before)
        ):
            for statement in before:
                self.statement(statement, indent)
            self.loop(last, indent, [block])
        else:
            self.loop(
                ir.While([*block.body, ir.Break(block)], 1, None, ir.expr(1)), indent, [block]
            )
        if any(line.endswith(f" {flag} = True") for line in self.lines[start:]):
            self.lines.insert(start, f"{indent}{flag} = False")

    def loop(self, loop: ir.Loop, indent: str, ends: list[ir.Block]) -> None:
        if isinstance(loop, ir.For):
            start, stop = ir.known(loop.start), ir.known(loop.stop)
            numbers = f"range({self.value(loop.start)}, {self.value(loop.stop)})"
            if start is not None and stop is not None and stop - start <= 64:
                numbers = repr(tuple(range(start, stop)))
            self.lines.append(f"{indent}for {loop.var.name} in {numbers}:")
        elif isinstance(loop, ir.While):
            self.lines.append(f"{indent}while {self.test(loop.condition)}:")
        self.loops.append((ends, {}))
        self.body(loop.body, indent + " ")
        for block in self.loops.pop()[1]:
            if block not in ends:
                self.lines.append(f"{indent}if {self.flags[block]}: break")
                self.loops[-1][1][block] = None

    def test(self, node: ir.Expr) -> str:
        """A value where only its truth counts."""
        if isinstance(node, ir.Binary):
            if node.op in ("and", "or"):
                return f"({self.test(node.left)} {node.op} {self.test(node.right)})"
            if node.op in ("==", "!=") and ir.known(node.right) == 0:
                return f"(not {self.test(node.left)})" if node.op == "==" else self.test(node.left)
        return self.value(node)

    def named(self, node: ir.Expr) -> tuple[str, str]:
        """Code that works a value out, and code that gives it again."""
        if ir.is_simple(node):
            return self.value(node), self.value(node)
        self.temporaries += 1
        name = f"_t{self.temporaries}"
        return f"({name} := {self.value(node)})", name

    def value(self, node: ir.Expr) -> str:
        # The commonest nodes come first, and are told by their type, which is quicker than a match.
        if type(node) is ir.Var:
            return node.name
        if type(node) is ir.Const:
            return str(node.low) if node.low >= 0 else f"({node.low})"
        if type(node) is ir.Load:
            return f"{node.memory}[{self.value(node.index)}]"
        match node:
            case ir.Binary() if node.op not in ("min", "max", "hash"):
                return f"({self.value(node.left)} {node.op} {self.value(node.right)})"
            case ir.Binary(op="hash"):
                return f"mix({self.value(node.left)}, {self.value(node.right)})"
            case ir.Binary():
                (first, a), (second, b) = self.named(node.left), self.named(node.right)
                return f"({a} if {first} {'<' if node.op == 'min' else '>'} {second} else {b})"
            case ir.Select():
                then, otherwise = self.value(node.then), self.value(node.otherwise)
                return f"({then} if {self.test(node.condition)} else {otherwise})"
            case ir.Check(value=inner):
                first, again = self.named(inner)
                lower = f"{node.low} <= " if node.low > inner.low else ""
                upper = f" <= {node.high}" if node.high < inner.high or not lower else ""
                return f"({again} if {lower}{first}{upper} else fail({node.fault}, {again}))"
            case ir.Call():
                function = node.names[0]
                if node.which:
                    table = self.choices.setdefault(node.names, f"_choice{len(self.choices)}")
                    function = f"{table}[{self.value(node.which)}]"
                return f"{function}({', '.join(map(self.value, node.arguments))})"
            case _:
                assert_never(node)
