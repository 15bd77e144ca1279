"""Parts of secrets: what a clue tells, to whom, and for how long."""

import json

import pytest

from boardwright import RulesError
from secrecy.loading import with_code
from support import cli_json, on_back_end

BOX = """
players: [ann, bob, cat]
enums: {Good: [wood, clay]}
components:
  Suit: {items: {hearts: {}, spades: {}}}
  Card:
    fields: {rank: int, suit: Suit, needs: set of Good, price: int per Good}
    items:
      a: {rank: 1, suit: hearts, needs: wood, price: 2 wood}
      b: {rank: 2, suit: hearts, needs: wood + clay, price: clay}
      c: {rank: 3, suit: spades, needs: clay, price: 3 wood}
      d: {rank: 4, suit: spades}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  pile: {zone: Card}
player:
  hand: {zone: Card, seen_by: owner}
  row: {zone: Card, seen_by: others}
  brow: {type: 0..9, seen_by: others}
  said: 0
"""
PAUSE = "\nas cat do choose n in 1..2 do me.said = n\n"


def after(code, *steps, box=BOX):
    state = with_code(box, "shuffle deck\n" + code + PAUSE).new_state(chance="manual")
    for step in steps:
        state.apply(step)
    return state


def clues(state, seat, zone):
    return state.view(seat)["clues"].get(zone)


@pytest.mark.parametrize(
    ("told", "left"),
    [
        ("top(deck).rank", {"rank": [2]}),
        ("top(deck).rank == 1", {"rank": [2, 3, 4]}),
        ("top(deck).rank < 3", {"rank": [1, 2]}),
        ("top(deck).rank not in 2..3", {"rank": [2, 3]}),
        ("top(deck).rank % 2", {"rank": [2, 4]}),
        ("max(top(deck).rank, 3)", {"rank": [1, 2, 3]}),
        ("top(deck).suit", {"suit": ["hearts"]}),
        ("top(deck).suit == spades", {"suit": ["hearts"]}),
        ("top(deck).needs", {"needs": [["wood", "clay"]]}),
        ("clay in top(deck).needs", {"needs": [["wood", "clay"], ["clay"]]}),
    ],
)
def test_a_clue_leaves_the_values_that_give_the_same_answer(told, left):
    state = after(f"reveal {told} to ann", "b")
    assert clues(state, 0, "deck") == [{}, {}, {}, left]
    assert clues(state, 1, "deck") is None


NESTED = """
players: [ann, bob, cat]
enums: {Good: [wood, clay]}
components:
  Hue: {items: {red: {}, black: {}}}
  Suit:
    fields: {hue: Hue, worth: int, gives: set of Good}
    items:
      hearts: {hue: red, worth: 1, gives: wood + clay}
      gems: {hue: red, worth: 2, gives: wood}
      spades: {hue: black, worth: 2, gives: clay + wood}
  Tile: {fields: {weight: int}, items: {t1: {weight: 1}, t2: {weight: 2}, t3: {weight: 1}}}
  Card:
    fields: {rank: int, suit: Suit, trump: optional Suit, tile: optional Tile, by: Suit per Good}
    items:
      a: {rank: 0, suit: hearts, trump: gems, tile: t1, by: {wood: hearts, clay: gems}}
      b: {rank: 2, suit: gems, tile: t3, by: {wood: hearts, clay: hearts}}
      c: {rank: 3, suit: spades, trump: spades, tile: t2, by: {wood: gems, clay: gems}}
      d: {rank: 4, suit: spades, trump: hearts, by: {wood: gems, clay: gems}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  bag: {zone: Tile, seen_by: nobody, starts_with: all}
  scales: {zone: Tile}
player:
  said: 0
"""
WOOD_IS_HEARTS = [{"wood": "hearts", "clay": "gems"}, {"wood": "hearts", "clay": "hearts"}]


