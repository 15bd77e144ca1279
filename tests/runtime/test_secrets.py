"""What the log tells of cards that another player has seen."""

import pytest

from support import game_from

RULES = """\
players: [ann, bob]
components: {Card: {items: {ace: {}, two: {}}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}, discards: {zone: Card}}
player: {hand: {zone: Card, seen_by: owner}}
phases:
  play:
    do: |
      as ann
        move deck to me.hand
        reveal me.hand to bob
        choose c in me.hand
          choose n in 1..2 do %s
    next: end
"""


@pytest.mark.parametrize(
    ("use", "told"), [("move c under deck", "ann: hidden"), ("move c to discards", "ann: ace")]
)
def test_a_pick_is_named_only_if_the_card_can_be_seen_when_its_block_ends(use, told):
    state = game_from(RULES % use).new_state(1)
    state.apply("ace")
    assert state.log(1)[-1] == "ann: hidden"
    state.apply("1")
    assert told in state.log(1)
    assert "ann: ace" in state.log(0)


def test_what_is_read_from_a_revealed_zone_is_told():
    state = game_from(RULES % 'log "{count(x in me.hand where x == ace)} ace"').new_state(1)
    assert state.playout(1).log(1)[-1] == "1 ace"
