"""What a decision offers, when it is put, and what follows the pick."""

import pytest

from language.box import fault, refusal, start, table, trace

RULES = """
effects:
  coin: note(1)
  gain(k int): note(k)
  take: choose c in deck where c.colour == red do move c to me.hand; note(c.rank)
  lay: choose c in me.hand do move c to pile
  pay: require me.coins > 0; me.coins -= 1
  lay_or_not: |
    choose c in me.hand do move c to pile
    else do note(8)
  lay_or_pay: |
    choose c in me.hand do move c to pile
    else do pay
  late_lay: note(7); lay
  guarded_lay: if true do lay
  chatty_take: |
    let k = n + 1
    log "taking"
    require k == 1
    take
actions:
  turn: {take: take, lay: lay, rest: note(9)}
  stuck: {lay: lay, pay: pay}
  use(c Card):
    keep: note(c.rank)
    double: require c.rank < 3; note(2 * c.rank)
"""


def case(title, code, expected, *decisions):
    return pytest.param(code, decisions, expected, id=title)


def either(*entries):
    return "\n".join(
        f'{"or" if index else "either"} "{entry}" do {entry}' for index, entry in enumerate(entries)
    )


# fmt: off
CASES = [
    case("a number", "choose k in 1..3 do note(k)", 2, "ann: 1 | *2 | 3"),
    case("a negative number", "choose k in -1..1 do note(k)", -1, "ann: *-1 | 0 | 1"),
    case("a word", "choose k in Colour - green do note(1)", 1, "ann: red | *blue"),
    case("a flag", "choose yes in [true, false] do note(1 if yes else 2)", 2, "ann: true | *false"),
    case("bounds from a field", "choose c in [ace, three], k in 2..c.rank do note(k)", 2,
         "ann: *2 | 3"),
    case("a player", "choose p in players - me do note(p.seat)", 2, "ann: bob | *cat"),
    case("a number listed twice", "choose k in [2, 2, 3] do note(k)", 2, "ann: *2 | 3"),
    case("bounds from min", "n = 2\nchoose k in 1..min(n, 5) do note(k)", 2, "ann: 1 | *2"),
    case("only picks that can be completed",
         "choose a in 1..4, b in 1..4 where b > a + 1 do note(a); note(b)", 13,
         "ann: *1 | 2", "ann: *3 | 4"),
    case("three picks look ahead",
         "choose a in 1..4, b in 1..4 where b > a, c in 1..4 where c > b do note(a + b + c)", 9,
         "ann: 1 | *2"),
    case("one entry is not put", "choose k in 1..3 where k > 2 do note(k)", 3),
    case("an empty pick goes on", "lay; note(2)", 2),
    case("an empty pick runs else", "lay_or_not; note(2)", 82),
    case("else if", "choose c in pile do note(1)\nelse if n == 0 do note(2)\nelse do note(3)", 2),
    case("declining runs else", "may choose k in 1..1 do note(k)\nelse do note(5)", 5,
         "ann: 1 | *decline"),
    case("no decline after the first pick", "may choose a in 1..1, b in 2..3 do note(b)", 3,
         "ann: *1 | decline", "ann: 2 | *3"),
    case("a lone decline is not put", "may choose c in pile do note(1)\nelse do note(2)", 2),
    case("several, in one order", "choose 2 of c in Card do note(c.rank)", 24,
         "ann: ace | *two | three", "ann: three | *four"),
    case("several are all picked before the block runs",
         "choose 2 of k in 1..3 where k > n do n = 9; note(k)", 13, "ann: *1 | 2", "ann: 2 | *3"),
    case("all of several", "choose 4 of c in deck do note(c.rank)", 1234),
    case("none of several", "choose n of c in deck do note(1)\nelse do note(2)", 0),
    case("too few for several", "choose 5 of c in deck do note(1)\nelse do note(2)", 2),
    case("several declined", "may choose 2 of k in 1..3 do note(k)\nelse do note(5)", 5,
         "ann: 1 | 2 | *decline"),
    case("several begun must be finished", "may choose 2 of k in 1..3 do note(k)", 12,
         "ann: *1 | 2 | decline", "ann: *2 | 3"),
    case("either fuses and leaves out the impossible", either("coin", "take", "lay", "pay"), 3,
         "ann: coin | take ace | *take three"),
    case("either with nothing possible", either("lay", "pay") + "\nelse do note(4)", 4),
    case("a possible else makes possible", either("lay_or_not", "lay_or_pay", "coin"), 8,
         "ann: *lay_or_not | coin"),
    case("only the opening counts", either("late_lay", "guarded_lay"), 7,
         "ann: *late_lay | guarded_lay"),
    case("let, log and require stand before the opening", either("chatty_take", "coin"), 1,
         "ann: *chatty_take ace | chatty_take three | coin"),
    case("require in a branch",
         'either "a" do require n > 0; note(1)\nor "b" do note(2)', 2),
    case("a menu", "offer turn", 9, "ann: take ace | take three | *rest"),
    case("a menu with parameters", "offer use(four); offer use(two)", 44, "ann: keep | *double"),
    case("a menu with nothing possible", "offer stuck; note(2)", 2),
    case("may offer", "may offer turn\nelse do note(5)", 5,
         "ann: take ace | take three | rest | *decline"),
    case("an offer in a branch", 'either "go" do offer turn\nor "no" do offer stuck', 1,
         "ann: *go take ace | go take three | go rest"),
    case("may with a label", 'may "tip" do note(1)\nelse do note(2)', 1, "ann: *tip | decline"),
    case("a may is possible when it has nothing", 'either "a" do may lay\nor "b" do coin', 0,
         "ann: *a | b"),
    case("may with a verb", "may draw 1 from deck to pile\nnote(count(pile))", 1,
         "ann: *draw | decline"),
    case("benefits in any order, each up to its number", "may 2 coin + take", 131,
         "ann: *coin | take ace | take three | decline",
         "ann: coin | take ace | *take three | decline",
         "ann: *coin | decline"),
    case("declining ends the benefits", "may 3 coin\nnote(2)", 12,
         "ann: *coin | decline", "ann: coin | *decline"),
    case("a benefit becomes possible", "may lay + take", 1,
         "ann: *take ace | take three | decline", "ann: *lay ace | decline"),
    case("benefits with arguments", "may gain(4) + gain(5)", 5,
         "ann: gain(4) | *gain(5) | decline", "ann: gain(4) | *decline"),
    case("else after benefits, none taken", "may 2 coin\nelse do note(5)", 5,
         "ann: coin | *decline"),
    case("others decide inside a pick",
         "choose a in 1..2\n  each where me != ann\n    choose b in 3..4 do note(b)\n"
         "  note(a + me.seat)", 432,
         "ann: 1 | *2", "bob: 3 | *4", "cat: *3 | 4"),
    case("a loop's collection lasts over a decision",
         'for c in deck where c.rank < 3\n  may "lay" do move deck to pile\n  note(c.rank)', 12,
         "ann: *lay | decline", "ann: lay | *decline"),
    case("stop in a branch leaves the effect", 'may "quit" do stop\nnote(1)', 0,
         "ann: *quit | decline"),
]
# fmt: on


