"""Random games, for the faults that show only in play."""

from __future__ import annotations

import shlex
import time
from collections.abc import Iterator
from dataclasses import replace

from boardwright import limits
from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import Diagnostic, Note, RulesError
from boardwright.runtime.position import SEED_MASK
from boardwright.validation.coverage import Coverage


def random_faults(
    game: Game, games: int, first_seed: int, max_decisions: int | None, coverage: Coverage | None
) -> Iterator[Diagnostic | None]:
    """Plays what `run` plays with seeds from `first_seed` up. Gives each game's fault or None."""
    for number in range(games):
        seed, started = (first_seed + number) & SEED_MASK, time.thread_time()
        try:
            state = _play(game, seed, max_decisions or limits.DECISIONS)
        except RulesError as problem:
            fault = problem.diagnostics[0]
            notes = [note for note in fault.notes if note.span or "seed" not in note.message]
            repeat = Note(f"to see it happen: {run_command(game, seed, max_decisions)}")
            yield replace(fault, notes=(*notes, repeat))
        else:
            if number == 1:  # the first game also pays for compiling
                compiled(game).executor.select_tier((time.thread_time() - started) * games)
            if coverage:
                coverage.add(state)
            yield None


def _play(game: Game, seed: int, last_decision: int) -> State:
    state = State(game, position_of(game.new_state(seed)).played_randomly(last_decision))
    if not state.is_over:
        raise position_of(state).too_long()
    position_of(state).results()  # scoring can fail too
    return state


def run_command(game: Game, seed: int, max_decisions: int | None) -> str:
    name = compiled(game).document.reference
    words = ["boardwright", "run", f"./{name}" if name.startswith("-") else name]
    words += ["--players", str(game.players), "--seed", str(seed)]
    for option, value in compiled(game).settings.items():
        words += ["--set", f"{option}={value}"]
    if max_decisions:
        words += ["--max-decisions", str(max_decisions)]
    return shlex.join(words)
