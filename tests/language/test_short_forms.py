"""Blocks inside a line, any number of picks, orders backwards, and a player's own reshuffle."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from language.box import each, finish, game, refusal, trace


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("for k in 1..3 do if k != 2 do note(k); note(9)", 1939),
        ("note(1); if n > 0 do note(2); note(3)\nnote(4)", 14),
        ("if n > 0 do if n > 1 do note(1)\nelse do note(2)", 2),
        ("repeat 2 do note(1); for k in 2..3\n  note(k)\nnote(4)", 1231234),
        ("chance a in 2..2, b in (a + 1)..3 do note(a); note(b)", 23),
        ("for p in players do note(1)\nfor p in reversed(players) do note(p.seat)", 111210),
        ("for c in reversed(deck) do note(c.rank)", 4321),
    ],
)
def test_statements(code, expected):
    assert trace(code) == expected


def test_an_else_cannot_follow_a_block_inside_a_line():
    assert refusal("for k in 1..2 do if k > 1 do note(1)\nelse do note(2)") == "syntax"


@pytest.mark.parametrize(
    ("decisions", "expected"),
    [
        (["ann: 1 | 2 | 3 | *decline"], 9),
        (["ann: *1 | 2 | 3 | decline", "ann: 2 | 3 | *decline"], 1),
        (["ann: *1 | 2 | 3 | decline", "ann: *2 | 3 | decline"], 12),
        (["ann: 1 | 2 | *3 | decline"], 3),
    ],
)
def test_up_to_two(decisions, expected):
    code = "choose 0..2 of k in 1..3 do note(k)\nelse do note(9)"
    assert trace(code, decisions=decisions) == expected


def test_at_least_two():
    decisions = ["ann: *1 | 2", "ann: *2 | 3", "ann: 3 | *decline"]
    assert trace("choose 2..9 of k in 1..3 do note(k)", decisions=decisions) == 12


@pytest.mark.parametrize(("amount", "subsets"), [("0..4", 16), ("1..2", 10), ("3..9", 5)])
def test_random_play_favours_no_subset_of_any_size(amount, subsets):
    more = "scoring: {categories: {digits: trace}}"
    start = game(f"choose {amount} of k in 1..4 do note(k)", more).new_state(1)
    found = Counter(start.playout(seed).scores[0] for seed in range(1500))
    assert len(found) == subsets
    assert chisquare(list(found.values())).pvalue > 0.001


def test_a_players_own_zone_refills_for_its_owner():
    more = "player: {stack: {zone: Card, when_empty: me.coins += 1; move deck to me.stack}}"
    assert each(finish("draw 1 from bob.stack to pile", more), "coins") == [0, 1, 0]


def test_turns_may_follow_a_track():
    """Ann moves 3 a turn, bob 2 and cat 1. Whoever is furthest behind plays, the earliest first."""
    more = """
    phases:
      play:
        turns:
          until: n == 7
          do: n += 1; note(me.seat + 1); me.coins += 3 - me.seat
          next: first(most(-p.coins for p in players))
    """
    assert trace("nothing", more) == 1233231
