"""Plays a record's steps again: under the same rules, or as far as edited ones allow."""

from __future__ import annotations

import contextlib
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from boardwright import limits
from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import Diagnostic, RulesError, Source
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.position import Position, begin
from boardwright.runtime.records import Record, restore, seat_of
from boardwright.session.questions import goes_on


def name_of(step: str) -> str:
    return step.partition(": ")[2]


def state_after(game: Game, seed: int | None, steps: Sequence[str]) -> State:
    """The steps must be those of a game under these rules, up to one of its decisions."""
    inner = compiled(game)
    data = {
        "fingerprint": inner.document.fingerprint,
        "players": inner.players,
        "options": inner.settings,
        "seed": seed,
        "waiting": True,
        "steps": list(steps),
    }
    return State(game, restore(inner, Record(Source("this game", ""), data)))


def forget_earlier_stories(state: State) -> None:
    """Each position whose story was told keeps a copy, which adds up by the square of a game's
    length. An earlier one can be told again from the start."""
    step = position_of(state).history.before
    if position_of(state).history.replayed:
        while step and step.before:
            step.replayed, step = None, step.before


@dataclass(frozen=True)
class Carried:
    """A game under new rules. It has `kept` so many `of` its picks. If that is not all, `refused`
    is the step that could not be taken, and `reasons` say why."""

    state: State
    kept: int
    of: int
    refused: str | None = None
    reasons: Sequence[Diagnostic] = ()


def carried_over(game: Game, seed: int, steps: Sequence[str]) -> Carried:
    """Chance falls as it did wherever it still can. Raises `RulesError` if the setup fails."""
    picks, outcomes = _turns(steps)
    state = State(game, _with_what_fits(partial(begin, compiled(game), seed), outcomes[0]))
    told = 0
    for kept, (pick, following) in enumerate(zip(picks, outcomes[1:], strict=True)):
        reached = state
        try:
            state = _past_forced(state, pick)
            position, lines = position_of(state), position_of(state).story().lines
            if _is_offered(state, pick):
                take = partial(position.after, position.find(name_of(pick)))
                state, told = State(game, _with_what_fits(take, following)), len(lines) + 1
                forget_earlier_stories(state)
                continue
            text = f"{game.seats[seat_of(pick) or 0]}: {name_of(pick)}"
            taken = [line.kind == "pick" and line.read(None) == text for line in lines[told:]]
            if any(taken):  # it is now the only entry, so it was taken without being put
                told += taken.index(True) + 1
                continue
            asked = [each for each in (state, reached) if each.current_player == seat_of(pick)]
            reasons = asked[0].explain(name_of(pick)) if asked else []
        except RulesError as problem:
            reasons = problem.diagnostics
        return Carried(reached, kept, len(picks), pick, reasons)
    return Carried(state, len(picks), len(picks))


def _past_forced(state: State, pick: str) -> State:
    """Takes the only way at decisions that the old rules did not put, which may never end."""
    while not _is_offered(state, pick) and len(actions := state.legal_actions()) == 1:
        if state.decisions >= limits.DECISIONS:
            raise position_of(state).too_long()
        state = state.clone()
        state.apply(actions[0])
    return state


def _turns(steps: Sequence[str]) -> tuple[list[str], list[list[str]]]:
    """The picks, and the chance outcomes before the first and after each."""
    picks, outcomes = list[str](), [list[str]()]
    for step in steps:
        if seat_of(step) is None:
            outcomes[-1].append(name_of(step))
        else:
            picks.append(step)
            outcomes.append([])
    return picks, outcomes


def _is_offered(state: State, pick: str) -> bool:
    names = (action.name for action in state.legal_actions())
    return state.current_player == seat_of(pick) and name_of(pick) in names


def _with_what_fits(call: Callable[[tuple[str, ...]], Position], outcomes: list[str]) -> Position:
    """The seed settles the chance from the first outcome that cannot come about."""

    def fails(count: int) -> bool:
        try:
            call(tuple(outcomes[:count]))
        except IllegalAction:
            return True
        return False

    with contextlib.suppress(IllegalAction):
        return call(tuple(outcomes))
    fitting = bisect_left(range(1, len(outcomes)), True, key=fails)
    return call(tuple(outcomes[:fitting]))


def stops(end: State, has_news: Callable[[State], bool]) -> list[int]:
    """Where someone who steps through a game halts, as counts of steps: at each decision that
    `has_news` for them, and at the end. The picks of one set make one move."""
    steps = position_of(end).story().steps
    starts = [index for index, step in enumerate(steps) if seat_of(step) is not None]
    picks, outcomes = _turns(steps)
    position = begin(compiled(end.game), position_of(end).seed, tuple(outcomes[0]))
    found, before = [], None
    for start, pick, following in zip(starts, picks, outcomes[1:], strict=True):
        state = State(end.game, position)
        if not (before and goes_on(before, state)) and has_news(state):
            found.append(start)
        forget_earlier_stories(before := state)
        position = position.after(position.find(name_of(pick)), tuple(following))
    return [*found, len(steps)]
