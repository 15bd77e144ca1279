"""Translates modules in a small subset of Python to IR, and refuses all else.

Whatever is accepted means in IR what it means in Python, as long as each number fits 64 bits and
each stored one 32. Code that the two would read differently is a `SyntaxError`."""

from __future__ import annotations

import ast
import importlib
import inspect
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from boardwright.compiler import ir
from boardwright.compiler.kernel import machine

_NOT_TRANSLATED = ("__init__", "machine", "translator")
_LINKS = ("bottom", "top", "length", "zone", "above", "below", "seen", "undetermined")
_REGIONS = dict.fromkeys(_LINKS, "links") | {"entries": "entries"}
_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.LShift: "<<", ast.RShift: ">>",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip
_PURE = {"min": "min", "max": "max", "mix": "hash"}
_RESERVED = ("M", "T", "narrator", "range", "copy", "fail", *_PURE)


@dataclass(frozen=True)
class Module:
    name: str
    path: str
    tree: ast.Module

    @property
    def definitions(self) -> list[ast.FunctionDef]:
        return [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]


@dataclass(frozen=True)
class _Callee:
    name: str
    arity: int


_MOST_SHARED = 2_000
_SHARED: dict[Hashable, ir.Function] = {}  # by the definition, and the values of its reads
_READS: dict[ast.FunctionDef, list[ast.expr]] = {}


@cache
def read_modules(package: str, but: tuple[str, ...]) -> list[Module]:
    folder = Path(str(importlib.import_module(package).__file__)).parent
    return [
        Module(f"{package}.{path.stem}", str(path), ast.parse(path.read_text(encoding="utf-8")))
        for path in sorted(folder.glob("*.py"))
        if path.stem not in but
    ]


def kernel_functions(
    layout: Any,
    addresses: machine.Addresses,
    segments: tuple[str, ...],
    simplify: Callable[[ir.Body], ir.Body],
) -> Iterator[ir.Function]:
    """Games share a function that reads the same constants in each, so none may be changed."""
    modules = read_modules(str(machine.__package__), _NOT_TRANSLATED)
    for module, definition, names in _definitions(modules, {"L": layout, "A": addresses}):
        translator = _Translator(module, names, segments)
        reads = _READS.get(definition, ())
        if not (function := _SHARED.get((definition, *map(translator.constant, reads)))):
            function = translator.function(definition)
            function.body = simplify(function.body)
            if len(_SHARED) > _MOST_SHARED:
                _SHARED.clear()
            if not translator.runs_segments:
                reads = _READS[definition] = translator.reads
                _SHARED[definition, *map(translator.constant, reads)] = function
        yield function


def translate(
    modules: Sequence[Module], given: Mapping[str, Any], segments: tuple[str, ...] = ()
) -> Iterator[ir.Function]:
    """`given` has the values of imported names that their own module only declares."""
    for module, definition, names in _definitions(modules, given):
        yield _Translator(module, names, segments).function(definition)


def _definitions(
    modules: Sequence[Module], given: Mapping[str, Any]
) -> Iterator[tuple[Module, ast.FunctionDef, dict[str, Any]]]:
    callees: dict[str, _Callee] = {}
    for module in modules:
        for definition in module.definitions:
            if definition.name in callees or definition.name in _RESERVED:
                _refuse(module, definition, "a function's name must be new")
            callees[definition.name] = _Callee(definition.name, len(definition.args.args))
    for module in modules:
        names = _names(module, {other.name for other in modules}, callees, given)
        for definition in module.definitions:
            yield module, definition, names


def _refuse(module: Module, node: ast.stmt | ast.expr | ast.arg, why: str = "") -> NoReturn:
    code = ast.unparse(node).splitlines()[0]
    message = f"not in the kernel's subset: `{code}`{f' ({why})' * bool(why)}"
    raise SyntaxError(message, (module.path, node.lineno, node.col_offset + 1, None))


