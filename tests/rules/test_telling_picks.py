"""Warnings for picks that tell a secret or lose a move, and rule tests of maps and partners."""

import pytest

from support import cli, game_from

RULES = """
players: 4
components:
  Card: {grid: {rank: 1..9}, copies: 2}
  Cell: {grid: {x: 1..3, y: 1..3}, state: {owner: optional Player}}
  Gap: {edges_of: Cell}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  row: {zone: Card}
player:
  brow: {zone: Card, seen_by: others}
  hand: {zone: Card, seen_by: owner}
  points: 0
formulas:
  group(a Cell): c in region(a) while c.owner == a.owner
scoring:
  categories:
    groups: count(a in Cell where a.owner == me and a == first(c in Cell where c in a.group))
    ponds: count(a in Cell where not a.owner and all(count(neighbours(c)) == 4 for c in a.group))
phases:
  play:
    do: |
      shuffle deck
      each do draw 1 from deck to me.brow; draw 1 from deck to me.hand; draw 1 from deck to row
      each do CODE
      each do choose gap in Gap do me.points += 1
    next: end
"""
PARTNER = "reveal me.hand to next(next(me))"


@pytest.mark.parametrize(
    ("code", "warned"),
    [
        ("choose n in 1..9 where n <= top(me.brow).rank do nothing", ["betrays-secret"]),
        ("choose n in 1..9 where n <= top(deck).rank do nothing", ["betrays-secret"]),
        ("choose n in 1..9 where n <= top(next(me).brow).rank + count(deck) do nothing", []),
        ("reveal top(deck) to me; choose n in 1..9 where n <= top(deck).rank do nothing", []),
        (f"{PARTNER}; me.points = top(me.hand).rank", ["betrays-secret"]),
        ("reveal me.hand to players; me.points = top(me.hand).rank", []),
        ("choose c in row do me.points = 1 if c == top(row) else 5", ["copies-not-items"]),
        ("choose n in 1..count(row) do me.points = 1 if row[n - 1] == top(row) else 5", []),
    ],
)
def test_warnings(code, warned):
    assert [each.code for each in game_from(RULES.replace("CODE", code)).warnings] == warned


def run_test(folder, test):
    (folder / "game.yaml").write_text(RULES.replace("CODE", PARTNER))
    (folder / "game.tests.yaml").write_text(f"game: game.yaml\ntests:\n  t: {test}")
    return cli("test", folder / "game.yaml", "--backend", "python").output


@pytest.mark.parametrize(
    ("test", "said"),
    [
        (
            "{given: {table: {cell_1_2 + cell_2_1 + cell_3_2 + cell_2_3 + cell_3_3: {owner: p0}}},"
            " expect: {score: {p0: {groups: 3, ponds: 1}}}}",
            "1 passed",
        ),
        (
            "{choices: [chance: card_1, chance: card_2],"
            " expect: {clues: {p2: {p0.hand: [card_2]}, p1: {p0.hand: [hidden]}}}}",
            "1 passed",
        ),
        ("{expect: {clues: {p2: {p0.hand: [hidden]}}}}", "what is seen of card 1"),
        ("{choices: [p0: gap_2_1_w]}", "that is called `gap_1_1_e`"),
        ("{choices: [p0: 'gap_1_1_e, 2']}", "a choice of its own"),
    ],
    ids=range(5),
)
def test_rule_tests(tmp_path, test, said):
    assert said in run_test(tmp_path, test)
