"""Offers that tell a secret, or that lose a move."""

import pytest

from validation.kit import said

BOX = """\
players: 4
components: {Card: {grid: {rank: 1..9}, copies: 2}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  row: {zone: Card}
player:
  hand: {zone: Card, seen_by: owner}
  brow: {zone: Card, seen_by: others}
  points: 0
formulas:
  height(p Player): top(p.brow).rank
  price(c Card): 1 if c == first(row) else 0
phases:
  play:
    do: |
      each
        %s
      each do choose n in 1..2 do me.points += n
    next: end
"""


def warnings(code, *lines):
    found = said(BOX % "\n        ".join(lines))
    assert all(each.severity == "warning" for each in found), found
    return [each.message for each in found if each.code == code]


@pytest.mark.parametrize(
    ("test", "is_unseen"),
    [
        ("top(me.brow).rank", True),
        ("me.height", True),
        ("top(deck).rank", True),
        ("top(next(me).hand).rank", True),
        ("top(me.hand).rank", False),
        ("next(me).height", False),
        ("count(deck) + count(me.brow)", False),
    ],
)
def test_an_offer_that_rests_on_what_its_player_cannot_see(test, is_unseen):
    for choice in f"n in 1..9 where n <= {test}", f"n in 1..min(9, {test})":
        found = warnings("betrays-secret", f"choose {choice} do nothing")
        assert any("on offer" in message for message in found) == is_unseen


def test_an_offer_may_rest_on_what_was_revealed():
    choice = "choose n in 1..9 where n <= top(deck).rank do nothing"
    assert not warnings("betrays-secret", "reveal top(deck) to me", choice)


@pytest.mark.parametrize(("audience", "count"), [("next(next(me))", 1), ("players", 0)])
def test_showing_a_hand_to_a_partner_does_not_show_it_to_all(audience, count):
    lines = f"reveal me.hand to {audience}", "me.points = top(me.hand).rank"
    assert len(warnings("betrays-secret", *lines)) == count


@pytest.mark.parametrize(
    ("cost", "count"),
    [
        ("1 if c == top(row) else 5", 1),
        ("1 if row[2] != c else 5", 1),
        ("c.price", 1),
        ("c.rank", 0),
        ("1 if same(c, top(row)) else 5", 0),
    ],
)
def test_copies_that_are_priced_by_their_places(cost, count):
    found = warnings("copies-not-items", f"choose c in row do me.points = {cost}")
    assert len([message for message in found if "offered as one" in message]) == count
