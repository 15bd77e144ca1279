"""Cuts the functions that can pause or recurse into segments, which run without nesting.

Such a function keeps a frame on the state's own stack: where to return, the caller's frame, the
depth, then its parameters, the variables that more than one segment uses, and its lists. So the
state at any decision is just a stretch of numbers. Other functions stay as they are."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache

import networkx as nx

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.passes.simplify import simplify

RETURN, CALLER, DEPTH, HEADER = range(4)
_PLAIN_DEPTH = 30  # calls nested deeper than this use frames, whose depth is checked
_FRAME = ir.Var(*ir.CELL, "frame")
_PAUSES = frozenset([ir.Ask, ir.Label])
_RECAST = ir.NESTING | {ir.Invoke, ir.Break, ir.Goto, ir.Return}  # all that `plain` may change


@dataclass(eq=False)
class Frame:
    """`secrets` has an offset and a capacity for each list (0 for a cell) of hidden pieces."""

    function: ir.Function
    size: ir.Const = field(default_factory=lambda: ir.Const(0, 0))
    secrets: list[int] = field(default_factory=list)
    offsets: dict[ir.Var, int] = field(default_factory=dict)


@dataclass(eq=False)
class Segment:
    frame: Frame
    number: ir.Const
    body: ir.Body = field(default_factory=list)
    scopes: tuple[ir.Scope, ...] = ()  # those that play is in, if it pauses here


def framed_functions(
    functions: dict[str, ir.Function], calls: nx.DiGraph[str], recursive: set[str]
) -> set[str]:
    heights: dict[str, int] = {}
    for name in nx.dfs_postorder_nodes(calls):
        if function := functions.get(name):
            inside = ir.statements(function.body)
            pauses = name in recursive or not _PAUSES.isdisjoint(map(type, inside))
            below = [heights.get(s.name, _PLAIN_DEPTH) for s in inside if type(s) is ir.Invoke]
            heights[name] = _PLAIN_DEPTH if pauses else 1 + max(below, default=0)
    return {name for name, height in heights.items() if height >= _PLAIN_DEPTH}


class Segmenter:
    """`segments[0]` is unused, since a jump to 0 goes back to the host."""

    def __init__(self, builder: Builder, framed: set[str]) -> None:
        self.builder = builder
        self.frames = {name: Frame(f) for name, f in builder.functions.items() if name in framed}
        self.segments: list[Segment] = []
        self.labels: dict[str, Segment] = {}
        self.exits: dict[ir.Block, Segment] = {}
        self.scratch: list[tuple[ir.Const, int]] = []
        self.open: tuple[ir.Scope, ...] = ()
        self.refreshes: dict[ir.Scope, Segment] = {}
        self.wide: set[ir.Var] = set()
        self.depth_checks: list[tuple[ir.Check, ir.Function]] = []
        self.frame = next(iter(self.frames.values()))
        self.new_segment()
        self.entries = {name: self.new_segment(frame) for name, frame in self.frames.items()}
        for name, function in builder.functions.items():
            if name in framed:
                self.frame = self.frames[name]
                self.leave(self.cut(function.body, self.entries[name].body))
            else:
                function.body = [
                    *self.addresses(function.buffers),
                    *self.plain(function.body, False),
                ]
        self.shorten_jumps()
        owned: dict[Frame, list[Segment]] = {}
        for segment in self.segments[1:]:
            owned.setdefault(segment.frame, []).append(segment)
        for frame, segments in owned.items():
            self.lay_out_frame(frame, segments)

    def new_segment(self, frame: Frame | None = None) -> Segment:
        number = len(self.segments)
        self.segments.append(Segment(frame or self.frame, ir.Const(number, number)))
        return self.segments[-1]

    def label(self, name: str) -> Segment:
        return self.labels.get(name) or self.labels.setdefault(name, self.new_segment())

    def addresses(self, buffers: list[ir.Buffer]) -> ir.Body:
        """Gives lists a place in scratch space, which is settled once the stack's size is known."""
        found: ir.Body = []
        for buffer in buffers:
            self.scratch.append((address := ir.Const(0, 0), buffer.capacity + 1))
            found.append(ir.Assign(buffer.address, address))
        return found

    def pauses(self, statement: ir.Stmt) -> bool:
        if type(statement) is ir.Invoke:
            return statement.name in self.frames
        if type(statement) in _PAUSES:
            return True
        for inner in ir.bodies(statement):  # noqa: SIM110 - most statements have none
            if any(map(self.pauses, inner)):
                return True
        return False

    def plain(self, body: ir.Body, framed: bool) -> ir.Body:
        """Statements that do not pause, with their ways out turned into jumps."""
        out: ir.Body = []
        for statement in body:
            if type(statement) not in _RECAST:
                out.append(statement)
                continue
            for inner in ir.bodies(statement):
                inner[:] = self.plain(inner, framed)
            if isinstance(statement, ir.Block):
                statement.scope = None
            if isinstance(statement, ir.Invoke):
                out.append(ir.Do(ir.call(statement.name, *statement.arguments)))
            elif isinstance(statement, ir.Break) and statement.block in self.exits:
                self.jump(out, self.exits[statement.block])
            elif isinstance(statement, ir.Goto):
                self.jump(out, self.label(statement.label))
            elif isinstance(statement, ir.Return) and framed:
                self.leave(out)
            else:
                out.append(statement)
        return out

    def jump(self, out: ir.Body, target: Segment) -> ir.Body:
        if not (out and isinstance(out[-1], ir.Jump | ir.Fail)):
            out.append(ir.Jump(target.number))
        return target.body

    def leave(self, out: ir.Body) -> None:
        if not (out and isinstance(out[-1], ir.Jump | ir.Fail)):
            out += [ir.store(cells.FRAME, _cell(CALLER)), ir.Jump(_cell(RETURN))]

    def cut(self, body: ir.Body, out: ir.Body) -> ir.Body:
        """Writes the statements to `out` and to new segments. Gives where the next would go."""
        for statement in body:
            if not self.pauses(statement):
                out += self.plain([statement], True)
                continue
            match statement:
                case ir.Label():
                    out = self.jump(out, segment := self.label(statement.name))
                    if statement.noted_at:
                        segment.scopes = self.open
                        out.append(ir.store(statement.noted_at, segment.number))
                case ir.Ask():  # the answer goes on in the segment after the one that asks
                    asking, answered = self.new_segment(), self.new_segment()
                    asking.scopes = self.open
                    self.jump(out, asking).extend(self.plain(statement.body, True))
                    is_decided = ir.call(
                        "decide", asking.number, *statement.arguments, bounds=(0, 1)
                    )
                    asking.body += [
                        ir.If(is_decided, [ir.Jump(answered.number)]),
                        ir.Jump(ir.expr(0)),
                    ]
                    out = answered.body
                case ir.Invoke():
                    out = self.invoke(statement, out)
                case ir.If():
                    out.append(branch := ir.If(statement.condition, []))
                    ends = (
                        self.cut(statement.then, branch.then),
                        self.cut(statement.otherwise, branch.otherwise),
                    )
                    after = self.new_segment()
                    for end in ends:
                        out = self.jump(end, after)
                case ir.Block(scope=ir.Scope() as scope):
                    outer, self.open = self.open, (*self.open, self.entered(scope))
                    out, self.open = self.cut(statement.body, out), outer
                case ir.Block():
                    after = self.exits[statement] = self.new_segment()
                    out = self.jump(self.cut(statement.body, out), after)
                case ir.While() | ir.For():
                    out = self.loop(statement, out)
        return out

    def entered(self, scope: ir.Scope) -> ir.Scope:
        if body := simplify(scope.refresh):
            segment = self.refreshes[scope] = self.new_segment()
            segment.body = [*self.plain(body, False), ir.Jump(ir.expr(0))]
        return scope

    def scope_rows(self, segment: Segment, picks: list[Hashable]) -> list[int]:
        """A row for each scope, as `kernel/paused.py` reads them."""
        found: list[int] = []
        for scope in segment.scopes:
            starts = self.refreshes.get(scope), self.labels.get(scope.restart)
            found += [start.number.low if start else 0 for start in starts]
            found += [picks.index(scope.pick) + 1 if scope.pick else 0]
            found += [segment.frame.offsets[var] if var else 0 for var in scope.variables]
        return found

    def loop(self, loop: ir.Loop, out: ir.Body) -> ir.Body:
        body = loop.body
        if isinstance(loop, ir.For):
            if loop.stop.high > ir.CELL[1]:  # the counter reaches `stop`
                self.wide.add(loop.var)
            out.append(ir.Assign(loop.var, loop.start))
            # Built by hand: the counter's bounds hold only inside the loop, and would fold this.
            goes_on: ir.Expr = ir.Binary(0, 1, "<", loop.var, loop.stop)
            bounds = ir.ANY if loop.var in self.wide else ir.CELL
            body = [*body, ir.Assign(loop.var, ir.Binary(*bounds, "+", loop.var, ir.expr(1)))]
        else:
            assert isinstance(loop, ir.While)
            goes_on = loop.condition
        head, branch = self.new_segment(), ir.If(goes_on, [])
        self.jump(out, head).append(branch)
        self.jump(self.cut(body, branch.then), head)
        return self.jump(branch.otherwise, self.new_segment())

    def invoke(self, call: ir.Invoke, out: ir.Body) -> ir.Body:
        after, new = self.new_segment(), ir.Var(*ir.CELL, "callee")
        depth = ir.Check(0, ir.CELL[1], _cell(DEPTH) + 1, fault=0)
        self.depth_checks.append((depth, self.frames[call.name].function))
        header: list[ir.Expr] = [after.number, _FRAME, depth]
        place = ir.Assign(new, ir.Binary(*ir.CELL, "+", _FRAME, self.frame.size))
        out.append(place)
        callee = ir.Var(*ir.CELL, "callee")
        again: ir.Body = [
            ir.store(callee + offset, value, "list")
            for offset, value in enumerate(call.arguments, HEADER)
            if isinstance(value, ir.Var) and value.is_resampled
        ]
        passing = (
            [self.entered(ir.Scope([ir.Assign(callee, place.value), *again]))] if again else []
        )
        after.scopes = (*self.open, *passing)
        out += [
            ir.store(new + offset, value, "list")
            for offset, value in enumerate(header + call.arguments)
        ]
        out += [ir.store(cells.FRAME, new), ir.Jump(self.entries[call.name].number)]
        return after.body

    def limit_depth(self, depth: int) -> None:
        """How deep calls may go is settled last, since it depends on the frames' sizes."""
        message = f"effects call each other past the depth limit of {depth:,}"
        hint = "look for effects or reactions that set each other off for ever"
        for check, callee in self.depth_checks:
            check.high, check.fault = (
                depth,
                self.builder.fault("too-deep", message, hint, callee.span),
            )

    def shorten_jumps(self) -> None:
        """Whatever names a segment that only jumps on names its target instead."""
        for segment in self.segments[1:]:
            target, hops = segment, 0
            while (
                len(target.body) == 1 and isinstance(jump := target.body[0], ir.Jump) and hops < 100
            ):
                if not (number := ir.known(jump.segment)):
                    break
                target, hops = self.segments[number], hops + 1
            if segment.scopes == target.scopes:
                segment.number.low = segment.number.high = target.number.low

    def lay_out_frame(self, frame: Frame, segments: list[Segment]) -> None:
        """Settles the frame, and has each segment load from it and write through to it."""
        function = frame.function
        used = {segment: _variables(segment.body) for segment in segments}
        counts = Counter(var for variables in used.values() for var in variables)
        lists = {buffer.address: buffer for buffer in function.buffers}
        shared = [
            v for v, count in counts.items() if count > 1 and v not in lists and v is not _FRAME
        ]
        scoped = (v for segment in segments for scope in segment.scopes for v in scope.variables)
        shared += [var for var in scoped if var and var not in lists]
        offsets, size = frame.offsets, HEADER
        for var in dict.fromkeys(function.parameters + shared):
            if var.low < ir.CELL[0] or var.high > ir.CELL[1]:
                self.wide.add(var)
            offsets[var] = size
            size += 1 + (var in self.wide)
        frame.secrets = [
            x for var, offset in offsets.items() if var.holds_secret for x in (offset, 0)
        ]
        starts: dict[ir.Var, ir.Stmt] = {}
        list_offsets = {}
        for address, buffer in lists.items():
            if buffer.lasting:
                starts[address], list_offsets[address] = ir.Assign(address, _FRAME + size), size
                frame.secrets += [size, buffer.capacity] * (
                    buffer.holds_secret and buffer.capacity > 0
                )
                size += buffer.capacity + 1
            else:
                starts[address] = self.addresses([buffer])[0]
        frame.size.low = frame.size.high = size
        for segment, variables in used.items():
            loads = [
                ir.Assign(v, _wide_cell(offsets[v]) if v in self.wide else _cell(offsets[v]))
                for v, is_read in variables.items()
                if is_read and v in offsets
            ]
            body = [
                *(starts[v] for v in variables if v in starts),
                *loads,
                *_write_through(segment.body, offsets, self.wide),
            ]
            needs_frame = any(v is _FRAME or v in offsets or v in list_offsets for v in variables)
            segment.body = [ir.Assign(_FRAME, ir.load(cells.FRAME))] * needs_frame + body
        offsets |= list_offsets


