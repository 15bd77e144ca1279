"""Which picks are kept from the other players, because of what the rules go on to do with them."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    called_by,
    guarded,
    nodes_of,
    picks_of,
    zone_variables,
)
from boardwright.rules.analysis.taint import Flow, feeding, locals_in, naming


def _is_hidden_change(node: n.Node) -> bool:
    return isinstance(node, n.Assign) and n.is_hidden_counter(node.target)


def _steps(block: n.Block) -> list[n.Statement]:
    """All that a block does before any further pick, with the effects that it calls written out."""
    found, pending = [], list(block)
    entered: set[n.Effect | n.Formula] = set()
    while pending:
        found.append(node := pending.pop())
        if not isinstance(node, n.Decision):
            pending += [inner for inner in n.children(node) if isinstance(inner, n.Statement)]
        for callee in called_by(node) if isinstance(node, n.Call | n.Run) else []:
            if isinstance(callee, n.Effect) and callee not in entered:
                entered.add(callee)
                pending += callee.body
    return found


def _is_open_change(node: n.Node) -> bool:
    return isinstance(node, n.Command) or (
        isinstance(node, n.Assign) and not _is_hidden_change(node)
    )


def hides_its_label(block: n.Block) -> bool:
    """Whether a labelled block sets hidden state, or adds to it and changes nothing else."""
    steps = _steps(block)
    hidden = [step for step in steps if isinstance(step, n.Assign) and _is_hidden_change(step)]
    is_set = any(step.op == "=" for step in hidden)
    return is_set or (bool(hidden) and not any(map(_is_open_change, steps)))


def concealed_picks(call_graph: CallGraph, flows: list[Flow]) -> set[n.Local]:
    """A pick that is stored with `=` is always hidden. One that is added, or says where or whether
    hidden state changes, is hidden unless its own block also acts on it in the open."""
    changes = [
        x for x in call_graph.all_nodes() if isinstance(x, n.Assign) and _is_hidden_change(x)
    ]
    stored = feeding(flows, (change.value for change in changes if change.op == "="))
    steering = feeding(flows, _steering(call_graph))
    found = set()
    for node in call_graph.all_nodes():
        for binder in picks_of(node):
            local, body = binder.local, getattr(node, "body", [])
            if local in stored or (local in steering and not _is_used_openly(local, body)):
                found.add(local)
    return found


def _steering(call_graph: CallGraph) -> Iterator[n.Expression]:
    for unit in call_graph.nodes:
        for node, guards in guarded(nodes_of(unit)):
            if isinstance(node, n.Assign) and _is_hidden_change(node):
                yield from (node.value, *naming(node.target))
                yield from (guard for guard in guards if guard.type == t.BOOL)
            elif isinstance(node, n.As):
                steps = _steps(node.body)
                is_asked = any(isinstance(step, n.Decision) for step in steps)
                if any(map(_is_hidden_change, steps)) and not is_asked:
                    yield node.player


def _is_used_openly(local: n.Local, body: n.Block) -> bool:
    def shows(node: n.Statement) -> bool:
        if isinstance(node, n.If):
            inner = [*node.body, *node.otherwise]
            return local in locals_in(node.condition) and any(map(_is_open_change, _steps(inner)))
        if isinstance(node, n.Call):
            pairs = zip(node.effect.parameters, node.arguments, strict=True)
            given = {parameter for parameter, value in pairs if local in locals_in(value)}
            return any(_is_open_change(s) and given & locals_in(s) for s in node.effect.body)
        return _is_open_change(node) and local in locals_in(node)

    return any(map(shows, body))


def picks_of_hidden_places(
    call_graph: CallGraph, flows: list[Flow], kinds: set[t.Type]
) -> set[n.Local]:
    """Names that range over a whole kind, yet stand for a piece in a hidden place: one that a
    `where` finds there, or that is moved from one or to one."""
    moves = [
        node.operands
        for node in call_graph.all_nodes()
        if isinstance(node, n.Command) and node.verb is Verb.MOVE
    ]
    hidden_away = feeding(flows, (what for what, zone in moves if _is_hidden_zone(zone)))
    picks = {binder for node in call_graph.all_nodes() for binder in picks_of(node)}
    return {
        binder.local
        for binder in call_graph.all_nodes()
        if isinstance(binder, n.Binder)
        and binder.local.type in kinds
        and not isinstance(binder.source.type, t.Zone)
        and (
            _is_found_hidden(binder.local, binder.condition)
            or (binder in picks and binder.local in hidden_away and _is_by_name(binder.source))
        )
    }


def _is_hidden_zone(zone: n.Expression) -> bool:
    return isinstance(zone.type, t.Zone) and any(v.is_hidden for v in zone_variables(zone))


def _is_by_name(source: n.Expression) -> bool:
    return not any(isinstance(node, n.StateValue) for node in n.walk(source))


def _is_found_hidden(local: n.Local, condition: n.Expression | None) -> bool:
    if not isinstance(condition, n.Binary):
        return False
    if condition.op == "and":
        return any(_is_found_hidden(local, side) for side in (condition.left, condition.right))
    is_it = isinstance(condition.left, n.LocalValue) and condition.left.local is local
    return condition.op == "in" and is_it and _is_hidden_zone(condition.right)
