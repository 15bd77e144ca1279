"""Samples against all the true worlds that fit a seat's log, in games small enough to list them.

Each game stops at one last decision, `look`, and then turns its hidden zones face up. What lies
there at the end is the world.
"""

import random
import textwrap
from collections import defaultdict

import pytest

from secrecy.loading import names, with_code

BOX = """
players: [ann, bob]
components: {Card: {fields: {size: int}, items: {%s}}}
table:
  stock: {zone: Card, seen_by: nobody, starts_with: all}
  mixing: {zone: Card, seen_by: nobody}
  discards: {zone: Card}
  last_stock: {zone: Card}
player:
  deck: {zone: Card, seen_by: nobody}
  hand: {zone: Card, seen_by: owner}
  row: {zone: Card, seen_by: others}
  played: {zone: Card}
  last_deck: {zone: Card}
  last_hand: {zone: Card}
effects:
  discard(cards set of Card): move cards to discards
  give(p Player, cards set of Card): |
    move cards to p.played
    move p.played to p.deck
    shuffle p.deck
  play_one(p Player): |
    as p
      choose card in me.hand do move card to me.played
"""
SHOWDOWN = """
as ann
  either "look" do nothing
  or "peer" do nothing
draw 5 from stock to last_stock
each do draw 5 from me.deck to me.last_deck; move me.hand to me.last_hand
"""
FIVE = "a: {size: 1}, b: {size: 2}, c: {size: 2}, d: {size: 3}, e: {size: 3}"
COPIES = "a: {copies: 2, size: 1}, b: {size: 2}, c: {copies: 2, size: 2}"

CASES = {
    "personal_decks": """
        give(ann, [a, b]); give(bob, [c, d, e])
    """,
    "a_personal_deck_beside_a_stock": """
        give(ann, [a, b]); shuffle stock
    """,
    "personal_decks_after_draws": """
        give(ann, [a, b]); give(bob, [c, d, e])
        each do draw 1 from me.deck to me.hand
    """,
    "a_rivals_deck_and_hand_beside_a_stock": """
        give(bob, [a, b, c]); shuffle stock
        draw 2 from bob.deck to bob.hand
    """,
    "a_rivals_deck_after_a_card_is_played": """
        give(bob, [a, b, c]); shuffle stock
        draw 2 from bob.deck to bob.hand
        play_one(bob)
    """,
    "a_rivals_deck_shuffled_again": """
        give(bob, [a, b, c]); shuffle stock
        draw 1 from bob.deck to bob.hand
        draw 1 from stock to bob.played
        move bob.played to bob.deck; shuffle bob.deck
    """,
    "a_rivals_hand_shuffled_back": """
        give(bob, [a, b, c]); shuffle stock
        draw 2 from bob.deck to bob.hand
        move bob.hand to bob.deck; shuffle bob.deck
        draw 1 from bob.deck to bob.hand
    """,
    "a_personal_deck_with_an_unknown_card": """
        give(bob, [a, b]); shuffle stock
        draw 1 from stock to bob.deck; shuffle bob.deck
        draw 1 from bob.deck to bob.hand
    """,
    "a_pile_shuffled_on_top": """
        discard([a, b]); shuffle stock
        move discards to mixing; shuffle mixing; move mixing to stock
    """,
    "a_pile_shuffled_underneath": """
        discard([a, b]); shuffle stock
        move discards to mixing; shuffle mixing; move mixing under stock
    """,
    "a_pile_shuffled_on_top_and_drawn_from": """
        discard([a, b]); shuffle stock
        move discards to mixing; shuffle mixing; move mixing to stock
        draw 1 from stock to bob.hand
    """,
    "two_piles_shuffled_on_top": """
        discard([a, b]); give(ann, [c, d])
        move discards to mixing; shuffle mixing; move mixing to stock
        move ann.deck to stock
    """,
    "reshuffled_discards": """
        shuffle stock
        draw 1 from stock to bob.hand; draw 1 from stock to ann.hand
        draw 1 from stock to bob.deck; draw 2 from stock to discards
        move discards to stock; shuffle stock
    """,
    "discards_shuffled_into_the_rest": """
        discard([a, b]); shuffle stock
        draw 1 from stock to bob.hand
        move discards to stock; shuffle stock
    """,
    "a_draw_after_discards_are_shuffled_in": """
        discard([a, b]); shuffle stock
        draw 1 from stock to bob.hand
        move discards to stock; shuffle stock
        draw 1 from stock to bob.hand
    """,
    "a_card_turned_up_after_discards_are_shuffled_in": """
        discard([a, b]); shuffle stock
        draw 1 from stock to bob.hand
        move discards to stock; shuffle stock
        draw 1 from stock to discards
    """,
    "copies_in_a_personal_deck": """
        let mine = first(x in stock where x == a)
        give(bob, [mine, b]); shuffle stock
        draw 1 from bob.deck to bob.hand
    """,
    "copies_among_reshuffled_discards": """
        shuffle stock
        draw 1 from stock to bob.hand; draw 2 from stock to discards
        move discards to stock; shuffle stock
    """,
    "a_clue_to_the_top_card": """
        shuffle stock; reveal top(stock).size to ann
    """,
    "a_clue_that_says_no": """
        shuffle stock; reveal top(stock).size == 1 to players
        draw 1 from stock to bob.hand
    """,
    "clues_that_compete_for_cards": """
        shuffle stock; draw 3 from stock to bob.deck
        for card in bob.deck do reveal card.size < 3 to ann
        reveal top(bob.deck).size == 1 to players
    """,
    "clues_in_two_piles_that_were_mixed_apart": """
        discard([a, c]); shuffle stock
        move discards to mixing; shuffle mixing; move mixing to stock
        draw 3 from stock to bob.deck
        for card in bob.deck do reveal card.size == 2 to ann
    """,
    "a_clue_to_a_card_that_is_then_shuffled_in": """
        shuffle stock; reveal top(stock).size to ann; shuffle stock
    """,
    "a_clue_to_one_card_of_a_hand": """
        shuffle stock; draw 2 from stock to bob.hand
        as bob do choose card in me.hand do reveal card.size to ann
    """,
    "clues_to_a_row_from_which_one_is_played": """
        shuffle stock; draw 3 from stock to ann.row
        for card in ann.row do reveal card.size == 2 to players
        as ann do choose card in me.row do move card to me.played
        move ann.row to ann.deck
    """,
    "copies_with_clues": """
        shuffle stock; draw 2 from stock to ann.row
        for card in ann.row do reveal card.size > 1 to players
        draw 1 from stock to discards; move ann.row to ann.deck
    """,
}


