"""Drops the IR that can do nothing, and refuses what nests too deep."""

from __future__ import annotations

from boardwright import limits
from boardwright.compiler import ir
from boardwright.diagnostics import error

_ENDS = frozenset([ir.Break, ir.Return, ir.Jump, ir.Fail, ir.Goto])


def simplify(body: ir.Body) -> ir.Body:
    return _simplify(body, set())


def _simplify(body: ir.Body, broken: set[ir.Block]) -> ir.Body:
    kept: ir.Body = []
    for statement in body:
        if kept and type(kept[-1]) in _ENDS and not isinstance(statement, ir.Label):
            continue
        if type(statement) not in ir.NESTING:
            if type(statement) is ir.Break:
                broken.add(statement.block)
            kept.append(statement)
            continue
        if isinstance(statement, ir.If) and (taken := ir.known(statement.condition)) is not None:
            kept += _simplify(statement.then if taken else statement.otherwise, broken)
            continue
        if isinstance(statement, ir.For) and statement.trips == 0:
            continue
        for inner in ir.bodies(statement):
            inner[:] = _simplify(inner, broken)
        if isinstance(statement, ir.Block) and (
            not statement.body or not (statement.scope or statement in broken)
        ):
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
            if type(statement) not in ir.NESTING:
                continue
            ends_in_loop = (
                isinstance(statement, ir.Block)
                and len(statement.body) == 1
                and isinstance(statement.body[0], ir.Loop)
            )
            is_loop = isinstance(statement, ir.Loop | ir.Block) and not ends_in_loop
            pending += [(inner, depth + 1, loops + is_loop) for inner in ir.bodies(statement)]
