"""Machine code counts lines by bits, and searches short runs without branches."""

import random

import pytest

from boardwright import RulesError
from boardwright.api import compiled
from support import game_from, on_back_end

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-2, 1), (0, 0)]
TESTS = {
    "c.tint == cell.tint": lambda own, other: other == own,
    "c.tint != 1": lambda own, other: other != 1,
    "not c.is_lit": lambda own, other: other != 2,
    "c.is_lit": lambda own, other: other == 2,
}
LINES = """
format: 1
name: Lines
players: 1
components:
  Cell: {{grid: {{column: 1..{columns}, row: 1..{rows}}}, state: {{tint: 0, is_lit: false}}}}
phases:
  paint:
    do: |
      for c in Cell
        each do choose n in 0..2 do c.tint = n; c.is_lit = n == 2
    next: end
formulas:
  ways: "[{ways}]"
scoring:
  categories:
"""


def on_both_back_ends(text):
    game = game_from(text)
    return game, on_back_end(game, "native")


@pytest.mark.parametrize(("columns", "rows"), [(3, 3), (7, 6), (8, 8), (1, 5), (13, 5)])
def test_lines_are_as_long_as_a_walk_finds(columns, rows):
    ways = ", ".join(f"step{step}" for step in STEPS)
    text = LINES.format(columns=columns, rows=rows, ways=ways)
    for index, test in enumerate(TESTS):
        line = f"count(c in rays(cell, ways) while {test})"
        text += f"    line_{index}: sum((cell.column + 17 * cell.row) * {line} for cell in Cell)\n"
    games, rng = on_both_back_ends(text), random.Random(1)
    assert ("count_alike" in compiled(games[0]).program.functions) == (columns * rows <= 64)

    def length(board, cell, step, test):
        here, found = cell, 0
        while any(step) and (here := (here[0] + step[0], here[1] + step[1])) in board:
            if not test(board[cell], board[here]):
                break
            found += 1
        return found

    for tints in [0], [2], [0, 1, 2], [0, 2, 2, 2, 2]:
        cells = [(x + 1, y + 1) for x in range(columns) for y in range(rows)]
        board = {cell: rng.choice(tints) for cell in cells}
        expected = [
            [sum((x + 17 * y) * length(board, (x, y), s, test) for x, y in board for s in STEPS)]
            for test in TESTS.values()
        ]
        for game in games:
            state = game.new_state(1)
            for tint in board.values():
                state.apply(str(tint))
            assert list(state.categories.values()) == expected


SEARCHES = """
format: 1
name: Searches
players: 1
components:
  Cell: {grid: {column: 1..2, row: 1..4}, state: {is_lit: false}}
table: {column: 0, lowest: optional int, is_any: false, is_all: false}
phases:
  paint:
    do: |
      for row in 1..4
        each do choose n in 0..1 do Cell(2, row).is_lit = n == 1
      each do choose n in 2..3 do column = n
      let at = column
      lowest = first(row in 1..4 where Cell(at, row).is_lit)
      is_any = any(Cell(2, row).is_lit for row in 1..4)
      is_all = all(Cell(2, row).is_lit for row in 1..4)
    next: end
scoring: {categories: {points: 0}}
"""


def test_a_short_search_finds_the_first_and_keeps_its_checks():
    for game in on_both_back_ends(SEARCHES):
        for bits in range(16):
            state, lit = game.new_state(1), [bits >> row & 1 for row in range(4)]
            for flag in lit:
                state.apply(str(flag))
            with pytest.raises(RulesError, match="the column would be 3"):
                state.apply("3")
            state.apply("2")
            lowest = lit.index(1) + 1 if bits else None
            found = {"column": 2, "lowest": lowest, "is_any": any(lit), "is_all": all(lit)}
            assert state.view(0)["table"] == found


STORES = """
format: 1
name: Stores
players: 1
components:
  Cell: {grid: {column: 1..5, row: 1..2}, state: {tint: 0}}
table: {a: 0, b: 0, c: 0, d: 0}
phases:
  paint:
    turns:
      until: false
      do: |
        choose cell in Cell, n in 0..1
          cell.tint = n
          a = count(x in rays(cell_1_1, [step(1, 0)]) while x.tint == 1)
          if n == 1 do cell_2_1.tint = 1 - cell_2_1.tint
          b = count(x in rays(cell_5_1, [step(-1, 0)]) while x.tint == 0)
          cell.tint = 1 - n
          repeat 2
            let found = count(x in rays(cell_1_1, [step(1, 0)]) while x.tint == 1)
            cell_3_1.tint = 1 - cell_3_1.tint
            c = c * 5 % 1000 + found
          cell_4_1.tint = n
          cell.tint = n
          d = count(x in rays(cell_1_1, [step(1, 0)]) while x.tint != n)
    next: end
scoring: {categories: {points: 0}}
"""


def test_a_line_has_every_change_made_before_it():
    rng = random.Random(1)
    states = [game.new_state(1) for game in on_both_back_ends(STORES)]
    for _ in range(300):
        action = rng.choice(states[0].legal_actions())
        for state in states:
            state.apply(action)
        assert states[1].view(0) == states[0].view(0)
