"""Loads and plays games by the public API alone, so these tests can judge any release."""

import tempfile
import textwrap
from functools import lru_cache
from pathlib import Path

import boardwright


@lru_cache(maxsize=64)
def game_from(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rules.yaml")
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return boardwright.load(path, backend="python")


def with_code(declarations, code):
    """A game of one phase, which runs `code`."""
    block = textwrap.indent(textwrap.dedent(code).strip("\n"), " " * 6)
    phases = f"phases:\n  play:\n    do: |\n{block}\n    next: end\n"
    return game_from(f"{textwrap.dedent(declarations).strip()}\n{phases}")


def after(game, *steps):
    """The state after these picks and chance outcomes."""
    state = game.new_state(chance="manual")
    for step in steps:
        state.apply(step)
    return state


def names(state):
    return [action.name for action in state.legal_actions()]
