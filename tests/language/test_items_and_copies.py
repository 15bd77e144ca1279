"""`same`, `distinct`, and `==` on collections."""

import pytest

from language.box import ANN, BOB, fault, finish, refusal, table, trace

# The deck holds ace, ace, ace, two, two, three, four, from the bottom up.
COPIES = """
components:
  Card: {items: {ace: {copies: 3}, two: {copies: 2}}}
  Hut: {per_player: huts, items: {barn: {}, shed: {}}}
table: {flag: false, colours: set of Colour, marked: set of Card, piles: {zone: Card, per: Card}}
"""


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("deck[0] == deck[1]", False),
        ("same(deck[0], deck[1])", True),
        ("same(deck[0], deck[0])", True),
        ("same(deck[2], deck[3])", False),
        ("same(deck[4], two)", True),
        ("same(ace, deck[4])", False),
        ("same(top(pile), deck[0])", False),
        ("same(top(pile), top(me.hand))", True),
        ("same(top(pile), none)", True),
        ("same(ann.barn, bob.barn)", True),
        ("same(ann.barn, ann.shed)", False),
        ("same(n + 1, 1)", True),
        ("same(deck[0].colour, green)", False),
        ("colours == []", True),
        ("colours + [blue, red] == [red, blue]", True),
        ("colours + red == [red, blue]", False),
        ("[red, blue] == colours + red", False),
        ("colours != Colour", True),
        ("(c.colour for c in deck) == Colour", True),
        ("(c.rank for c in deck) == 1..4", True),
        ("(c.rank for c in deck) == 1..5", False),
        ("players_from(bob) == players", True),
        ("pile == me.hand", True),
        ("pile == deck", False),
        ("deck == Card", True),
        ("[deck[0], deck[3]] == [deck[4], deck[1], deck[2]]", True),
        ("(c in deck where c.rank < 3) == [two, ace]", True),
        ("(c in deck where c.rank < 4) == [two, ace]", False),
        ("[top(pile), deck[0]] == [deck[1]]", False),
        ("deck[1] in distinct([deck[0]])", True),
        ("count(deck - distinct([deck[0]])) == 4", True),
    ],
)
def test_comparing(condition, holds):
    assert table(f"flag = {condition}", COPIES)["flag"] is holds


@pytest.mark.parametrize(
    ("collection", "count"),
    [
        ("deck", 4),
        ("Card", 4),
        ("pile", 0),
        ("Hut", 2),
        ("[ace, deck[0], deck[1]]", 1),
        ("[top(pile), deck[0], top(me.hand), deck[1]]", 2),
        ("c.colour for c in deck", 3),
        ("c.rank % 2 - 5 for c in deck", 2),
        ("[bob, me, ann]", 2),
        ("1..9", 9),
    ],
)
def test_counting_different_members(collection, count):
    assert table(f"n = count(distinct({collection}))", COPIES)["n"] == count


def test_distinct_keeps_the_order_of_first_appearance():
    assert trace("for k in distinct([3, 1, 3, 2, 1]) do note(k)") == 312
    assert trace("move deck[3] under deck\nfor c in distinct(deck) do note(c.rank)", COPIES) == 2134


def test_an_empty_pile_counts_once():
    code = "move deck[0] to piles[ace]\nn = count(c in distinct(Card) where not piles[c])"
    assert table(code, COPIES)["n"] == 3


def test_one_distinct_inside_another():
    code = "for c in distinct(deck) do note(count(distinct(x.rank for x in deck where x != c)))"
    assert trace(code, COPIES) == 3333


def test_an_item_is_picked_once_and_stands_for_every_copy():
    code = "choose c in distinct(deck)\n  for x in deck where x == c do move x to pile"
    end = table(code, COPIES, decisions=["ann: ace | *two | three | four"])
    assert end["pile"] == ["two", "two"]


def test_a_pick_among_distinct_numbers_has_bounds():
    code = "choose k in distinct(c.rank for c in deck) do n = k"
    assert table(code, COPIES, decisions=["ann: 1 | 2 | *3 | 4"])["n"] == 3


def test_an_item_with_copies_cannot_be_moved():
    assert fault("for c in distinct(deck) do move c to pile", COPIES).code == "which-copy"
    assert table("for c in distinct(deck) do move c to pile")["deck"] == []


def test_a_log_of_them_keeps_a_hand_secret():
    code = """
    draw 5 from deck to me.hand
    log "{count(distinct(me.hand))}, {same(me.hand[2], me.hand[3])}, {me.hand == [ace]}"
    """
    hidden = "player: {hand: {seen_by: owner}}\ntable: {deck: {seen_by: nobody}}"
    end = finish(code, COPIES, hidden)
    assert end.log(ANN)[-1] == "4, true, false"
    assert end.log(BOB)[-1] == "hidden, hidden, hidden"


def test_they_can_be_worked_out_before_play():
    copies = "count(distinct([4, 4, 5])) if [1, 2, 2] == 1..2 and not same(1, 2) else 9"
    more = f"components: {{Card: {{items: {{ace: {{copies: '{copies}'}}}}}}}}"
    assert table("n = count(deck)", more)["n"] == 5


def test_a_games_own_names_win():
    own = "formulas: {'same(a int, b int)': a + b, 'distinct(a int)': 2 * a}"
    assert table("n = same(1, distinct(3))\nif pile == [] do n += 10", own)["n"] == 17
    assert table("same = 1; distinct", "table: {same: 0}\neffects: {distinct: n = 2}")["n"] == 2


@pytest.mark.parametrize(
    ("condition", "code"),
    [
        ("same(ace)", "argument-count"),
        ("same(deck[0], 1)", "wrong-type"),
        ("same(deck, ace)", "wrong-type"),
        ("deck == ace", "wrong-type"),
        ("deck == Colour", "wrong-type"),
        ("distinct(3)", "wrong-type"),
    ],
)
def test_mistakes(condition, code):
    assert refusal(f"if {condition} do n = 1") == code
