"""Errors that show only across pieces of code: who acts, what recurses, what `together` allows."""

from __future__ import annotations

from collections.abc import Iterable

import networkx as nx

from boardwright import limits
from boardwright.diagnostics import Note, Report
from boardwright.language import tree as n
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    Unit,
    called_by,
    nodes_of,
    zone_variables,
)


def check_recursion(call_graph: CallGraph, report: Report) -> None:
    """Formulas can meet themselves through a modifier or a field, too."""
    units = (unit for unit in call_graph.nodes if isinstance(unit, n.Formula))
    formulas = call_graph.calls.subgraph(units).copy()  # a view is slow to walk
    if nx.is_directed_acyclic_graph(formulas):
        circle, code = nx.dag_longest_path(formulas), "limit"
        if len(circle) <= limits.FORMULA_DEPTH:
            return
        message = f"formulas use each other over the limit of {limits.FORMULA_DEPTH} deep"
    else:
        circle, code = [edge[0] for edge in nx.find_cycle(formulas)], "recursive-formula"
        message = "a formula cannot use itself: " + " → ".join(
            unit.title for unit in [*circle, circle[0]]
        )
    blamed = [unit for unit in circle if isinstance(unit, n.Formula)]
    span = next((formula for formula in blamed if formula.this), blamed[0]).span
    report.error(code, message, span, "inside `modify`, write `value` for the unchanged result")


def check_me(call_graph: CallGraph, report: Report) -> None:
    needy: dict[Unit, n.Node] = {}

    def first_need(nodes: Iterable[n.Node]) -> n.Node | None:
        for node in nodes:
            if isinstance(node, n.Me | n.Decision | n.Emit | n.Possible) or any(
                c in needy for c in called_by(node)
            ):
                return node
            if isinstance(node, n.Each | n.Together):
                continue
            inner = n.children(node)
            if isinstance(node, n.As):
                inner = [part for part in inner if isinstance(part, n.Expression)]
            if found := first_need(inner):
                return found
        return None

    pending = [unit for unit in call_graph.nodes if isinstance(unit, n.Effect)]
    while pending:
        effect = pending.pop()
        if effect not in needy and (need := first_need(nodes_of(effect))):
            needy[effect] = need
            pending += [c for c in call_graph.calls.predecessors(effect) if isinstance(c, n.Effect)]
    for formula in (unit for unit in call_graph.nodes if isinstance(unit, n.Formula)):
        if need := first_need(nodes_of(formula)):
            hint = "give the effect a parameter, such as `p Player`, and use that"
            report.error(
                "no-player", "this needs `me`, which a formula cannot see", need.span, hint
            )
    for root in call_graph.roots:
        for node in root.nodes if not root.has_me else []:
            if need := first_need([node]):
                notes = [
                    Note(f"{c.title} needs one", needy[c].span)
                    for c in called_by(need)
                    if c in needy
                ]
                hint = "say who, with `each` or `as start_player`"
                if isinstance(node, n.Expression):
                    hint = "name a player, or write `all(… for p in players)`"
                message = f"this needs a player as `me`, but nobody is acting in {root.title}"
                report.error("no-player", message, need.span, hint, *notes[:1])


def check_together(call_graph: CallGraph, report: Report) -> None:
    by_chance = call_graph.shuffled() | set(call_graph.rules.symbols.refills)

    def is_refused(node: n.Node) -> bool:
        if not isinstance(node, n.Command):
            return isinstance(node, n.Chance | n.As | n.Each | n.Together)
        if node.verb is Verb.DRAW and not by_chance.isdisjoint(zone_variables(node.operands[1])):
            return True
        return node.verb.value.uses_chance or node.verb.value.changes_shared

    for block in (node for node in call_graph.all_nodes() if isinstance(node, n.Together)):
        for node in filter(is_refused, call_graph.under(block.body)):
            message = "inside `together` there is no chance, and each player acts alone"
            note = Note("the `together` is here", block.span)
            report.error("together", message, node.span, "do this before or after it", note)