def is_last_decision(state):
    return "look" in names(state)


def branches(state, is_leaf):
    """Every state that can follow, as far as the first for which `is_leaf` holds."""
    if is_leaf(state):
        yield state
        return
    for name in names(state):
        child = state.clone()
        child.apply(name)
        yield from branches(child, is_leaf)


def play_to(state, is_leaf, rng):
    while not is_leaf(state):
        state.apply(rng.choice(names(state)))
    return state


def is_over(state):
    return state.is_over


def world(end):
    """Piles from the top, and hands in any order."""
    view = end.view(0)
    zones = {"stock": view["table"]["last_stock"]}
    for name, player in zip(end.game.seats, view["players"], strict=True):
        zones |= {f"{name}.deck": player["last_deck"], f"{name}.hand": sorted(player["last_hand"])}
    return "; ".join(f"{name}: {' '.join(cards)}" for name, cards in zones.items() if cards)


@pytest.mark.parametrize("case", CASES)
def test_samples_give_the_worlds_that_fit_the_log_and_no_others(case):
    box = BOX % (COPIES if case.startswith("copies") else FIVE)
    game, rng = with_code(box, textwrap.dedent(CASES[case]) + SHOWDOWN), random.Random(1)
    fitting = defaultdict(set)
    for state in branches(game.new_state(chance="manual"), is_last_decision):
        logs = [(seat, *state.log(seat)) for seat in (0, 1)]
        state.apply("look")
        worlds = {*map(world, branches(state, is_over))}
        for log in logs:
            fitting[log] |= worlds
    for start in game.new_state(1), game.new_state(2), game.new_state(chance="manual"):
        state = play_to(start, is_last_decision, rng)
        for seat in 0, 1:
            possible, sampled = fitting[seat, *state.log(seat)], set()
            for seed in range(30 * len(possible)):
                sampled.add(world(play_to(state.sample(seat, seed), is_over, rng)))
                assert sampled <= possible, (seat, state.log(seat))
                if seed >= 25 and sampled == possible:
                    break
            assert sampled == possible, (seat, state.log(seat))
