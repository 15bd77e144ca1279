"""Bounds the work done between two decisions, by making long loops and deep calls spend steps."""

from __future__ import annotations

import networkx as nx

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.diagnostics import Span
from boardwright.rules.analysis.call_graph import reachable

_COST_OF_A_STEP = 20
# Work below this is not counted as it happens, but charged at its worst to what surrounds it.
_FREE_COST = 20_000
# Where the charges could add up to the limit, they must be close to the work really done.
_FREE_COST_IF_REPEATED = 200
_BOUNDED_PATIENCE = 10


class FuelPass:
    def __init__(self, builder: Builder, calls: nx.DiGraph[str], recursive: set[str]) -> None:
        self.builder, functions = builder, builder.functions
        pieces, world = builder.codes.movable, builder.layout.world_size
        self.kernel_costs = dict.fromkeys(
            ["shuffle", "determine_all", "single_out", "draw", "add_piece"], 4 * pieces
        ) | dict.fromkeys(["begin_together", "set_changes_aside", "end_together"], world)
        order = [name for name in nx.dfs_postorder_nodes(calls) if name in functions]
        inside = {name: ir.statements(functions[name].body) for name in order}
        self.called = {s: names for name in order for s in inside[name] if (names := ir.called(s))}
        asking = [name for name in order if ir.Ask in map(type, inside[name])]
        self.pausing = reachable(calls.reverse(copy=False), asking)

        self.costs, self.repeated = dict(self.kernel_costs), set[ir.Stmt]()
        for name in order:
            self.costs[name] = self.worst(functions[name].body)
        often = [callee for loop in self.repeated for callee in ir.callees([loop])]
        often += recursive - self.pausing
        much_called = reachable(calls, often)

        self.costs = dict(self.kernel_costs)
        for name in order:
            function = functions[name]
            free = _FREE_COST_IF_REPEATED if name in much_called else _FREE_COST
            cost = self.meter(function.body, free, patience=2)
            if name in recursive or (cost > free and name != "main"):
                patience = 2 if name in recursive else _BOUNDED_PATIENCE
                function.body.insert(0, self.spend(cost, "this runs", patience, function.span))
                cost = 1
            self.costs[name] = cost

    def spend(self, cost: int, what: str, patience: int, span: Span | None) -> ir.Stmt:
        steps = min(1 + cost // _COST_OF_A_STEP, limits.STEPS // 1000)
        return self.builder.spend(steps, what, patience, span)

    def own_cost(self, statement: ir.Stmt) -> int:
        cost = 1
        for names in self.called.get(statement, ()):
            cost += max([self.costs.get(name, 5) for name in names])
        return cost

    def worst(self, body: ir.Body) -> int:
        """Also notes the loops that could come near the limit. A decision starts the count anew."""
        total = 0
        for statement in body:
            if type(statement) not in ir.NESTING:
                total += self.own_cost(statement)
                continue
            cost = self.own_cost(statement) + max(map(self.worst, ir.bodies(statement)))
            if isinstance(statement, ir.Loop):
                cost *= statement.trips or 1
                is_long = statement.trips is None or cost > limits.STEPS * _COST_OF_A_STEP // 2
                body = statement.body
                if is_long and not _asks(body) and self.pausing.isdisjoint(ir.callees(body)):
                    self.repeated.add(statement)
            total += cost
        return total

    def meter(self, body: ir.Body, free: int, patience: int) -> int:
        """Gives the cost of what has not been made to spend."""
        total = 0
        for statement in body:
            if type(statement) not in ir.NESTING:
                total += self.own_cost(statement)
                continue
            inside = _FREE_COST_IF_REPEATED if statement in self.repeated else free
            is_open_ended = isinstance(statement, ir.Loop) and statement.trips is None
            costs = [self.meter(b, inside, patience + is_open_ended) for b in ir.bodies(statement)]
            inner, own = max(costs), self.own_cost(statement)
            if isinstance(statement, ir.Loop):
                if statement.trips is None or statement.trips * (inner + own) > free:
                    wait = min(patience, _BOUNDED_PATIENCE) if is_open_ended else _BOUNDED_PATIENCE
                    spend = self.spend(inner + own, "this loop runs", wait, statement.span)
                    statement.body.insert(0, spend)
                else:
                    inner = statement.trips * (inner + own)
            total += own + inner
        return total


def _asks(body: ir.Body) -> bool:
    return ir.Ask in map(type, ir.statements(body))
