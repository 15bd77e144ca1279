"""Built-in agents play the same games in a batch as one decision at a time."""

import dataclasses

import numpy as np
import pytest

import boardwright
from boardwright.agents.batches import AgentBatches
from boardwright.agents.match import play_game
from boardwright.agents.policies import prepare
from boardwright.agents.specs import seat_agents
from boardwright.api import compiled, position_of
from boardwright.runtime.batches import Batches
from support import bundled, game_from

LEARNED, EXPERT = "learned:games=64", "expert:games=64:iterations=6"
FAILS_LATE = """\
players: 2
table: {total: 0..9}
phases:
  play:
    turns:
      until: total > 20
      do: choose n in 1..2 do total += n
    next: end
"""


def lineups_of(game, agents):
    specs = prepare([(spec, game) for spec in seat_agents(agents, game.players)])
    return [specs, specs[::-1]]


def assert_same(a, b):
    for field in dataclasses.fields(a):
        np.testing.assert_array_equal(getattr(a, field.name), getattr(b, field.name), field.name)


@pytest.mark.parametrize(
    ("name", "players", "agents"),
    [
        ("finspan", 2, f"{LEARNED},mcts:iterations=3"),
        ("harbour", 2, f"{EXPERT},greedy:avoid=woods"),
        ("lanterns", 5, f"{LEARNED},{EXPERT},greedy,random,mcts:iterations=5"),
        ("caravan", 3, f"random,{LEARNED},{LEARNED}:seed=1"),
        ("millrace", 2, EXPERT),
        ("kuhn_poker", 2, f"greedy,{EXPERT}"),
    ],
)
def test_a_batch_has_the_games_and_counts_of_single_ones(name, players, agents):
    game = bundled(name, players, "native")
    lineups, batches = lineups_of(game, agents), Batches(compiled(game))
    seeds, which = [5, 2**45 + 1, 7], [1, 0, 1]
    single = [play_game(game, lineups[k], seed) for seed, k in zip(seeds, which, strict=True)]
    batch = AgentBatches(batches, lineups).play(seeds, which, checked=1)
    assert_same(batch, batches.of([position_of(state) for state in single]))
    assert batch.finished.all()


def test_random_seats_play_as_in_a_random_batch():
    batches = Batches(compiled(game := bundled("caravan", 3, "native")))
    seated = AgentBatches(batches, lineups_of(game, "random"))
    assert_same(seated.play([1, 2], [0, 0], 30), batches.random([1, 2], 30))


def test_both_back_ends_play_alike():
    native, python = (bundled("lanterns", 4, backend) for backend in ("native", "python"))
    lineups = lineups_of(native, f"{LEARNED},{EXPERT},greedy:samples=1,mcts:iterations=4")
    a, b = (
        AgentBatches(Batches(compiled(g)), lineups).play([3], [0], 30) for g in (native, python)
    )
    assert_same(a, b)
    assert a.chosen.any()


@pytest.mark.parametrize("backend", ["native", "python"])
def test_a_fault_in_a_batch_names_its_line_and_seed(backend):
    game = game_from(FAILS_LATE, backend=backend)
    seated = AgentBatches(Batches(compiled(game)), lineups_of(game, "greedy,mcts:iterations=5"))
    with pytest.raises(boardwright.RulesError, match=r"(?s)rules.yaml:7.*out-of-range.*seed 11"):
        seated.play([11], [0])
