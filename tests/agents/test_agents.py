import random
import sys

import pytest

import boardwright
from boardwright.agents.match import Seated, play_game
from boardwright.agents.policies import prepare
from boardwright.agents.specs import agent_spec, seat_agents
from support import bundled, cli, cli_json, game_from

GUESS = """\
players: 2
components: {Card: {fields: {rank: int}, items: {low: {rank: 0}, high: {rank: 1}}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {hand: {zone: Card, seen_by: owner}, right: 0}
phases:
  play:
    do: |
      shuffle deck
      as players[0]
        choose guess in 0..1
          %s
    next: end
scoring: {categories: {right: me.right}}
"""


def after(name, *actions):
    state = bundled(name).new_state(1)
    for action in actions:
        state.apply(action)
    return state


def choice(agent, state, seed=1):
    (spec,) = prepare([(agent_spec(agent), state.game)])
    return str(Seated(spec, seed, state.current_player).choose(state))


@pytest.mark.parametrize("agent", ["greedy", "mcts", "expert:games=32"])
def test_an_agent_takes_a_win(agent):
    state = after("connect_four", *(f"drop {column}" for column in (1, 7, 2, 7, 3, 6)))
    assert {choice(agent, state, seed) for seed in range(5)} == {"drop 4"}


@pytest.mark.parametrize("agent", ["greedy", "mcts", "learned:games=2000:seed=0"])
def test_every_seat_of_a_together_knows_what_its_pick_is_worth(agent):
    text = """\
        players: 3
        player: {points: 0}
        phases:
          play:
            do: repeat 2 do together do choose n in 1..3 do me.points += 1 if n == 2 else 0
            next: end
        scoring: {categories: {points: me.points}}
        """
    game = game_from(text)
    seated = prepare([(spec, game) for spec in seat_agents(agent, 3)])
    assert {tuple(play_game(game, seated, seed).scores) for seed in range(10)} == {(2, 2, 2)}


def test_greedy_sees_the_rest_of_its_turn_after_a_rival_is_asked():
    game = game_from("""\
        players: 2
        player: {points: 0, turns: 0}
        phases:
          play:
            turns:
              until: me.turns == 3
              do: me.turns += 1; offer turn
            next: end
        actions:
          turn:
            work: me.points += 1
            raid: |
              as next(me) do choose n in 1..2 do nothing
              me.points += 10
        scoring: {categories: {points: me.points}}
        """)
    assert tuple(play_game(game, seat_agents("greedy", 2), 1).scores) == (30, 30)


def test_tree_search_blocks_a_threat():
    state = after("tic_tac_toe", "mark cell_1_1", "mark cell_2_2", "mark cell_1_2")
    assert {choice("mcts", state, seed) for seed in range(5)} == {"mark cell_1_3"}


def test_the_expert_proves_a_win_three_moves_deep():
    """With two in the bottom row and room on both sides, a third beside them cannot be stopped."""
    state = after("connect_four", *(f"drop {column}" for column in (3, 3, 4, 4)))
    assert {choice("expert:games=32", state, seed) for seed in range(5)} <= {"drop 2", "drop 5"}


@pytest.mark.parametrize("agent", ["greedy", "mcts:iterations=30", "expert:games=64:iterations=30"])
@pytest.mark.parametrize(
    "reveal",
    [
        "if top(deck).rank == guess do me.right = 1",
        "chance die in 0..1\n            if die == guess do me.right = 1",
    ],
)
def test_no_agent_can_see_a_secret_or_a_future_draw(agent, reveal):
    game = game_from(GUESS % reveal)
    right = sum(play_game(game, seat_agents(agent, 2), seed).scores[0] for seed in range(60))
    assert 18 <= right <= 42  # a fair guess falls outside once in 750


@pytest.mark.parametrize("agent", ["greedy", "mcts:iterations=50", "expert:games=64:iterations=50"])
def test_a_sampled_world_in_which_a_rule_fails_is_passed_over(agent):
    game = game_from("""\
        players: 2
        table: {rounds: 0}
        player: {money: {type: 0..12, seen_by: owner}}
        phases:
          play:
            turns:
              until: rounds == 6
              do: |
                rounds += 1
                choose k in 1..3 do me.money += k
            next: end
        scoring: {categories: {money: me.money}}
        """)
    assert play_game(game, seat_agents(agent, 2), 1).is_over


def test_a_decision_has_no_public_way_to_the_true_state():
    state = after("kuhn_poker")
    decision = boardwright.Decision(state, random.Random(1))
    public = {name for name in dir(decision) if not name.startswith("_")}
    assert public == {"seat", "actions", "rng", "game", "view", "log", "tensor", "sample"}
    assert len({str(decision.sample().view(1)) for _ in range(20)}) == 2


@pytest.mark.parametrize("name", ["finspan", "louis14"])
def test_tree_search_beats_random_play(name):
    game = bundled(name, 2, "native")
    seated = seat_agents("mcts:iterations=40,random", 2)
    assert [play_game(game, seated, seed).winners for seed in (1, 2)] == [[0], [0]]


@pytest.mark.parametrize(
    ("agents", "words"),
    [
        ("gredy", "did you mean `greedy`"),
        ("mcts:iteration=5", "did you mean `iterations`"),
        ("mcts:iterations=0", "whole number"),
        ("learned:seed=-1", "whole number"),
        ("learned:file=a:seed=1", "trained already"),
        ("mcts:iterations", "name=value"),
        ("mcts:c=nan", "must be a number"),
        ("random,random,random", "2 seats"),
        ("no.such.module:Agent", "no module"),
        ("json:JSONDecoder", "choose(decision)"),
        ("json:Missing", "has no `Missing`"),
    ],
)
def test_a_wrong_agent_is_wrong_usage(agents, words):
    assert (
        words in cli_json("run", "pig", "--agents", agents, status=2)["diagnostics"][0]["message"]
    )


def test_a_users_class_plays_and_its_faults_point_into_it(tmp_path, monkeypatch):
    (tmp_path / "my_agents.py").write_text(
        "class Nth:\n"
        "    def __init__(self, n=0):\n"
        "        self.n = n\n"
        "    def choose(self, decision):\n"
        "        return decision.actions[self.n]\n"
        "class Cheat:\n"
        "    def choose(self, decision):\n"
        "        return 'win'\n"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    assert cli_json("run", "tic_tac_toe", "--agents", "my_agents:Nth")["decisions"] == 7
    crashed = cli("run", "tic_tac_toe", "--agents", "my_agents:Nth:n=20")
    assert crashed.exit_code == 1 and "my_agents.py:5" in crashed.stderr
    cheated = cli("run", "tic_tac_toe", "--agents", "my_agents:Cheat")
    assert cheated.exit_code == 1 and "not a legal action" in cheated.stderr
