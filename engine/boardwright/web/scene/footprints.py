"""Which cells a pick would cover, where a shape is being laid. It is found by trying the pick, so
it holds however the rules turn, mirror or shift the shape."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.api import State, compiled, position_of
from boardwright.diagnostics import RulesError
from boardwright.session.choices import decision_point
from boardwright.session.questions import Question
from boardwright.web.scene.kit import Kit

_MOST_TRIED = 400


def footprints(question: Question, kit: Kit) -> dict[str, list[str]]:
    """By action. The later parts of its choice are made in the first way that they can be."""
    if question.count > 1 or len(question.choices) > _MOST_TRIED:
        return {}
    cells = [
        (thing, reading.address)
        for piece, thing in kit.fixed.items()
        if kit.layout.codes.piece(piece).item.kind in kit.grids
        for reading in kit.state_on(piece)
        if reading.address
    ]
    try:
        start = question.state.sample(question.seat, 0)  # what is tried must tell no secret
        before = position_of(start).snapshot.cells
        return {
            name: [*dict.fromkeys(thing for thing, at in cells if after[at] != before[at])]
            for name, end in _outcomes(start)
            if (after := position_of(end).snapshot.cells)
        }
    except RulesError:  # the move itself will tell of it
        return {}


def _outcomes(start: State) -> Iterator[tuple[str, State]]:
    later = compiled(start.game).actions.purposes.later_binders
    for action in start.legal_actions():
        state, asked = start.clone(), {decision_point(start).node}
        state.apply(action)
        while not state.is_over and (node := decision_point(state).node) in later - asked:
            asked.add(node)
            state.apply(state.legal_actions()[0])
        yield action.name, state
