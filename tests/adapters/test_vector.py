import itertools
from functools import cache

import numpy as np
import pytest

import boardwright
from boardwright.adapters.episodes import Episodes
from boardwright.adapters.pettingzoo import make_env
from boardwright.api import compiled, position_of
from support import BUNDLED, bundled, on_back_end


@cache
def native(name, players=None):
    return on_back_end(bundled(name, players, "python"), "native")


def env_of(game, count, threads=1, observation="full", reward="auto", last=None, seed=1):
    episodes = Episodes.of(game, reward, last)
    return boardwright.VectorEnv(episodes, count, seed, observation == "compact", threads)


def any_legal(batch, rng):
    return (rng.random(batch.action_mask.shape) + batch.action_mask).argmax(axis=1)


def python_tensor(state, seat):
    position = position_of(state)
    return position.game.tensors.encode(
        position.seat_view(seat),
        0 if position.decider is None else position.decider + 1,
        position.known_point(seat),
        [action.id for action in position.recent],
        position.open_picks(seat),
    )


def follow(env, steps, games=0, observation="full", reward="auto", last=None):
    """Holds every row to PettingZoo's environment, for so many steps and finished games."""
    episodes, rng = Episodes.of(env.game, reward, last), np.random.default_rng(0)
    others = [make_env(episodes, None, observation) for _ in range(env.num_envs)]
    batch, ended = env.reset(), 0
    for other, seed in zip(others, env.seeds, strict=True):
        other.reset(seed=seed)
    for step in itertools.count():
        if step >= steps and ended >= games:
            break
        for row, other in enumerate(others):
            seen, state = other.observe(other.agent_selection), other.unwrapped.game_state
            assert other.agent_selection == f"player_{batch.seat[row]}"
            assert batch.observation[row].tobytes() == seen["observation"].tobytes()
            assert batch.action_mask[row].tolist() == seen["action_mask"].tolist()
            if observation == "full":
                seat = (step + row) % env.game.players
                assert state.tensor(seat).tobytes() == python_tensor(state, seat).tobytes()
        actions = any_legal(batch, rng)
        batch = env.step(actions)
        for row, other in enumerate(others):
            other.step(actions[row])
            assert batch.rewards[row].tolist() == list(other.rewards.values())
            assert batch.terminated[row] == other.terminations["player_0"]
            assert batch.truncated[row] == other.truncations["player_0"]
            if batch.terminated[row] or batch.truncated[row]:
                other.reset(seed=env.seeds[row])
                ended += batch.terminated[row]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_game_agrees_with_pettingzoo_and_the_python_encoder(name):
    counts = compiled(bundled(name, None, "python")).rules.player_counts
    game = native(name, counts[len(counts) // 2])
    follow(env_of(game, 2, threads=2), 40, games=1)
    follow(env_of(game, 2, observation="compact"), 20, observation="compact")