@pytest.mark.parametrize(
    ("told", "card", "left"),
    [
        ("top(deck).suit.hue", "a", {"suit": ["hearts", "gems"]}),
        ("top(deck).suit.gives", "a", {"suit": ["hearts", "spades"]}),
        ("top(deck).by[wood]", "a", {"by": WOOD_IS_HEARTS}),
        ("top(deck).trump", "b", {"trump": [None]}),
        ("top(deck).tile", "d", {"tile": [None]}),
        ("top(deck).trump.worth", "a", {"trump": ["gems", "spades"]}),
        ("top(deck).tile.weight", "a", {"tile": ["t1", "t3"]}),
        ("4 // top(deck).rank", "c", {"rank": [3, 4]}),
        ("top(scales).weight < top(deck).rank", "c", {"rank": [2, 3, 4]}),
    ],
)
def test_a_clue_through_other_items_is_to_the_card(told, card, left):
    state = after(f"move t1 to scales\nreveal {told} to ann", card, box=NESTED)
    assert clues(state, 0, "deck") == [{}, {}, {}, left]
    assert clues(state, 0, "bag") is None


SITES = """
players: [ann, bob, cat]
components:
  Site: {grid: {column: 1..3, row: 1..1}}
  Card:
    fields: {rank: int, site: optional Site, spare: optional int}
    items:
      a: {rank: 0}
      b: {rank: 1, site: site_1_1, spare: 1}
      c: {rank: 2, site: site_2_1, spare: 9}
      d: {rank: 4, site: site_3_1}
  Law:
    fields: {share: formula(k int) int}
    items: {tithe: {share: 12 // k, modify: {taxed: value // k}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  laws: {zone: Law, active: true, starts_with: all}
player:
  said: 0
formulas:
  share(k int): 12 // k
  shares(k int): sum(share(k) for p in players)
  column_of(s optional Site): s.column
  small(k 1..3): k
  is_spare(k optional 1..3): k != none
  prize(k int): "[5, 5, 7][k]"
  column(k int): Site(k, 1).column
  taxed(k int): 12
  by_law(k int): tithe.share(k)
"""


@pytest.mark.parametrize("backend", ["python", "native"])
@pytest.mark.parametrize(
    ("told", "card", "left"),
    [
        ("share(x.rank) > 5", "c", {"rank": [1, 2]}),
        ("shares(x.rank) > 15", "d", {"rank": [4]}),
        ("column_of(x.site) < 3", "c", {"site": ["site_1_1", "site_2_1"]}),
        ("small(x.rank) > 0", "c", {"rank": [1, 2]}),
        ("is_spare(x.spare)", "a", {"spare": [None]}),
        ("prize(x.rank)", "b", {"rank": [0, 1]}),
        ("column(x.rank) > 0", "c", {"rank": [1, 2]}),
        ("min(1..x.rank)", "c", {"rank": [1, 2, 4]}),
        ("taxed(x.rank) < 7", "c", {"rank": [2, 4]}),
        ("by_law(x.rank) < 7", "c", {"rank": [2, 4]}),
        ("neighbours(x.site)", "b", {"site": ["site_1_1", "site_3_1"]}),
        ("offset(x.site, step(2, 0))", "c", {"site": ["site_2_1", "site_3_1"]}),
    ],
)
def test_a_value_with_which_a_clue_would_fail_is_ruled_out(told, card, left, backend):
    game = with_code(SITES, f"shuffle deck\nlet x = top(deck)\nreveal {told} to ann{PAUSE}")
    state = on_back_end(game, backend).new_state(chance="manual")
    state.apply(card)
    assert clues(state, 0, "deck") == [{}, {}, {}, left]


def test_a_clue_still_fails_on_the_cards_own_value():
    with pytest.raises(RulesError, match="divides by zero"):
        after("reveal shares(top(deck).rank) to ann", "a", box=SITES)


def test_showing_an_item_that_no_zone_holds_leaves_a_known_card_in_its_place():
    code = "reveal top(deck) to players\nreveal Suit to players\nann.said = top(deck).rank"
    state = after(code, "a", box=NESTED)
    assert state.current_player == 2 and "hearts shown" in state.log(0)


def test_one_entry_of_a_field():
    state = after("reveal top(deck).price[wood] > 1 to ann", "a")
    assert clues(state, 0, "deck")[-1] == {"price": [{"wood": 2}, {"wood": 3}]}


def test_a_clue_goes_with_its_card_until_it_is_shuffled():
    code = "reveal top(deck).rank to ann\ndraw 2 from deck to bob.hand"
    assert clues(after(code, "c", "a"), 0, "bob.hand") == [{}, {"rank": [3]}]
    assert clues(after(code + "\nshuffle bob.hand", "c", "a"), 0, "bob.hand") is None