@pytest.mark.parametrize(("code", "decisions", "expected"), CASES)
def test_decision(code, decisions, expected):
    assert trace(code, RULES, decisions=decisions) == expected


COPIES = "components: {Card: {state: {worn: false}, items: {ace: {copies: 3}}}}"


def test_equal_copies_in_a_zone_are_one_entry():
    code = "choose c in deck where c.rank < 3 do move c to pile\nnote(count(deck))"
    assert trace(code, COPIES, decisions=["ann: *ace | two"]) == 5


def test_copies_that_differ_in_state_or_zone_are_not():
    code = "deck[0].worn = true; move deck[1] to pile\nchoose c in Card where c == ace do nothing"
    assert len(start(code, COPIES).legal_actions()) == 3


def test_several_may_be_copies_of_one_item():
    code = "choose 2 of c in deck where c.rank < 3 do move c to pile"
    assert table(code, COPIES, decisions=["ann: *ace | two"])["pile"] == ["ace", "ace"]


def test_any_copy_equals_its_name():
    code = """
        move deck[2] to pile
        note(count(c in deck where c == ace))
        if ace in pile do note(1)
        note(count(deck - ace))
        """
    assert trace(code, COPIES) == 213


@pytest.mark.parametrize("line", ["ace.worn = true", "if ace.worn do nothing", "move ace to pile"])
def test_a_name_does_not_say_which_copy(line):
    assert fault(line, COPIES).code == "which-copy"


def test_run_fuses_with_the_code_of_the_item():
    rules = """
        components:
          Card:
            fields: {ability: effect}
            items:
              ace: {ability: choose k in 1..2 do note(k)}
              two: {ability: require n > 0}
        """
    code = 'either "a" do run ace.ability\nor "b" do run two.ability'
    assert trace(code, rules, decisions=["ann: a 1 | *a 2"]) == 2


def test_an_effect_may_recurse_through_a_decision():
    rules = """
        effects:
          climb(k int): |
            may "up" do climb(k + 1)
            note(k)
        """
    state = start("climb(1)", rules)
    for _ in range(2):
        state.apply(next(a for a in state.legal_actions() if str(a) != "decline"))
    while not state.is_over:
        state.apply("decline")
    assert str(state.view(0)["table"]["trace"]).endswith("321")


def test_a_pick_among_numbers_needs_bounds():
    assert "bound" in refusal("choose k in 1..n do note(k)")
    rules = "table: {limit: {type: 0..5, starts_with: 2}}"
    assert trace("choose k in 1..limit do note(k)", rules, decisions=["ann: 1 | *2"]) == 2
