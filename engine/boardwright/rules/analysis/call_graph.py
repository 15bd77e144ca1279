"""All of a game's code in one list, and which piece can start which."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar, assert_never

import networkx as nx

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb
from boardwright.rules.model import Rules


@dataclass(eq=False)
class Root:
    """Code that the engine starts itself, such as a phase's `do`."""

    title: str
    nodes: list[n.Node]
    has_me: bool
    phase: str = ""


Unit: TypeAlias = n.Effect | n.Formula | Root
_Vertex = TypeVar("_Vertex")


def reachable(graph: nx.DiGraph[_Vertex], starts: Iterable[_Vertex]) -> set[_Vertex]:
    """These, and all that they lead to."""
    return {each for layer in nx.bfs_layers(graph, list(set(starts))) for each in layer}


def nodes_of(unit: Unit) -> list[n.Node]:
    if isinstance(unit, Root):
        return unit.nodes
    return list(unit.body) if isinstance(unit, n.Effect) else [unit.value]


def zone_variables(zone: n.Expression) -> list[t.Variable]:
    """The declared zones that an expression can stand for."""
    root = n.root_of(zone)
    if isinstance(root, n.Conditional):
        return zone_variables(root.then) + zone_variables(root.otherwise)
    if isinstance(root, n.FormulaCall):
        formulas = [root.formula, *(modifier for _, modifier in root.formula.modifiers)]
        return [variable for formula in formulas for variable in zone_variables(formula.value)]
    return [root.variable] if isinstance(root, n.StateValue) else []


def variable_of(place: n.Expression) -> t.Variable:
    root = n.root_of(place)
    assert isinstance(root, n.StateValue)
    return root.variable


def called_by(node: n.Node) -> list[n.Effect | n.Formula]:
    if not isinstance(node, n.Caller):
        return []
    match node:
        case n.Call():
            return [node.effect]
        case n.Run() | n.CodeCall():
            return n.field_of(node.code).code
        case n.Offer():
            return [*node.menu.actions, *(effect for _, effect in node.menu.added)]
        case n.Emit():
            return [reaction.effect for reaction in node.event.reactions]
        case n.FormulaCall():
            return [node.formula, *(modifier for _, modifier in node.formula.modifiers)]
        case _:
            assert_never(node)


def picks_of(node: n.Node) -> list[n.Binder]:
    """The names that a player or chance picks a value for."""
    if isinstance(node, n.Chance | n.ChooseSeveral):
        return [node.binder]
    return node.binders if isinstance(node, n.Choose) else []


def guarded(
    nodes: Iterable[n.Node], guards: tuple[n.Expression, ...] = ()
) -> Iterator[tuple[n.Statement, tuple[n.Expression, ...]]]:
    """Each statement, with what says whether, how often and for whom it runs in its rule."""
    for node in nodes:
        own: list[n.Expression | None] = []
        if isinstance(node, n.For):
            own = [part for binder in node.binders for part in (binder.source, binder.condition)]
        elif isinstance(node, n.If | n.While | n.Each | n.Repeat | n.As):
            own = [part for part in n.children(node) if isinstance(part, n.Expression)]
        if isinstance(node, n.Statement):
            yield node, guards
        if isinstance(node, n.Statement | n.Branch):
            yield from guarded(n.children(node), (*guards, *filter(None, own)))


def opening_of(block: n.Block) -> n.Statement | None:
    return next((s for s in block if not isinstance(s, n.Let | n.Log | n.Require)), None)


def tested_by(attempt: n.Statement, enters_may: bool = True) -> Iterator[n.Node]:
    """All that is read to tell whether a statement is possible. A `may` always is, so what lies
    in one is read only to list its picks."""
    pending, seen = [[attempt]], set[n.Statement]()
    while pending:
        opening = opening_of(block := pending.pop())
        leading = block[: block.index(opening)] if opening else block
        yield from (line for line in leading if not isinstance(line, n.Log))
        if not enters_may and (
            isinstance(opening, n.MayRepeat) or getattr(opening, "optional", None)
        ):
            continue
        if isinstance(opening, n.Decision | n.Call | n.Run) and opening not in seen:
            seen.add(opening)
            parts = list(n.children(opening))
            yield from (part for part in parts if isinstance(part, n.Expression | n.Binder))
            pending += [part.body for part in parts if isinstance(part, n.Branch)]
            pending += [
                callee.body for callee in called_by(opening) if isinstance(callee, n.Effect)
            ]
            pending.append(getattr(opening, "otherwise", None) or [])


def started_by(node: n.Node) -> list[n.Node]:
    """What working out a node starts directly. `possible` only reads an effect's opening."""
    if isinstance(node, n.Possible):
        return list(tested_by(node.attempt))
    return [*n.children(node), *(part for unit in called_by(node) for part in nodes_of(unit))]


