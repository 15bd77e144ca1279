"""Which rules and card texts have run in some games, and which never have."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import Span
from boardwright.language import tree as n
from boardwright.runtime.trace.narrator import Listener


class Rule(NamedTuple):
    """Rules are checked anew for each player count, but their titles and places stay the same."""

    title: str
    span: Span


class _PhaseListener(Listener):
    def phase(self, note: int) -> None:
        self.ran(note, 0)


def _rules(game: Game) -> Iterator[tuple[tuple[Any, Any], Rule]]:
    """Each rule, after the code and the item that a listener would hear of. Named formulas are
    left out: the compiler writes most of them into their callers."""
    call_graph = compiled(game).program.call_graph
    for phase in call_graph.rules.phases:
        yield (phase, None), Rule(f"phase `{phase.name}`", phase.span)
    for unit in call_graph.nodes:
        if isinstance(unit, n.Effect | n.Formula) and unit.this:
            for index, item in enumerate(unit.items):
                if item.copies:
                    title = f"`{unit.name}` of `{item.name}`"
                    yield (unit, item), Rule(title, unit.item_spans[index])
        elif isinstance(unit, n.Effect):
            yield (unit, None), Rule(unit.title, unit.span)
    for variable in call_graph.rules.variables:
        if refill := call_graph.rules.symbols.refills.get(variable):
            yield (refill, None), Rule(refill.title, refill.span)


class Coverage:
    """With `base`, the names of a base game's files, only what a variant wrote is counted."""

    def __init__(self, base: Collection[str] | None = None) -> None:
        self.rules: dict[Rule, bool] = {}
        self.base = base
        self.listed: dict[Game, list[tuple[tuple[Any, Any], Rule]]] = {}

    @property
    def never_ran(self) -> list[Rule]:
        idle = [rule for rule, ran in self.rules.items() if not ran]
        return sorted(idle, key=lambda rule: (rule.span.source.name, rule.span.line))

    def add(self, state: State) -> None:
        """Plays a finished game again, and listens, unless all its rules have run before."""
        if state.game not in self.listed:
            self.listed[state.game] = self._counted(state.game)
        if all(self.rules.get(rule) for _, rule in self.listed[state.game]):
            return
        executor, listener = compiled(state.game).executor, _PhaseListener()
        machine, program = executor.narrated_machine(), executor.program
        machine.calls["narrator"] = listener
        machine.load(executor.start)
        for step in position_of(state).history.calls()[1:]:
            machine.calls[step.call.name](*step.call.arguments)
        machine.calls["score"]()
        heard = {
            (program.notes[note], program.layout.codes.piece(this).item if this else None)
            for note, this in listener.runs
        }
        for key, rule in self.listed[state.game]:
            self.rules[rule] = self.rules.get(rule, False) or key in heard

    def merge(self, others: dict[Rule, bool]) -> None:
        """Those of another process, whose spans are copies."""
        own = {(rule.title, str(rule.span)): rule for rule in self.rules}
        for other, has_run in others.items():
            rule = own.get((other.title, str(other.span)), other)
            self.rules[rule] = self.rules.get(rule, False) or has_run

    def _counted(self, game: Game) -> list[tuple[tuple[Any, Any], Rule]]:
        if (base := self.base) is None:
            return list(_rules(game))
        counted = []
        for (code, item), rule in _rules(game):
            # A variant may have added one step to its base's effect. Items share their code.
            lines = n.walk(*code.body) if isinstance(code, n.Effect) and not item else ()
            spans = [rule.span, *(line.span for line in lines)]
            if own := [span for span in spans if not span.source.name.startswith(tuple(base))]:
                counted.append(((code, item), rule._replace(span=own[0])))
        return counted
