import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import boardwright
from boardwright import pettingzoo_env
from boardwright.api import position_of

CLASSICS = ["breakthrough", "connect_four", "kuhn_poker", "pig", "tic_tac_toe"]


def finish(env, seed=0):
    """Plays at random. Gives what `last` told each agent as it left."""
    rng, ends = np.random.default_rng(seed), {}
    for agent in env.agent_iter():
        seen, *rest = env.last()
        if rest[1] or rest[2]:
            ends[agent] = rest
        env.step(None if agent in ends else rng.choice(np.flatnonzero(seen["action_mask"])))
    return [ends[agent] for agent in env.possible_agents]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "players"), [("finspan", 2), ("louis14", 3), *((name, 2) for name in CLASSICS)]
)
def test_pettingzoos_own_checks(name, players):
    envs = [pettingzoo_env(name, players, backend="python") for _ in range(2)]
    fresh = iter(envs)
    seed_test(lambda: next(fresh))
    api_test(envs[0], num_cycles=1000)


def test_a_seeded_reset_keeps_the_options_and_fixes_later_games():
    env = pettingzoo_env("pig", options={"target": 7})
    seeds = []
    for _ in range(2):
        env.reset(seed=np.int64(5), options={"target": 100})
        assert env.game_state.game.options == {"target": 7}
        finish(env)
        assert 7 <= max(player["banked"] for player in env.game_state.view(0)["players"]) < 13
        for _ in range(3):
            seeds.append(position_of(env.game_state).seed)
            env.reset()
    assert seeds[0] == 5
    assert seeds[:3] == seeds[3:]
    assert len(set(seeds)) == 3


@pytest.mark.parametrize(
    ("reward", "expected"), [("auto", [-2, 2]), ("score", [-2, 2]), ("win", [-1, 1])]
)
def test_rewards_in_poker(reward, expected):
    env = pettingzoo_env("kuhn_poker", reward=reward)
    while env.reset() or env.game_state.view(0)["players"][0]["hand"] != ["jack"]:
        pass
    env.step("bet")
    env.step("bet")
    assert finish(env) == [
        [expected[0], True, False, {"score": -2}],
        [expected[1], True, False, {"score": 2}],
    ]


POINTS = """
format: 1
name: Points
players: 1..4
phases:
  play:
    do: |
      each
        choose n in 0..9 do me.points = n
    next: end
player: {points: 0..9}
scoring: {categories: {points: me.points}}
"""


@pytest.mark.parametrize(
    ("reward", "picks", "expected"),
    [
        ("auto", [9, 1, 2], [1, -0.5, -0.5]),
        ("win", [5, 5, 1, 0], [1 / 3, 1 / 3, -1 / 3, -1 / 3]),
        ("win", [4, 4], [0, 0]),
        ("score", [9, 1, 2], [5, -3, -2]),
        ("auto", [7], [7]),
    ],
)
def test_rewards_add_up_to_zero_unless_one_plays_alone(tmp_path, reward, picks, expected):
    (rules := tmp_path / "points.yaml").write_text(POINTS)
    env = pettingzoo_env(rules, len(picks), reward=reward)
    env.reset()
    for pick in picks:
        env.step(str(pick))
    assert [end[0] for end in finish(env)] == pytest.approx(expected)


def test_an_endless_game_is_truncated():
    env = pettingzoo_env("pig", max_decisions=5)
    env.reset()
    for _ in range(5):
        env.step("hold")
    assert finish(env) == [[0, False, True, {}]] * 2
    assert not env.agents


def test_an_illegal_action_changes_nothing():
    env = pettingzoo_env("tic_tac_toe")
    env.reset()
    env.step(4)
    for action in 4, 99, None:
        with pytest.raises(boardwright.IllegalAction):
            env.step(action)
    assert env.agent_selection == "player_1"
    assert env.observe("player_1")["action_mask"][:9].tolist() == [1, 1, 1, 1, 0, 1, 1, 1, 1]
    assert not env.observe("player_0")["action_mask"].any()


def test_rendering_shows_only_what_the_selected_agent_sees(capsys):
    render_test(lambda render_mode: pettingzoo_env("kuhn_poker", render_mode=render_mode))
    assert "Kuhn poker" in capsys.readouterr().out
    env = pettingzoo_env("kuhn_poker", render_mode="ansi")
    env.reset(seed=1)
    for seat in 0, 1:
        shown = [card for card in ("jack", "queen", "king") if card in env.render()]
        assert shown == env.game_state.view(seat)["players"][seat]["hand"]
        env.step("bet")


def test_an_environment_pickles_in_the_middle_of_a_game():
    env = pettingzoo_env("pig", options={"target": 20})
    env.reset(seed=3)
    env.step("roll")
    copy = pickle.loads(pickle.dumps(env))
    assert finish(copy) == finish(env)
    assert copy.game_state.log(0) == env.game_state.log(0)


@pytest.mark.parametrize("wrong", [{"reward": "wins"}, {"max_decisions": 0}, {"render_mode": "x"}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        pettingzoo_env("pig", **wrong)


def test_a_missing_extra_says_how_to_install_it():
    script = """if True:
        import sys
        sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None)
        from boardwright import openspiel_game, pettingzoo_env
        for adapter in pettingzoo_env, openspiel_game:
            try:
                adapter("pig")
            except ImportError as problem:
                print(problem)
    """
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    first, second = run.stdout.splitlines()
    assert "pip install '.[pettingzoo]'" in first
    assert "pip install '.[openspiel]'" in second
