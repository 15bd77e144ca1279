"""What each seat sees, and simultaneous choices."""

import pytest

from boardwright import RulesError
from language.box import ANN, BOB, CAT, each, finish, follow, game, refusal, start

HIDDEN = """
table: {deck: {seen_by: nobody}}
player:
  hand: {seen_by: owner}
  bid: {type: 0..3, seen_by: owner}
"""
UNSEEN = {"hidden": {}}


def told(state, seat):
    return "\n".join(state.log(seat))


def test_sizes_and_backs_are_public():
    rules = "components: {Card: {back: [colour]}}"
    state = finish("shuffle deck; move four to me.hand", HIDDEN, rules)
    assert each(state, "hand", ANN)[ANN] == ["four"]
    assert each(state, "hand", BOB)[ANN] == [{"hidden": {"colour": "blue"}}]
    assert len(state.view(BOB)["table"]["deck"]) == 3


def test_a_decision_on_a_secret_is_always_put():
    code = """
        draw 1 from deck to me.hand
        may choose c in me.hand where c.rank == 1 do nothing
        choose c in me.hand do nothing
        choose k in 0..me.bid do nothing
        """
    finish(code, HIDDEN, decisions=["ann: *decline", "ann: *four", "ann: *0"])


def test_an_empty_pick_on_a_secret_is_put_as_decline():
    code = (
        "draw 1 from deck to me.hand\nchoose c in me.hand where c.rank == 1 do n = 1\nelse do n = 2"
    )
    assert finish(code, HIDDEN, decisions=["ann: *decline"]).view(ANN)["table"]["n"] == 2


def test_an_empty_zone_hides_nothing():
    assert finish("may choose c in me.hand do nothing", HIDDEN).decisions == 0


@pytest.mark.parametrize(("zone", "is_seen"), [("pile", True), ("deck", False)])
def test_others_see_of_a_pick_what_shows_when_its_block_ends(zone, is_seen):
    code = f"draw 2 from deck to me.hand\nchoose c in me.hand do move c to {zone}"
    state = finish(code, HIDDEN, decisions=["ann: three | *four"])
    assert "ann: four" in state.log(ANN)
    assert ("four" in told(state, BOB)) == is_seen
    assert "three" not in told(state, BOB)


def test_a_card_picked_in_secret_from_a_known_hand_is_not_named():
    code = """
        draw 2 from deck to me.hand
        reveal me.hand to bob
        choose c in me.hand do move c under deck
        """
    assert "ann: hidden" in finish(code, HIDDEN, decisions=["ann: *three | four"]).log(BOB)


def test_a_log_hides_what_its_reader_cannot_see():
    state = finish(
        'draw 1 from deck to me.hand; me.bid = 3\nlog "{top(me.hand)} for {me.bid}"', HIDDEN
    )
    assert "four for 3" in state.log(ANN)
    assert "hidden for hidden" in state.log(BOB)


def test_a_number_stored_in_a_hidden_counter_is_not_seen():
    state = finish("choose k in 2..3 do me.bid = k", HIDDEN, decisions=["ann: 2 | *3"])
    assert each(state, "bid", BOB)[ANN] == UNSEEN
    assert "3" not in told(state, BOB)


def test_a_branch_that_only_sets_a_hidden_counter_is_not_seen():
    code = 'either "low" do me.bid = 0\nor "high" do me.bid = 3'
    assert "high" not in told(finish(code, HIDDEN, decisions=["ann: low | *high"]), BOB)


@pytest.mark.parametrize(("then", "expected"), [("nothing", 2), ("me.bid = 1", UNSEEN)])
def test_a_revealed_counter_is_known_until_it_changes(then, expected):
    state = finish(f"me.bid = 2; reveal me.bid to bob; {then}", HIDDEN)
    assert each(state, "bid", BOB)[ANN] == expected
    assert each(state, "bid", CAT)[ANN] == UNSEEN


def test_a_revealed_card_is_known_until_it_is_shuffled():
    code = "reveal top(deck) to players - cat"
    state = finish(code, HIDDEN)
    assert [state.view(seat)["table"]["deck"][-1] for seat in (ANN, BOB, CAT)] == [
        "four",
        "four",
        UNSEEN,
    ]
    assert finish(f"{code}; shuffle deck", HIDDEN).view(ANN)["table"]["deck"] == [UNSEEN] * 4


def test_a_card_taken_in_the_open_stays_known():
    state = finish("draw 1 from deck to pile; move pile to me.hand", HIDDEN)
    assert each(state, "hand", BOB)[ANN] == ["four"]


def test_a_blind_pick_does_not_name_the_cards():
    state = start("draw 2 from deck to bob.hand\nchoose c in bob.hand do move c to pile", HIDDEN)
    assert all(str(action).startswith("hidden") for action in state.legal_actions())


def test_a_decision_under_an_if_on_a_secret_gets_a_warning():
    loaded = game('if me.bid > 1\n  may "gloat" do nothing', HIDDEN)
    assert "betrays-secret" in [warning.code for warning in loaded.warnings]


def test_together_each_sees_the_start_and_their_own_changes():
    code = """
        together
          me.coins += 1
          choose k in 1..2 do me.coins += 10 * k + sum(p.coins for p in players)
        """
    state = start(code, decisions=["ann: 1 | *2"])
    assert each(state, "coins", BOB) == [0, 1, 0]
    assert each(state, "coins", ANN) == [22, 0, 0]
    assert "ann" not in told(state, BOB)
    follow(state, ["bob: *1 | 2", "cat: *1 | 2"])
    assert each(state, "coins") == [22, 12, 12]
    assert "ann: 2" in state.log(BOB)


def test_together_adds_to_shared_zones_in_turn_order():
    code = """
        each do draw 1 from deck to me.hand
        start_player = bob
        together do me.coins = count(pile); move me.hand to pile
        """
    state = finish(code)
    assert state.view(ANN)["table"]["pile"] == ["three", "two", "four"]
    assert each(state, "coins") == [0, 0, 0]


@pytest.mark.parametrize("change", ["n += 1", "next(me).coins += 1", "move ace to me.hand"])
def test_together_changes_only_ones_own_state(change):
    with pytest.raises(RulesError) as caught:
        finish(f"together do {change}")
    assert caught.value.diagnostics[0].code == "together"


@pytest.mark.parametrize(
    "line",
    ["chance k in 1..2 do nothing", "as bob do nothing", "each do nothing", "shuffle me.hand"],
)
def test_together_has_no_chance_and_no_other_actor(line):
    assert refusal(f"together\n  {line}") == "together"


def test_invariants_wait_until_together_ends():
    code = 'together\n  me.coins -= 1\n  may "wait" do nothing\n  me.coins += 1'
    decisions = [f"{seat}: *wait | decline" for seat in ("ann", "bob", "cat")]
    finish(code, "invariants: {solvent: all(p.coins >= 0 for p in players)}", decisions=decisions)


@pytest.mark.parametrize("zone", ["pile", "me.shown"])
def test_a_card_laid_face_up_in_together_is_seen_though_another_picked_it_unseen(zone):
    code = f"""
        move two to ann.hand; move three to ann.hand
        together
          if me == ann do move me.hand to {zone}
          if me == bob
            choose c in ann.hand where c.rank == 2 do me.kept = c
        """
    rules = "player: {hand: {seen_by: owner}, shown: {zone: Card}, kept: optional Card}"
    state = start(code, rules)
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    for view in map(state.view, (ANN, BOB, CAT)):
        assert view["table"]["pile"] + view["players"][ANN]["shown"] == ["two", "three"]
