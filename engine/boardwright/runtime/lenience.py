"""Follows steps that were written for release 1.

There, a decision with one entry was not put if it rested only on a hidden pick, or on a local that
a hidden card had modified. And each player in a `together` drew the top card of a shuffled pile
anew. So such steps may lack a pick, or have an outcome too many."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from boardwright.compiler.layout import cells
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import tested_by
from boardwright.rules.analysis.taint import Taint
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.position import Position


def may_differ(game: CompiledGame) -> bool:
    program = game.program
    return bool(program.secrecy.from_picks.carriers) or program.layout.has_together


def rests_on_a_pick(position: Position) -> bool:
    """Whether this decision has one entry, and may be put only because a pick is hidden."""
    if position.decider is None or len(position.offered()) != 1:
        return False
    return _reads(position, position.game.program.secrecy.from_picks)


def _reads(position: Position, taint: Taint) -> bool:
    node = position.game.program.points[position.snapshot.cells[cells.POINT]].node
    return any(map(taint.reaches, tested_by(node) if isinstance(node, n.Decision) else [node]))


@dataclass(frozen=True)
class Lenience:
    """The next step may happen to name a forced pick that it was not written for. With
    `prefers_to_skip`, it is taken to be for a later decision. `only_if_sure` leaves out the picks
    that read hidden state too, which release 1 may have put."""

    prefers_to_skip: bool
    only_if_sure: bool = False

    def play(
        self,
        call: Callable[[tuple[str, ...]], Position],
        outcomes: Sequence[str],
        upcoming: tuple[int, str] | None,
    ) -> Position:
        """Makes a call with its outcomes, and then the forced picks before the `upcoming` one."""
        position, left = _with_outcomes(call, outcomes)
        while rests_on_a_pick(position):
            is_named = upcoming == (position.decider, position.offered()[0].name)
            doubt = self.only_if_sure and _reads(position, position.game.program.secrecy.from_state)
            if is_named and not left and (doubt or not self.prefers_to_skip):
                break
            position, left = _with_outcomes(partial(position.after, 0), left)
        if left:
            raise IllegalAction(f"no chance step comes here for the outcome `{left[0]}`")
        return position


AS_RELEASE_1 = Lenience(prefers_to_skip=True, only_if_sure=True)
LENIENCES = AS_RELEASE_1, Lenience(prefers_to_skip=True), Lenience(prefers_to_skip=False)


def _with_outcomes(
    call: Callable[[tuple[str, ...]], Position], outcomes: Sequence[str]
) -> tuple[Position, Sequence[str]]:
    """The call with as many outcomes as fit, and those left for the next."""
    try:
        return call(tuple(outcomes)), ()
    except IllegalAction:
        position, used = call(()), tuple[str, ...]()
    for index, outcome in enumerate(outcomes):
        try:
            position, used = call((*used, outcome)), (*used, outcome)
        except IllegalAction:
            is_repeat = position.game.program.layout.has_together and _was_sealed(position, outcome)
            if not is_repeat:
                return position, outcomes[index:]
    return position, ()


def _was_sealed(position: Position, outcome: str) -> bool:
    """Whether an outcome has come up already, and a `together` is running or has run."""
    memory = position.snapshot.cells
    has_run = memory[cells.TOGETHER_SEAT] or memory[cells.TOGETHERS]
    return bool(has_run) and f"chance: {outcome}" in position.story().steps