def reached_by(*roots: n.Node) -> list[n.Node]:
    """Every node that can be worked out along with these."""
    found = dict.fromkeys(roots)
    for node in (pending := list(roots)):
        fresh = [part for part in started_by(node) if part not in found]
        found |= dict.fromkeys(fresh)
        pending += fresh
    return list(found)


def roots_of(rules: Rules) -> Iterator[Root]:
    for phase in rules.phases:
        yield Root("a phase's `do`", list(phase.body), False, phase.name)
        if phase.turns:
            parts = [phase.turns.until, *phase.turns.body, phase.turns.next]
            yield Root("a turn", [part for part in parts if part], True, phase.name)
        tests = [way.condition for way, _ in rules.transitions(phase.name) if way.condition]
        yield Root("a phase's `next`", list(tests), False)
    scoring = [*(m.value for m in rules.categories + rules.tiebreaks), rules.wins]
    yield Root("scoring", [part for part in scoring if part], True)
    yield Root("a metric", [measure.value for measure in rules.metrics], True)
    yield Root("an invariant", [measure.value for measure in rules.invariants], False)
    for variable, start in rules.symbols.starts.items():
        yield Root("`starts_with`", [start], variable.holder is not None)
    for zone, refill in rules.symbols.refills.items():
        yield Root("`when_empty`", list(refill.body), zone.has_owner)


def named_code(rules: Rules) -> list[n.Effect | n.Formula]:
    """All code but the roots. That which takes zones gives way to its instances."""
    symbols = rules.symbols
    units: list[n.Effect | n.Formula] = [*symbols.effects.values(), *rules.formulas.values()]
    units = [each for unit in units for each in (unit.instances if n.takes_zones(unit) else [unit])]
    for menu in symbols.menus.values():
        units += [*menu.actions, *(effect for _, effect in menu.added)]
    units += [r.effect for event in symbols.events.values() for r in event.reactions]
    units += [m for formula in rules.formulas.values() for _, m in formula.modifiers]
    return units + [
        c for kind in symbols.kinds.values() for f in kind.fields.values() for c in f.code
    ]


class CallGraph:
    """`nodes` has every node of each unit. In `calls`, an edge runs from caller to callee."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.roots = list(roots_of(rules))
        units = [*self.roots, *named_code(rules)]
        self.nodes = {unit: list(n.walk(*nodes_of(unit))) for unit in units}
        self.calls: nx.DiGraph[Unit] = nx.DiGraph()
        self.calls.add_nodes_from(self.nodes)
        for unit, nodes in self.nodes.items():
            self.calls.add_edges_from(
                (unit, callee) for node in nodes for callee in called_by(node)
            )

    def all_nodes(self) -> Iterator[n.Node]:
        return (node for nodes in self.nodes.values() for node in nodes)

    def reached_from(self, units: list[Unit]) -> set[Unit]:
        return reachable(self.calls, units)

    def under(self, block: Iterable[n.Node]) -> list[n.Node]:
        """Every node that running a block can reach."""
        nodes = list(n.walk(*block))
        reached = self.reached_from([callee for node in nodes for callee in called_by(node)])
        return nodes + [node for unit in self.nodes if unit in reached for node in self.nodes[unit]]

    @cached_property
    def asking(self) -> set[Unit]:
        """The code in which a decision can be put."""
        units = [
            u for u, nodes in self.nodes.items() if any(isinstance(x, n.Decision) for x in nodes)
        ]
        return reachable(self.calls.reverse(copy=False), units)

    def asks(self, node: n.Node) -> bool:
        return isinstance(node, n.Decision) or not self.asking.isdisjoint(called_by(node))

    def may_ask(self, block: n.Block) -> bool:
        return any(map(self.asks, n.walk(*block)))

    def reads(self, value: n.Expression) -> set[t.Variable]:
        return {node.variable for node in self.under([value]) if isinstance(node, n.StateValue)}

    def is_stable(self, value: n.Expression, block: n.Block) -> bool:
        """Whether a block leaves the zones and the open state that a value reads as they are."""
        read = self.reads(value)
        reads_zones = any(variable.is_zone for variable in read)
        return not read or not any(
            (reads_zones and isinstance(node, n.Command) and node.verb is not Verb.REVEAL)
            or (
                isinstance(node, n.Assign)
                and variable_of(node.target) in read
                and not n.is_hidden_counter(node.target)
            )
            for node in self.under(block)
        )

    def shuffled(self) -> set[t.Variable]:
        zones = (
            operand
            for node in self.all_nodes()
            if isinstance(node, n.Command) and node.verb is Verb.SHUFFLE
            for operand in node.operands
        )
        return {variable for zone in zones for variable in zone_variables(zone)}
