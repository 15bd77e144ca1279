"""A game whose tables are patched is the game that loading those numbers gives."""

import pickle

import pytest

import boardwright
from boardwright.api import Game, compiled
from boardwright.backends.python import print_program
from boardwright.lab.run.running import make_experiment, play
from boardwright.runtime import compiled as loading
from boardwright.runtime.retuning import retuned
from support import bundled, game_from

SHAPED = """
name: Shaped
players: 2
options: {copies: 2, reach: 3, side: 2, bonus: 1}
components:
  Card: {fields: {size: int, worth: int}, items: {ace: {size: 2, worth: 1, copies: copies}}}
  Cell: {grid: {x: 1..side, y: 1..2}}
table: {deck: {zone: Card, starts_with: all}}
player: {points: {type: int, starts_with: bonus}}
phases:
  play:
    do: |
      each
        choose n in 1..reach do me.points += n + count(Cell)
        choose n in 1..top(deck).size do me.points += n * top(deck).worth
    next: end
scoring: {categories: {points: me.points}}
"""


def assert_same(game, settings):
    patched, loaded = retuned(game, settings), game.with_settings(settings)
    assert patched.program.tables == loaded.program.tables
    assert patched.program.start == loaded.program.start
    assert [*patched.program.picks.values()] == [*loaded.program.picks.values()]
    assert print_program(patched.program) == print_program(loaded.program)
    assert Game(patched).options == Game(loaded).options
    assert patched.as_played.fingerprint == loaded.as_played.fingerprint
    return Game(patched), Game(loaded)


@pytest.mark.parametrize(
    "name",
    ["copies", "reach", "side", "bonus", "Card.ace.size", "Card.ace.worth", "Card.ace.copies"],
)
def test_each_kind_of_number_gives_the_same_game(name):
    patched, loaded = assert_same(compiled(game_from(SHAPED)), {name: "5"})
    assert patched.new_state(1).playout(1).scores == loaded.new_state(1).playout(1).scores


@pytest.mark.parametrize("agents", ["random", "greedy", "learned:games=64:seed=0"])
def test_agents_play_the_same_games_in_native_code(agents):
    numbers = {"rounds": "2", "Building.garden.points": "9", "Building.crane.cost.timber": "1"}
    sides = assert_same(compiled(bundled("harbour", backend="native")), numbers)
    run = play(make_experiment(sides, 20, agents, 1, None, False), 1, None, lambda chunk: None)
    assert not run.totals.pairs[0].change.squares.any()


def test_a_new_number_loads_nothing_here_or_in_a_worker(monkeypatch):
    game = pickle.loads(pickle.dumps(compiled(game_from(SHAPED))))
    monkeypatch.setattr(loading, "compile_rules", None)
    sent = pickle.loads(pickle.dumps(retuned(game, {"bonus": "4", "Card.ace.worth": "0"})))
    assert Game(sent).new_state(1).scores == [4, 4]


def test_a_number_out_of_range_is_refused():
    with pytest.raises(boardwright.RulesError, match=r"1\.\.9"):
        retuned(compiled(bundled("harbour")), {"rounds": "10"})
