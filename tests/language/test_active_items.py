"""Items that react to events, modify formulas and add actions."""

import pytest

from language.box import trace

ACTIVE = """
table: {pile: {active: true}}
player: {hand: {active: true}}
events: {"bell(k int)": rings}
formulas: {price(p Player): 1, tax: 1, "toll(k int, p Player, q Player)": k}
actions: {turn(k int): {rest: note(k)}}
"""


def cards(**parts):
    items = ", ".join(f"{name}: {{{text}}}" for name, text in parts.items())
    return f"components: {{Card: {{items: {{{items}}}}}}}"


@pytest.mark.parametrize(("hears", "expected"), [("", 1), (" by others", 22), (" by anyone", 122)])
def test_whom_an_item_hears(hears, expected):
    rules = cards(ace=f"when: {{bell{hears}: note(k)}}")
    code = "move ace to me.hand; emit bell(1)\neach where me != ann do emit bell(2)"
    assert trace(code, ACTIVE, rules) == expected


def test_a_reaction_sees_its_owner_the_actor_and_itself():
    rules = cards(four="when: {bell by others: note(me.seat); note(actor.seat); note(this.rank)}")
    code = "move four to cat.hand\nas bob do emit bell(0); note(me.seat)"
    assert trace(code, ACTIVE, rules) == 2141


def test_an_item_outside_an_active_zone_does_nothing():
    rules = cards(
        ace="when: {bell by anyone: note(9)}, modify: {tax: 9}, actions: {turn: {x: n = 1}}"
    )
    assert trace("emit bell(1); note(tax); offer turn(2)", ACTIVE, rules) == 12


def test_reactions_go_by_owner_in_turn_order_and_then_as_declared():
    rules = cards(
        **dict.fromkeys(["ace", "two", "three", "four"], "when: {bell by anyone: note(this.rank)}")
    )
    code = """
        move ace to ann.hand; move four to bob.hand; move two to bob.hand; move three to cat.hand
        start_player = bob
        as cat do emit bell(0)
        """
    assert trace(code, ACTIVE, rules) == 2431


def test_listeners_are_fixed_at_the_emit_and_skipped_once_gone():
    rules = cards(
        ace="when: {bell: note(1); move two to deck; move three to me.hand}",
        **dict.fromkeys(["two", "three", "four"], "when: {bell: note(this.rank)}"),
    )
    assert trace("move Card - three to me.hand; emit bell(0)", ACTIVE, rules) == 14


def test_every_copy_reacts_and_modifies():
    rules = cards(ace="copies: 3, when: {bell: note(k)}, modify: {price: 2 * value}")
    code = "repeat 2 do move deck[0] to me.hand\nemit bell(7); note(me.price)"
    assert trace(code, ACTIVE, rules) == 774


def test_a_reaction_may_ask_its_owner_and_emit():
    rules = cards(
        ace="when: {bell by others: choose j in 1..2 do emit bell(j + k)}",
        two="when: {bell by others: note(k)}",
    )
    code = "move ace to bob.hand; move two to cat.hand; emit bell(3); note(me.seat + 1)"
    assert trace(code, ACTIVE, rules, decisions=["bob: 1 | *2"]) == 531


def test_an_item_in_a_shared_zone_serves_every_player():
    rules = cards(
        ace="when: {bell: note(me.seat)}, modify: {price: value + p.seat}, "
        "actions: {turn: {sell: note(k + 1)}}"
    )
    code = "move ace to pile\nas cat do emit bell(0); note(me.price); offer turn(4)"
    assert trace(code, ACTIVE, rules, decisions=["cat: rest | *sell"]) == 235


def test_modifiers_apply_as_declared_to_their_owner():
    rules = cards(ace="modify: {price: value + 2}", two="modify: {price: value * this.rank}")
    code = "move two to me.hand; move ace to me.hand; note(me.price); note(bob.price)"
    assert trace(code, ACTIVE, rules) == 61


def test_the_first_player_argument_says_whose_formula_it_is():
    rules = cards(ace="modify: {toll: value + k}")
    code = "move ace to me.hand; note(toll(2, ann, bob)); note(toll(2, bob, ann))"
    assert trace(code, ACTIVE, rules) == 42


def test_a_formula_with_no_player_is_modified_by_every_owner_in_turn_order():
    rules = cards(ace="modify: {tax: value + 2}", two="modify: {tax: value * 2}")
    code = "move ace to bob.hand; move two to cat.hand; note(tax); start_player = cat; note(tax)"
    assert trace(code, ACTIVE, rules) == 64


def test_added_actions_are_the_owners_and_fuse():
    rules = cards(
        ace="actions: {turn: {sell: choose j in 1..2 do note(j + k + this.rank)}}",
        two="actions: {turn: {never: require k > 9}}",
    )
    code = "move deck to me.hand\nas bob do offer turn(1)\noffer turn(3)"
    assert trace(code, ACTIVE, rules, decisions=["ann: rest | sell 1 | *sell 2"]) == 16


def test_a_table_may_hold_reactions_and_modifiers():
    rules = """
        components:
          Charm:
            rows: |
              id,   when.bell, when.bell by others, modify.price
              luck, note(k),   note(9),             value + 4
        player: {charms: {zone: Charm, active: true}}
        """
    code = "move luck to me.charms; emit bell(2); note(me.price)\nas bob do emit bell(1)"
    assert trace(code, ACTIVE, rules) == 259


def test_a_zone_on_a_players_own_item_is_that_players():
    rules = """
        components:
          Slot:
            per_player: mat
            grid: {row: 1..2}
            state: {cards: {zone: Card, active: true}}
        """
    reacts = cards(ace="when: {bell: note(me.seat)}")
    code = "move ace to bob.mat(2).cards\neach do emit bell(0)"
    assert trace(code, ACTIVE, rules, reacts) == 1
