"""What each form of expression comes to."""

import pytest

from language.box import refusal, table, trace

# The compiler works out constants itself, so most cases also read state that has changed.
SETUP = """
n = 7
move three to me.hand
move ace to me.hand
ann.coins = 2
bob.coins = 5
cat.coins = 5
Cell(3, 1).wall = true
kept = two
purse[red] = 4
purse[blue] = 1
liked = [blue, red]
"""
RULES = """
components:
  Cell:
    grid: {x: 1..4, y: 1..3}
    state: {wall: false}
table:
  kept: optional Card
  lost: optional Card
  maybe: optional int
  purse: int per Colour
  liked: set of Colour
formulas:
  double(c Card): 2 * c.rank
  beats(c Card, other Card): c.rank > other.rank
  dozen: 12
  ranks(p Player): c.rank for c in p.hand
  total(cards set of Card): sum(c.rank for c in cards)
  rank_or_0(c optional Card): c.rank if c else 0
"""


def cases(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    "case",
    cases("""
    2 + 3 * 4                                             -> 14
    (n + 3) * 4                                           -> 40
    n - 3 - 2                                             -> 2
    n // 2                                                -> 3
    -n // 2                                               -> -4
    -7 // 2                                               -> -4
    n // -2                                               -> -4
    -n % 3                                                -> 2
    n % -3                                                -> -2
    20 // n * n + 20 % n                                  -> 20
    abs(3 - n)                                            -> 4
    1 if n > 7 else 2 if n == 7 else 3                    -> 2
    lost.rank if lost else 9                              -> 9
    count(1..n)                                           -> 7
    count(n..1)                                           -> 0
    sum(n - 9..n - 6)                                     -> -2
    count(Card) + count(Colour) + count(players)          -> 10
    count(me.hand)                                        -> 2
    count(neutrals)                                       -> 0
    count([n, n, 1])                                      -> 3
    sum(1 for c in Card)                                  -> 4
    sum(c.rank for c in deck where c.rank > 9)            -> 0
    sum(purse)                                            -> 5
    purse[green]                                          -> 0
    sum(a * b for a in 1..3, b in a..3)                   -> 25
    count(a for a in Card, b in Card where a.beats(b))    -> 6
    min(c.rank for c in deck)                             -> 2
    max(p.coins for p in players)                         -> 5
    max(-p.coins for p in players)                        -> -2
    min(n, 9, 8) + max(n, 9)                              -> 16
    [5, n, 6][1]                                          -> 7
    count(deck + deck) + count(Colour + red)              -> 5
    (3..9)[n - 5]                                         -> 5
    deck[0].rank                                          -> 2
    first(me.hand).rank                                   -> 3
    top(me.hand).rank                                     -> 1
    top(c in Card where c.colour == red).rank             -> 3
    only(c in deck where c.rank > 2).rank                 -> 4
    (lost or kept).rank                                   -> 2
    (kept or four).rank                                   -> 2
    (lost or top(pile) or four).rank                      -> 4
    maybe or n                                            -> 7
    first(k in 0..n where k < 3) or 9                     -> 0
    kept.double + double(four) + dozen                    -> 24
    sum(me.ranks) + total(deck) + total(ace..two)         -> 13
    rank_or_0(lost) + rank_or_0(kept) + lost.rank_or_0    -> 2
    cat.seat                                              -> 2
    Cell(n - 4, 2).x                                      -> 3
    cell_4_3.y                                            -> 3
    count(rays(cell_1_1, straight))                       -> 5
    count(rays(cell_2_2, around))                         -> 9
    count(c in rays(cell_1_1, straight) while not c.wall) -> 3
    count(c in rays(cell_1_1, straight) until c.wall)     -> 4
    count(rays(cell_1_1, [step(2, 1)]))                   -> 1
    count(rays(cell_1_1, [-step(0, 1)]))                  -> 0
    count(c in rays(cell_1_1, straight) until c.wall where c.y == 1) -> 2
    count(most(p.coins for p in players where p.coins > 9)) -> 0
    """),
)
def test_number(case):
    expression, _, expected = case.rpartition("->")
    assert trace(f"{SETUP}trace = {expression}", RULES) == int(expected)


