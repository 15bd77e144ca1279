"""A decision with one entry is put if that rests on any card of a hand that not all have seen."""

import pytest

from secrecy.loading import with_code

HANDS = """
players: [ann, bob]
components:
  Card: {items: {ace: {}, two: {}, three: {}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
player:
  hand: {zone: Card, seen_by: owner}
scoring: {categories: {points: 0}}
"""
PLAY = """
as ann
  move ace to me.hand
  move two to me.hand
  shuffle me.hand
  {shown}
  choose n in 1..2 where n == 1 and {test} do nothing
"""


@pytest.mark.parametrize("test", ["sum(1 for c in me.hand) == 2", "any(true for c in me.hand)"])
@pytest.mark.parametrize("shown", [[], ["ace"], ["two"], ["ace", "two"]])
def test_a_walk_through_a_hand_rests_on_every_card(shown, test):
    reveals = "; ".join(f"reveal {card} to players" for card in shown) or "nothing"
    state = with_code(HANDS, PLAY.format(shown=reveals, test=test)).new_state(1)
    assert state.is_over == (len(shown) == 2)