@lru_cache(maxsize=1024)
def _cell(offset: int) -> ir.Load:
    return ir.Load(*ir.CELL, "M", _FRAME + offset, "list")


def _wide_cell(offset: int) -> ir.Expr:
    """A number that one cell cannot hold, such as the end of a range up to the largest."""
    return ir.binary("|", _cell(offset), ir.binary("<<", _cell(offset + 1), 31))


def _variables(body: ir.Body) -> dict[ir.Var, bool]:
    """Each variable that the code mentions, and whether it may be read before it is set."""
    found: dict[ir.Var, bool] = {}

    def scan(statements: ir.Body, settled: set[ir.Var]) -> None:
        for statement in statements:
            for value in ir.expressions(statement):
                if type(value) is ir.Var and not found.get(value):
                    found[value] = value not in settled
            if type(statement) is ir.Assign or type(statement) is ir.For:
                found.setdefault(statement.var, False)
                settled.add(statement.var)
            if type(statement) in ir.NESTING:
                for inner in ir.bodies(statement):
                    scan(inner, set(settled))

    scan(body, set())
    return found


def _write_through(body: ir.Body, offsets: dict[ir.Var, int], wide: set[ir.Var]) -> ir.Body:
    out: ir.Body = []
    for statement in body:
        out.append(statement)
        if type(statement) in ir.NESTING:
            for inner in ir.bodies(statement):
                inner[:] = _write_through(inner, offsets, wide)
        elif type(statement) is ir.Assign and (var := statement.var) in offsets:
            parts: list[ir.Expr] = [var]
            if var in wide:
                low = ir.Binary(*ir.CELL, "&", var, ir.expr(ir.CELL[1]))
                parts = [low, ir.Binary(*ir.CELL, ">>", var, ir.expr(31))]
            for at, value in enumerate(parts, offsets[var]):
                out.append(ir.Store(_cell(at).index, value, "list"))
    return out
