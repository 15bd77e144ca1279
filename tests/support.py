"""Helpers that tests of every part share."""

import json
import random
import textwrap
from functools import cache
from pathlib import Path

from click.testing import CliRunner

import boardwright
from boardwright.api import compiled
from boardwright.cli import commands
from boardwright.files.bundled import bundled_games
from boardwright.files.document import document_from_text
from boardwright.runtime import executor
from boardwright.runtime.compiled import CompiledGame

ROOT = Path(__file__).resolve().parents[1]
BUNDLED = list(bundled_games())


@cache
def bundled(name, players=None, backend="auto"):
    """A bundled game, loaded once."""
    return boardwright.load(name, players, backend=backend)


def game_from(text, players=None, backend="python", **options):
    """A game from rules written in the test."""
    settings = {name: str(value) for name, value in options.items()}
    document = document_from_text(textwrap.dedent(text), "rules.yaml")
    return boardwright.Game(CompiledGame(document, players, settings, backend))


def on_back_end(game, backend, optimised=False):
    """The same compiled game, run by another back end. Unless `optimised`, it compiles quickly."""
    inner = object.__new__(CompiledGame)  # `copy.copy` would compile it again
    vars(inner).update(vars(compiled(game)))
    inner.executor = executor.Executor(inner.program, backend)
    inner.executor.python_code = compiled(game).executor.python_code
    if backend == "native" and not optimised:
        inner.executor.tier = executor._QUICK
    return boardwright.Game(inner)


def cli(*arguments, input=None):
    """Runs a command in this process. The result has `exit_code`, `stdout` and `stderr`."""
    return CliRunner().invoke(commands, [*map(str, arguments)], input, catch_exceptions=False)


def cli_json(*arguments, status=0):
    result = cli(*arguments, "--json")
    assert result.exit_code == status, result.output
    return json.loads(result.stdout)


def random_states(game, seed):
    """Every state of one random game, the last one too."""
    state, rng = game.new_state(seed), random.Random(seed)
    yield state.clone()
    while not state.is_over:
        state.apply(rng.choice(state.legal_actions()))
        yield state.clone()
