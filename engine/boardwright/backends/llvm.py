"""The IR printed as LLVM assembly.

Every function takes the two arrays and gives a 64-bit number. One that can fail gives `FAILED`,
with the fault's number in memory, and its callers pass that on. A jump between segments is a
guaranteed tail call, so play of any length needs no native stack."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple, assert_never

import networkx as nx

from boardwright.backends import shortcuts, sieves
from boardwright.compiler import ir
from boardwright.compiler.kernel.machine import Addresses
from boardwright.compiler.layout import cells
from boardwright.compiler.program import EXPORTS, Program

FAILED = -(2**63)
PREFIX = "boardwright_"
_ARITHMETIC = {
    "+": "add nsw",
    "-": "sub nsw",
    "*": "mul nsw",
    "&": "and",
    "|": "or",
    "<<": "shl",
    ">>": "ashr",
}
_FAILING = frozenset([ir.Fail, ir.Jump])
_CHEAP = 16  # nodes of an expression
_FEW_SEGMENTS = 10
_REGIONS = ("cells", "links", "state", "list", "entries")
_ARRAYS = "ptr noalias %M, ptr noalias readonly %T"
_PRELUDE = """
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.cttz.i64(i64, i1)
define internal i64 @op.hash(i64 %state, i64 %count) alwaysinline {
  %a = mul i64 %count, u0x9E3779B97F4A7C15
  %b = add i64 %state, %a
  %c = lshr i64 %b, 30
  %d = xor i64 %b, %c
  %e = mul i64 %d, u0xBF58476D1CE4E5B9
  %f = lshr i64 %e, 27
  %g = xor i64 %e, %f
  %h = mul i64 %g, u0x94D049BB133111EB
  %i = lshr i64 %h, 31
  %j = xor i64 %h, %i
  %k = lshr i64 %j, 1
  ret i64 %k
}
define internal i64 @op.floor(i64 %a, i64 %b) alwaysinline {
  %quotient = sdiv i64 %a, %b
  %rest = srem i64 %a, %b
  %signs = xor i64 %rest, %b
  %differ = icmp slt i64 %signs, 0
  %inexact = icmp ne i64 %rest, 0
  %down = and i1 %differ, %inexact
  %step = sext i1 %down to i64
  %result = add i64 %quotient, %step
  ret i64 %result
}
define internal i64 @op.modulo(i64 %a, i64 %b) alwaysinline {
  %quotient = call i64 @op.floor(i64 %a, i64 %b)
  %whole = mul i64 %quotient, %b
  %result = sub i64 %a, %whole
  ret i64 %result
}
!0 = !{!"memory"}
!2 = !{}
!3 = distinct !{!3, !{!"llvm.loop.unroll.runtime.disable"}}
!1 = !{!"branch_weights", i32 1, i32 100000}
"""
# What every decision runs is kept together, and apart from what only a study does,
# or only play that can be sampled or scripted.
_HINTS = dict.fromkeys(("answer", "take"), "inlinehint ")
_HINTS |= dict.fromkeys(("study_pick", "trace_turn", "trace_mark", "count_draw"), "noinline ")
_HINTS |= dict.fromkeys(("recognise", "mix_places", "pick_out", "follow_script"), "noinline ")
_HELPERS = {
    "hash": "op.hash",
    "//": "op.floor",
    "%": "op.modulo",
    "min": "llvm.smin.i64",
    "max": "llvm.smax.i64",
}


def region_tag(region: str) -> str:
    return f", !tbaa !{20 + _REGIONS.index(region)}" if region else ""


def print_program(program: Program) -> str:
    sizes = {"M": program.layout.stack, "T": len(program.tables)}
    return print_functions(
        program.functions, EXPORTS, program.segments, sizes, addresses=program.addresses
    )


def print_functions(
    functions: Mapping[str, ir.Function],
    exports: Sequence[str],
    segments: tuple[str, ...] = (),
    sizes: Mapping[str, int] | None = None,
    region: str = "",
    tables: Sequence[int] = (),
    addresses: Addresses | None = None,
) -> str:
    """`sizes` has how many cells of each array can always be read. `region` is that of the cells
    for which the IR names none. With `tables`, the code has those built in and ignores `T`.
    Only a game has `addresses`."""
    lines = [_PRELUDE, shortcuts.DECLARATIONS]
    writes = sieves.Writes(functions, segments)
    whole = _Whole(segments, sizes or {"M": 0, "T": 0}, _failing(functions), writes, addresses)
    for index, name in enumerate(_REGIONS):
        lines += [
            f'!{10 + index} = !{{!"{name}", !0}}',
            f"!{20 + index} = !{{!{10 + index}, !{10 + index}, i64 0}}",
        ]
    pointers = ", ".join(f"ptr @{name}" for name in segments)
    lines.append(f"@table.segments = internal constant [{len(segments)} x ptr] [{pointers}]")
    for function in functions.values():
        lines += _Function(whole, region).print(function)
    if tables:
        numbers = ", ".join(f"i32 {cell}" for cell in tables)
        lines.append(f"@table.cells = internal constant [{len(tables)} x i32] [{numbers}]")
    arrays = "ptr %M, ptr @table.cells" if tables else "ptr %M, ptr %T"
    for name in exports:
        numbers = "".join(f", i64 %{p.name}" for p in functions[name].parameters)
        lines.append(f"define i64 @{PREFIX}{name}({_ARRAYS}{numbers}) nounwind {{")
        lines += [
            f"%.result = call i64 @{name}({arrays}{numbers}) noinline",
            "ret i64 %.result",
            "}",
        ]
    return "\n".join(lines)


def _failing(functions: Mapping[str, ir.Function]) -> set[str]:
    callers: nx.DiGraph[str] = nx.DiGraph()
    callers.add_node("")
    for name, function in functions.items():
        inside = ir.statements(function.body)
        if not _FAILING.isdisjoint(map(type, inside)):
            callers.add_edge("", name)
            continue
        for value in ir.expressions(*inside):
            if type(value) is ir.Check:
                callers.add_edge("", name)
            elif type(value) is ir.Call:
                callers.add_edges_from((callee, name) for callee in value.names)
    return nx.descendants(callers, "")


class _Whole(NamedTuple):
    """What each function must know of its program."""

    segments: tuple[str, ...]
    sizes: Mapping[str, int]
    failing: set[str]
    writes: sieves.Writes
    addresses: Addresses | None


class _Function:
    def __init__(self, whole: _Whole, region: str) -> None:
        self.region = region
        self.segments, self.sizes, self.failing, self.writes, self.addresses = whole
        self.is_small = len(self.segments) <= _FEW_SEGMENTS
        self.lines: list[str] = []
        self.slots: dict[str, None] = {}
        self.exits: dict[ir.Block, str] = {}
        self.count, self.is_asking, self.has_sieve = 0, False, False
        self.last_store: shortcuts.LastStore | None = None

    def print(self, function: ir.Function) -> list[str]:
        self.sieves = sieves.Sieves(function, self.sizes, self.writes)
        self.searches = shortcuts.Searches(function, self.is_harmless)
        for parameter in function.parameters:
            self.assign(parameter, f"%.{parameter.name}")
        self.body(function.body)
        numbers = "".join(f", i64 %.{parameter.name}" for parameter in function.parameters)
        hints = _HINTS.get(function.name, "")
        if self.has_sieve and not self.is_small and function.name not in self.segments:
            hints = "noinline "  # LLVM is eager to copy vector code, which is slow to compile
        head = f"define internal i64 @{function.name}({_ARRAYS}{numbers}) nounwind {hints}{{"
        slots = [f"{slot} = alloca i64" for slot in self.slots]
        return [head, *slots, *self.lines, "ret i64 0", "failed:", f"ret i64 {FAILED}", "}"]

    def fresh(self) -> str:
        self.count += 1
        return f"n.{self.count}"

    def op(self, text: str) -> str:
        self.count += 1
        name = f"%n.{self.count}"
        self.lines.append(f"{name} = {text}")
        return name

    def end(self, text: str, label: str | None = None) -> None:
        """Ends a basic block and starts the next, which may be unreachable."""
        self.lines += [text, f"{label or self.fresh()}:"]

    def slot(self, name: str) -> str:
        self.slots[slot := f"%v.{name}"] = None
        return slot

    def assign(self, var: ir.Var, value: str) -> None:
        self.lines.append(f"store i64 {value}, ptr {self.slot(var.name)}")

    def cell(self, memory: str, index: ir.Expr) -> str:
        return self.op(f"getelementptr inbounds i32, ptr %{memory}, i64 {self.value(index)}")

    def tag(self, index: ir.Expr, region: str) -> str:
        return region_tag(sieves.region_of(index, region) or self.region)

    def store(self, index: ir.Expr, value: ir.Expr, region: str = "") -> None:
        at = self.value(index)
        cell = self.op(f"getelementptr inbounds i32, ptr %M, i64 {at}")
        narrow = self.op(f"trunc i64 {self.value(value)} to i32")
        self.lines.append(f"store i32 {narrow}, ptr {cell}{self.tag(index, region)}")
        self.last_store = None
        if region == "state":
            before = partial(self.op_before, len(self.lines) - 1)
            self.last_store = shortcuts.LastStore(before, index.bounds, at, narrow)

    def op_before(self, line: int, text: str) -> str:
        name, store = f"%{self.fresh()}", self.lines[line].rpartition("\n")
        self.lines[line] = f"{store[0]}\n{name} = {text}\n{store[2]}"
        return name

    def body(self, body: ir.Body) -> None:
        before = self.last_store
        for statement in body:
            self.statement(statement)
        if self.last_store is not before:  # what follows can be reached by other ways
            self.last_store = None

    def statement(self, node: ir.Stmt) -> None:
        match node:
            case ir.Assign():
                self.assign(node.var, self.value(node.value))
            case ir.Store():
                self.store(node.index, node.value, node.region)
            case ir.Copy():
                target, source, size = (
                    self.cell("M", node.target),
                    self.cell("M", node.source),
                    self.value(node.count * 4),
                )
                self.last_store = None
                self.lines.append(
                    f"call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, "
                    f"i64 {size}, i1 false)"
                )
            case ir.Do():
                self.value(node.value)
            case ir.If(then=[ir.Do(value=ir.Call(names=("add_entry",)) as call)], otherwise=[]) if (
                all(map(self.is_harmless, call.arguments))
            ):
                is_legal = ir.binary("!=", node.condition, 0)
                self.value(ir.call("add_entry_if", *call.arguments, is_legal))
            case ir.If():
                self.branch(node.condition, node.then, node.otherwise)
            case ir.While() | ir.For():
                self.loop(node)
            case ir.Block():
                after = self.exits[node] = self.fresh()
                body, results = self.searches.without_break(node)
                self.body(body)
                for result in results:
                    self.assign(result, self.op(shortcuts.opaque(self.value(result))))
                self.end(f"br label %{after}", after)
            case ir.Break():
                self.end(f"br label %{self.exits[node.block]}")
            case ir.Return():
                self.end(f"ret i64 {self.value(node.value)}")
            case ir.Jump(segment=ir.Const(low=0)):
                self.end("ret i64 0")
            case ir.Jump():
                self.jump(node.segment)
            case ir.Fail():
                self.store(ir.expr(cells.FAULT), node.fault)
                self.end("br label %failed")
            case ir.Narrate():
                pass
            case ir.Invoke() | ir.Ask() | ir.Label() | ir.Goto():
                raise AssertionError(f"{type(node).__name__} is left after segmenting")
            case _:
                assert_never(node)

    def jump(self, segment: ir.Expr) -> None:
        """In a small game, the answer to a decision is run on the spot, with the pick at hand."""
        call = self.segment_call(segment)
        is_inlined = self.is_small and self.is_asking and isinstance(segment, ir.Const)
        self.end(f"ret i64 {self.op(f'musttail {call}' + ' alwaysinline' * is_inlined)}")

    def segment_call(self, number: ir.Expr) -> str:
        if isinstance(number, ir.Const):
            return f"call i64 @{self.segments[number.low]}(ptr %M, ptr %T)"
        at = self.op(f"getelementptr inbounds ptr, ptr @table.segments, i64 {self.value(number)}")
        return f"call i64 {self.op(f'load ptr, ptr {at}')}(ptr %M, ptr %T)"

    def fork(self, condition: ir.Expr, yes: str, no: str, label: str) -> None:
        if (
            isinstance(condition, ir.Binary)
            and condition.op in ("and", "or")
            and not self.is_harmless(condition.right)
        ):
            second = self.fresh()
            self.fork(
                condition.left, *((second, no) if condition.op == "and" else (yes, second)), second
            )
            self.fork(condition.right, yes, no, label)
        else:
            # Unmarked, a joined condition would be split into branches again.
            is_joined = isinstance(condition, ir.Binary) and condition.op in ("and", "or")
            mark = ", !unpredictable !2" if is_joined else ""
            self.end(f"br i1 {self.test(condition)}, label %{yes}, label %{no}{mark}", label)

    def branch(self, condition: ir.Expr, then: ir.Body, otherwise: ir.Body) -> None:
        yes, no, after = self.fresh(), self.fresh(), self.fresh()
        self.fork(condition, yes, no, yes)
        self.body(then)
        self.end(f"br label %{after}", no)
        self.body(otherwise)
        self.end(f"br label %{after}", after)

    def loop(self, loop: ir.Loop) -> None:
        body, self.last_store = loop.body, None
        if sieve := self.sieves.find(loop):
            sieves.print_sieve(self, sieve, self.addresses)
            self.has_sieve = True
            return
        head, inside, after = self.fresh(), self.fresh(), self.fresh()
        if isinstance(loop, ir.For):
            self.assign(loop.var, self.value(loop.start))
            condition: ir.Expr = ir.Binary(0, 1, "<", loop.var, loop.stop)
            body = [*body, ir.Assign(loop.var, ir.Binary(*ir.ANY, "+", loop.var, ir.expr(1)))]
        else:
            assert isinstance(loop, ir.While)
            condition = loop.condition
        self.end(f"br label %{head}", head)
        self.fork(condition, inside, after, inside)
        self.body(body)
        # A game's loops are too short to gain by being unrolled for an unknown count.
        self.end(f"br label %{head}" + ", !llvm.loop !3" * bool(self.segments), after)

    def is_harmless(self, node: ir.Expr) -> bool:
        """Whether a value is cheap and safe to work out even where it is not wanted. In random
        play, that is quicker than a branch which the processor guesses wrong."""
        parts = [node, *ir.expressions(node)]
        return len(parts) <= _CHEAP and all(
            ir.is_simple(part)
            or isinstance(part, ir.Select)
            or (isinstance(part, ir.Binary) and part.op not in _HELPERS)
            or (
                isinstance(part, ir.Load)
                and part.index.low >= 0
                and part.index.high < self.sizes[part.memory]
            )
            for part in parts
        )

    def test(self, node: ir.Expr) -> str:
        if isinstance(node, ir.Binary) and node.op in sieves.TESTS:
            left, right = self.value(node.left), self.value(node.right)
            return self.op(f"icmp {sieves.TESTS[node.op]} i64 {left}, {right}")
        return self.op(f"icmp ne i64 {self.value(node)}, 0")

    def choose(self, condition: ir.Expr, then: ir.Expr, otherwise: ir.Expr) -> str:
        result = ir.Var(*ir.ANY, self.fresh())
        self.branch(condition, [ir.Assign(result, then)], [ir.Assign(result, otherwise)])
        return self.value(result)

    def value(self, node: ir.Expr) -> str:
        if type(node) is ir.Const:  # quicker than a match, for the commonest nodes
            return str(node.low)
        if type(node) is ir.Var:
            return self.op(f"load i64, ptr {self.slot(node.name)}")
        match node:
            case ir.Binary(op="*", right=ir.Var(low=0, high=1)):  # LLVM would make this a branch
                left, test = self.value(node.left), self.test(node.right)
                return self.op(f"select i1 {test}, i64 {left}, i64 0, !unpredictable !2")
            case ir.Binary() if node.op in _ARITHMETIC:
                left, right = self.value(node.left), self.value(node.right)
                return self.op(f"{_ARITHMETIC[node.op]} i64 {left}, {right}")
            case ir.Load():
                tag = self.tag(node.index, node.region) if node.memory == "M" else ""
                narrow = self.op(f"load i32, ptr {self.cell(node.memory, node.index)}{tag}")
                return self.op(f"sext i32 {narrow} to i64")
            case ir.Binary(op="and" | "or") if self.is_harmless(node.right):
                return self.op(f"{node.op} i64 {self.value(node.left)}, {self.value(node.right)}")
            case ir.Binary(op="and" | "or"):
                return self.choose(node, ir.expr(1), ir.expr(0))
            case ir.Binary(op=op) if op in sieves.TESTS:
                return self.op(f"zext i1 {self.test(node)} to i64")
            case ir.Binary():
                left, right = self.value(node.left), self.value(node.right)
                return self.op(f"call i64 @{_HELPERS[node.op]}(i64 {left}, i64 {right})")
            case ir.Select() if self.is_harmless(node.then) and self.is_harmless(node.otherwise):
                test, then = self.test(node.condition), self.value(node.then)
                return self.op(f"select i1 {test}, i64 {then}, i64 {self.value(node.otherwise)}")
            case ir.Select():
                return self.choose(node.condition, node.then, node.otherwise)
            case ir.Check():
                return self.check(node)
            case ir.Call(names=("count_alike",)):
                given, tag = [*map(self.value, node.arguments)], region_tag("state")
                return shortcuts.count_alike(self.op, node, given, tag, self.last_store)
            case ir.Call():
                return self.call(node)
            case _:
                assert_never(node)

    def check(self, node: ir.Check) -> str:
        value, bad, good = self.value(node.value), self.fresh(), self.fresh()
        is_outside = self.op(
            f"icmp ugt i64 {self.op(f'sub i64 {value}, {node.low}')}, {node.high - node.low}"
        )
        self.end(f"br i1 {is_outside}, label %{bad}, label %{good}, !prof !1", bad)
        self.store(ir.expr(cells.FAULT), ir.expr(node.fault))
        self.end("br label %failed", good)
        return value

    def call(self, node: ir.Call) -> str:
        if node.which and node.names is self.segments:
            result = self.op(self.segment_call(node.which))
        else:
            which = self.value(node.which) if node.which else None
            numbers = "".join(f", i64 {self.value(argument)}" for argument in node.arguments)
            calls = [f"call i64 @{name}(ptr %M, ptr %T{numbers})" for name in node.names]
            result = self.switch(which, calls) if which else self.op(calls[0])
        self.last_store = None
        self.is_asking |= node.names == ("decide",)
        if not self.failing.isdisjoint(node.names):
            good, has_failed = self.fresh(), self.op(f"icmp eq i64 {result}, {FAILED}")
            self.end(f"br i1 {has_failed}, label %failed, label %{good}, !prof !1", good)
        return result

    def switch(self, which: str, calls: list[str]) -> str:
        labels, after, result = (
            [self.fresh() for _ in calls],
            self.fresh(),
            ir.Var(*ir.ANY, self.fresh()),
        )
        cases = " ".join(f"i64 {index}, label %{label}" for index, label in enumerate(labels))
        self.end(f"switch i64 {which}, label %{labels[0]} [{cases}]", labels[0])
        for call, following in zip(calls, [*labels[1:], after], strict=True):
            self.assign(result, self.op(call))
            self.end(f"br label %{after}", following)
        return self.value(result)
