"""Warnings about what a decision offers: more than its player may know, or less than was meant."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.diagnostics import Note, Report
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import CallGraph, called_by, picks_of, zone_variables
from boardwright.rules.analysis.taint import Taint, counted_zone, given_me, is_back, is_me


def check_blind_tests(
    call_graph: CallGraph, shown: set[t.Variable], unseen: Taint, report: Report
) -> None:
    """`shown` is the state that a rule reveals, and `unseen` what follows from the rest of that
    which nobody sees."""

    def is_unseen(node: n.Node, mine: frozenset[n.Local]) -> bool:
        if counted_zone(node) is not None or is_back(node):
            return False
        if isinstance(node, n.LocalValue):
            return node.local in unseen
        if isinstance(node, n.StateValue) and node.variable not in shown:
            holder, seen_by = node.holder, node.variable.seen_by
            is_neighbour = (
                isinstance(holder, n.BuiltinCall)
                and holder.function in (Builtin.NEXT, Builtin.PREVIOUS)
                and is_me(holder.arguments[0], mine)
            )
            if {"nobody": True, "others": is_me(holder, mine), "owner": is_neighbour}.get(seen_by):
                return True
        if isinstance(node, n.FormulaCall):
            own = given_me(node.formula, node.arguments, mine)
            if is_unseen(node.formula.value, own):
                return True
        return any(is_unseen(inner, mine) for inner in n.children(node))

    for node in call_graph.all_nodes():
        zones = (pick for pick in picks_of(node) if isinstance(pick.source.type, t.Zone))
        blind = frozenset(pick.local for pick in zones if is_unseen(pick.source, frozenset()))
        for test in _tests_of(node):
            if is_unseen(test, frozenset()) or _reads_face(test, blind):
                message = "what is on offer tells the player a secret that they cannot see"
                hint = "offer all, and test it after the pick; or `reveal` it to them first"
                report.warning("betrays-secret", message, test.span, hint)


def _reads_face(test: n.Expression, cards: frozenset[n.Local]) -> bool:
    """Whether it reads a field of one of these cards that is not on its back."""

    def is_card(value: n.Expression) -> bool:
        return isinstance(value, n.LocalValue) and value.local in cards

    for node in n.walk(test) if cards else ():
        if isinstance(node, n.Printed) and is_card(node.item) and not is_back(node):
            return True
        if isinstance(node, n.FormulaCall):
            given = zip(node.formula.parameters, node.arguments, strict=False)
            if _reads_face(node.formula.value, frozenset(p for p, x in given if is_card(x))):
                return True
    return False


def _tests_of(node: n.Node) -> Iterator[n.Expression]:
    if isinstance(node, n.Require):
        yield node.condition
    for binder in picks_of(node) if isinstance(node, n.Decision) else ():
        yield from [binder.condition] if binder.condition else []
        if not isinstance(t.core(binder.source.type), t.Kind):
            yield binder.source


def check_picked_copies(call_graph: CallGraph, report: Report) -> None:
    """Like copies in a zone are one entry, so a rule must not ask where the one picked lies."""
    for node in (node for node in call_graph.all_nodes() if isinstance(node, n.Choose)):
        for binder in node.binders:
            kind, zones = t.core(binder.source.type), set(zone_variables(binder.source))
            zones = {zone for zone in zones if zone.is_zone and zone.seen_by != "others"}
            has_copies = isinstance(kind, t.Kind) and any(i.copies > 1 for i in kind.items.values())
            if zones and has_copies and (test := _place_test(node.body, binder.local, zones, [])):
                message = "like copies are offered as one, though this rule goes by their places"
                hint = "pick the place, as in `choose n in 1..4`, and take `row[n - 1]`"
                note = Note("the place counts here", test.span)
                report.warning("copies-not-items", message, binder.span, hint, note)


def _place_test(
    code: list[n.Statement] | list[n.Expression],
    pick: n.Local,
    zones: set[t.Variable],
    trail: list[n.Local],
) -> n.Node | None:
    def is_place(value: n.Node) -> bool:
        if isinstance(value, n.BuiltinCall) and value.function in (Builtin.TOP, Builtin.FIRST):
            return not zones.isdisjoint(zone_variables(value.arguments[0]))
        return isinstance(value, n.Nth) and not zones.isdisjoint(zone_variables(value.collection))

    def is_pick(value: n.Node) -> bool:
        return isinstance(value, n.LocalValue) and value.local is pick

    for node in n.walk(*code) if pick not in trail else ():
        if isinstance(node, n.Binary) and node.op in ("==", "!="):
            sides = node.left, node.right
            if any(map(is_pick, sides)) and any(map(is_place, sides)):
                return node
        elif isinstance(node, n.Call | n.FormulaCall):
            for callee in called_by(node)[:1]:
                inner = callee.body if isinstance(callee, n.Effect) else [callee.value]
                for local, given in zip(callee.parameters, node.arguments, strict=False):
                    if is_pick(given) and (
                        test := _place_test(inner, local, zones, [*trail, pick])
                    ):
                        return test
    return None
