"""Expected values come from the seat's view, and from the cards' printed fields."""

import itertools

import pytest

from boardwright.api import compiled
from boardwright.runtime.vector.encoder import encoder_of
from support import bundled, game_from, random_states


def named(state, seat, observation="compact"):
    names = encoder_of(compiled(state.game), observation == "compact").names()
    assert len(set(names)) == len(names)
    return dict(zip(names, state.tensor(seat, observation).tolist(), strict=True))


def marked(state, seat, observation="compact"):
    return {name: value for name, value in named(state, seat, observation).items() if value}


def test_a_board_is_seen_as_mine_and_theirs():
    state = bundled("tic_tac_toe").new_state()
    state.apply("mark cell_1_2")
    assert marked(state, 1) == {
        "seat=o": 1,
        "turn=me": 1,
        "decider=me": 1,
        "phase=play": 1,
        "decision=turn": 1,
        "start_player=me+1": 1,
        "Cell(cell_1_2).mark=me+1": 1,
    }
    assert marked(state, 0)["Cell(cell_1_2).mark=me"] == 1
    assert marked(state, 1, "full")["Cell(cell_1_2).mark=x"] == 1


def test_every_seat_comes_first_in_its_own_tensor():
    for state in itertools.islice(random_states(bundled("harbour", 4), 1), 0, None, 17):
        for seat in range(4):
            view, entries = state.view(seat), named(state, seat)
            assert max(map(abs, entries.values())) <= 1
            for step, who in enumerate(["me", "me+1", "me+2", "me+3"]):
                other = (seat + step) % 4
                player, name = view["players"][other], state.game.seats[other]
                coins = player["goods"]["coin"]
                workers = view["items"]["Space"]["shoals"]["workers"][name]
                assert entries[f"{who}.goods[coin]"] == pytest.approx(coins / (coins + 8))
                assert entries[f"Space(shoals).workers[{who}]"] == pytest.approx(
                    workers / (workers + 8)
                )
                goals = {n.split(":")[1] for n, v in entries.items() if v and f"{who}.goals:" in n}
                assert goals == {"hidden" if step else goal for goal in player["goals"]}


TABLEAU = """
format: 1
name: Tableau
players: 2
enums: {Suit: [sun, moon]}
components:
  Card:
    fields: {points: int, suit: Suit}
    items:
CARDS
  Plot: {grid: {column: 1..6}, per_player: plots, state: {pile: {zone: Card}}}
table:
  deck: {zone: Card, starts_with: all}
player: {mood: -4..2, luck: {type: 0..9, seen_by: owner, starts_with: 3}}
phases:
  play:
    do: |
      each
        me.mood = -3
        repeat 2 do choose card in deck do move card to first(me.plots).pile
    next: end
scoring: {categories: {points: 0}}
""".replace(
    "CARDS",
    "\n".join(f"      c{n}: {{points: {n}, suit: {['sun', 'moon'][n % 2]}}}" for n in range(21)),
)


def test_many_small_zones_are_told_by_the_sums_of_their_fields():
    state = game_from(TABLEAU).new_state(1)
    for card in "c4", "c6", "c5":
        state.apply(card)
    entries = {n: v for n, v in marked(state, 1).items() if "me" in n and "=me" not in n}
    assert entries == pytest.approx(
        {
            "me.mood": -3 / 4,
            "me+1.mood": -3 / 4,
            "me.luck?": 1,
            "me.luck": 3 / 9,
            "count(Plot(me.plot_1).pile)": 1 / 21,
            "Plot(me.plot_1).pile.points": 5 / (5 + 20),
            "Plot(me.plot_1).pile.suit=moon": 1 / 2,
            "me.Plot.pile[*]:c5": 1,
            "count(Plot(me+1.plot_1).pile)": 2 / 21,
            "Plot(me+1.plot_1).pile.points": 10 / (10 + 20),
            "Plot(me+1.plot_1).pile.suit=sun": 2 / 3,
            "me+1.Plot.pile[*]:c4": 1,
            "me+1.Plot.pile[*]:c6": 1,
        }
    )


def test_a_clue_shows_at_its_place_in_the_hand():
    games = (random_states(bundled("hanabi", 3), seed) for seed in range(20))
    for state in itertools.chain.from_iterable(games):
        for seat in range(3):
            view, entries = state.view(seat), named(state, seat)
            told = view["clues"].get(f"{state.game.seats[seat]}.hand", [])
            for place, clues in enumerate(told, 1):
                assert entries[f"me.hand[{place}]=hidden"] == 1
                left = [
                    rank for rank in range(1, 6) if not entries[f"me.hand[{place}].rank!={rank}"]
                ]
                assert left == clues.get("rank", [1, 2, 3, 4, 5])
            if any("rank" in clues for clues in told):
                return
    pytest.fail("no rank was told")


@pytest.mark.parametrize("name", ["finspan", "louis14", "hanabi", "brooks"])
def test_it_is_smaller_and_lies_between_minus_one_and_one(name):
    state = bundled(name).new_state(1).playout(1, 60)
    compact = named(state, 1)
    assert len(compact) < len(named(state, 1, "full"))
    assert max(map(abs, compact.values())) == 1
