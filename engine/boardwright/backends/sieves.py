"""Loops that test every number of a run, such as each cell of a board, for machine code.

The test is made on several numbers at once, which gives a bit for each. The rest of the loop then
runs for the bits that are set, with no branch for the processor to guess on each number."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from boardwright.backends.shortcuts import opaque
from boardwright.compiler import ir
from boardwright.compiler.kernel.machine import Addresses
from boardwright.compiler.layout import cells

LANES = 8
_FEWEST = 16  # numbers. A vector waits for a cell just stored, which a shorter loop cannot repay.
_WORD = 64  # bits
_MOST_NODES = 40
_SHAPE, _FLAGS = f"<{LANES} x i32>", f"<{LANES} x i1>"
_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "and": "and", "or": "or"}
TESTS = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}


class _Cells(NamedTuple):
    """Those of `M` that a load or a store may touch."""

    low: int
    high: int
    region: str

    @staticmethod
    def of(node: ir.Load | ir.Store) -> _Cells:
        return _Cells(*node.index.bounds, region_of(node.index, node.region))

    def meets(self, other: _Cells) -> bool:
        is_apart = self.region and other.region and self.region != other.region
        return not is_apart and self.low <= other.high and other.low <= self.high


_ALL = frozenset([_Cells(*ir.ANY, "")])


def region_of(index: ir.Expr, region: str) -> str:
    return "cells" if isinstance(index, ir.Const) and index.low < cells.COUNT else region


class Writes:
    """Finds the cells that code may change, with all that it calls."""

    def __init__(self, functions: Mapping[str, ir.Function], segments: tuple[str, ...]) -> None:
        self.functions, self.segments = functions, segments
        self.own: dict[str, frozenset[_Cells]] = {}

    def of(self, body: ir.Body) -> frozenset[_Cells]:
        found, names = _stores(body), dict.fromkeys(ir.callees(body))
        for name in (pending := list(names)):
            if name not in self.functions or name in self.segments:
                return _ALL
            if name not in self.own:
                self.own[name] = _stores(self.functions[name].body)
            found |= self.own[name]
            fresh = [callee for callee in self.functions[name].final_callees if callee not in names]
            names |= dict.fromkeys(fresh)
            pending += fresh
        return found


def _stores(body: ir.Body) -> frozenset[_Cells]:
    inside = ir.statements(body)
    if any(type(each) is ir.Copy for each in inside):
        return _ALL
    return frozenset(_Cells.of(each) for each in inside if type(each) is ir.Store)


@dataclass
class Sieve:
    """A loop in which `rest` runs only for the numbers that pass `test`. `steps` has the variables
    that each trip works out first."""

    counter: ir.Var
    numbers: range
    steps: dict[ir.Var, ir.Expr]
    test: ir.Expr
    rest: ir.Body

    @property
    def ends(self) -> tuple[ir.Expr, ir.Expr]:
        return ir.expr(self.numbers.start), ir.expr(self.numbers.stop)

    @property
    def assignments(self) -> ir.Body:
        return [ir.Assign(var, value) for var, value in self.steps.items()]

    def are_entries(self, number: ir.Expr, value: ir.Expr) -> bool:
        """Whether these make entries of one number, whose values follow each other."""
        parts = [number, value, *ir.expressions(number, value)]
        is_sum = all(ir.is_simple(p) or (isinstance(p, ir.Binary) and p.op == "+") for p in parts)
        return is_sum and not self.varies(number) and self.is_consecutive(value)

    def varies(self, node: ir.Expr) -> bool:
        return any(p is self.counter or p in self.steps for p in [node, *ir.expressions(node)])

    def is_consecutive(self, node: ir.Expr) -> bool:
        """Whether it goes up by one from each trip to the next."""
        if isinstance(node, ir.Binary) and node.op == "+":
            a, b = sorted([node.left, node.right], key=self.varies)
            return not self.varies(a) and self.is_consecutive(b)
        if isinstance(node, ir.Var) and node in self.steps:
            return self.is_consecutive(self.steps[node])
        return node is self.counter


class Sieves:
    """Finds such loops in one function. `sizes` has how many cells can always be read."""

    def __init__(self, function: ir.Function, sizes: Mapping[str, int], writes: Writes) -> None:
        self.function, self.sizes, self.writes = function, sizes, writes

    @cached_property
    def reads(self) -> Counter[ir.Expr]:
        return Counter(ir.expressions(*ir.statements(self.function.body)))

    def find(self, loop: ir.Loop) -> Sieve | None:
        match loop:
            case ir.For(
                start=ir.Const(low=start),
                stop=ir.Const(low=stop) | ir.Var(low=stop),
                body=[*before, ir.If(otherwise=[]) as last],
            ) if stop == loop.stop.high and stop - start >= _FEWEST:
                steps = {each.var: each.value for each in before if isinstance(each, ir.Assign)}
            case _:
                return None
        if len(steps) != len(before):
            return None
        sieve = Sieve(loop.var, range(start, stop), steps, last.condition, last.then)
        while not self._is_safe(sieve, loop):  # its first conditions may still be
            if not (isinstance(test := sieve.test, ir.Binary) and test.op == "and"):
                return None
            sieve.test, sieve.rest = test.left, [ir.If(test.right, sieve.rest)]
        return sieve

    def _is_safe(self, sieve: Sieve, loop: ir.For) -> bool:
        """Whether the test can be made ahead for every trip, and the steps skipped if it fails."""
        values = [*sieve.steps.values(), sieve.test]
        parts = [part for value in values for part in (value, *ir.expressions(value))]
        if len(parts) > _MOST_NODES or not all(self._fits_a_lane(sieve, part) for part in parts):
            return False
        inside = ir.statements(sieve.rest)
        changed = {each.var for each in inside if isinstance(each, ir.Assign | ir.For)}
        if sieve.counter in changed:
            return False
        unset: set[ir.Expr] = {*changed, *sieve.steps}
        for var, value in (*sieve.steps.items(), (None, sieve.test)):
            if not unset.isdisjoint([value, *ir.expressions(value)]):
                return False
            unset -= {var}
        loads = [part for part in parts if isinstance(part, ir.Load)]
        read = [_Cells.of(load) for load in loads if load.memory == "M"]
        written = self.writes.of(sieve.rest) if read else ()
        if not loads or any(a.meets(b) for a in written for b in read):
            return False
        own = Counter(ir.expressions(*ir.statements(loop.body)))
        return all(own[var] == self.reads[var] for var in sieve.steps)

    def _fits_a_lane(self, sieve: Sieve, part: ir.Expr) -> bool:
        if isinstance(part, ir.Var) and part in sieve.steps:
            return True  # its value does
        if part.low < ir.CELL[0] or part.high > ir.CELL[1]:
            return False
        if isinstance(part, ir.Load):
            is_inside = part.index.low >= 0 and part.index.high < self.sizes[part.memory]
            return is_inside and (sieve.is_consecutive(part.index) or not sieve.varies(part.index))
        if isinstance(part, ir.Binary):
            return part.op in _OPERATORS or part.op in TESTS
        return ir.is_simple(part) or isinstance(part, ir.Select)


class Printer(Protocol):
    """What `llvm` offers for writing one function."""

    lines: list[str]

    def fresh(self) -> str: ...
    def op(self, text: str) -> str: ...
    def end(self, text: str, label: str | None = None) -> None: ...
    def assign(self, var: ir.Var, value: str) -> None: ...
    def cell(self, memory: str, index: ir.Expr) -> str: ...
    def tag(self, index: ir.Expr, region: str) -> str: ...
    def value(self, node: ir.Expr) -> str: ...
    def body(self, body: ir.Body) -> None: ...


def print_sieve(out: Printer, sieve: Sieve, addresses: Addresses | None) -> None:
    match sieve.rest:
        case [ir.Do(value=ir.Call(names=("add_entry",), arguments=[number, value]))] if (
            addresses and sieve.are_entries(number, value)
        ):
            with _counting(out, *sieve.ends, LANES) as at:
                flags = _passing(out, sieve, _overlapping(sieve, at, LANES))
                flags = _without_lowest(out, flags, at - sieve.counter)
                _add_entries(out, addresses, flags, number, value)
        case _:
            with _counting(out, *sieve.ends, _WORD) as word:
                _sift_word(out, sieve, word)


@contextmanager
def _counting(out: Printer, start: ir.Expr, stop: ir.Expr, step: int) -> Iterator[ir.Var]:
    """A loop that goes round at least once."""
    var, again, after = ir.Var(*ir.CELL, out.fresh()), out.fresh(), out.fresh()
    out.assign(var, out.value(start))
    out.end(f"br label %{again}", again)
    yield var
    out.assign(var, out.value(var + step))
    goes_on = out.op(f"icmp slt i64 {out.value(var)}, {out.value(stop)}")
    out.end(f"br i1 {goes_on}, label %{again}, label %{after}", after)


def _overlapping(sieve: Sieve, at: ir.Var, width: int) -> ir.Expr:
    """The last stretch of numbers overlaps the one before, so that no cell past the end is read."""
    return ir.binary("min", at, sieve.numbers.stop - width)


def _without_lowest(out: Printer, bits: str, count: ir.Expr) -> str:
    return out.op(f"and i64 {bits}, {out.op(f'shl i64 -1, {out.value(count)}')}")


def _passing(out: Printer, sieve: Sieve, first: ir.Expr) -> str:
    """Sets the counter, and gives a bit for each lane from there."""
    out.assign(sieve.counter, out.value(first))
    out.body(sieve.assignments)
    flags = out.op(f"bitcast {_FLAGS} {_flags(out, sieve, sieve.test)} to i{LANES}")
    return out.op(opaque(out.op(f"zext i{LANES} {flags} to i64")))  # packing them first is slower


def _sift_word(out: Printer, sieve: Sieve, word: ir.Var) -> None:
    """Fills a word with the bits of the numbers from this one, and then goes through them."""
    op, bits, width = out.op, ir.Var(*ir.ANY, out.fresh()), min(_WORD, len(sieve.numbers))
    first = _overlapping(sieve, word, width)
    out.assign(bits, "0")
    with _counting(out, ir.expr(0), ir.expr(width), LANES) as at:
        shift = ir.binary("min", at, width - LANES) if width % LANES else at
        flags = op(f"shl i64 {_passing(out, sieve, first + shift)}, {out.value(shift)}")
        out.assign(bits, op(f"or i64 {out.value(bits)}, {flags}"))
    out.assign(bits, _without_lowest(out, out.value(bits), word - first))
    head, inside, after = out.fresh(), out.fresh(), out.fresh()
    out.end(f"br label %{head}", head)
    left = out.value(bits)
    out.end(f"br i1 {op(f'icmp ne i64 {left}, 0')}, label %{inside}, label %{after}", inside)
    lowest = op(f"call i64 @llvm.cttz.i64(i64 {left}, i1 true)")
    out.assign(sieve.counter, op(f"add nsw i64 {out.value(first)}, {lowest}"))
    out.assign(bits, op(f"and i64 {left}, {op(f'sub i64 {left}, 1')}"))
    out.body([*sieve.assignments, *sieve.rest])
    out.end(f"br label %{head}", after)


def _add_entries(
    out: Printer, addresses: Addresses, flags: str, number: ir.Expr, value: ir.Expr
) -> None:
    """The kernel's `add_entry` for each bit. It writes as many as there are lanes, those that
    passed first, and counts only those."""
    op, pairs = out.op, f"<{2 * LANES} x i32>"
    bits, count = ir.Var(*ir.CELL, out.fresh()), ir.load(cells.ENTRIES)
    out.assign(bits, flags)
    places = _in_each_lane(out, ir.table(bits + addresses.places_of_bits))
    places = op(f"lshr {_SHAPE} {places}, {_vector(range(0, 3 * LANES, 3))}")
    places = op(f"and {_SHAPE} {places}, {_vector([7] * LANES)}")
    values = op(f"add {_SHAPE} {places}, {_in_each_lane(out, value)}")
    order = _vector(lane + half for lane in range(LANES) for half in (0, LANES))
    entries = op(
        f"shufflevector {_SHAPE} {_in_each_lane(out, number)}, {_SHAPE} {values}, {pairs} {order}"
    )
    at = count * 2 + addresses.entries
    cell, tag = out.cell("M", at), out.tag(at, "entries")
    out.lines.append(f"store {pairs} {entries}, ptr {cell}, align 4{tag}")
    out.assign(bits, op(f"call i64 @llvm.ctpop.i64(i64 {flags})"))
    out.body([ir.store(cells.ENTRIES, ir.binary("min", count + bits, addresses.entry_room))])


def _vector(numbers: Iterable[int]) -> str:
    return f"<{', '.join(f'i32 {number}' for number in numbers)}>"


def _in_each_lane(out: Printer, node: ir.Expr) -> str:
    narrow = out.op(f"trunc i64 {out.value(node)} to i32")
    one = out.op(f"insertelement {_SHAPE} poison, i32 {narrow}, i32 0")
    return out.op(f"shufflevector {_SHAPE} {one}, {_SHAPE} poison, {_SHAPE} zeroinitializer")


def _flags(out: Printer, sieve: Sieve, node: ir.Expr) -> str:
    is_test = isinstance(node, ir.Binary) and node.op in TESTS
    test = node if is_test else ir.Binary(0, 1, "!=", node, ir.expr(0))
    assert isinstance(test, ir.Binary)
    left, right = _lanes(out, sieve, test.left), _lanes(out, sieve, test.right)
    return out.op(f"icmp {TESTS[test.op]} {_SHAPE} {left}, {right}")


def _lanes(out: Printer, sieve: Sieve, node: ir.Expr) -> str:
    """The value on this trip and on those that follow."""
    op = out.op
    if not sieve.varies(node):
        return _in_each_lane(out, node)
    if node is sieve.counter:
        return op(f"add {_SHAPE} {_in_each_lane(out, node)}, {_vector(range(LANES))}")
    match node:
        case ir.Var():
            return _lanes(out, sieve, sieve.steps[node])
        case ir.Load():
            tag = out.tag(node.index, node.region) if node.memory == "M" else ""
            return op(f"load {_SHAPE}, ptr {out.cell(node.memory, node.index)}, align 4{tag}")
        case ir.Select():
            then, otherwise = _lanes(out, sieve, node.then), _lanes(out, sieve, node.otherwise)
            flags = _flags(out, sieve, node.condition)
            return op(f"select {_FLAGS} {flags}, {_SHAPE} {then}, {_SHAPE} {otherwise}")
        case ir.Binary() if node.op in _OPERATORS:
            left, right = _lanes(out, sieve, node.left), _lanes(out, sieve, node.right)
            return op(f"{_OPERATORS[node.op]} {_SHAPE} {left}, {right}")
    return op(f"zext {_FLAGS} {_flags(out, sieve, node)} to {_SHAPE}")