def _names(
    module: Module, translated: set[str], callees: dict[str, _Callee], given: Mapping[str, Any]
) -> dict[str, Any]:
    """What each of a module's global names stands for."""
    names: dict[str, Any] = {"min": _Callee("min", 2), "max": _Callee("max", 2)}
    for node in module.tree.body:
        match node:
            case ast.Expr(value=ast.Constant(value=str())):
                pass
            case ast.FunctionDef(name=name):
                names[name] = callees[name]
            case ast.Assign(targets=[ast.Name(id=name)]) if name not in names:
                names[name] = ir.known(_Translator(module, names, ()).value(node.value))
                if names[name] is None:
                    _refuse(module, node, "a global must be a constant")
            case ast.ImportFrom(module=str(source), level=0):
                known = callees if source in translated else vars(importlib.import_module(source))
                for alias in node.names:
                    found = given.get(alias.name, known.get(alias.name))
                    if found is None and alias.name not in _RESERVED:
                        _refuse(module, node, f"`{alias.name}` is unknown")
                    if alias.asname and {alias.name, alias.asname} & set(_RESERVED):
                        _refuse(module, node, "this cannot be renamed")
                    if inspect.isfunction(found):  # a back end or the game provides it
                        found = _Callee(alias.name, found.__code__.co_argcount)
                    names[alias.asname or alias.name] = found
            case _:
                _refuse(module, node)
    return names


@cache
def _region(cell: ast.Subscript) -> str:
    start = cell.slice
    while isinstance(start, ast.BinOp | ast.IfExp):
        start = start.left if isinstance(start, ast.BinOp) else start.body
    return _REGIONS.get(start.attr, "") if isinstance(start, ast.Attribute) else ""


@cache
def _calls(node: ast.expr) -> bool:
    """Whether working this out may change memory."""
    return any(
        isinstance(part, ast.Call) and getattr(part.func, "id", "") not in _PURE
        for part in ast.walk(node)
    )


