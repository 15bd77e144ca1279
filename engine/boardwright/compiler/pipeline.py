"""Checked rules to a whole program: lowers them, runs the passes, and links the kernel."""

from __future__ import annotations

import networkx as nx

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.kernel.machine import Addresses
from boardwright.compiler.kernel.translator import kernel_functions
from boardwright.compiler.layout import timeline
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.dispatch import DISPATCH
from boardwright.compiler.lower.game import MAIN, lower_game, lower_probes
from boardwright.compiler.passes.frames import Segmenter, framed_functions
from boardwright.compiler.passes.fuel import FuelPass
from boardwright.compiler.passes.simplify import check_nesting, simplify
from boardwright.compiler.passes.verify import verify_if_asked
from boardwright.compiler.program import EXPORTS, Program
from boardwright.compiler.tallies import Tallies
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.secrecy import Secrecy

_LEAST_DEPTH = 100


def compile_rules(call_graph: CallGraph, secrecy: Secrecy, probes: bool = False) -> Program:
    builder = Builder(call_graph, secrecy, DISPATCH)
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
    _refuse_circular_questions(builder, recursive)
    FuelPass(builder, calls, recursive)
    segmenter = Segmenter(builder, framed_functions(functions, calls, recursive))
    binders = [node for node in builder.notes if isinstance(node, n.Binder)]
    binders += [entry.binder for point in builder.points for entry in point.entries if entry.binder]
    picks = {binder: _pick_values(builder, binder) for binder in dict.fromkeys(binders)}
    tallies = Tallies(layout.codes, builder.points, picks)
    addresses = _addresses(builder, segmenter, recursive, picks, tallies)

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
    for function in kernel_functions(layout, addresses, segments):
        function.body = simplify(function.body)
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
        shaped_by=frozenset(builder.ranges.consulted),
        start=start,
        faults=builder.faults,
        notes=list(builder.notes),
        points={point.first: point for point in builder.points},
        picks=picks,
        tallies=tallies,
    )


def _pick_values(builder: Builder, binder: n.Binder) -> range:
    if not isinstance(binder.local.type, t.Int):
        return builder.codes.domain(binder.local.type)
    low, high = builder.ranges.bounds(binder.source)
    return range(low, high + 1)


def _refuse_circular_questions(builder: Builder, recursive: set[str]) -> None:
    """Only effects that run have frames, so the listing of an effect's entries cannot recurse."""
    for name, effect in builder.listers.items():
        if name in recursive:
            message = f"whether {effect.title} is possible depends on whether it is possible"
            hint = "in its opening lines, test the state itself"
            raise error("recursive-formula", message, effect.span, hint)


def _reached(functions: dict[str, ir.Function], roots: list[str]) -> dict[str, ir.Function]:
    found = dict.fromkeys(roots)
    for name in (pending := list(roots)):
        fresh = [
            callee
            for callee in dict.fromkeys(ir.callees(functions[name].body))
            if callee not in found
        ]
        found |= dict.fromkeys(fresh)
        pending += fresh
    return {name: functions[name] for name in found}


def _addresses(
    builder: Builder,
    segmenter: Segmenter,
    recursive: set[str],
    picks: dict[n.Binder, range],
    tallies: Tallies,
) -> Addresses:
    layout, tables, rules = builder.layout, builder.tables, builder.rules
    sizes = {name: frame.size.low for name, frame in segmenter.frames.items()}
    deepest = max((size for name, size in sizes.items() if name in recursive), default=0)
    layout.check_size(max(sizes.values()), rules.span)
    depth = max(limits.CALL_DEPTH, limits.CALLS_A_PIECE * layout.codes.count)
    depth = max(_LEAST_DEPTH, min(depth, limits.STACK_CELLS // max(1, deepest)))
    segmenter.limit_depth(depth)
    # A call writes its frame before the depth is checked, so there is room for one more.
    end = layout.stack + sum(sizes.values()) + (depth + 1) * deepest + max(sizes.values())

    def take(count: int) -> int:
        nonlocal end
        end += count
        if end > 20 * limits.STATE_CELLS:
            layout.check_size(end, rules.span)
        return end - count

    for address, size in segmenter.scratch:
        address.low = address.high = take(size)
    widths = [
        sum(len(picks[e.binder]) if e.binder else 1 for e in point.entries)
        for point in builder.points
    ]
    if (widest := max(widths, default=1)) > limits.ACTIONS:
        message = f"this decision is over the limit of {limits.ACTIONS:,} actions"
        raise error(
            "limit",
            message,
            builder.points[widths.index(widest)].node.span,
            "split it into several decisions",
        )
    # Trying an `else` lists more for a moment. Rounded up, so that a small edit moves nothing.
    room = max(1024, 2 << widest.bit_length())
    pieces, results = (
        layout.codes.movable,
        layout.player_count * len(rules.categories + rules.tiebreaks),
    )
    row = layout.player_count * len(tallies.items)
    events, metrics = len(rules.symbols.events), layout.player_count * len(rules.metrics)
    course = timeline.SCORES + timeline.POINTS * layout.player_count
    frames = [segment.frame for segment in segmenter.segments]
    return Addresses(
        pieces=pieces,
        items=len(tallies.items),
        start_player=layout.rows[rules.symbols.start_player].start,
        main=segmenter.entries[MAIN].number.low,
        viewers_of_zone=tables.viewers_of_zone(),
        owner_of_zone=tables.owner_of_zone(),
        key_of_zone=tables.key_of_zone(),
        owner_of_piece=tables.owner_of_piece(),
        key_of_piece=tables.key_of_piece(),
        first_of_piece=tables.first_copy(),
        state_of_piece=tables.state_of_piece(),
        back_of_piece=tables.back_of_piece(),
        size_of_frame=tables.add("frame sizes", lambda: [frame.size.low for frame in frames]),
        secrets_of_frame=tables.add("frame secrets", lambda: [frame.secrets for frame in frames]),
        tally_of_entry=tables.add("tallies", lambda: tallies.table),
        item_of_piece=tables.add("items", lambda: tallies.item_of_piece),
        list_of_piece_cells=tables.piece_cells(),
        list_of_runs=tables.runs(),
        list_of_hidden_cells=tables.hidden_cells(),
        entries=take(2 * room + 2),
        entry_room=room,
        results=take(results),
        result_count=results,
        categories=len(rules.categories),
        work=take(7 * pieces + 1),
        subsets=take(2 * builder.largest_subset + 2) * builder.has_subsets,
        tally=take(tallies.room),
        events=take(events),
        metrics=take(metrics),
        timeline=take(course),
        drawn=take(row),
        expected=take(row),
        chosen=take(row),
        study_size=tallies.room + events + metrics + course + 3 * row,
        marks=take(timeline.KEPT_MARKS * layout.player_count),
        start=take(layout.stack + 3),
        end=end,
    )
