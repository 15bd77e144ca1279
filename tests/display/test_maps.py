"""Hexagons, edges and corners, and a table that grows, as the terminal draws them."""

import textwrap

from boardwright.display.board import picture
from support import game_from

RULES = """
players: [ann, bob]
enums: {Man: [king, knight, rook]}
components: {%s}
player: {pawn: optional Cell}
phases:
  play:
    do: |
      %s
    next: end
"""


def drawn(components, code):
    lines = picture(game_from(RULES % (components, code)).new_state(1), 0).splitlines()
    end = next(index for index, line in enumerate(lines) if "ann" in line.split()[:1])
    return textwrap.dedent("\n".join(lines[1:end])).strip("\n").splitlines()


def test_hexagons_lean():
    cells = "Cell: {grid: {x: 1..2, y: 1..2}, hexagons: true, state: {stone: optional Player}}"
    lines = drawn(cells, "cell_1_2.stone = bob")
    assert [line[2:] for line in lines[:3]] == ["        1   2", "  2   B   .", "1   .   ."]


def test_walls_and_pawns():
    parts = "Cell: {grid: {x: 1..2, y: 1..2}}, Gap: {edges_of: Cell, state: {wall: false}}"
    lines = drawn(parts, "gap_1_1_e.wall = true; gap_2_1_n.wall = true; ann.pawn = cell_1_2")
    assert [line.strip() for line in lines[2:5]] == ["2   A   .", "---", "1   . | ."]


def test_what_a_mark_cannot_say_is_listed():
    parts = """Cell: {radius: 1, hexagons: true},
      Town: {corners_of: Cell, state: {owner: optional Player, size: 0}}"""
    lines = drawn(parts, "town_0_0_n.owner = bob; town_0_0_n.size = 2; town_0_0_ne.owner = ann")
    assert sum(line.split().count(mark) for line in lines[:15] for mark in ("B*", "A")) == 2
    assert [line.strip() for line in lines if "town" in line] == ["town_0_0_n: owner bob, size 2"]


def test_a_map_that_is_too_wide_is_listed():
    parts = """Cell: {grid: {x: 1..14, y: 1..2}, hexagons: true},
      Road: {edges_of: Cell, state: {open: false}}"""
    assert "road_3_1_e: open" in "\n".join(drawn(parts, "road_3_1_e.open = true"))


def test_only_the_used_part_of_a_wide_table_is_drawn():
    lines = drawn("Cell: {radius: 30, state: {height: 0}}", "cell_1_0.height = 7")
    assert [line.split() for line in lines] == [
        ["0", "1", "2"],
        ["1", "."],
        ["0", ".", "7", "."],
        ["-1", "."],
    ]


def test_men_are_shortened_only_to_fit():
    cells = "Cell: {grid: {x: 1..%d, y: 1..1}, state: {side: optional Player, man: optional Man}}"
    code = "for c in Cell do c.side = bob; c.man = knight"
    assert drawn(cells % 2, code)[1].split() == ["1", "bob", "knight", "bob", "knight"]
    assert drawn(cells % 9, code)[1].split() == ["1", *["Bkn"] * 9]