@cache
def _mentions(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


@cache
def _clash(a: ast.expr, b: ast.expr) -> bool:
    """Whether it matters which of two expressions is worked out first."""
    return any(_calls(x) and (_calls(y) or "M" in _mentions(y)) for x, y in ((a, b), (b, a)))


class _Translator:
    def __init__(self, module: Module, names: dict[str, Any], segments: tuple[str, ...]) -> None:
        self.module, self.names, self.segments = module, names, segments
        self.variables: dict[str, ir.Var] = {}
        self.reads: list[ast.expr] = []  # of constants
        self.runs_segments = False
        self.counters: list[str] = []  # of the open `for` loops
        self.spent: set[str] = set()  # counters of loops that have ended
        self.loops: list[tuple[ir.Block, ir.Block]] = []  # what `break` and `continue` leave

    def refuse(self, node: ast.stmt | ast.expr | ast.arg, why: str = "") -> NoReturn:
        _refuse(self.module, node, why)

    def function(self, node: ast.FunctionDef) -> ir.Function:
        given = node.args
        extras = given.defaults, given.posonlyargs, given.kwonlyargs, given.vararg, given.kwarg
        if any(extras) or node.decorator_list:
            self.refuse(node, "only plain parameters, and no decorators")
        parameters = [self.define(argument, argument.arg) for argument in given.args]
        return ir.Function(node.name, parameters, self.body(node.body))

    def define(self, node: ast.expr | ast.arg, name: str) -> ir.Var:
        is_private = name.startswith("_") and name != "_"  # the printers' own
        if name in self.names or name in _RESERVED or is_private:
            self.refuse(node, "this name is taken")
        if name in self.counters and name != "_":
            self.refuse(node, "a loop's counter cannot be changed")
        self.spent.discard(name)
        return self.variables.get(name) or self.variables.setdefault(name, ir.Var(*ir.ANY, name))

    def body(self, nodes: list[ast.stmt]) -> ir.Body:
        return [statement for node in nodes for statement in self.statement(node)]

    def statement(self, node: ast.stmt) -> ir.Body:
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                assigned = {target.id for target in targets if isinstance(target, ast.Name)}
                if not len(assigned) == len(targets) == len(values):
                    self.refuse(node, "only as many different names as values")
                if assigned & _mentions(node.value):
                    self.refuse(node, "the names are set one by one")
                return [self.assign(a, self.value(b)) for a, b in zip(targets, values, strict=True)]
            case ast.Assign(targets=[target]):
                if isinstance(target, ast.Subscript) and _clash(target.slice, node.value):
                    self.refuse(node, "keep the call's result in a variable first")
                return [self.assign(target, self.value(node.value))]
            case ast.AugAssign(target=target) if type(node.op) in _OPERATORS:
                if _calls(target) or _clash(target, node.value):
                    self.refuse(node, "keep the call's result in a variable first")
                return [self.assign(target, self.binary(node, node.op, target, node.value))]
            case ast.If():
                test, spent = self.test(node.test), set(self.spent)
                then = self.body(node.body)
                spent, self.spent = self.spent, spent
                otherwise = self.body(node.orelse)
                self.spent |= spent
                return [ir.If(test, then, otherwise)]
            case ast.While(orelse=[]):
                test = self.test(node.test)
                whole, body = self.loop_body(node.body)
                whole.body.append(ir.While(body, None, None, test))
                return [whole]
            case ast.For(orelse=[]):
                return self.count(node)
            case ast.Break() | ast.Continue() if self.loops:
                return [ir.Break(self.loops[-1][isinstance(node, ast.Continue)])]
            case ast.Return():
                return [ir.Return(self.value(node.value) if node.value else ir.expr(0))]
            case ast.Expr(value=ast.Constant(value=str())) | ast.Pass():
                return []
            case ast.Expr(value=ast.Call(keywords=[]) as call):
                return [self.command(call)]
        self.refuse(node)

    def loop_body(self, nodes: list[ast.stmt]) -> tuple[ir.Block, ir.Body]:
        """`simplify` drops the blocks that nothing breaks out of."""
        self.loops.append((whole := ir.Block([]), once := ir.Block([])))
        spent = set(self.spent)
        once.body += self.body(nodes)
        self.spent |= spent
        self.loops.pop()
        return whole, [once]

    def count(self, node: ast.For) -> ir.Body:
        match node.target, node.iter:
            case ast.Name(id=name), ast.Call(
                func=ast.Name(id="range"), args=[_] | [_, _] as limits, keywords=[]
            ) if len(limits) == 1 or not _clash(*limits):
                start, stop = [ir.expr(0), *map(self.value, limits)][-2:]
            case _:
                self.refuse(node, "only `for name in range(stop)` or `range(start, stop)`")
        counter, end = self.define(node.target, name), ir.Var(*ir.ANY, f"_end{node.lineno}")
        if name == "_":
            counter = ir.Var(*ir.ANY, f"_count{node.lineno}")
            self.spent.add(name)
        elif isinstance(start, ir.Const) and isinstance(stop, ir.Const) and start.low < stop.low:
            # With bounds, a back end can tell which cells the loop touches.
            counter, end = ir.Var(start.low, stop.low - 1, name), ir.Var(*stop.bounds, end.name)
        self.counters.append(name)
        outer, self.variables[name] = self.variables[name], counter
        whole, body = self.loop_body(node.body)
        self.variables[name] = outer
        self.spent.add(self.counters.pop())
        whole.body.append(ir.For(body, None, None, counter, start, end))
        return [ir.Assign(end, stop), whole]

    def command(self, node: ast.Call) -> ir.Stmt:
        match node.func:
            case ast.Attribute(value=ast.Name(id="narrator"), attr=event):
                if any(map(_calls, node.args)):
                    self.refuse(node, "only the narrated program would make this call")
                return ir.Narrate(event, [*map(self.value, node.args)])
            case ast.Name(id="copy") if not any(map(_calls, node.args)):
                return ir.Copy(*self.arguments(node)[1])
            case ast.Name(id="fail"):
                return ir.Fail(self.arguments(node)[1][0], ir.expr(0))
        return ir.Do(self.value(node))

    def arguments(self, node: ast.Call) -> tuple[str, list[ir.Expr]]:
        callee = self.names.get(node.func.id) if isinstance(node.func, ast.Name) else None
        if not isinstance(callee, _Callee):
            self.refuse(node, "this function is unknown")
        if node.keywords or len(node.args) != callee.arity:
            self.refuse(node, f"it takes {callee.arity} arguments, by position")
        return callee.name, [*map(self.value, node.args)]

    def assign(self, target: ast.expr, value: ir.Expr) -> ir.Stmt:
        match target:
            case ast.Subscript(value=ast.Name(id="M")):
                return ir.store(self.value(target.slice), value, _region(target))
            case ast.Name(id=name):
                return ir.Assign(self.define(target, name), value)
        self.refuse(target, "only a variable or a cell of `M` can be set")

    def test(self, node: ast.expr) -> ir.Expr:
        if not isinstance(node, ast.BoolOp):
            return ir.binary("!=", self.value(node), 0)
        result, *rest = map(self.test, node.values)
        for other in rest:
            result = ir.binary(_OPERATORS[type(node.op)], result, other)
        return result

    def read(self, node: ast.expr) -> ir.Expr:
        self.reads.append(node)
        return self.number(node, self.constant(node))

    def constant(self, node: ast.expr) -> Any:
        if type(node) is ast.Name and node.id in self.names:
            return self.names[node.id]
        if type(node) is ast.Attribute and hasattr(holder := self.constant(node.value), node.attr):
            return getattr(holder, node.attr)
        self.refuse(node, "this name is unknown")

    def binary(
        self, node: ast.stmt | ast.expr, op: ast.AST, left: ast.expr, right: ast.expr
    ) -> ir.Expr:
        if type(op) not in _OPERATORS:
            self.refuse(node)
        a, b = self.value(left), self.value(right)
        if type(op) is ast.LShift and isinstance(a, ir.Const) and isinstance(b, ir.Const):
            return self.number(node, a.low << b.low)
        return ir.binary(_OPERATORS[type(op)], a, b)

    def number(self, node: ast.stmt | ast.expr, value: Any) -> ir.Expr:
        if not isinstance(value, int) or not ir.ANY[0] <= value <= ir.ANY[1]:
            self.refuse(node, "only whole numbers that fit 64 bits")
        return ir.Const(int(value), int(value))

    def value(self, node: ast.expr) -> ir.Expr:
        # The commonest nodes come first, and are told by their type, which is quicker than a match.
        if type(node) is ast.Name:
            if node.id in self.spent:
                self.refuse(node, "a counter has no value outside its loop")
            return self.variables.get(node.id) or self.read(node)
        if type(node) is ast.BinOp:
            return self.binary(node, node.op, node.left, node.right)
        if type(node) is ast.Attribute:
            return self.read(node)
        if type(node) is ast.Constant:
            return self.number(node, node.value)
        match node:
            case ast.Subscript(value=ast.Name(id="M")):
                return ir.load(self.value(node.slice), region=_region(node))
            case ast.Subscript(value=ast.Name(id="T")):
                return ir.table(self.value(node.slice))
            case ast.Compare(ops=[op], comparators=[right]):
                return self.binary(node, op, node.left, right)
            case ast.BoolOp():
                if any(v.low < 0 or v.high > 1 for v in map(self.value, node.values)):
                    self.refuse(node, "as a value, `and` and `or` take only comparisons")
                return self.test(node)
            case ast.UnaryOp(op=ast.Not()):
                return ir.negate(self.test(node.operand))
            case ast.UnaryOp(op=ast.USub()):
                return ir.expr(0) - self.value(node.operand)
            case ast.IfExp():
                return ir.select(
                    self.test(node.test), self.value(node.body), self.value(node.orelse)
                )
            case ast.Call():
                return self.call(node)
        self.refuse(node)

    def call(self, node: ast.Call) -> ir.Expr:
        name, arguments = self.arguments(node)
        if name in _PURE:
            return ir.binary(_PURE[name], *arguments)
        if name in _RESERVED:
            self.refuse(node, "this is a statement, with no calls among its arguments")
        if name == "run_segment":
            self.runs_segments = True
            return ir.Call(*ir.CELL, self.segments, [], arguments[0])
        return ir.call(name, *arguments, bounds=ir.ANY)
