"""Statements that put no decision, with scope, `me` and names."""

import pytest

from language.box import each, finish, game, refusal, table, trace


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("n = 5; n += 3; n -= 1; note(n)", 7),
        ("nothing", 0),
        ("if n > 0 do note(1)\nelse if n == 0 do note(2)\nelse do note(3)", 2),
        ("if n > 0 do note(1); note(2)\nnote(3)", 3),
        ("while n < 3 do n += 1; note(n)", 123),
        ("repeat 0 do note(1)\nrepeat n - 2 do note(2)", 0),
        ("n = 2\nrepeat n do n += 1; note(n)", 34),
        ("n = 2\nfor k in 1..n do n = 9; note(k)", 12),
        ("let k = n\nn = 5\nnote(k + 1)", 1),
        ("let cards = deck\nmove deck to pile\nnote(count(cards))", 4),
        ("let big = c in Card where c.rank > n\nn = 3\nnote(count(big))", 4),
        ("for c in deck do move c under deck; note(c.rank)", 1234),
        ("for c in deck do move deck to pile; note(c.rank)", 1234),
        ("for k in 1..5 where k > n do n = k + 1; note(k)", 135),
        ("for a in 1..2, b in a..2 do note(a); note(b)", 111222),
        ("each where n < 2 do n += 1; note(me.seat + 1)", 12),
        ("start_player = cat\neach do note(me.seat + 1)", 312),
        ("each do start_player = next(start_player); note(me.seat + 1)", 123),
        ("as cat do note(me.seat + 1)\nnote(me.seat + 1)", 31),
        ("each\n  each do n += 1\n  note(me.seat + 1)", 123),
        ("as next(me)\n  as next(me) do note(me.seat + 1)\n  note(me.seat + 1)", 32),
        ("as start_player do start_player = bob; note(me.seat + 1)", 1),
        ("for k in 1..5\n  if k == 3 do stop\n  note(k)\nnote(9)", 12),
        ("if true do let k = 1; note(k)\nif true do let k = 2; note(k)", 12),
    ],
)
def test_control(code, expected):
    assert trace(code) == expected


def test_stop_leaves_only_its_own_effect_with_all_its_steps():
    rules = """
        effects:
          inner:
            one: each where me != ann do note(me.seat + 1); stop
            two: note(8)
        """
    assert trace("as bob do inner\nnote(me.seat + 1)", rules) == 21


def test_effects_recurse_and_keep_their_own_locals():
    rules = """
        effects:
          down(k int): |
            if k > 0 do down(k - 1)
            note(k + 1)
        """
    assert trace("down(3)", rules) == 1234


def test_an_argument_is_fixed_at_the_call():
    rules = """
        effects:
          sweep(cards set of Card, k int): |
            move deck to pile
            n = 9
            note(count(cards)); note(k)
        """
    assert trace("n = 1; sweep(deck, n)", rules) == 41


def test_a_failed_require_does_nothing():
    rules = "effects: {pay: require me.coins > 0; note(1)}"
    assert trace("pay; me.coins = 1; pay; note(2)", rules) == 12


@pytest.mark.parametrize(
    ("code", "deck", "pile"),
    [
        ("move two to pile; move ace to pile", "three four", "two ace"),
        ("move two to pile; move ace under pile", "three four", "ace two"),
        ("move ace to deck", "two three four ace", ""),
        ("move deck to pile", "", "ace two three four"),
        ("move deck to deck", "ace two three four", ""),
        ("move four to pile; move deck under pile", "", "ace two three four"),
        ("let ends = [ace, four]\nmove ends to pile", "two three", "ace four"),
        ("draw 2 from deck to pile", "ace two", "four three"),
        ("draw n - 1 from deck to pile", "ace two three four", ""),
        ("draw 9 from deck to pile", "", "four three two ace"),
    ],
)
def test_zones_run_from_the_bottom(code, deck, pile):
    found = table(code)
    assert (found["deck"], found["pile"]) == (deck.split(), pile.split())


def test_when_empty_runs_once_for_each_draw_that_finds_nothing():
    rules = "table: {deck: {when_empty: note(1); move pile to deck}}"
    state = finish("move ace to pile; draw 5 from deck to me.hand", rules)
    assert state.view(0)["table"]["trace"] == 11
    assert each(state, "hand")[0] == ["four", "three", "two", "ace"]


def test_a_shuffled_pile_gives_each_card_the_same_chance():
    state = game("shuffle deck; draw 2 from deck to pile").new_state(chance="manual")
    assert [p for _, p in state.chance_outcomes()] == [1 / 4] * 4
    state.apply("two")
    assert {str(a) for a, _ in state.chance_outcomes()} == {"ace", "three", "four"}


def test_a_card_put_on_a_shuffled_pile_is_drawn_first_and_one_put_under_last():
    code = "shuffle deck; move two to deck; move three under deck; draw 4 from deck to pile"
    loaded = game(code)
    piles = {tuple(loaded.new_state(seed).view(0)["table"]["pile"]) for seed in range(20)}
    assert piles == {("two", "ace", "four", "three"), ("two", "four", "ace", "three")}


def test_the_top_of_a_shuffled_pile_is_what_is_drawn_next():
    loaded = game("shuffle deck; n = top(deck).rank; draw 1 from deck to pile; note(pile[0].rank)")
    tables = [loaded.new_state(seed).view(0)["table"] for seed in range(30)]
    assert {(t["n"], t["trace"]) for t in tables} == {(1, 1), (2, 2), (3, 3), (4, 4)}


