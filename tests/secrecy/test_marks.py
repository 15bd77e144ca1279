"""Samples where a secret lies in the path that the rules took, or in marks on mixed cards."""

from collections import Counter

import pytest

from secrecy.loading import after, with_code
from support import bundled, random_states

BOX = """
players: [ann, bob]
enums: {Sign: [rock, paper, scissors]}
components:
  Card:
    fields: {rank: 1..4}
    state: {mark: 0..4, under_it: {zone: Chip}}
    items: {ace: {rank: 1}, two: {rank: 2}, three: {rank: 3}, four: {rank: 4}}
  Chip: {items: {chip: {}}}
table:
  deck: {zone: Card, seen_by: nobody%s}
  row: {zone: Card}
  chosen: optional Card
  out: 0
player:
  hand: {zone: Card, seen_by: owner}
  sign: {type: Sign, seen_by: owner}
  coins: 0..1
effects:
  wait: |
    as bob
      choose answer in 1..2 do nothing
  throw(s Sign): |
    me.coins += 1
    me.sign = s
    wait
    out = 1 if s == me.sign else 2
"""
ANN, BOB = 0, 1


def cards(code, start=", starts_with: all"):
    return with_code(BOX % start, code)


def ends(state, look, seat=BOB):
    """What `look` finds in ann's view, once bob has answered in each of some samples."""
    found = Counter()
    for seed in range(120):
        sample = state.sample(seat, seed)
        assert sample.view(seat) == state.view(seat)
        sample.apply("1")
        found[look(sample.view(ANN))] += 1
    return found


def test_the_code_behind_a_hidden_label_is_drawn_again():
    game = cards("""
        as ann
          either "rock" do throw(rock)
          or "paper" do throw(paper)
          or "leave" do nothing
        """)
    found = ends(
        after(game, "paper"), lambda view: (view["players"][ANN]["sign"], view["table"]["out"])
    )
    assert set(found) == {("rock", 1), ("paper", 1)}
    assert min(found.values()) > 40


def test_state_that_a_card_got_face_up_stays_with_its_name():
    game = cards("""
        move ace to row; ace.mark = 4; move row to deck
        shuffle deck
        draw 1 from deck to ann.hand
        for c in ann.hand do c.mark += 0
        wait
        out = ace.mark
        """)
    assert set(ends(after(game, "two"), lambda view: view["table"]["out"])) == {4}


def test_a_mark_that_follows_from_the_card_is_not_carried():
    game = cards("""
        shuffle deck
        draw 1 from deck to ann.hand
        for c in ann.hand do c.mark = c.rank
        wait
        out = sum(c.mark for c in Card)
        """)
    first, second = (
        ends(after(game, card), lambda v: v["table"]["out"]) for card in ("two", "four")
    )
    assert first == second


@pytest.mark.parametrize("drawn", ["two", "four"])
def test_a_marked_card_that_is_shuffled_back_may_be_anywhere(drawn):
    game = cards("""
        shuffle deck
        chosen = top(deck)
        shuffle deck
        draw 1 from deck to ann.hand
        wait
        out = 1 if chosen in ann.hand else 0
        """)
    assert 15 < ends(after(game, "two", drawn), lambda view: view["table"]["out"])[1] < 45


def test_what_lies_under_a_face_down_card_goes_with_its_place():
    game = cards("""
        shuffle deck
        draw 1 from deck to ann.hand
        for c in ann.hand do move chip to c.under_it
        wait
        out = sum(c.rank for c in ann.hand where c.under_it)
        """)
    assert set(ends(after(game, "two"), lambda view: view["table"]["out"])) == {1, 2, 3, 4}


def test_a_card_dealt_from_the_box_by_chance_may_be_any_in_the_box():
    state = after(cards("chance c in Card do move c to ann.hand\nwait", start=""), "two")
    assert "two" not in " ".join(state.log(BOB))
    assert len(ends(state, lambda view: view["players"][ANN]["hand"][0])) == 4


def test_a_known_card_is_taken_for_the_copy_that_is_played():
    box = BOX.replace("two: {rank: 2}", "two: {rank: 2, copies: 2}") % ", starts_with: all"
    game = with_code(
        box,
        """
        shuffle deck
        draw 1 from deck to ann.hand
        draw 1 from deck to row; move row to ann.hand
        as ann
          choose c in me.hand do move c to row
        wait
        """,
    )
    one, other = (after(game, first, "two", "two") for first in ("two", "ace"))
    assert one.view(BOB) == other.view(BOB)


def test_samples_of_a_deck_builder_keep_each_players_own_cards():
    def owned(state, seat):
        cells = state._position.seat_view(None).view()["players"][seat]
        return Counter(card for zone in cells.values() if isinstance(zone, list) for card in zone)

    for state in random_states(bundled("caravan", 2), 1):
        if state.decisions % 9 == 0:
            sample = state.sample(0, state.decisions)
            assert [owned(sample, seat) for seat in (0, 1)] == [
                owned(state, seat) for seat in (0, 1)
            ]
