"""Forms without branches, for machine code. In random play the processor cannot guess where a short
walk over the board will end, and one wrong guess costs more than looking at every cell."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from boardwright.compiler import ir

DECLARATIONS = "\n".join(
    ["declare i64 @llvm.ctpop.i64(i64)", "declare i64 @llvm.ctlz.i64(i64, i1)"]
)
Op: TypeAlias = Callable[[str], str]  # adds an instruction, and gives the name of its result
_LANES = 8
_MOST_TRIPS = 10
_MOST_STATEMENTS = 4


class LastStore(NamedTuple):
    """The only write to memory on the way to some code. `op` adds an instruction just before it."""

    op: Op
    bounds: tuple[int, int]
    cell: str
    value: str


def _equal_bits(op: Op, cells: range, value: str, tag: str, last: LastStore | None) -> str:
    """A bit for each cell that holds the value, and any bits after those.

    A vector that takes in a cell just stored must wait for it to reach the cache. So the board is
    read before that store, and the one bit is put right."""
    last = last if last and last.bounds[0] in cells and last.bounds[1] in cells else None
    early, shape, parts = last.op if last else op, f"<{_LANES} x i32>", []
    value = op(f"trunc i64 {value} to i32")
    wanted = op(f"insertelement {shape} poison, i32 {value}, i32 0")
    wanted = op(f"shufflevector {shape} {wanted}, {shape} poison, {shape} zeroinitializer")
    for start in cells[::_LANES]:
        some = early(f"getelementptr i32, ptr %M, i64 {start}")
        flags = op(f"icmp eq {shape} {early(f'load {shape}, ptr {some}, align 4{tag}')}, {wanted}")
        flags = op(f"bitcast <{_LANES} x i1> {flags} to i{_LANES}")
        flags = op(opaque(op(f"zext i{_LANES} {flags} to i64")))  # packing them first is slower
        parts.append(op(f"shl i64 {flags}, {start - cells.start}"))
    while len(parts) > 1:
        parts = [*parts[2:], op(f"or i64 {parts[0]}, {parts[1]}")]
    if not last:
        return parts[0]
    bit = op(f"shl i64 1, {op(f'sub i64 {last.cell}, {cells.start}')}")
    without = op(f"and i64 {parts[0]}, {op(f'xor i64 {bit}, -1')}")
    is_equal = op(f"icmp eq i32 {last.value}, {value}")
    return op(f"select i1 {is_equal}, i64 {op(f'or i64 {parts[0]}, {bit}')}, i64 {without}")


def count_alike(
    op: Op, call: ir.Call, given: Sequence[str], tag: str, last: LastStore | None
) -> str:
    """The kernel's function of that name. Several on one board and value share the comparison."""
    first, count, _, is_equal, _, is_down = (argument.low for argument in call.arguments)
    _, _, value, _, ray, _ = given
    equal = _equal_bits(op, range(first, first + count), value, tag, last)
    unlike = op(f"xor i64 {equal}, {-is_equal}")
    bits = op(f"load i64, ptr {op(f'getelementptr i32, ptr %T, i64 {ray}')}, align 4")
    stops = op(f"and i64 {bits}, {unlike}")
    if not is_down:
        before = op(f"and i64 {op(f'sub i64 {stops}, 1')}, {op(f'xor i64 {unlike}, -1')}")
        reached = op(f"and i64 {bits}, {before}")
    else:  # no ray leads down to the last cell, so the shift is below 64
        zeros = op(f"call i64 @llvm.ctlz.i64(i64 {stops}, i1 false)")
        reached = op(f"lshr i64 {bits}, {op(f'sub i64 64, {zeros}')}")
    return op(f"call i64 @llvm.ctpop.i64(i64 {reached})")


def opaque(value: str) -> str:
    """The same value, but LLVM cannot see where it came from, and so cannot undo the shortcut."""
    return f'call i64 asm "", "=r,0"(i64 {value}) nounwind memory(none)'


class Searches:
    """Finds, in one function, the short loops that stop at the first member to pass a test."""

    def __init__(self, function: ir.Function, is_harmless: Callable[[ir.Expr], bool]) -> None:
        self.function, self.is_harmless = function, is_harmless
        self.assignments: Counter[ir.Var] | None = None

    def without_break(self, block: ir.Block) -> tuple[ir.Body, list[ir.Var]]:
        """The block's body, with such a loop at its end made to go through all, from the last.
        Also gives the variables that then have what it found."""
        match block.body:
            case [
                *before,
                ir.For(
                    start=ir.Const(low=start),
                    stop=ir.Const(low=stop),
                    body=[*steps, ir.If(then=[*found, ir.Break() as leave], otherwise=[]) as test],
                ) as loop,
            ] if leave.block is block and 1 < stop - start <= _MOST_TRIPS:
                pass
            case _:
                return block.body, []
        steps_taken = [step for step in steps if isinstance(step, ir.Assign)]
        results = [each for each in found if isinstance(each, ir.Assign)]
        if not len(steps) + len(found) == len(steps_taken) + len(results) <= _MOST_STATEMENTS:
            return block.body, []
        if not self._is_in_any_order(loop.var, steps_taken, test.condition, results):
            return block.body, []
        back, passes = ir.Var(start, stop - 1, f"{loop.var.name}.back"), ir.Var(0, 1, "is.found")
        body: ir.Body = [
            ir.Assign(loop.var, ir.expr(start + stop - 1) - back),
            *steps,
            ir.Assign(passes, ir.binary("!=", test.condition, 0)),
            *(ir.Assign(r.var, ir.Select(*r.var.bounds, passes, r.value, r.var)) for r in results),
        ]
        whole = ir.For(body, loop.trips, loop.span, back, loop.start, loop.stop)
        return [*before, whole], [result.var for result in results]

    def _is_in_any_order(
        self, counter: ir.Var, steps: list[ir.Assign], test: ir.Expr, results: list[ir.Assign]
    ) -> bool:
        """Whether no trip depends on another, and none can fail unless the first does."""
        changed = {counter, *(each.var for each in (*steps, *results))}
        ready = {counter}
        for value, var in (
            *((step.value, step.var) for step in steps),
            (test, None),
            *((result.value, None) for result in results),
        ):
            if not (changed - ready).isdisjoint([value, *ir.expressions(value)]):
                return False
            if not self.is_harmless(_unchecked(value, changed) if var else value):
                return False
            ready |= {var} if var else set()
        if self.assignments is None:
            inside = ir.statements(self.function.body)
            self.assignments = Counter(each.var for each in inside if type(each) is ir.Assign)
        # What is set nowhere else cannot be read after the loop.
        return all(self.assignments[step.var] == 1 for step in steps)


def _unchecked(value: ir.Expr, changed: set[ir.Var]) -> ir.Expr:
    """Without a check that is the same on every trip, and is always reached."""
    match value:
        case ir.Check(value=ir.Var() as var) if var not in changed:
            return var
        case ir.Binary(op="+" | "*"):
            return ir.Binary(*value.bounds, value.op, _unchecked(value.left, changed), value.right)
    return value
