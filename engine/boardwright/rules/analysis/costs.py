"""Warns of a cost that can go unpaid. An effect whose `require` fails does nothing, and whatever
called it goes on, so the player gets the rest for free."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from boardwright.diagnostics import Note, Report
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    Root,
    Unit,
    called_by,
    opening_of,
    tested_by,
    zone_variables,
)

_CHANGE_NOTHING = n.Let | n.Log | n.Require | n.Nothing | n.Stop


@dataclass(frozen=True)
class _Cost:
    """`spent` is the state that `require` tests and the effect takes from. With `gives`, the effect
    opens by calling a cost, and does more even if that fails."""

    require: n.Require
    spent: frozenset[t.Variable]
    gives: bool = False


@dataclass(eq=False)
class _Site:
    """Where code is called. `tests` are the expressions worked out on the way there. `is_tested`
    says that the call opens a block which is either offered, or a cost in its turn."""

    unit: Unit
    call: n.Node
    block: n.Block
    tests: tuple[n.Node, ...]
    is_tested: bool


def check_costs(call_graph: CallGraph, report: Report) -> None:
    costs = _costs(call_graph)
    if not costs:
        return
    sites = list(_all_sites(call_graph))
    callers = defaultdict[Unit, list[_Site]](list)
    for site in sites:
        for callee in called_by(site.call):
            callers[callee].append(site)
    for site in sites:
        if site.is_tested or not isinstance(site.call, n.Call | n.Run):
            continue
        for callee in called_by(site.call):
            cost = costs.get(callee)
            if (
                cost
                and (cost.gives or _does_more(site.block, site.call))
                and not _is_guarded(call_graph, site, cost.spent, callers)
            ):
                message = f"`{callee.name}` can fail here, and then the rest happens for free"
                hint = "test it first: write `possible(…)` round this call, in a `where`, "
                hint += "a `require` or an `if`"
                note = Note("nothing is paid unless this holds", cost.require.span)
                report.warning("unpaid-cost", message, site.call.span, hint, note)
                break


def _costs(call_graph: CallGraph) -> dict[Unit, _Cost]:
    effects = [unit for unit in call_graph.nodes if isinstance(unit, n.Effect)]
    costs: dict[Unit, _Cost] = {}
    for effect in effects:
        if requires := [line for line in effect.body if isinstance(line, n.Require)]:
            nodes = call_graph.under(effect.body)
            taken = {variable for node in nodes for variable in _taken_by(node)}
            if any(variable.holder for node in nodes for variable in _added_to(node)):
                # What comes to a player from a shared supply is a gain.
                taken = {variable for variable in taken if variable.holder}
            lets = [line for line in effect.body if isinstance(line, n.Let)]
            for require in requires:
                if spent := taken & _read_by(call_graph, [require, *lets]):
                    costs[effect] = _Cost(require, frozenset(spent))
                    break
    pending = list(costs)
    while pending:
        cost = costs[callee := pending.pop()]
        for caller in call_graph.calls.predecessors(callee):
            if isinstance(caller, n.Effect) and caller not in costs:
                opening = opening_of(caller.body)
                if isinstance(opening, n.Call | n.Run) and callee in called_by(opening):
                    gives = cost.gives or _does_more(caller.body, opening)
                    costs[caller] = _Cost(cost.require, cost.spent, gives)
                    pending.append(caller)
    return costs


def _taken_by(node: n.Node) -> list[t.Variable]:
    match node:
        case n.Assign(op="-=") | n.Assign(op="=", value=n.Binary(op="-" | "without")):
            return zone_variables(node.target)
        case n.Command(verb=Verb.DRAW, operands=[_, source, _]):
            return zone_variables(source)
        case n.Command(verb=Verb.MOVE, operands=[what, _]):
            read = (part for part in n.walk(what) if isinstance(part, n.StateValue))
            return [part.variable for part in read if part.variable.is_zone]
        case n.Choose() | n.ChooseSeveral() if any(map(_is_move, node.body)):
            binders = [part for part in n.children(node) if isinstance(part, n.Binder)]
            return [v for binder in binders for v in zone_variables(binder.source)]
    return []


def _added_to(node: n.Node) -> list[t.Variable]:
    match node:
        case n.Assign(op="+=", target=place):
            return zone_variables(place)
        case n.Command(verb=Verb.MOVE | Verb.DRAW, operands=[*_, place]):
            return zone_variables(place)
    return []


def _is_move(line: n.Statement) -> bool:
    return isinstance(line, n.Command) and line.verb is Verb.MOVE


def _does_more(block: n.Block, call: n.Node) -> bool:
    return any(line is not call and not isinstance(line, _CHANGE_NOTHING) for line in block)


def _read_by(call_graph: CallGraph, tests: Iterable[n.Node]) -> set[t.Variable]:
    """The state that some expressions read, through formulas and `possible` too."""
    nodes = list(n.walk(*tests))
    asked = [node.attempt for node in nodes if isinstance(node, n.Possible)]
    nodes += n.walk(*(part for attempt in asked for part in tested_by(attempt)))
    formulas = [c for node in nodes for c in called_by(node) if isinstance(c, n.Formula)]
    for formula in call_graph.reached_from([*formulas]):
        nodes += call_graph.nodes[formula]
    return {node.variable for node in nodes if isinstance(node, n.StateValue)}


def _is_guarded(
    call_graph: CallGraph,
    site: _Site,
    spent: frozenset[t.Variable],
    callers: dict[Unit, list[_Site]],
) -> bool:
    """Whether every way to the call looks at what is spent. How it looks is not judged."""
    pending, seen = [site], {site}
    while pending:
        site = pending.pop()
        if spent.isdisjoint(_read_by(call_graph, site.tests)):
            if not callers[site.unit]:
                return False
            pending += [caller for caller in callers[site.unit] if caller not in seen]
            seen.update(callers[site.unit])
    return True


def _all_sites(call_graph: CallGraph) -> Iterator[_Site]:
    events = call_graph.rules.symbols.events.values()
    reactions = {reaction.effect for event in events for reaction in event.reactions}
    for unit in call_graph.nodes:
        if isinstance(unit, Root):
            body = [node for node in unit.nodes if isinstance(node, n.Statement)]
            yield from _sites(unit, body, (), False)
        elif isinstance(unit, n.Effect):
            yield from _sites(unit, unit.body, (), unit not in reactions)


def _sites(
    unit: Unit, block: n.Block, tests: tuple[n.Node, ...], is_tested: bool
) -> Iterator[_Site]:
    opening = opening_of(block) if is_tested else None
    for line in block:
        parts = list(n.children(line))
        inner = (*tests, *(p for p in parts if isinstance(p, n.Expression | n.Binder)))
        if called_by(line):
            yield _Site(unit, line, block, inner, line is opening)
        for branch in parts:
            if isinstance(branch, n.Branch):
                yield from _sites(unit, branch.body, inner, True)
        yield from _sites(unit, getattr(line, "body", []), inner, False)
        yield from _sites(unit, getattr(line, "otherwise", None) or [], inner, False)
        leaves = isinstance(line, n.If) and any(isinstance(p, n.Stop) for p in parts)
        if leaves or isinstance(line, n.Let | n.Require):
            tests = inner
