"""Writes IR: functions, variables, nested bodies, loops and faults."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.entries import DecisionPoint, Entries
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.memory import Layout
from boardwright.compiler.layout.tables import Tables
from boardwright.compiler.lower.environment import Env, Pick
from boardwright.compiler.lower.forms import Source
from boardwright.diagnostics import Diagnostic, Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.ranges import RangeAnalysis
from boardwright.rules.analysis.secrecy import Secrecy

_SPILL_EVERY = 8  # Python limits how deep one expression can nest


class Dispatch(NamedTuple):
    """The lowering of any node."""

    value: Callable[[Builder, n.Expression, Env], ir.Expr]
    members: Callable[[Builder, n.Expression, Env], Source]
    statement: Callable[[Builder, n.Statement, Env, Pick | None], None]


class Builder:
    """Names and text from the rules never enter the IR. They stay in `faults` and `notes`."""

    is_tracing = False

    def __init__(self, call_graph: CallGraph, secrecy: Secrecy, dispatch: Dispatch) -> None:
        self.call_graph, self.secrecy, self.rules = call_graph, secrecy, call_graph.rules
        self.layout = Layout(call_graph, secrecy)
        self.codes, self.tables = self.layout.codes, Tables(self.layout)
        self.functions: dict[str, ir.Function] = {}
        self.faults: list[Diagnostic] = []
        self.notes: dict[Any, int] = {}
        self.function = ir.Function("", [])
        self.body: ir.Body = []
        self.span: Span = self.rules.span
        self._names: dict[Hashable, str] = {}
        self._waiting: list[tuple[ir.Function, Callable[[], None]]] = []
        self._variable_count = self._statement_count = self._depth = 0
        self._dispatch = dispatch
        self.ranges = RangeAnalysis(call_graph)
        self.entries = Entries(self.codes)
        self.points: list[DecisionPoint] = []
        self.listers: dict[str, n.Effect] = {}
        self.weights: dict[n.Formula, int] = {}
        self.has_subsets = any(isinstance(x, n.ChooseSeveral) for x in call_graph.all_nodes())
        self.largest_subset = 0
        self.step_limit = max(limits.STEPS, limits.STEPS_A_PIECE * self.codes.count)
        self.no_answer: ir.Stmt | None = None  # what a rule error does instead, in `forgiving`
        self.unrolled = 1  # how many copies of the present code are being written
        self.ordered = False  # whether the order of the members being produced matters
        blocks = [node for node in call_graph.all_nodes() if isinstance(node, n.Together)]
        self.simultaneous = {node for block in blocks for node in call_graph.under(block.body)}

    def value(self, node: n.Expression, env: Env) -> ir.Expr:
        outer, ordered = self.span, self.ordered
        self.span, self.ordered = node.span, False
        self._depth += 1
        if self.no_answer and isinstance(node, n.After | n.Possible):  # they must tidy up
            with self.forgiving(None):
                value = self._dispatch.value(self, node, env)
        else:
            value = self._dispatch.value(self, node, env)
        if self._depth % _SPILL_EVERY == 0:
            value = self.let(value)
        self._depth -= 1
        self.span, self.ordered = outer, ordered
        return value

    def pick_values(self, binder: n.Binder) -> range:
        if not isinstance(binder.local.type, t.Int):
            return self.codes.domain(binder.local.type)
        low, high = self.ranges.bounds(binder.source)
        return range(low, high + 1)

    def members(self, node: n.Expression, env: Env) -> Source:
        return self._dispatch.members(self, node, env)

    def statement(self, node: n.Statement, env: Env, pick: Pick | None) -> None:
        self._dispatch.statement(self, node, env, pick)

    def define(
        self,
        key: Hashable,
        build: Callable[[], None],
        title: str = "",
        span: Span | None = None,
        name: str = "",
    ) -> str:
        """The name of the function for `key`. It is built later, so that rules may recurse."""
        if key not in self._names:
            name = self._names[key] = name or f"f{len(self._names)}"
            self.functions[name] = ir.Function(name, [], title=title, span=span or self.span)
            self._waiting.append((self.functions[name], build))
        return self._names[key]

    def build_waiting(self) -> None:
        for self.function, build in self._waiting:  # noqa: B020 - the list grows as it is read
            self.body, self._variable_count = self.function.body, 0
            self.span = self.function.span or self.span
            build()
        self._waiting.clear()

    def emit(self, statement: ir.Stmt) -> None:
        self._statement_count += 1
        if self._statement_count > limits.COMPILED_STATEMENTS:
            most = f"{limits.COMPILED_STATEMENTS:,}"
            message = f"the rules grow past the limit of {most} compiled statements"
            raise error(
                "limit", message, self.span, "build fewer collections from other collections"
            )
        self.body.append(statement)

    def variable(self, bounds: tuple[int, int] = ir.CELL) -> ir.Var:
        self._variable_count += 1
        return ir.Var(*bounds, f"v{self._variable_count}")

    def parameter(self, bounds: tuple[int, int] = ir.CELL) -> ir.Var:
        self.function.parameters.append(self.variable(bounds))
        return self.function.parameters[-1]

    def changing(self, start: ir.Operand, bounds: tuple[int, int] = ir.CELL) -> ir.Var:
        var = self.variable(bounds)
        self.assign(var, start)
        return var

    def assign(self, var: ir.Var, value: ir.Operand) -> None:
        self.emit(ir.Assign(var, ir.expr(value)))

    def let(self, value: ir.Expr) -> ir.Expr:
        """The value, worked out now and only once."""
        return value if ir.is_simple(value) else self.changing(value, value.bounds)

    def store(self, index: ir.Operand, value: ir.Operand, region: str = "") -> None:
        self.emit(ir.store(index, value, region))

    def do(self, name: str, *arguments: ir.Operand) -> None:
        self.emit(ir.Do(ir.call(name, *arguments)))

    def narrate(self, event: str, *arguments: ir.Operand) -> None:
        self.emit(ir.Narrate(event, [ir.expr(argument) for argument in arguments]))

    @contextmanager
    def listing(self, block: n.Block, env: Env) -> Iterator[None]:
        """Stands round the listing of a block's entries. It is there for `TracingBuilder`."""
        yield

    def trying(self, binder: n.Binder, source: Source) -> Source:
        """A binder's members, before its `where`. It too is there for `TracingBuilder`."""
        return source

    def note(self, thing: Any) -> int:
        """A number by which the narrator can find a part of the rules."""
        return self.notes.setdefault(thing, len(self.notes))

    def fault(self, code: str, message: str, hint: str, span: Span | None = None) -> int:
        """`{}` in the message stands for the offending value."""
        self.faults.append(Diagnostic(code, message, span or self.span, hint))
        return len(self.faults) - 1

    def spend(self, steps: int, what: str, patience: int, span: Span | None = None) -> ir.Stmt:
        """Counts work done since the last decision. What goes round for ever should be blamed, not
        the loops inside it, so those have more `patience`: they may overrun by that many tenths."""
        limit = self.step_limit
        message = f"{what} past the limit of {limit:,} steps between decisions"
        hint = "make sure that something changes, so that it can end"
        fault = self.fault("endless-loop", message, hint, span)
        spent = ir.load(cells.STEPS, (0, t.INT_MAX)) + steps
        return ir.store(cells.STEPS, ir.Check(0, limit + limit // 10 * patience, spent, fault))

    def fail_if(self, condition: ir.Expr, code: str, message: str, hint: str) -> None:
        if ir.known(condition) != 0:
            with self.when(condition):
                self.fail(self.fault(code, message, hint))

    def fail(self, fault: int, value: ir.Operand = 0) -> None:
        self.emit(self.no_answer or ir.Fail(ir.expr(fault), ir.expr(value)))

    def check(self, value: ir.Expr, low: int, high: int, fault: Callable[[], int]) -> ir.Expr:
        if self.no_answer and not low <= value.low <= value.high <= high:
            value = self.let(value)
            with self.when(
                ir.binary("or", ir.binary("<", value, low), ir.binary(">", value, high))
            ):
                self.emit(self.no_answer)
        return ir.check(value, low, high, fault)

    @contextmanager
    def forgiving(self, no_answer: ir.Stmt | None) -> Iterator[None]:
        """A clue tries values that the card lacks, and those must not stop the game. In here, a
        rule error runs `no_answer`, which leaves the block or the function."""
        outer, self.no_answer = self.no_answer, no_answer
        yield
        self.no_answer = outer

    def within(
        self, value: ir.Expr, low: int, high: int, span: Span, what: str = "this"
    ) -> ir.Expr:
        def fault() -> int:
            if (low, high) == (t.INT_MIN, t.INT_MAX):
                return self.fault(
                    "overflow", "the number {} is too large", "numbers have 32 bits", span
                )
            message = f"{what} would be {{}}, which is outside {low}..{high}"
            return self.fault(
                "out-of-range", message, "test the value first, or widen the range", span
            )

        return self.check(value, low, high, fault)

    @contextmanager
    def into(self, body: ir.Body) -> Iterator[ir.Body]:
        outer, self.body = self.body, body
        yield body
        self.body = outer

    @contextmanager
    def when(self, condition: ir.Expr) -> Iterator[ir.Body]:
        """Yields the body of the `else`, which `into` can fill."""
        statement = ir.If(condition, [])
        self.emit(statement)
        with self.into(statement.then):
            yield statement.otherwise

    @contextmanager
    def block(self) -> Iterator[ir.Break]:
        """Yields the statement that leaves the block."""
        block = ir.Block([])
        self.emit(block)
        with self.into(block.body):
            yield ir.Break(block)

    @contextmanager
    def counting(self, start: ir.Operand, stop: ir.Operand) -> Iterator[ir.Expr]:
        first, end = ir.expr(start), self.let(ir.expr(stop))
        var = self.variable((first.low, max(first.low, end.high - 1)))
        loop = ir.For([], max(0, end.high - first.low), self.span, var, first, end)
        self.emit(loop)
        with self.into(loop.body):
            yield var

    @contextmanager
    def repeating(self, condition: ir.Operand = 1, trips: int | None = None) -> Iterator[None]:
        loop = ir.While([], trips, self.span, ir.expr(condition))
        self.emit(loop)
        with self.into(loop.body):
            yield

    def branch_on(self, number: ir.Expr, cases: list[tuple[int, Callable[[], None]]]) -> None:
        """Runs the last case that starts at or below the number, found by halving."""
        if len(cases) == 1:
            cases[0][1]()
        elif cases:
            half = len(cases) // 2
            with self.when(ir.binary("<", number, cases[half][0])) as otherwise:
                self.branch_on(number, cases[:half])
            with self.into(otherwise):
                self.branch_on(number, cases[half:])

    def buffer(self, capacity: int, lasting: bool, holds_secret: bool = False) -> ir.Var:
        address = self.variable((0, t.INT_MAX))
        self.function.buffers.append(ir.Buffer(address, capacity, lasting, holds_secret))
        return address

    # `KNOWERS` is the mask of the seats that know all that has been read since it was last reset.

    def restrict_knowers(self, mask: ir.Expr) -> None:
        self.store(cells.KNOWERS, ir.binary("&", ir.load(cells.KNOWERS), mask))

    @contextmanager
    def watching(self, is_secret: bool) -> Iterator[ir.Expr]:
        """Yields what will hold the mask of those who know all that the body reads."""
        if not is_secret:
            yield ir.expr(self.layout.everyone)
            return
        before, mask = self.changing(ir.load(cells.KNOWERS)), self.variable()
        self.store(cells.KNOWERS, self.layout.everyone)
        yield mask
        self.assign(mask, ir.load(cells.KNOWERS))
        self.restrict_knowers(before)