def test_a_card_played_from_a_hand_may_be_any_that_it_fits():
    code = (
        "draw 1 from deck to bob.hand\nreveal top(bob.hand).suit to ann\n"
        "draw 2 from deck to bob.hand\nas bob do choose card in me.hand do move card to pile"
    )
    one, other = after(code, "a", "b", "c", "a"), after(code, "b", "a", "c", "a")
    assert one.view(0) == other.view(0) and clues(one, 0, "bob.hand") is None
    assert clues(after(code, "a", "b", "c", "c"), 0, "bob.hand") == [{}, {"suit": ["hearts"]}]


def test_a_clue_to_a_picked_card_does_not_say_which():
    code = (
        "draw 1 from deck to bob.hand\nreveal bob.hand to ann\ndraw 1 from deck to bob.hand\n"
        "as bob do choose card in me.hand do reveal card.suit to ann"
    )
    one, other = after(code, "a", "b", "a"), after(code, "a", "b", "b")
    assert one.view(0) == other.view(0) and one.log(0) == other.log(0)
    assert clues(after(code, "a", "c", "c"), 0, "bob.hand") == [{"suit": ["spades"]}, {}]


def test_those_who_see_a_card_are_shown_only_the_clues_that_all_were_given():
    code = "draw 1 from deck to ann.row\nreveal top(ann.row).suit to players\n"
    state = after(code + "reveal top(ann.row).rank to ann", "c")
    assert clues(state, 0, "ann.row") == [{"rank": [3], "suit": ["spades"]}]
    assert clues(state, 1, "ann.row") == [{"suit": ["spades"]}]


def test_a_sample_keeps_no_clue_that_only_others_were_given():
    state = after("reveal top(deck).rank to ann", "b")
    assert clues(state.sample(1, 1), 0, "deck") is None


def test_a_log_shows_a_field_to_those_who_were_told_it():
    state = after('reveal top(deck).rank to ann\nlog "it is {top(deck).rank}"', "b")
    assert "it is 2" in state.log(0) and "it is hidden" in state.log(1)
    assert "hidden in deck: rank is 2" in state.log(0)
    assert not any("rank" in line for line in state.log(1))


def test_a_number_that_all_but_its_owner_see():
    state = after("chance n in 1..3 do ann.brow = n", "2")
    assert [state.view(seat)["players"][0]["brow"] for seat in range(3)] == [{"hidden": {}}, 2, 2]


def test_a_clue_to_an_open_card_is_no_fault():
    open_box = BOX.replace("Card, seen_by: nobody", "Card").replace("Card, seen_by: owner", "Card")
    state = after(
        "reveal top(deck).rank to ann", box=open_box.replace("Card, seen_by: others", "Card")
    )
    assert "clues" not in state.view(0)


@pytest.mark.parametrize(
    ("told", "message"),
    [
        ("top(deck).rank > first(deck).rank", "one field of one item"),
        ("count(deck) > 1", "a clue tests one field"),
        ("any(x.rank > 1 for x in deck)", "a clue tests one field"),
    ],
)
def test_what_is_no_clue_is_refused(told, message):
    with pytest.raises(RulesError, match=message):
        after(f"reveal {told} to ann")


@pytest.mark.parametrize("agent", ["greedy", "mcts:iterations=30", "learned"])
def test_agents_act_on_clues(agent, tmp_path):
    """Without them, the one card in three is found a third of the time."""
    rules = {
        "players": 2,
        "components": {"Card": {"grid": {"rank": "1..3"}}},
        "table": {"deck": {"zone": "Card", "seen_by": "nobody", "starts_with": "all"}},
        "player": {"row": {"zone": "Card", "seen_by": "others"}, "found": 0},
        "phases": {
            "play": {
                "do": "shuffle deck; draw 3 from deck to p0.row\n"
                "for card in p0.row do reveal card.rank == 1 to players\n"
                "as p0 do choose card in me.row do me.found = 1 if card.rank == 1 else -1\n",
                "next": "end",
            }
        },
        "scoring": {"categories": {"found": "me.found"}},
    }
    (path := tmp_path / "find.yaml").write_text(json.dumps(rules))
    if agent == "learned":
        cli_json("train", path, "--out", tmp_path / "p", "--games", "3000", "--jobs", "1")
        agent += f":file={tmp_path / 'p'}"
    found = cli_json("simulate", path, "--agents", agent, "--games", "60", "--seed", "1")
    assert found["seats"][0]["win_rate"] > 0.95
