"""Drops the IR that can do nothing, and bounds the work done between two decisions."""

from __future__ import annotations

import networkx as nx

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.diagnostics import Span, error

_FREE_COST = 20_000  # work below this is not counted, so ordinary loops pay nothing
_COST_OF_A_STEP = 20
_ENDS = (ir.Break, ir.Return, ir.Jump, ir.Fail, ir.Goto)


def simplify(body: ir.Body) -> ir.Body:
    return _simplify(body, set())


def _simplify(body: ir.Body, broken: set[ir.Block]) -> ir.Body:
    kept: ir.Body = []
    for statement in body:
        if kept and isinstance(kept[-1], _ENDS) and not isinstance(statement, ir.Label):
            continue
        if isinstance(statement, ir.If) and (taken := ir.known(statement.condition)) is not None:
            kept += _simplify(statement.then if taken else statement.otherwise, broken)
            continue
        if isinstance(statement, ir.For) and statement.trips == 0:
            continue
        if isinstance(statement, ir.Break):
            broken.add(statement.block)
        for inner in ir.bodies(statement):
            inner[:] = _simplify(inner, broken)
        if isinstance(statement, ir.Block) and (statement not in broken or not statement.body):
            kept += statement.body
        elif (
            isinstance(statement, ir.For)
            and statement.trips == 1
            and isinstance(statement.start, ir.Const)
        ):
            runs = ir.binary("<", statement.start, statement.stop)
            kept += _simplify(
                [ir.If(runs, [ir.Assign(statement.var, statement.start), *statement.body])], broken
            )
        else:
            kept.append(statement)
    return kept


def check_nesting(function: ir.Function) -> None:
    pending = [(function.body, 0, 0)]
    while pending:
        body, depth, loops = pending.pop()
        if loops > limits.NESTED_LOOPS or depth > limits.NESTED_BLOCKS:
            most = f"{limits.NESTED_LOOPS} loops, or {limits.NESTED_BLOCKS} blocks"
            message = f"this is over the limit of {most}, one inside another"
            raise error(
                "limit", message, function.span, "move the inner part to an effect of its own"
            )
        for statement in body:
            ends_in_loop = (
                isinstance(statement, ir.Block)
                and len(statement.body) == 1
                and isinstance(statement.body[0], ir.Loop)
            )
            is_loop = isinstance(statement, ir.Loop | ir.Block) and not ends_in_loop
            pending += [(inner, depth + 1, loops + is_loop) for inner in ir.bodies(statement)]


class FuelPass:
    """Makes loops and functions whose work is large or unbounded spend steps."""

    def __init__(self, builder: Builder, calls: nx.DiGraph[str], recursive: set[str]) -> None:
        self.builder = builder
        pieces, world = builder.codes.movable, builder.layout.world_size
        self.costs = dict.fromkeys(
            ["shuffle", "determine_all", "forget_positions", "draw", "add_piece"], 4 * pieces
        )
        self.costs |= dict.fromkeys(["begin_together", "set_changes_aside", "end_together"], world)
        for name in nx.dfs_postorder_nodes(calls):
            if function := builder.functions.get(name):
                cost = self.cost(function.body)
                if name in recursive or (cost > _FREE_COST and function.name != "main"):
                    function.body.insert(0, self.spend(cost, "this runs", function.span))
                    cost = 1
                self.costs[name] = cost

    def spend(self, cost: int, what: str, span: Span | None) -> ir.Stmt:
        steps = min(1 + cost // _COST_OF_A_STEP, limits.STEPS // 1000)
        return ir.Do(ir.call("spend", steps, self.builder.endless(what, span)))

    def cost(self, body: ir.Body) -> int:
        total = 0
        for statement in body:
            inner = max(map(self.cost, ir.bodies(statement)), default=0)
            names: list[tuple[str, ...]] = (
                [(statement.name,)] if isinstance(statement, ir.Invoke) else []
            )
            names += [
                value.names for value in ir.expressions(statement) if isinstance(value, ir.Call)
            ]
            own = 1 + sum(max(self.costs.get(name, 5) for name in group) for group in names)
            if isinstance(statement, ir.Loop):
                if statement.trips is None or statement.trips * (inner + own) > _FREE_COST:
                    statement.body.insert(
                        0, self.spend(inner + own, "this loop runs", statement.span)
                    )
                else:
                    inner = statement.trips * (inner + own)
            total += own + inner
        return total
