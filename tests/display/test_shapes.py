"""Shapes, markets and crowded cells, as the terminal draws them."""

from boardwright.api import position_of
from boardwright.display.board import picture
from boardwright.display.lookup import Lookup
from boardwright.display.wording import Wording
from support import cli, game_from

RULES = """
players: [north, east, south]
components:
  Tile: {fields: {shape: set of Step}, items: {ell: {shape: X./XX, copies: 2}, arm: {shape: oX}}}
  Cell: {grid: {x: 1..3, y: 1..1}, state: {tile: optional Tile}}
table:
  market: {zone: Tile, starts_with: [ell, arm, ell]}
player:
  hand: {zone: Tile, seen_by: owner}
phases:
  play:
    do: |
      cell_2_1.tile = arm
      reveal market[1] to south
      log "{count(turned(arm.shape, 1))}"
    next: end
"""


def test_a_shape_is_drawn_in_each_quarter_turn_clockwise():
    lines = Lookup(Wording(game_from(RULES).new_state(0), 0), 80).at("ell")
    assert [line.plain.split() for line in lines if line.plain.split()[0] != "shape"] == [
        ["ell", "(Tile):", "shape", "@./XX"],
        ["@.", "X@", "XX", ".X"],
        ["XX", "X.", ".@", "@X"],
    ]


def test_a_market_keeps_its_order_and_a_grid_its_proportions():
    lines = picture(game_from(RULES).new_state(0), 0).splitlines()
    assert "  market: ell, arm, ell" in lines
    assert "  1  .    arm  ." in lines


def test_seats_that_share_a_cell_are_letters():
    rules = RULES.replace(", state: {tile: optional Tile}}", ", state: {by: optional Player}}")
    rules = rules.replace("cell_2_1.tile = arm", "nothing").replace(
        "player:", "player:\n  at: Cell"
    )
    assert "NES" in picture(game_from(rules).new_state(0), 0)


def test_only_the_whole_story_says_who_is_shown():
    lines = position_of(game_from(RULES).new_state(0)).story().lines
    (line,) = (line for line in lines if "shown" in line.read(None))
    assert (line.read(None), line.read(0)) == (
        "arm shown from market to south",
        "arm shown from market",
    )


def test_a_full_story_names_a_number_among_picks_and_ends_with_the_table(tmp_path):
    pick = "as north do choose c in Cell, turns in 2..3 do c.tile = arm"
    (path := tmp_path / "game.yaml").write_text(RULES.replace("cell_2_1.tile = arm", pick))
    told = cli("run", path, "--seed", 1, "--story", "full", "--backend", "python").stdout
    assert ", turns = " in told
    assert "market: ell, arm, ell" in told
