"""Machine code tests several cells of a long run at once."""

import random

import pytest

from boardwright import RulesError
from boardwright.api import compiled
from boardwright.backends.llvm import print_program
from support import game_from, on_back_end

ROW = """
format: 1
name: Row
players: 1
components:
  Cell: {{grid: {{column: 1..{size}, row: 1..1}}, state: {{tint: 0}}}}
table: {{limit: 0, total: 0, lowest: optional Cell}}
phases:
  paint:
    turns:
      until: false
      do: |
        choose cell in Cell where cell.tint == 0 or (cell.column > limit and cell.tint != 2)
          cell.tint += 1
          limit = cell.column
        total = sum(c.column * c.column for c in Cell where c.tint > 0 and c.column % 3 > 0)
        lowest = first(c in Cell where c.tint == 0 and c.column >= limit)
    next: end
scoring: {{categories: {{points: 0}}}}
"""


def native(text):
    game = on_back_end(game_from(text), "native")
    assert "bitcast <8 x i1>" in print_program(compiled(game).program)
    return game


@pytest.mark.parametrize("size", [16, 21, 64, 65, 131])
def test_each_cell_that_passes_comes_once_and_in_order(size):
    state, rng = native(ROW.format(size=size)).new_state(1), random.Random(size)
    tints, limit = dict.fromkeys(range(1, size + 1), 0), 0
    while list(tints.values()).count(0) > 2:
        legal = [x for x, tint in tints.items() if tint == 0 or (x > limit and tint != 2)]
        assert [str(action) for action in state.legal_actions()] == [f"cell_{x}_1" for x in legal]
        limit = rng.choice(legal)
        tints[limit] += 1
        state.apply(f"cell_{limit}_1")
        later = [f"cell_{x}_1" for x, tint in tints.items() if tint == 0 and x >= limit]
        assert state.view(0)["table"] == {
            "limit": limit,
            "total": sum(x * x for x, tint in tints.items() if tint and x % 3),
            "lowest": later[0] if later else None,
        }


CHANGES = """
format: 1
name: Changes
players: 1
components:
  Cell: {grid: {column: 1..20, row: 1..1}, state: {is_lit: false}}
table: {direct: 0, called: 0, rising: 0, share: 0}
phases:
  light:
    do: |
      each do choose n in 0..1 do cell_1_1.is_lit = n == 1
      for c in Cell
        if c.is_lit
          direct += 1
          Cell(min(20, c.column + 2), 1).is_lit = true
      for c in Cell
        if not c.is_lit do light_next(c)
      for c in Cell
        if c.column > rising do rising += 3
      share = sum(60 // (c.column - 4) for c in Cell where c.is_lit)
    next: end
effects:
  light_next(c Cell): |
    called += 1
    Cell(min(20, c.column + 2), 1).is_lit = true
scoring: {categories: {points: 0}}
"""


def test_a_test_sees_what_earlier_trips_changed_and_a_fault_still_stops_play():
    state = native(CHANGES).new_state(1)
    with pytest.raises(RulesError, match="zero"):
        state.apply("1")  # that lights the odd cells and the last, and then the second lights 4
    state = native(CHANGES.replace("c.column - 4", "c.column")).new_state(1)
    state.apply("1")
    lit = {*range(1, 20, 2), *range(4, 21, 4)}
    share = sum(60 // column for column in lit)
    assert state.view(0)["table"] == {"direct": 11, "called": 5, "rising": 21, "share": share}
