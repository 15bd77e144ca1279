"""Positions that fit what one seat knows. The kernel deals them; this finds one that holds."""

from __future__ import annotations

import random

from boardwright import limits
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout import cells
from boardwright.diagnostics import RulesError, error
from boardwright.runtime.executor import Call, Snapshot
from boardwright.runtime.position import SEED_MASK, Position
from boardwright.runtime.trace.history import root


def sample(true: Position, seat: int, seed: int) -> Position:
    executor, reason, span = true.game.executor, "", None
    for attempt in range(limits.SAMPLE_TRIES):
        new_seed = mix(seed, attempt) & SEED_MASK
        try:
            snapshot = executor.run(true.snapshot.cells, Call("sample", (seat + 1, new_seed)))
            executor.check_invariants(snapshot.cells)
            if found := _matching(true, snapshot, seat, new_seed):
                return found
            reason = "each changes what the seat can do"
        except RulesError as problem:
            reason, span = problem.diagnostics[0].message, problem.diagnostics[0].span
    message = f"no sample fits what seat {seat} knows, in {limits.SAMPLE_TRIES} tries: {reason}"
    point = true.game.program.points.get(true.snapshot.cells[cells.POINT])
    asked = point.node.span if point else true.game.rules.span
    hint = "samples are random, so an invariant must not tie hidden state closely to the rest"
    raise error("no-sample", message, span or asked, hint)


def _matching(true: Position, snapshot: Snapshot, seat: int, seed: int) -> Position | None:
    memory = true.snapshot.cells
    other = Position(true.game, seed, snapshot, root(snapshot, False))
    if memory[cells.TOGETHER_SEAT]:
        if not (redone := _redo_sealed(true, other, seat, random.Random(seed))):
            return None
        other = redone
        other.history = root(other.snapshot, False)
        if other.seat_view(seat).view() != true.seat_view(seat).view():
            return None
    if not (true.is_over or other.snapshot.entries):
        return None
    if true.decider == seat:
        other.recent = true.recent
        if (
            other.snapshot.entries != true.snapshot.entries
            or memory[cells.POINT] in true.game.actions.points_with_hidden_picks
        ) and other.legal_actions() != true.legal_actions():
            return None
    other.seed = None if true.seed is None else seed
    return other


def _redo_sealed(true: Position, other: Position, seat: int, rng: random.Random) -> Position | None:
    """Plays a `together` again as far as `true`, with the seat's own picks and random others."""
    memory = true.snapshot.cells
    own = [action for picker, action in true.sealed if picker == seat]
    while True:
        now = other.snapshot.cells
        if not now[cells.TOGETHER_SEAT] or now[cells.TOGETHERS] != memory[cells.TOGETHERS]:
            return None
        if other.decider == seat and own:
            if own[0] not in other.offered():
                return None
            other = other.after(other.find(own.pop(0)))
        elif now[cells.TOGETHER_SEAT] == memory[cells.TOGETHER_SEAT]:
            return None if own or other.decider != true.decider else other
        elif other.offered():
            other = other.after(other.random_index(rng))
        else:
            return None
