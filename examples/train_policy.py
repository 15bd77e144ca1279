"""Learns to beat random play with REINFORCE and a linear policy, through PettingZoo.

    python examples/train_policy.py [GAME] [--games N]

It needs the `pettingzoo` extra. At tic-tac-toe it learns in a few seconds.
"""

import argparse

import numpy as np

import boardwright

LEARNING_RATE = 0.015
REPORTS = 10


def play(env, weights, learner, rng):
    """One game against random players. Gives the learner's reward, and the gradient of the log
    probability of its actions."""
    gradient, earned = np.zeros_like(weights), 0.0
    env.reset()
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if agent == learner:
            earned += reward
        if terminated or truncated:
            env.step(None)
            continue
        legal = np.flatnonzero(seen["action_mask"])
        if agent != learner:
            env.step(rng.choice(legal))
            continue
        features = np.tanh(seen["observation"])  # counters can be large
        logits = weights[legal] @ features
        chances = np.exp(logits - logits.max())
        chances /= chances.sum()
        action = rng.choice(legal, p=chances)
        gradient[legal] += np.outer((legal == action) - chances, features)
        env.step(action)
    return earned, gradient


def train(game, games, seed=0):
    """Yields the mean reward of each tenth of the games."""
    env, rng = boardwright.pettingzoo_env(game), np.random.default_rng(seed)
    env.reset(seed=seed)  # this also fixes the deals of the games that follow
    learner = env.possible_agents[0]
    size = env.observation_space(learner)["observation"].shape[0]
    weights, baseline = np.zeros((env.action_space(learner).n, size)), 0.0
    for _ in range(REPORTS):
        rewards = []
        for _ in range(max(1, games // REPORTS)):
            reward, gradient = play(env, weights, learner, rng)
            weights += LEARNING_RATE * (reward - baseline) * gradient
            baseline += 0.05 * (reward - baseline)
            rewards.append(reward)
        yield np.mean(rewards)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="tic_tac_toe")
    parser.add_argument("--games", type=int, default=2000)
    arguments = parser.parse_args()
    for tenth, mean in enumerate(train(arguments.game, arguments.games), 1):
        print(f"{tenth * arguments.games // REPORTS:6} games: mean reward {mean:+.2f}")
