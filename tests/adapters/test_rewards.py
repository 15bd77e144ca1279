"""Rewards in games of teams, co-operation and solo play."""

import pyspiel
import pytest

import boardwright
from sides import ALIKE, AUTOMA, PAIRS, TEMPTING

Utility = pyspiel.GameType.Utility


@pytest.mark.parametrize(
    ("rules", "players", "reward", "picks", "returns", "utility"),
    [
        (TEMPTING, 2, "auto", ["toil", "toil"], [1, 1], Utility.IDENTICAL),
        (TEMPTING, 2, "auto", ["toil", "loot"], [-1, -1], Utility.IDENTICAL),
        (TEMPTING, 2, "score", ["toil", "loot"], [100, 100], Utility.IDENTICAL),
        (TEMPTING, 1, "win", ["loot"], [-1], Utility.GENERAL_SUM),
        (ALIKE, 2, "auto", ["much", "little"], [54, 54], Utility.IDENTICAL),
        (ALIKE, 1, "auto", ["much"], [53], Utility.GENERAL_SUM),
        (AUTOMA, 1, "auto", ["score 1"], [-1], Utility.GENERAL_SUM),
        (PAIRS, 4, "auto", [*["give", "keep"] * 2, "0"], [1, -1, 1, -1], Utility.GENERAL_SUM),
        (PAIRS, 4, "score", [*["give", "keep"] * 2, "0"], [3, 2, 3, 2], Utility.GENERAL_SUM),
    ],
    ids=range(9),
)
def test_returns(tmp_path, rules, players, reward, picks, returns, utility):
    (path := tmp_path / "game.yaml").write_text(rules)
    game = boardwright.openspiel_game(path, players, reward=reward)
    state = game.new_initial_state()
    for pick in picks:
        state.apply_action(state.string_to_action(pick))
    assert (state.returns(), game.get_type().utility) == (returns, utility)
    assert game.min_utility() <= min(returns) <= max(returns) <= game.max_utility()
    pyspiel.random_sim_test(game, 3, serialize=False, verbose=False)


def test_pettingzoo_gives_a_shared_loss(tmp_path):
    (path := tmp_path / "game.yaml").write_text(TEMPTING.replace("count(players)", "9"))
    env = boardwright.pettingzoo_env(path, 2)
    env.reset(seed=0)
    for _ in range(2):
        env.step(env.last()[0]["action_mask"].argmax())
    assert list(env.rewards.values()) == [-1, -1]
