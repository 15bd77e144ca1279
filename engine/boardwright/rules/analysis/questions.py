"""What `after`, `repetitions` and the built-ins of maps can reach, and what they must not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import networkx as nx

from boardwright import limits
from boardwright.diagnostics import Note, Report, RulesError, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.geometry import link_fields
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    called_by,
    reached_by,
    started_by,
    tested_by,
    zone_variables,
)
from boardwright.rules.analysis.secrecy import Secrecy

_SEARCHES = (
    Builtin.REGION,
    Builtin.DISTANCE,
    Builtin.LONGEST_TRAIL,
    Builtin.REPETITIONS,
    Builtin.SHORTFALL,
)


def calls_of(call_graph: CallGraph, function: Builtin) -> list[n.BuiltinCall]:
    nodes = (node for node in call_graph.all_nodes() if isinstance(node, n.BuiltinCall))
    return list(dict.fromkeys(node for node in nodes if node.function is function))


def is_costly(*roots: n.Node) -> bool:
    return any(
        isinstance(node, n.After) or getattr(node, "function", None) in _SEARCHES
        for node in reached_by(*roots)
    )


def has_costly_test(binders: list[n.Binder]) -> bool:
    """Whether it takes long to tell if a member can be the first of these picks."""
    first, *rest = binders
    return is_costly(*rest, *([first.condition] if first.condition else []))


def has_costly_picks(call_graph: CallGraph) -> bool:
    choices = [node for node in call_graph.all_nodes() if isinstance(node, n.Choose)]
    can_have = any(
        isinstance(node, n.After) or getattr(node, "function", None) in _SEARCHES
        for node in call_graph.all_nodes()
    )
    return can_have and any(has_costly_test(choice.binders) for choice in choices)


def check_questions(call_graph: CallGraph, report: Report) -> None:
    for variable in call_graph.rules.variables:
        if t.entry_type(variable.type) == t.Collection(t.STEP):
            hint = "print the shape in a field, and keep how far it is turned as a number"
            report.error("bad-type", "state cannot hold a set of steps", variable.span, hint)
    for node in dict.fromkeys(call_graph.all_nodes()):
        try:
            if isinstance(node, n.After):
                _check_after(call_graph, node)
            elif isinstance(node, n.BuiltinCall) and node.function is Builtin.LONGEST_TRAIL:
                _check_links(node)
        except RulesError as problem:
            report.add(*problem.diagnostics)
    if not report.error_count:
        _check_circles(call_graph, report)
    if positions := calls_of(call_graph, Builtin.REPETITIONS):
        secrecy = Secrecy(call_graph)
        for position in positions:
            _check_position(call_graph, secrecy, position, report)


def _check_circles(call_graph: CallGraph, report: Report) -> None:
    """Only effects that run have frames, so asking whether one is possible cannot recurse."""
    leads: nx.DiGraph[n.Node] = nx.DiGraph()
    reached = call_graph.reached_from([*call_graph.roots])
    nodes = (node for unit, own in call_graph.nodes.items() if unit in reached for node in own)
    asked = [node for node in nodes if isinstance(node, n.Possible)]
    for node in (pending := list[n.Node](asked)):
        if isinstance(node, n.Possible):
            parts = [*tested_by(node.attempt, enters_may=False)]
        else:
            parts = started_by(node)
        pending += [part for part in parts if part not in leads]
        leads.add_edges_from((node, part) for part in parts)
    for circle in nx.strongly_connected_components(leads):
        if len(circle) > 1 and (question := next((q for q in asked if q in circle), None)):
            effects = (e for e in called_by(question.attempt) if isinstance(e, n.Effect))
            effect = max(effects, key=lambda e: not circle.isdisjoint(reached_by(*e.body)))
            message = f"whether {effect.title} is possible depends on whether it is possible"
            hint = "in its opening lines, test the state itself"
            report.error("recursive-formula", message, effect.span, hint)


def _check_after(call_graph: CallGraph, after: n.After) -> None:
    note, nodes = Note("the `after` is here", after.span), reached_by(after)
    for node in nodes:
        has_chance = isinstance(node, n.Command) and node.verb.value.uses_chance
        if has_chance or isinstance(node, n.Decision | n.Chance | n.Together):
            message = "what `after` tries has no decision and no chance"
            hint = "make the picks first, and pass them to an effect that only carries them out"
            raise error("after", message, node.span, hint, note)
    refilled = set(call_graph.rules.symbols.refills)
    for zone, is_drawn in _zones_read(nodes):
        by_chance = call_graph.shuffled() | (refilled if is_drawn else set())
        if not by_chance.isdisjoint(zone_variables(zone)):
            message = "`after` cannot look into or draw from a zone that is shuffled or refilled"
            raise error("after", message, zone.span, "leave that step out of what is tried", note)
    _depth(after, {}, note)


def _zones_read(nodes: Iterable[n.Node]) -> Iterator[tuple[n.Expression, bool]]:
    """Each zone whose cards are looked at, and whether that is by a draw."""
    for node in nodes:
        parts = [part for part in n.children(node) if isinstance(part, n.Expression)]
        match node:
            case n.Command(verb=Verb.MOVE | Verb.DRAW):
                parts = parts[:-1]
            case n.BuiltinCall(function=Builtin.COUNT) | n.Unary(op="truth"):
                continue
            case n.Conditional() if isinstance(node.type, t.Zone):
                continue
        is_draw = isinstance(node, n.Command) and node.verb is Verb.DRAW
        yield from ((part, is_draw) for part in parts if isinstance(part.type, t.Zone))


def _depth(node: n.Node, known: dict[n.Node, int | None], note: Note, above: int = 0) -> int:
    """How deep effects call each other from here. What is tried keeps no frames."""
    if node not in known:
        known[node], calls = None, isinstance(node, n.Call | n.Run | n.Emit)
        if above + calls <= limits.AFTER_DEPTH:
            below = [_depth(part, known, note, above + calls) for part in started_by(node)]
            known[node] = calls + max(below, default=0)
    if (depth := known[node]) is None or above + depth > limits.AFTER_DEPTH:
        message = f"what `after` tries cannot call itself, or go over {limits.AFTER_DEPTH} deep"
        raise error("after", message, node.span, "use a loop, or `region`", note)
    return depth


def _check_links(trail: n.BuiltinCall) -> None:
    lengths = trail.arguments[0]
    assert isinstance(lengths, n.Query)
    kind = lengths.binders[0].local.type
    assert isinstance(kind, t.Kind)
    (field,) = link_fields(kind)
    for item in kind.items.values():
        if isinstance(ends := item.printed[field], tuple) and len(ends) != 2:
            message = f"`{item.name}` joins {len(ends)} places, but a trail needs 2 of each link"
            note = Note("the trail is here", trail.span)
            raise error("bad-value", message, item.span, f"mend its `{field.name}`", note)


def _check_position(
    call_graph: CallGraph, secrecy: Secrecy, position: n.BuiltinCall, report: Report
) -> None:
    nodes, shuffled = reached_by(*position.arguments), call_graph.shuffled()
    zones = {
        variable for zone, _ in _zones_read([position, *nodes]) for variable in zone_variables(zone)
    }
    if not any(phase.turns for phase in call_graph.rules.phases):
        message, hint = "`repetitions` counts turns, but there are none", "give a phase `turns`"
    elif secrecy.is_secret(position) or zones & shuffled:
        message = "a position cannot hold what is hidden or shuffled"
        hint = "leave that out, or use `count(…)` of it"
    elif any(getattr(node, "function", None) is Builtin.REPETITIONS for node in nodes):
        message, hint = "a position cannot hold `repetitions`", "leave that out"
    else:
        return
    report.error("position", message, position.span, hint)
