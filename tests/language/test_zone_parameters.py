"""Zones as parameters, and cards that are passed inside `together`."""

import pytest

import boardwright
from boardwright.session.prompts import Prompts
from support import game_from, on_back_end, random_states

BOX = """
players: 3
enums: {Side: [left, right]}
components:
  Card: {grid: {rank: 1..12}}
  Shelf: {items: {high: {}, low: {}}, state: {cards: {zone: Card}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  rows: {zone: Card, per: Side}
  bin: {zone: Card, seen_by: nobody}
player:
  hand: {zone: Card, seen_by: owner}
"""
PASSED = f"""{BOX}
phases:
  play:
    do: |
      mix(deck)
      each do fill(me.hand, 2)
      for side in Side do fill(rows[side], 1)
      fill(high.cards, 2)
      each do scrap(me.hand)
      as p0 do scrap(high.cards); scrap(next(me).hand)
      as p1 do rob(me.hand)
      empty(rows[left], low.cards)
    next: end
effects:
  mix(pile zone of Card): shuffle pile
  fill(pile zone of Card, n int): if count(pile) < n do draw 1 from deck to pile; fill(pile, n)
  scrap(pile zone of Card): choose c in pile do move c to bin
  rob(loot zone of Card): as p2 do move me.hand to loot
  empty(a zone of Card, b zone of Card): if worth(a) > worth(b) do move a to b
formulas:
  worth(pile zone of Card): sum(c.rank for c in pile)
scoring:
  categories: {{cards: me.hand.worth + worth(low.cards)}}
"""
WRITTEN_OUT = f"""{BOX}
phases:
  play:
    do: |
      shuffle deck
      each do draw 2 from deck to me.hand
      for side in Side do draw 1 from deck to rows[side]
      draw 2 from deck to high.cards
      each do choose c in me.hand do move c to bin
      as p0
        choose c in high.cards do move c to bin
        choose c in next(me).hand do move c to bin
      move p2.hand to p1.hand
      move rows[left] to low.cards
    next: end
scoring:
  categories: {{cards: sum(c.rank for c in me.hand + low.cards)}}
"""
DRAFT = f"""{BOX}
phases:
  play:
    do: |
      shuffle deck
      each do draw 3 from deck to me.hand
      repeat 2
        together
          choose c in me.hand do move c to bin
          move me.hand to next(me).hand
    next: end
"""


def test_a_passed_zone_is_as_if_it_were_named(backend):
    passed, plain = on_back_end(game_from(PASSED), backend), game_from(WRITTEN_OUT)
    assert (passed.warnings, passed.num_actions) == ([], plain.num_actions)
    for seed in range(3):
        for one, other in zip(random_states(passed, seed), random_states(plain, seed), strict=True):
            assert one.scores == other.scores
            for seat in range(3):
                assert one.view(seat) == other.view(seat)
                assert one.sample(seat, 1).scores == other.sample(seat, 1).scores


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("mix(deck)", "mix(Card)", "but a zone of Card is needed"),
        ("mix(deck)", "mix(deck if bin else bin)", "passed by its name"),
        ("mix(pile zone of Card)", "mix(pile zone of Side)", "cannot hold `Side`"),
        ("effects:", "events: {dealt(z zone of Card): x}\neffects:", "only a parameter of an"),
        ("  bin: {zone: Card, seen_by: nobody}", "  bin: zone of Card", "only a parameter of an"),
        ("low: {}", "low: {modify: {worth: value}}", "cannot modify it"),
        ("mix(deck)", "together do mix(deck)", "there is no chance"),
    ],
)
def test_mistakes(old, new, message):
    with pytest.raises(boardwright.RulesError, match=message):
        game_from(PASSED.replace(old, new))


def test_a_prompt_reads_the_parameters_of_the_instance_that_asks():
    rules = PASSED.replace("scrap(pile zone of Card)", "scrap(pile zone of Card, why Card)")
    for zone in "me.hand", "high.cards", "next(me).hand":
        rules = rules.replace(f"scrap({zone})", f"scrap({zone}, card_7)")
    game = game_from(rules)
    told = [Prompts(game).subjects(state) for state in random_states(game, 0) if not state.is_over]
    names = [[item.name for item, _ in each] for each in told[:4]]
    assert names == [["card_7"]] * 3 + [["high", "card_7"]]


def hands(state, seat):
    return [sorted(map(str, player["hand"])) for player in state.view(seat)["players"]]


def test_passed_hands_arrive_together_and_are_remembered():
    state = game_from(DRAFT).new_state(1)
    dealt = [hands(state, seat)[seat] for seat in range(3)]
    for seat in range(3):
        assert hands(state, seat)[seat] == dealt[seat]
        state.apply(dealt[seat][0])
    for seat in range(3):
        ahead, behind = (seat + 1) % 3, seat - 1
        assert hands(state, seat)[seat] == dealt[behind][1:]
        assert hands(state, seat)[ahead] == dealt[seat][1:]
        assert set(hands(state, seat)[behind]).isdisjoint(dealt[ahead])
    worlds = [state.sample(0, number) for number in range(20)]
    assert {tuple(hands(world, 1)[1]) for world in worlds} == {tuple(dealt[0][1:])}
    assert len({tuple(hands(world, 2)[2]) for world in worlds}) > 5