def test_chance_weighs_every_copy():
    rules = "components: {Card: {items: {ace: {copies: 3}}}}"
    loaded = game("chance c in deck where c.colour == red do note(c.rank)", rules)
    state = loaded.new_state(chance="manual")
    assert {str(a): p for a, p in state.chance_outcomes()} == {"ace": 3 / 4, "three": 1 / 4}
    state.apply("three")
    assert state.view(0)["table"]["trace"] == 3


def test_a_die_lands_on_every_face():
    loaded = game("chance die in 1..6 do n = die")
    assert {loaded.new_state(seed).view(0)["table"]["n"] for seed in range(60)} == {*range(1, 7)}


def test_a_name_given_inside_a_log_ends_there():
    line = 'log "{sum(k for k in 1..3)} {sum(k for k in 1..4)}"\n'
    assert "6 10" in finish(line + "for k in 1..2 do note(k)").log(1)
    assert refusal(line + "note(k)") == "unknown-name"


def test_log_fills_in_values():
    state = finish('n = 2\nlog "{me} lays {n + 1} on {top(deck)}, {red}"')
    assert "ann lays 3 on four, red" in state.log(1)


CODE_ON_CARDS = """
components:
  Card:
    fields:
      ability: effect
      gift: effect(k int)
      worth: formula(p Player) int
    items:
      two: {ability: note(this.rank); me.coins += 1, gift: note(k), worth: this.rank + p.coins}
table: {kept: optional Card}
"""


def test_run_passes_me_this_and_arguments():
    code = "as bob do run two.ability; run two.gift(7)\nnote(two.worth(bob))"
    assert trace(code, CODE_ON_CARDS) == 273


def test_blank_code_does_nothing():
    assert trace("run ace.ability; run ace.gift(1); note(ace.worth(me))", CODE_ON_CARDS) == 0


@pytest.mark.parametrize(
    ("code", "rules", "expected"),
    [
        ("if true do let k = 1\nnote(k)", "{}", "unknown-name"),
        ("let k = 1\nif true do let k = 2", "{}", "duplicate"),
        ("let k = 1\nk = 2", "{}", "read-only"),
        ("ace.rank = 2", "{}", "read-only"),
        ("let k = 1; peek", "effects: {peek: note(k)}", "unknown-name"),
        ("steps", "effects: {steps: {a: let k = 1, b: note(k)}}", "unknown-name"),
        ("note(1); require n > 0", "{}", "misplaced-require"),
        ("note(rich)", "formulas: {rich: me.coins}", "no-player"),
        ("note(a)", "formulas: {a: b, b: a}", "recursive-formula"),
        ("nothing", "formulas: {rank(c Card): 1}", "duplicate"),
        ("me.coins = 1", "phases: {play: {do: main}}", "no-player"),
        ("choose k in 1..2 do note(k)", "phases: {play: {do: main}}", "no-player"),
        ("emit bell", "{phases: {play: {do: main}}, events: {bell: rings}}", "no-player"),
        ("nothing", "phases: {play: {next: [{if: me.hand, to: end}]}}", "no-player"),
        ("nothing", "table: {deck: {when_empty: me.coins += 1}}", "no-player"),
        ("nothing", "invariants: {solvent: me.coins >= 0}", "no-player"),
        ("let c = red", "enums: {Wine: [red, white]}", "ambiguous-name"),
        *[
            ("nothing", f"table: {{{word}: 0}}", "bad-name")
            for word in ["me", "this", "value", "all", "decline", "until", "of"]
        ],
        ("nothing", "components: {Card: {fields: {copies: int}}}", "bad-name"),
    ],
)
def test_refused(code, rules, expected):
    assert refusal(code, rules) == expected


@pytest.mark.parametrize(
    ("code", "rules", "expected"),
    [
        ("let n = 4; note(n)", "{}", 4),
        ("note(red)", "table: {red: 5}", 5),
        ("if ace.colour == red do note(1)", "enums: {Wine: [white, red]}", 1),
        ("let c = Wine.red\nif c > white do note(1)", "enums: {Wine: [white, red]}", 1),
        ("note(count(ace))", "formulas: {count(c Card): 7}", 7),
        ("note(around)", "options: {around: 6}", 6),
        ("n; note(n)", "effects: {n: n = 3}", 3),
        ("draw; draw 1 from deck to pile; note(count(pile))", "effects: {draw: note(2)}", 21),
        ("move(2); log += 3; note(log)", "{table: {log: 0}, effects: {move(k int): note(k)}}", 23),
        ("得点 += 2; note(得点)", "table: {得点: 1}", 3),
    ],
)
def test_names(code, rules, expected):
    assert trace(code, rules) == expected


def test_together_in_an_effect_that_is_both_called_and_offered():
    more = """
    effects:
      pay_all: |
        choose k in 3..4
          together do me.coins += k
          note(k)
    """
    picks = ["ann: *3 | 4", "ann: pay_all 3 | *pay_all 4 | decline"]
    state = finish("pay_all; may pay_all; note(2)", more, decisions=picks)
    assert each(state, "coins") == [7, 7, 7]
    assert state.view(0)["table"]["trace"] == 342
