"""Native code drops each check that the IR's bounds prove needless, so a wrong bound could let it
read outside its memory. Here the Python back end tests every bound and every address."""

import pytest

import boardwright
from boardwright.backends import python
from boardwright.compiler import ir
from oracle.generator.games import game_for
from support import BUNDLED, game_from, random_states


class CheckingPrinter(python._Printer):
    def source(self, functions):
        inside = "def _inside(x, low, high):\n assert low <= x <= high, (x, low, high)\n return x\n"
        # The counter of a loop that pauses is within its bounds only inside the loop.
        self.counters = {
            s.var
            for function in functions.values()
            for s in ir.statements(function.body)
            if isinstance(s, ir.Assign)
            and s.value.bounds in (ir.CELL, ir.ANY)
            and getattr(s.value, "left", None) is s.var
        }
        return inside + super().source(functions)

    def value(self, node):
        if isinstance(node, ir.Load):
            text = f"{node.memory}[_inside({self.value(node.index)}, 0, len({node.memory}) - 1)]"
        else:
            text = super().value(node)
        if isinstance(node, ir.Const) or node.bounds == ir.ANY or node in self.counters:
            return text
        return f"_inside({text}, {node.low}, {node.high})"


def play(game, seed):
    for state in random_states(game, seed):
        if state.decisions % 5 == 0:
            assert len(state.sample(0, 1).playout(1, state.decisions + 5).scores) == game.players
        if state.decisions > 500:
            break


@pytest.fixture(autouse=True)
def _checked(monkeypatch):
    monkeypatch.setattr(python, "_Printer", CheckingPrinter)


@pytest.mark.parametrize("name", [name for name in BUNDLED if "-" not in name])
def test_bundled_games(name):
    play(boardwright.load(name, backend="python"), 1)


@pytest.mark.parametrize("seed", range(10))
def test_generated_games(seed):
    game = game_from(*game_for(seed))
    for game_seed in range(4):
        try:
            play(game, game_seed)
        except boardwright.RulesError as problem:
            assert problem.diagnostics[0].line
