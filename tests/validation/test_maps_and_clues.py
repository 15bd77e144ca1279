"""The mistakes of a first game with a map, a what-if or a clue."""

import pytest

from validation.kit import said

RULES = """\
players: 2
components:
  Cell: {grid: {x: 1..3, y: 1..3}, state: {wall: false}}
  Gap: {edges_of: Cell}
  Hex: {radius: 1, hexagons: true}
  Card: {grid: {rank: 1..4}, fields: {shape: {type: set of Step, default: XX}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  code: {type: 0..4, seen_by: nobody}
  n: 0
player:
  brow: {zone: Card, seen_by: others}
  hand: {zone: Card, seen_by: owner}
effects:
  bump: n += 1
formulas:
  is_high(c Card): c.rank > 2
phases:
  play:
    turns:
      until: n > 5
      do: |
        CODE
        choose k in 1..2 do n += k
    next: end
"""


def heard(code):
    return [x for x in said(RULES.replace("CODE", code)) if x.code != "unused"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("n = count(c in region(cell_1_1))", "write `count(region(cell_1_1))`"),
        ("n = count(gap_1_1_e.ends)", "`corners_of: Cell`"),
        ("n = count(cell_1_1.corners)", "`corners_of: Cell`"),
        ("n = count(hex_0_0.edges)", "`edges_of: Hex`"),
        ("n = longest_trail(Gap)", "`corners_of: Cell`"),
        ("n = count(region(cell_1_1, wall))", "while"),
        ("n = count(region(cell_1_1, (c in Cell where not c.wall)))", "while"),
        ("let c = cell_1_1 + step(1, 0)", "offset(cell, way"),
        ("let c = step(0, 1) + step(1, 0)", "[step(0, 1), step(1, 0)]"),
        ("let c = 2 * step(1, 0)", "offset(cell, way, 2)"),
        ("let c = offset(cell_1_1, (1, 0))", "step(1, 0)"),
        ("n = after(n += 1, n)", "under `effects`"),
        ("n = after(move deck to me.hand, n)", "under `effects`"),
        ("n = repetitions(9)", "at least 2"),
        ("n = repetitions(9, me, Cell)", "(x.wall for x in Cell)"),
        ("reveal top(deck) == card_1 to me", "as a field"),
        ("reveal top(deck).rank > 1 and top(deck).rank < 4 to me", "in 2..3"),
        ("reveal top(deck).is_high to me", "as a field"),
    ],
)
def test_an_error_says_what_to_write(code, words):
    [found] = heard(code)
    assert found.severity == "error"
    assert words in f"{found.message} {found.hint}"


@pytest.mark.parametrize(
    ("code", "is_warned"),
    [
        ("n = count(neighbours(hex_0_0, around))", True),
        ("n = count(rays(hex_0_0, straight))", True),
        ("n = count(neighbours(hex_0_0, turned(card_1.shape, 1)))", True),
        ("let s = mirrored(card_1.shape); n = count(neighbours(hex_0_0, s))", True),
        ("for way in diagonal where offset(hex_0_0, way) do bump", True),
        ("n = count(region(cell_1_1)) + (distance(hex_0_0, hex_0_1, around) or 0)", True),
        ("n = count(neighbours(hex_0_0, turned(card_1.shape, 1, hexagonal)))", False),
        ("n = count(region(cell_1_1, around)) + count(rays(hex_0_0, hexagonal))", False),
        ("n = count(region(cell_1_1)) + count(region(hex_0_0))", False),
    ],
)
def test_square_steps_among_hexagons(code, is_warned):
    assert [x.code for x in heard(code)] == ["square-steps"] * is_warned


@pytest.mark.parametrize(
    ("code", "is_warned"),
    [
        ("reveal top(deck).rank > code to me", True),
        ("let r = top(me.hand).rank; reveal top(next(me).hand).rank > r to players", True),
        ("let r = top(me.hand).rank; reveal top(next(me).hand).rank > r to me", False),
        ("reveal code to players; reveal top(deck).rank > code to me", False),
        ("reveal top(deck).rank > count(me.hand) + n to players", False),
        ("choose r in (c.rank for c in me.hand) do reveal top(deck).rank > r to players", False),
        ("choose c in me.brow where c.rank > 2 do bump", True),
        ("choose c in me.brow where c.is_high do bump", True),
        ("choose c in next(me).hand, r in 1..4 where r < c.rank do bump", True),
        ("choose 2 of c in me.brow where c.rank > 2 do bump", True),
        ("choose c in me.brow, d in me.brow where c != d do bump", False),
        ("choose c in next(me).brow where c.is_high do bump", False),
        ("choose c in me.hand where c.rank > 2 do bump", False),
    ],
)
def test_clues_and_picks_that_tell_another_secret(code, is_warned):
    assert [x.code for x in heard(code)] == ["betrays-secret"] * is_warned
