"""A policy goes only by what its seat sees, and by the names of the actions."""

from dataclasses import replace
from functools import cache

import pytest

from agents.probing import any_policy, logits
from boardwright.agents import asking
from boardwright.agents.arena import Arena, game_tables
from boardwright.agents.players import Player
from boardwright.agents.settings import Expert, Greedy, Learned, Mcts
from boardwright.api import compiled, position_of
from boardwright.compiler.layout.cells import DECISIONS
from boardwright.runtime.compiled import CompiledGame
from support import bundled, game_from, random_states

# The entries follow the pile's hidden order, and those of the second pick are face down.
HIDDEN_ORDER = """\
players: 2
components:
  Card:
    fields: {rank: int, big: bool}
    back: [big]
    state: {marked: false}
    items: {a: {rank: 1}, b: {rank: 2}, c: {rank: 3}, d: {rank: 4, big: true}, e: {rank: 5}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  last: optional Card
  code: {type: 0..3, seen_by: nobody}
player: {hand: {zone: Card, seen_by: owner}, points: 0}
phases:
  play:
    do: |
      shuffle deck
      chance k in 0..3 do code = k
      repeat 2
        each
          choose n in (c.rank for c in Card) do me.points += 1 if n == top(deck).rank else 0
          choose card in deck
            move card to me.hand
            last = card
    next: end
scoring: {categories: {points: me.points + sum(c.rank for c in me.hand)}}
"""


@cache
def game_called(name, players):
    return (
        game_from(HIDDEN_ORDER, backend="native") if not name else bundled(name, players, "native")
    )


def choices(game, seed):
    return [s for s in random_states(game, seed) if len(s.legal_actions()) > 1]


GAMES = [("", 2), ("louis14", 2), ("finspan", 2), ("lanterns", 5), ("caravan", 3)]


@pytest.mark.parametrize("previews", [False, True])
@pytest.mark.parametrize(("name", "players"), GAMES)
def test_a_state_and_its_samples_have_the_same_logits(name, players, previews):
    game = game_called(name, players)
    policy = replace(any_policy(game), previews=previews)
    arena = Arena(compiled(game), [[Player(Learned(), policy)]])
    following, distinct = arena.machine(), set()
    for number, state in enumerate(
        s for seed in range(1 if name else 9) for s in choices(game, seed)
    ):
        found = logits(arena, following, position_of(state))
        sample = position_of(state.sample(state.current_player, number))
        sample.snapshot.cells[DECISIONS] = state.decisions  # which a preview's sample goes by
        assert logits(arena, arena.machine(), sample) == found
        distinct.add(tuple(found.values()))
    assert len(distinct) > 10


@pytest.mark.parametrize("settings", [Greedy(), Mcts(20), Learned(), Expert(iterations=20)])
@pytest.mark.parametrize(("name", "players"), [("", 2), ("lanterns", 5)])
def test_an_agent_picks_alike_in_a_state_and_in_its_samples(settings, name, players):
    game = game_called(name, players)
    player = Player(settings, any_policy(game) if isinstance(settings, Learned) else None)
    for number, state in enumerate(choices(game, 1)[:25]):
        true, other = map(position_of, (state, state.sample(state.current_player, number)))
        other.snapshot.cells[DECISIONS] = true.decisions  # which an agent's noise goes by
        assert len({p.offered()[asking.choose(player, p, 5)] for p in (true, other)}) == 1


def test_features_do_not_go_by_the_names_of_the_seats():
    plain = compiled(bundled("finspan", 2, "native"))
    named = CompiledGame(plain.document, 2, {}, "python", seat_names=("ann", "bob"))
    assert "ann.blue_1" in named.actions.by_name
    assert game_tables(named, True).names == game_tables(plain, True).names


ORDERED = """\
players: 1
components: {Card: {fields: {rank: int}, items: {a: {rank: 1}, b: {rank: 2}, c: {rank: 3}}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {right: false}
phases:
  play:
    do: |
      shuffle deck
      each
        choose guess in (card.rank for card in deck) do me.right = guess == top(deck).rank
    next: end
scoring: {categories: {right: 1 if me.right else 0}}
"""


@pytest.mark.parametrize("settings", [Greedy(), Mcts(20), Learned(), Expert(iterations=20)])
def test_the_order_of_the_entries_does_not_matter(settings):
    game = game_from(ORDERED, backend="native")
    player = Player(settings, any_policy(game) if isinstance(settings, Learned) else None)
    positions = [position_of(game.new_state(seed)) for seed in range(12)]
    assert len({tuple(position.offered()) for position in positions}) > 3
    assert len({p.offered()[asking.choose(player, p, 5)] for p in positions}) == 1
