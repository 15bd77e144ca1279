"""Finds which values can depend on what is hidden, and how a sample must treat each."""

from __future__ import annotations

from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    called_by,
    guarded,
    nodes_of,
    picks_of,
    zone_variables,
)
from boardwright.rules.analysis.concealment import (
    concealed_picks,
    hides_its_label,
    picks_of_hidden_places,
)
from boardwright.rules.analysis.taint import Carrier, Taint, bent_in_secret, flows_of


class Secrecy:
    """A secret is of two sorts. One that comes `by_place` is whichever piece lies somewhere hidden,
    or follows from that; a sample swaps such pieces along with the zones. One that comes `by_value`
    follows from hidden state or from a `concealed` pick; a sample draws it afresh.

    `from_state` is what hidden state alone can reach. It decides what picks are called.
    `from_picks` is what hidden picks can reach, and locals that a hidden card has bent: the
    secrets for which release 1 put no decision with one entry."""

    def __init__(self, call_graph: CallGraph) -> None:
        variables = call_graph.rules.variables
        kinds = self.hidden_kinds = {t.core(v.type) for v in variables if v.is_hidden and v.is_zone}
        has_secrets = any(variable.is_hidden for variable in variables)
        nodes = list(call_graph.all_nodes()) if has_secrets else []
        flows = list(flows_of(call_graph)) if has_secrets else []
        cards: set[Carrier] = {
            unit.this
            for unit in call_graph.nodes
            if isinstance(unit, n.Effect) and unit.this and unit.this.type in kinds
        }
        self.from_state = Taint(flows, lambda variable: variable.is_hidden, cards)
        self.concealed = concealed_picks(call_graph, flows) if has_secrets else set()
        found = picks_of_hidden_places(call_graph, flows, kinds) if kinds else set()

        # What passes a loop's `where` is as secret as the condition.
        loops = [binder for node in nodes if isinstance(node, n.For) for binder in node.binders]
        tested = [
            (b.local, b.condition) for b in loops if b.condition and b.local.type not in kinds
        ]
        bent = bent_in_secret(call_graph)
        placed: list[Carrier] = [*cards, *found, *bent]
        self.by_place = Taint([*flows, *tested], lambda v: v.is_hidden and v.is_zone, placed)
        named = [local for local in self.concealed if not self.is_placed(local)]
        kept = [flow for flow in flows if not isinstance(flow[0], t.Variable)]
        self.by_value = Taint([*kept, *tested], lambda v: v.is_hidden and not v.is_zone, named)
        self.tainted = self.by_place.carriers | self.by_value.carriers

        looped = [local for local, _ in tested if local in self.tainted]
        after_bends = Taint(flows, lambda _: False, [*bent]).carriers if bent else ()
        looped += [local for local in after_bends if isinstance(local, n.Local)]
        self.from_picks = Taint(flows, lambda _: False, [*self.concealed, *found, *looped])

        self._sources: dict[Carrier, list[n.Expression]] = {}
        for carrier, value in flows:
            self._sources.setdefault(carrier, []).append(value)
        self._picked = {binder.local for node in nodes for binder in picks_of(node)}
        self._picked |= {x.local for x in nodes if isinstance(x, n.Binder) and x.condition}
        self.picked_from = {
            variable
            for binder in nodes
            if isinstance(binder, n.Binder) and binder.local in self._picked
            for part in n.walk(binder)
            if isinstance(part, n.StateValue) and isinstance(part.type, t.Zone)
            for variable in zone_variables(part)
        }
        self.has_secret_paths = any(self.is_secret_path(call_graph, node) for node in nodes)
        # State that changes on face-down pieces, and whether all can tell how it changed.
        self.changed_unseen: dict[t.Variable, bool] = {}
        for unit in call_graph.nodes if kinds else ():
            for node, guards in guarded(nodes_of(unit)):
                self._note_unseen_change(node, guards)

    def _note_unseen_change(self, node: n.Node, guards: tuple[n.Expression, ...]) -> None:
        targets = node.operands if isinstance(node, n.Command) else []
        targets = [zone for zone in targets if isinstance(zone.type, t.Zone)]
        tests = [guard for guard in guards if guard.type == t.BOOL]
        if isinstance(node, n.Assign) and not n.is_hidden_counter(node.target):
            targets, tests = [node.target], [*tests, node.value]
        for root in map(n.root_of, targets):
            if isinstance(root, n.StateValue) and root.holder and self.holds_placed(root.holder):
                is_plain = self.changed_unseen.get(root.variable, True)
                self.changed_unseen[root.variable] = is_plain and not any(
                    map(self.is_secret, tests)
                )

    def is_secret_path(self, call_graph: CallGraph, node: n.Node) -> bool:
        """Whether play can pause in code that is picked in secret: a face-down card's, or one of
        several whose labels are hidden."""
        if isinstance(node, n.Run):
            card = n.root_of(node.code)
            assert isinstance(card, n.Printed)
            is_varied = len(card.field.code) > 1 and call_graph.asks(node)
            return is_varied and self.holds_placed(card.item)
        blocks = [branch.body for branch in node.branches] if isinstance(node, n.Either) else []
        if isinstance(node, n.Offer):
            blocks = [action.body for action in called_by(node) if isinstance(action, n.Effect)]
        hidden = [block for block in blocks if hides_its_label(block)]
        return len(hidden) > 1 and any(map(call_graph.may_ask, hidden))

    def is_secret(self, node: n.Node) -> bool:
        return self.by_place.reaches(node) or self.by_value.reaches(node)

    def may_pick_blind(self, binder: n.Binder | None) -> bool:
        """Whether the picker may not see the pieces on offer."""
        if binder is None:
            return False
        if binder.local not in self.from_state or binder.local.type not in self.hidden_kinds:
            return False
        source = n.root_of(binder.source)
        return not (
            isinstance(source, n.StateValue)
            and isinstance(source.holder, n.Me)
            and source.variable.seen_by == "owner"
        )

    def is_placed(self, local: n.Local) -> bool:
        """Whether a local holds pieces that may be face down."""
        return local in self.by_place and t.core(local.type) in self.hidden_kinds

    def holds_placed(self, node: n.Expression) -> bool:
        return t.core(node.type) in self.hidden_kinds and self.by_place.reaches(node)

    def needs_mask(self, local: n.Local) -> bool:
        """Who knows a piece is kept with the piece. For other secrets it goes with the local."""
        is_piece = self.is_placed(local) and t.is_single(local.type)
        return local in self.by_value or (local in self.by_place and not is_piece)

    def is_by_position(self, node: n.Expression) -> bool:
        """Whether this is a piece that may be face down, in a place that all can tell."""
        is_plain = not (self.by_value.reaches(node) or self.is_by_choice(node))
        return is_plain and self.holds_placed(node)

    def is_by_choice(self, node: n.Expression, trail: frozenset[n.Local] = frozenset()) -> bool:
        """Whether others cannot tell from which places in a hidden zone these pieces come."""
        if not self.is_secret(node):
            return False
        if isinstance(node, n.LocalValue):
            local = node.local
            if local in self._picked or local not in self._sources:
                return True
            sources = [] if local in trail else self._sources[local]
            return any(self.is_by_choice(source, trail | {local}) for source in sources)
        if isinstance(node, n.Unary):
            return self.is_by_choice(node.operand, trail)
        if isinstance(node, n.ListOf):
            return any(self.is_by_choice(member, trail) for member in node.members)
        if isinstance(node, n.Nth) and not self.is_secret(node.index):
            return self.is_by_choice(node.collection, trail)
        if isinstance(node, n.BuiltinCall) and node.function in _BY_POSITION:
            return self.is_by_choice(node.arguments[0], trail)
        if isinstance(node, n.FormulaCall) and not node.formula.modifiers:
            parts = [node.formula.value, *node.arguments]
            return any(self.is_by_choice(part, trail) for part in parts)
        return not isinstance(node.type, t.Zone)


_BY_POSITION = (Builtin.TOP, Builtin.FIRST, Builtin.ONLY, Builtin.REVERSED)
