"""`after`, `repetitions` and `shortfall`, and random play where a pick's test is costly."""

from collections import Counter

import pytest

from language.box import ANN, BOB, each, finish, game, refusal, start, table, trace

SPEND = """
effects:
  spend(price int): |
    require me.coins >= price
    me.coins -= price
    log "spent"
  take: draw 2 from deck to me.hand
  raise(by int): n += by
"""


def test_after_changes_nothing_and_tells_nothing():
    code = """
    me.coins = 5
    note(after(spend(2), me.coins)); note(after(spend(9), me.coins)); note(me.coins)
    note(after(take, top(me.hand).rank + count(deck))); note(count(deck))
    """
    state = finish(code, SPEND)
    assert state.view(ANN)["table"]["trace"] == 35554
    assert each(state, "hand") == [[], [], []]
    assert not any("spent" in line or "hand" in line for line in state.log(ANN))


def test_after_can_hold_possible_and_itself():
    code = """
    me.coins = 5
    choose price in 1..5 where after(spend(price), possible(spend(2)))
      note(after(spend(price), after(spend(1), me.coins)))
    """
    assert trace(code, SPEND, decisions=["ann: 1 | *2 | 3"]) == 2


def test_after_in_a_formula_and_with_an_items_code():
    more = """
    formulas: {next_n: 'after(raise(1), n)'}
    components: {Card: {fields: {gift: effect(k int)}, items: {two: {gift: n += k * this.rank}}}}
    """
    code = "note(next_n); note(after(two.gift(3), next_n)); note(after(ace.gift(3), n))"
    assert trace(code, SPEND, more) == 170


def test_inside_together_after_may_try_what_is_shared():
    state = finish("together do me.coins = after(raise(me.seat + 1), n)", SPEND)
    assert each(state, "coins") == [1, 2, 3]


def test_what_after_would_turn_up_stays_a_secret():
    hidden = """
    table: {deck: {starts_with: two}}
    player: {hand: {zone: Card, seen_by: owner}}
    effects: {lay: draw 1 from me.hand to pile}
    """
    state = finish('move ace to me.hand; log "rank {after(lay, top(pile).rank)}"', hidden)
    assert [state.log(seat)[-1] for seat in (ANN, BOB)] == ["rank 1", "rank hidden"]


@pytest.mark.parametrize(
    "effect",
    [
        "choose c in pile do move c to deck",
        "chance k in 1..2 do n = k",
        "shuffle pile",
        "draw 1 from deck to pile",
        "n = top(deck).rank",
        "if n < 3 do n += 1; tried",
    ],
)
def test_what_after_cannot_try(effect):
    assert (
        refusal("shuffle deck; n = after(tried, n)", f"effects: {{tried: '{effect}'}}") == "after"
    )


def test_after_cannot_try_itself():
    assert refusal("tried", "effects: {tried: 'n = after(tried, n)'}") == "after"


def test_after_in_a_formula_has_no_me():
    assert refusal("n = rest", SPEND, "formulas: {rest: 'after(spend(1), n)'}") == "no-player"


def turns(code, count=7):
    return f"""
    table: {{left: {count}}}
    phases: {{play: {{do: nothing, turns: {{until: left == 0, do: 'left -= 1; {code}'}}}}}}
    """


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("note(repetitions(9, left % 2))", 112233),
        ("note(repetitions(3, left % 2))", 111111),
        ("note(repetitions(9, me))", 1112223),
        ("note(repetitions(9, me, left % 2))", 1111),
        ("note(repetitions(9, deck)); move top(deck) under deck", 1111222),
        ("note(after(raise(1), repetitions(9, n))); n = 1 - n", 10203),
        ("note(repetitions(9, deck, pile)); draw 1 from deck to pile", 1111123),
    ],
)
def test_repetitions(code, expected):
    assert trace("nothing", SPEND, turns(code)) == expected


def test_a_sample_and_a_copy_remember_the_positions():
    pick = "effects: {pick: 'choose k in 0..1 do n = k; trace = repetitions(9, n)'}"
    state = start(
        "nothing", pick, turns("pick"), decisions=["ann: *0 | 1", "bob: 0 | *1", "cat: 0 | *1"]
    )
    for other in state.sample(ANN, 1), state.clone():
        other.apply("0")
        assert other.view(ANN)["table"]["trace"] == 2


@pytest.mark.parametrize(
    ("code", "more", "expected"),
    [
        ("n = repetitions(9, n)", "", "position"),
        ("nothing", turns("n = repetitions(9, repetitions(2, n))"), "position"),
        ("shuffle deck", turns("n = repetitions(9, deck)"), "position"),
        ("nothing", turns("n = repetitions(n, n)"), "not-constant"),
        ("nothing", turns("n = repetitions(0, n)"), "out-of-range"),
        ("nothing", turns("let k = 1; n = repetitions(9, k)"), "unknown-name"),
    ],
)
def test_what_is_no_position(code, more, expected):
    assert refusal(code, more or "{}") == expected


def test_a_position_holds_no_secret():
    hidden = "player: {hand: {zone: Card, seen_by: owner}}"
    assert refusal("nothing", turns("n = repetitions(9, me.hand)"), hidden) == "position"


GOODS = """
components:
  Card:
    fields: {makes: set of Colour}
    items: {ace: {makes: red + green}, two: {makes: green + blue}, three: {makes: red}}
table: {cost: {type: int per Colour, starts_with: %s}}
"""


@pytest.mark.parametrize(
    ("cost", "sources", "expected"),
    [
        ("red + green + blue", "c.makes for c in deck", 0),  # the first two must both switch
        ("2 red + green", "c.makes for c in deck", 0),
        ("2 blue", "c.makes for c in deck", 1),
        ("3 green + red", "c.makes for c in deck", 1),
        ("3 red + 2 blue", "c.makes for c in deck, k in 1..c.rank", 0),
        ("2 red + blue", "c.colour for c in pile", 3),
    ],
)
def test_shortfall(cost, sources, expected):
    assert table(f"n = shortfall(cost, ({sources}))", GOODS % cost)["n"] == expected


def test_a_surplus_of_one_good_does_not_pay_for_another():
    code = "n = shortfall((cost[g] - 2 for g in Colour), (c.makes for c in pile))"
    assert table(code, GOODS % "5 red")["n"] == 3


COSTLY = """
actions:
  turn:
    wait: n = 0
    pick: choose k in 1..12 where k != 3 and after(raise(k), n %% 3 == 0 and n < %d) do n = k
"""


def test_random_play_is_uniform_over_the_legal_picks():
    state = game("offer turn", SPEND, COSTLY % 99).new_state(1)
    ends = [state.playout(seed) for seed in range(2000)]
    counts = Counter(end.view(ANN)["table"]["n"] for end in ends)
    assert set(counts) == {0, 6, 9, 12}
    assert all(430 < count < 570 for count in counts.values())
    for end in ends[:40]:  # the story is told from the whole list
        n = end.view(ANN)["table"]["n"]
        assert (f"ann: pick {n}" if n else "ann: wait") in end.log(ANN)


@pytest.mark.parametrize(("below", "decisions"), [(7, 1), (10, 2)])
def test_random_play_knows_a_lone_legal_pick(below, decisions):
    code = f"""
    may "start" do nothing
    choose k in 1..12 where after(raise(k), n % 3 == 0 and n in 4..{below} - 1) do n = k
    """
    state = game(code, SPEND).new_state(1)
    assert {state.playout(seed).decisions for seed in range(20)} == {decisions}
