"""Random games, for the faults that show only in play."""

from __future__ import annotations

import shlex
import time
from collections.abc import Iterator
from dataclasses import replace

from boardwright import limits
from boardwright.checks.coverage import Coverage
from boardwright.diagnostics import Diagnostic, Note, RulesError
from boardwright.runtime.game import Game
from boardwright.runtime.state import SEED_MASK, State


def random_faults(
    game: Game, games: int, first_seed: int, max_decisions: int | None, coverage: Coverage | None
) -> Iterator[Diagnostic | None]:
    """Plays what `run` plays with seeds from `first_seed` up. Gives each game's fault or None."""
    for number in range(games):
        seed, started = (first_seed + number) & SEED_MASK, time.perf_counter()
        try:
            state = _play(game, seed, max_decisions or limits.DECISIONS)
        except RulesError as problem:
            fault = problem.diagnostics[0]
            notes = [note for note in fault.notes if note.span or "seed" not in note.message]
            repeat = Note(f"to see it happen: {run_command(game, seed, max_decisions)}")
            yield replace(fault, notes=(*notes, repeat))
        else:
            if number == 1:  # the first game also pays for compiling
                game._engine.expect((time.perf_counter() - started) * games)
            if coverage:
                coverage.add(state)
            yield None


def _play(game: Game, seed: int, last_decision: int) -> State:
    state = game.new_state(seed)
    state._play_randomly(last_decision)
    if not state.is_over:
        raise game._too_long(state._moment.snapshot.cells)
    state._results()  # scoring can fail too
    return state


def run_command(game: Game, seed: int, max_decisions: int | None) -> str:
    name = game._document.reference
    words = ["boardwright", "run", f"./{name}" if name.startswith("-") else name]
    words += ["--players", str(game.players), "--seed", str(seed)]
    for option, value in game._settings.items():
        words += ["--set", f"{option}={value}"]
    if max_decisions:
        words += ["--max-decisions", str(max_decisions)]
    return shlex.join(words)
