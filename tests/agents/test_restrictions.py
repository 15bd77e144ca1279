"""`avoid` is taken only when nothing else is legal, and `favour` whenever it is."""

import pytest

from boardwright.agents.batches import AgentBatches
from boardwright.agents.match import play_game
from boardwright.agents.policies import prepare
from boardwright.agents.specs import seat_agents
from boardwright.api import compiled
from boardwright.diagnostics import WrongUse
from boardwright.runtime.batches import Batches
from support import game_from

# Gold is worth most, and tin least. In the last of four turns, one can only dig.
MINE = """\
players: 2
components: {Ore: {fields: {worth: int}, items: {gold: {worth: 9}, iron: {worth: 3}, tin: {}}}}
player: {turns: 0, dug: int per Ore, rested: 0}
phases:
  play:
    turns:
      until: me.turns == 4
      do: me.turns += 1; offer turn
    next: end
actions:
  turn:
    dig: choose ore in Ore do me.dug[ore] += 1
    rest: require me.turns < 4; me.rested += 1; snore
effects: {snore: nothing}
scoring:
  categories:
    gold: 9 * me.dug[gold]
    iron: 3 * me.dug[iron]
    rest: me.rested
"""
AGENTS = [
    "random",
    "greedy",
    "mcts:iterations=60",
    "learned:games=700",
    "expert:games=700:iterations=20",
]


@pytest.fixture(scope="module")
def game():
    return game_from(MINE, backend="native")


@pytest.mark.parametrize("agent", AGENTS)
@pytest.mark.parametrize(
    ("restriction", "points"),
    [
        ("favour=iron", [0, 12, 0]),
        ("favour=tin", [0, 0, 0]),
        ("avoid=gold+tin+rest", [0, 12, 0]),
        ("favour=dig:avoid=gold+tin", [0, 12, 0]),
        ("avoid=gold+tin:favour=snore", [0, 3, 3]),
    ],
)
def test_every_agent_keeps_to_its_restriction(game, agent, restriction, points):
    seated = prepare([(spec, game) for spec in seat_agents(f"{agent}:{restriction},greedy", 2)])
    batch = AgentBatches(Batches(compiled(game)), [seated]).play([1, 2, 3], [0, 0, 0])
    assert batch.categories.tolist() == [[points, [36, 0, 0]]] * 3
    assert play_game(game, seated, 1).scores == [sum(points), 36]


@pytest.mark.parametrize("agent", ["greedy", "mcts", "learned:games=7000", "expert:games=7000"])
def test_an_agent_plays_well_within_its_restriction(game, agent):
    state = play_game(game, seat_agents(f"{agent}:avoid=gold,{agent}:avoid=dig", 2), 1)
    assert state.scores == [12, 3 + 9]


@pytest.mark.parametrize(
    ("agent", "words"),
    [
        ("random:avoid=glod", "did you mean `gold`"),
        ("learned:favour=turns", "no action, effect or item"),
        ("mcts:avoid=gold+", "take names"),
        ("greedy:avoid=gold:favour=gold", "both"),
    ],
)
def test_a_wrong_restriction(game, agent, words):
    with pytest.raises(WrongUse, match=words):
        play_game(game, seat_agents(agent, 2), 1)
