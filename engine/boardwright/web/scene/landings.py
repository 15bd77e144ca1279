"""Where a piece would go that has only one move. The engine takes such a step without asking, so
the page asks instead: nobody expects a piece to move when it is taken up."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from boardwright.api import State, position_of
from boardwright.diagnostics import RulesError
from boardwright.language import tree as n
from boardwright.rules.analysis.pieces import Piece
from boardwright.session.choices import decision_point
from boardwright.session.questions import Question
from boardwright.web.scene.keys import fixed_thing
from boardwright.web.scene.kit import Kit

_MOST_TRIED = 64


class Landings:
    """`targets` has each pick of a place that is followed at once by another, with that one."""

    def __init__(self, nodes: Iterator[n.Node], kit: Kit) -> None:
        self.targets = {
            start: end
            for node in nodes
            if isinstance(node, n.Choose)
            for start, end in pairwise(_in_a_row(node))
            if start.local.type in kit.plan.drawn and end.local.type in kit.plan.drawn
        }
        self.kinds = {kind.name: kind for kind in kit.plan.drawn}

    def of(self, question: Question, binders: dict[str, n.Binder | None]) -> dict[str, str]:
        """By action, the thing that is picked next without a question."""
        ends = {name: self.targets[b] for name, b in binders.items() if b and b in self.targets}
        if not 0 < len(ends) <= _MOST_TRIED:
            return {}
        try:
            start = question.state.sample(question.seat, 0)  # what is tried must tell no secret
            found = {name: self._landing(start, name, end) for name, end in ends.items()}
        except RulesError:  # the move itself will tell of it
            return {}
        return {name: thing for name, thing in found.items() if thing}

    def _landing(self, start: State, action: str, end: n.Binder) -> str | None:
        state, seat = start.clone(), start.current_player
        state.apply(action)
        if state.current_player == seat and decision_point(state).node is end:
            return None
        kind = self.kinds[str(end.local.type)]
        for line in position_of(state).story().lines[1:2]:
            item = kind.items.get(line.parts[-1].text.rpartition(".")[2])
            if item and line.kind == "pick" and seat is not None and line.seat == seat:
                return fixed_thing(Piece(item, seat + 1 if kind.per_player else 0))
        return None


def _in_a_row(node: n.Choose) -> list[n.Binder]:
    first = node.body[0] if node.body else None
    return node.binders + (first.binders[:1] if isinstance(first, n.Choose) else [])
