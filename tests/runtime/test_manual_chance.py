import pickle
import random

import pytest

from boardwright import RulesError
from boardwright.api import compiled, position_of
from boardwright.compiler.layout import cells
from boardwright.runtime.trace.history import replay
from support import bundled, game_from, on_back_end


def step(state, rng):
    state.apply(rng.choice(state.legal_actions()))


@pytest.mark.parametrize("name", ["pig", "harbour", "hanabi", "louis14"])
def test_it_needs_no_narrator_and_reaches_the_states_that_the_narrator_does(name):
    game = on_back_end(bundled(name, None, "python"), "native")
    inner, rng = compiled(game), random.Random(1)
    states = [game.new_state(chance="manual")]
    while len(states) < 150 and not states[-1].is_over:
        states.append(states[-1].clone())
        step(states[-1], rng)
    assert "narrated_code" not in vars(inner.executor)
    assert any(state.is_chance for state in states)
    for position in map(position_of, states):
        told = replay(inner.executor, inner.actions, position.history, manual=True)
        assert told.weights == position.weights
        for part in slice(cells.ENTRIES), slice(cells.COUNT, inner.program.layout.stack):
            assert list(told.snapshot.cells[part]) == list(position.snapshot.cells[part])


DICE = """
format: 1
name: Dice
players: 1
components:
  Card: {fields: {rank: int}, items: {low: {rank: 1, copies: 2}, high: {rank: 2}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  total: 0..400
phases:
  play:
    do: |
      BODY
    next: end
scoring: {categories: {total: total}}
"""


def manual(body, backend):
    game = game_from(DICE.replace("BODY", body.replace("\n", "\n      ")))
    return on_back_end(game, backend).new_state(chance="manual")


@pytest.mark.parametrize("backend", ["python", "native"])
def test_a_long_run_of_rolls_that_ends_in_a_fault(backend):
    state = manual("repeat 300\n  chance n in [1, 5, 5] do total += n", backend)
    assert {str(a): p for a, p in state.chance_outcomes()} == {"1": 1 / 3, "5": 2 / 3}
    for outcome in "1" * 270 + "5" * 26:
        state.apply(outcome)
    with pytest.raises(RulesError, match="would be 405"):
        state.apply("5")
    assert (state.is_chance, state.scores) == (True, [400])


@pytest.mark.parametrize("backend", ["python", "native"])
def test_what_can_fall_only_one_way_is_no_step(backend):
    body = "shuffle deck\nchance n in [4, 4] do total += n\nfor c in deck do total += c.rank"
    state = manual(body, backend)
    state.apply("high")
    assert (state.is_over, state.scores) == (True, [8])


def test_a_state_at_a_chance_step_pickles_and_has_a_log():
    state = bundled("kuhn_poker").new_state(chance="manual")
    for outcome in None, "king":
        if outcome:
            state.apply(outcome)
        copy = pickle.loads(pickle.dumps(state))
        assert (copy.chance_outcomes(), copy.log(0)) == (state.chance_outcomes(), state.log(0))
    for each in state, copy:
        each.apply("jack")
        assert [each.view(seat)["players"][seat]["hand"] for seat in (0, 1)] == [["king"], ["jack"]]


STACKED = """
format: 1
players: 1
components:
  Card: {fields: {rank: int}, items: {low: {rank: 1}, middle: {rank: 2}, high: {rank: 3}}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  pile: {zone: Card, seen_by: nobody}
phases:
  play:
    do: |
      shuffle deck
      move low to pile
      move high to pile
      draw 1 from pile to deck
    next: end
scoring:
  categories:
    rank: top(pile).rank if pile else 0
"""


def test_cards_taken_by_name_from_a_shuffled_pile_lie_where_they_were_put():
    state = game_from(STACKED).new_state(chance="manual")
    assert (state.is_over, state.scores) == (True, [1])
