"""Builds the phase graph, and checks that play can pass through all of it."""

from __future__ import annotations

import networkx as nx

from boardwright.diagnostics import Note, Report, RulesError, error
from boardwright.files.nodes import (
    Entry,
    Mapping,
    Node,
    Sequence,
    child,
    entries,
    is_blank,
    text_of,
)
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.constants import evaluate
from boardwright.language.symbols import SymbolTable, check_name
from boardwright.rules.declare.code import check_block, check_expression
from boardwright.rules.model import END, Phase, Rules, Transition, Turns


def build_graph(symbols: SymbolTable, root: Mapping) -> tuple[nx.MultiDiGraph[str], bool]:
    """The graph, and whether it has every way that the file gives."""
    graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    phases = entries(root.get("phases"))
    if not phases:
        hint = "add `phases:` with at least one phase, or `extends: …` if this is a variant"
        symbols.report.error("missing-key", "the game has no phases", root.span, hint)
    graph.add_nodes_from([*(entry.key.text for entry in phases), END])
    for entry in phases:
        phase = graph.nodes[entry.key.text]["phase"] = Phase(
            entry.key.text, entry.key.span, [], None
        )
        with symbols.attempt():
            phase.body = check_block(symbols, child(entry.value, "do"), [], may_require=False)
            phase.turns = _turns(symbols, entry)
    is_whole = bool(phases)
    for entry in phases:
        ways = 0
        with symbols.attempt():
            check_name(entry.key.text, entry.key.span, [END])
            ways = _add_edges(symbols, graph, entry)
        is_whole &= 0 < ways == graph.out_degree(entry.key.text)
    return graph, is_whole


def _turns(symbols: SymbolTable, phase: Entry) -> Turns | None:
    node = child(phase.value, "turns")
    if node is None or not isinstance(phase.value, Mapping):
        return None
    body = check_block(symbols, child(node, "do"), [], may_require=False)
    for key, example in ("until", "not me.hand"), ("do", "offer turn"):
        if child(node, key) is None:
            span, hint = phase.value.entries["turns"].key.span, f"add `{key}: {example}` under it"
            raise error("missing-key", f"`turns` needs `{key}`", span, hint)
    until, way = (
        check_expression(symbols, child(node, "until") or node, t.BOOL),
        child(node, "next"),
    )
    following = check_expression(symbols, way, t.PLAYER) if way and not is_blank(way) else None
    return Turns(until, body, following)


def _add_edges(symbols: SymbolTable, graph: nx.MultiDiGraph[str], phase: Entry) -> int:
    """Gives the number of ways out that the phase lists."""
    node = child(phase.value, "next")
    ways = (
        node.items if isinstance(node, Sequence) else [node] if node and not is_blank(node) else []
    )
    if not ways:
        message, hint = (
            f"the phase `{phase.key.text}` has no `next`",
            "name the next phase, or write `next: end`",
        )
        raise error("missing-key", message, phase.key.span, hint)
    for order, way in enumerate(ways):
        target: Node = child(way, "to") or way
        test = child(way, "if")
        with symbols.attempt():
            if text_of(target) not in graph:
                raise symbols.unknown(text_of(target), "a phase", target.span, graph)
            condition = check_expression(symbols, test, t.BOOL) if test else None
            transition = Transition(order, way.span, condition, " ".join(text_of(test).split()))
            graph.add_edge(phase.key.text, text_of(target), transition=transition)
    return len(ways)


def _always(condition: n.Expression | None) -> bool | None:
    """What a condition comes to whatever the options and the number of players, if one thing."""
    if condition is None:
        return True
    if any(isinstance(node, n.OptionValue | n.BuiltinCall) for node in n.walk(condition)):
        return None
    try:
        return bool(evaluate(condition))
    except RulesError:
        return None


def _unreachable(rules: Rules, phase: Phase) -> RulesError:
    """If a variant has changed a `next`, that is what cut off a phase of its base."""
    message = f"no phase leads to `{phase.name}`"
    ways = (way.span for other in rules.phases for way, _ in rules.transitions(other.name))
    changed = next((span for span in ways if span.source is not phase.span.source), None)
    if changed and phase.span.source is rules.span.source:
        hint = f"lead to it again, or write `{phase.name}: remove` under `phases`"
        note = Note("it is declared here", phase.span)
        return error("unreachable-phase", f"after this change, {message}", changed, hint, note)
    hint = f"write `next: {phase.name}` in the phase before it, or delete it"
    return error("unreachable-phase", message, phase.span, hint)


def check_graph(rules: Rules, report: Report) -> None:
    open_ways: nx.DiGraph[str] = nx.DiGraph()
    open_ways.add_nodes_from(rules.graph)
    for phase in rules.phases:
        tried: set[str] = set()
        closed = False
        for transition, target in rules.transitions(phase.name):
            always = _always(transition.condition)
            if closed or always is False or transition.text in tried:
                why = (
                    "its condition is never true"
                    if always is False
                    else "an earlier way is taken first"
                )
                hint = "put the ways with an `if` first, or delete this one"
                report.warning(
                    "dead-edge",
                    f"play never goes to `{target}` from here: {why}",
                    transition.span,
                    hint,
                )
            else:
                open_ways.add_edge(phase.name, target)
            closed |= always is True
            tried.add(transition.text)
    reached = nx.descendants(open_ways, rules.first_phase) | {rules.first_phase}
    ending = nx.ancestors(open_ways, END)
    lost = nx.condensation(open_ways.subgraph(set(open_ways) - reached - {END}))
    # Of several phases that are cut off together, only the first is at fault.
    firsts = [lost.nodes[group]["members"] for group in lost if not lost.in_degree(group)]
    for group in firsts:
        report.add(
            *_unreachable(rules, next(p for p in rules.phases if p.name in group)).diagnostics
        )
    stuck = open_ways.subgraph(reached - ending - {END})
    for trap in nx.attracting_components(stuck):
        phases = [phase for phase in rules.phases if phase.name in trap]
        last = ([p for p in phases if p.span.source is not rules.span.source] or phases)[-1]
        names = ", ".join(f"`{phase.name}`" for phase in phases)
        hint = "give its `next` a way out, such as `{if: round == 4, to: end}`"
        report.error("no-end", f"the game can never end once it reaches {names}", last.span, hint)
