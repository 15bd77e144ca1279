"""Checked rules to a whole program: lowers them, runs the passes, and links the kernel."""

from __future__ import annotations

import networkx as nx

from boardwright.compiler import ir
from boardwright.compiler.addresses import settle_addresses
from boardwright.compiler.kernel.translator import kernel_functions
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.dispatch import DISPATCH
from boardwright.compiler.lower.game import lower_game, lower_probes
from boardwright.compiler.passes.frames import Segmenter, framed_functions
from boardwright.compiler.passes.fuel import FuelPass
from boardwright.compiler.passes.simplify import check_nesting, simplify
from boardwright.compiler.passes.verify import verify_if_asked
from boardwright.compiler.program import EXPORTS, Program
from boardwright.compiler.tallies import Tallies
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.secrecy import Secrecy


def compile_rules(call_graph: CallGraph, secrecy: Secrecy, probes: bool = False) -> Program:
    return compile_with(Builder(call_graph, secrecy, DISPATCH), probes)


def compile_with(builder: Builder, probes: bool = False) -> Program:
    try:
        lower_game(builder)
        if probes:
            lower_probes(builder)
        program = _link(builder)
    except RecursionError:
        message = "with its formulas written out, this is over the nesting limit"
        raise error(
            "limit", message, builder.span, "keep part of it in a `let` or in state"
        ) from None
    verify_if_asked(program.functions, program.segments)
    return program


def _link(builder: Builder) -> Program:
    functions, layout = builder.functions, builder.layout
    start = layout.start()
    calls: nx.DiGraph[str] = nx.DiGraph()
    for name, function in functions.items():
        function.body = simplify(function.body)
        calls.add_node(name)
        calls.add_edges_from((name, callee) for callee in ir.callees(function.body))
    cycles = [group for group in nx.strongly_connected_components(calls) if len(group) > 1]
    recursive = set[str]().union(*cycles, nx.nodes_with_selfloops(calls))
    FuelPass(builder, calls, recursive)
    segmenter = Segmenter(builder, framed_functions(functions, calls, recursive))
    binders = [node for node in builder.notes if isinstance(node, n.Binder)]
    binders += [entry.binder for point in builder.points for entry in point.entries if entry.binder]
    picks = {binder: builder.pick_values(binder) for binder in dict.fromkeys(binders)}
    tallies = Tallies(layout.codes, builder.points, picks)
    scopes = (scope for segment in segmenter.segments for scope in segment.scopes)
    shown = [*dict.fromkeys(s.pick for s in scopes if isinstance(s.pick, n.Binder))]
    addresses = settle_addresses(builder, segmenter, recursive, picks, tallies, shown)

    linked = {
        name: function for name, function in functions.items() if name not in segmenter.frames
    }
    for number, segment in enumerate(segmenter.segments):
        owner = segment.frame.function
        body: ir.Body = simplify(segment.body) if number else [ir.Jump(ir.expr(0))]
        linked[f"s{number}"] = ir.Function(f"s{number}", [], body, span=owner.span)
    segments = tuple(f"s{segment.number.low}" for segment in segmenter.segments)
    for function in linked.values():
        check_nesting(function)
    for function in kernel_functions(layout, addresses, segments, simplify):
        linked[function.name] = function
    return Program(
        call_graph=builder.call_graph,
        secrecy=builder.secrecy,
        layout=layout,
        addresses=addresses,
        functions=_reached(
            linked,
            [*EXPORTS, "add_entry_if", *(name for name in linked if name.startswith("probe_"))],
        ),
        segments=segments,
        owners=[segment.frame.function for segment in segmenter.segments],
        labels={name: segment.number.low for name, segment in segmenter.labels.items()},
        tables=builder.tables.finish(),
        table_starts=builder.tables.starts,
        shaped_by=frozenset(builder.ranges.consulted).union(*layout.clues.fields.values()),
        start=start,
        faults=builder.faults,
        notes=list(builder.notes),
        points={point.first: point for point in builder.points},
        picks=picks,
        tallies=tallies,
        shown_picks=shown,
    )


def _reached(functions: dict[str, ir.Function], roots: list[str]) -> dict[str, ir.Function]:
    found = dict.fromkeys(roots)
    for name in (pending := list(roots)):
        fresh = [callee for callee in functions[name].final_callees if callee not in found]
        found |= dict.fromkeys(fresh)
        pending += fresh
    return {name: functions[name] for name in found}
