"""Warnings where the rules themselves give a secret away."""

from __future__ import annotations

from collections.abc import Iterator

import networkx as nx

from boardwright.diagnostics import Note, Report
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.clues import subjects_of
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import (
    CallGraph,
    Root,
    Unit,
    guarded,
    nodes_of,
    opening_of,
    picks_of,
)
from boardwright.rules.analysis.offers import check_blind_tests
from boardwright.rules.analysis.secrecy import Secrecy
from boardwright.rules.analysis.taint import Flow, Taint, bent_in_secret, flows_of, naming
from boardwright.rules.model import END

_LOOPS = n.For | n.While | n.Repeat | n.Each | n.Together | n.MayRepeat | n.ChooseSeveral


def check_secret_leaks(call_graph: CallGraph, secrecy: Secrecy, report: Report) -> None:
    if any(variable.is_hidden for variable in call_graph.rules.variables):
        _Leaks(call_graph, secrecy, report).check()


class _Leaks:
    def __init__(self, call_graph: CallGraph, secrecy: Secrecy, report: Report) -> None:
        self.call_graph, self.secrecy, self.report = call_graph, secrecy, report
        self.blamed: set[n.Node] = set()
        # An item held in a local has often been played by now, so it alone does not count.
        flows: list[Flow] = [
            (carrier, value)
            for carrier, value in flows_of(call_graph)
            if not isinstance(t.core(getattr(carrier, "type", t.INT)), t.Kind)
        ]
        self.flows = flows
        picks = [local for local in secrecy.concealed if not isinstance(local.type, t.Kind)]
        self.hidden = Taint(flows, lambda v: v.is_hidden, [*picks, *bent_in_secret(call_graph)])
        reveals = [
            (part, node.operands[-1])
            for node in call_graph.all_nodes()
            if isinstance(node, n.Command) and node.verb is Verb.REVEAL
            for part in n.walk(node.operands[0])
            if isinstance(part, n.StateValue)
        ]
        self.shown = {part.variable for part, _ in reveals}
        to_all = {part.variable for part, to in reveals if not _is_confided(part, to)}
        bent = bent_in_secret(call_graph, to_all)
        self.never_shown = Taint(flows, lambda v: v.is_hidden and v not in to_all, bent)
        self.unseen = Taint(flows, lambda v: v.seen_by == "nobody" and v not in self.shown, ())

    def check(self) -> None:
        in_play = self.units_in_play()
        for unit in self.call_graph.nodes:
            last = self.after_last_question(unit)
            for node, guards in guarded(nodes_of(unit)):
                if self.call_graph.asks(node):
                    self.check_question(node, guards)
                if unit in in_play and node not in last:
                    self.check_change(node, guards)
        self.check_cards()
        self.check_clues()
        check_blind_tests(self.call_graph, self.shown, self.unseen, self.report)

    def warn(self, node: n.Node, cause: n.Node, message: str, hint: str) -> None:
        if cause not in self.blamed:
            self.blamed.add(cause)
            note = Note("it depends on this", cause.span)
            self.report.warning("betrays-secret", message, node.span, hint, note)

    def check_question(self, node: n.Node, guards: tuple[n.Expression, ...]) -> None:
        """Being asked, or not, tells the others how a test on a secret came out."""
        for guard in guards:
            if not isinstance(guard.type, t.Zone) and self.hidden.reaches(guard):
                message = "whether this decision is put tells the other players a secret"
                hint = "ask always, and put the condition in a `where` or `require`"
                self.warn(node, guard, message, hint)

    def check_change(self, node: n.Node, guards: tuple[n.Expression, ...]) -> None:
        causes = [guard for guard in guards if not t.is_collection(guard.type)]
        if isinstance(node, n.Log):
            message = "whether this line is told gives a secret away"
            hint = "tell it in every case, with the secret in braces"
        elif isinstance(node, n.Assign) and not n.is_hidden_counter(node.target):
            root = n.root_of(node.target)
            assert isinstance(root, n.StateValue)
            if root.holder and self.secrecy.holds_placed(root.holder):
                return
            name = root.variable.name
            message = f"everyone sees `{name}`, so this gives a secret away"
            hint = f"`reveal` it to all if it is meant to be shown, or give `{name}` a `seen_by`"
            for key in naming(node.target):
                if self.secrecy.holds_placed(key) and isinstance(key, n.LocalValue):
                    self.check_key(node, key, message, hint)
            causes += naming(node.target)
            causes += [] if self.secrecy.holds_placed(node.value) else [node.value]
        else:
            return
        for cause in filter(self.never_shown.reaches, causes):
            self.warn(node, cause, message, hint)

    def check_key(self, node: n.Assign, key: n.LocalValue, message: str, hint: str) -> None:
        """A card that is never moved or shown in its own rule is still face down."""
        for nodes in self.call_graph.nodes.values():
            binds = any(isinstance(x, n.Binder) and x.local is key.local for x in nodes)
            if binds and not any(isinstance(x, n.Command) and _moves(x, key.local) for x in nodes):
                self.warn(node, key, message, hint)

    def check_cards(self) -> None:
        """A hidden card that asks of its own accord shows that it is there."""
        rules, call_graph = self.call_graph.rules, self.call_graph
        held = {t.core(v.type): v for v in rules.variables if v.active and v.is_hidden}
        for event in rules.symbols.events.values():
            for reaction in event.reactions:
                if (zone := held.get(reaction.item.kind)) and reaction.effect in call_graph.asking:
                    message = "this asks a question, which tells the others that the card is held"
                    hint = "put the decision in the rule that emits the event, with a `where`"
                    note = Note(f"it works while hidden in `{zone.name}`", zone.span)
                    self.report.warning("betrays-secret", message, reaction.effect.span, hint, note)
                    break
        for unit in call_graph.nodes:
            run = opening_of(unit.body) if isinstance(unit, n.Effect) else None
            if isinstance(run, n.Run) and self.hidden.reaches(run.code) and call_graph.asks(run):
                message = "what is on offer here tells the other players which card this is"
                self.warn(run, run.code, message, "`reveal` the card first")

    def check_clues(self) -> None:
        """The values that a clue leaves show what the field was compared with."""
        nodes = list(self.call_graph.all_nodes())
        reveals = [x for x in nodes if isinstance(x, n.Command) and x.verb is Verb.REVEAL]
        clues = {reveal: subjects_of(reveal, self.secrecy.hidden_kinds) for reveal in reveals}
        if not any(clues.values()):
            return
        shown = {
            part.variable
            for reveal in reveals
            for part in n.walk(reveal.operands[0])
            if isinstance(part, n.StateValue) and not clues[reveal]
        }
        picks = {pick.local for node in nodes for pick in picks_of(node)}
        flows = [flow for flow in self.flows if flow[0] not in picks]
        to_others = Taint(flows, lambda v: v.is_hidden and v not in shown, ())
        to_me = Taint(flows, lambda v: v.seen_by == "nobody" and v not in shown, ())
        for reveal in filter(clues.get, reveals):
            what, audience = reveal.operands
            is_mine = isinstance(audience, n.ListOf) and all(
                isinstance(seat, n.Me) for seat in audience.members
            )
            for part in _compared_with(what, clues[reveal]):
                if (to_me if is_mine else to_others).reaches(part):
                    message = "this clue also gives away what the field is compared with"
                    hint = "`reveal` that too, if it is meant to be shown"
                    self.warn(reveal, part, message, hint)

    def after_last_question(self, unit: Unit) -> set[n.Node]:
        """The part of the last phase's `do` that no decision can follow."""
        call_graph, graph = self.call_graph, self.call_graph.rules.graph
        if not isinstance(unit, Root) or not unit.phase or graph.nodes[unit.phase]["phase"].turns:
            return set()
        if set(graph.successors(unit.phase)) != {END}:
            return set()
        found: set[n.Node] = set()
        for node in call_graph.nodes[unit]:
            found.add(node)
            if call_graph.asks(node):
                found.clear()
        for node in call_graph.nodes[unit]:
            if isinstance(node, _LOOPS) and call_graph.may_ask([node]):
                found -= set(n.walk(node))
        return found

    def units_in_play(self) -> set[Unit]:
        """The code after which someone may still have to decide. A final reckoning may tell all."""
        call_graph, graph = self.call_graph, self.call_graph.rules.graph
        roots = [root for root in call_graph.roots if root.phase]
        asking = {root.phase for root in roots if root in call_graph.asking}
        live = {p for p in graph if p != END and asking & {p, *nx.descendants(graph, p)}}
        started: list[Unit] = [r for r in roots if r.phase in live]
        return call_graph.reached_from([*started, *(r for r in call_graph.roots if not r.phase)])


def _is_confided(secret: n.StateValue, audience: n.Expression) -> bool:
    """Whether a player shows what is theirs to one other, such as a partner."""
    sides = [secret, audience] if isinstance(audience, n.ListOf) else []
    return bool(sides) and all(any(isinstance(x, n.Me) for x in n.walk(side)) for side in sides)


def _compared_with(test: n.Node, told: list[n.Printed]) -> Iterator[n.Node]:
    """The largest parts of a clue's test that hold none of the fields told."""
    if not any(node in told for node in n.walk(test)):
        yield test
    elif test not in told:
        for part in n.children(test):
            yield from _compared_with(part, told)


def _moves(command: n.Command, local: n.Local) -> bool:
    first = command.operands[0]
    return any(isinstance(x, n.LocalValue) and x.local is local for x in n.walk(first))