@pytest.mark.parametrize(
    "condition",
    cases("""
    n == 7 and n != 8 and n < 8 and n <= 7 and n > 6 and n >= 7
    n == 7 or n == 1 and n == 2
    not n == 8
    not (not n == 7 and n == 8)
    n in 1..3 + 4 and n not in 8..9
    red < blue and kept.colour > red
    kept and not lost and lost == none and kept != none
    kept == two and lost != two and lost not in deck
    me.hand and not pile and liked and not 3..1
    first(k in 0..n where k < 3)
    not lost or lost.rank > 0
    not (lost and lost.rank > 0)
    ace in me.hand and two not in me.hand and kept in deck
    red in liked and green not in liked
    three in two..four and ace not in two..four
    any(c.rank == 4 for c in deck) and not any(c.rank == 1 for c in deck)
    all(c.rank % 2 == 0 for c in deck) and not all(p.hand for p in players)
    all(c.rank == 9 for c in pile) and not any(c.rank == 9 for c in pile)
    not first(pile) and not top(pile) and not only(pile) and not only(deck)
    kept.beats(ace) and not beats(kept, four)
    next(cat) == ann and previous(me) == cat and start_player == players[0]
    Card.ace == ace and Colour.red == red and Player.bob == bob
    (pile or me.hand) == true
    """),
)
def test_true(condition):
    assert trace(f"{SETUP}if {condition} do trace = 1", RULES) == 1


@pytest.mark.parametrize(
    "case",
    cases("""
    c.rank for c in Card                                -> 1234
    c.rank for c in me.hand                             -> 31
    c.rank for c in two..four                           -> 234
    c.rank for c in four..two                           -> 0
    c.rank for c in kept..three                         -> 23
    c.rank for c in [four, kept, ace]                   -> 421
    c.rank for c in Card - two                          -> 134
    c.rank for c in Card - me.hand                      -> 24
    c.rank for c in me.hand + four                      -> 314
    c.rank for c in me.hand + deck                      -> 3124
    c.rank for c in (c in me.hand where c.rank > 0)     -> 31
    c.rank for k in liked, c in Card where c.colour == k -> 134
    c.rank for k in green..blue, c in Card where c.colour == k -> 24
    c.rank for c in (deck if n > 7 else me.hand)        -> 31
    c.rank for c in most(c.rank % 2 for c in me.hand + deck) -> 31
    p.seat + 1 for p in players_from(bob)               -> 231
    p.seat + 1 for p in players - me                    -> 23
    p.seat + 1 for p in most(q.coins for q in players_from(cat)) -> 32
    c.y for c in Cell where c.x <= 2                    -> 123123
    c.x for c in rays(cell_4_1, [step(-1, 0)])          -> 321
    k in 1..n where k % 3 == 1                          -> 147
    (1..4) - [n - 5]                                    -> 134
    """),
)
@pytest.mark.parametrize(
    "form", ["for x in ({}) do note(x)", "let xs = {}\nfor x in xs do note(x)"]
)
def test_order(case, form):
    collection, _, expected = case.rpartition("->")
    assert trace(SETUP + form.format(collection), RULES) == int(expected)


@pytest.mark.parametrize(
    ("expression", "code"),
    [
        ("n / 2", "syntax"),
        ("1 if 1 < n < 9 else 0", "syntax"),
        ("1 if n else 0", "wrong-type"),
        ("1 if kept == red else 0", "wrong-type"),
        ("n + true", "wrong-type"),
        ("deck", "wrong-type"),
        ("none", "wrong-type"),
        ("double(ace, two)", "argument-count"),
        ("2147483648", "out-of-range"),
    ],
)
def test_refused(expression, code):
    assert refusal(f"trace = {expression}", RULES) == code


def test_a_line_goes_on_after_a_comma_and_inside_brackets():
    code = """
        for a in 1..2,   # a comment
            b in 3..4
          note(a
            + b)
        """
    assert trace(code) == 4556


def test_any_collection_serves_as_a_set():
    assert table("liked = (c.colour for c in deck where c.rank != 2)", RULES)["liked"] == [
        "red",
        "blue",
    ]
