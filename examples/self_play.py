"""Trains a small network by self-play through `vector_env`, and tries it against `greedy`.

    python examples/self_play.py [GAME] [--steps N] [--games N]

It is an advantage actor-critic in NumPy alone, for games of two players.
"""

import argparse
import os

# On matrices this small, more threads gain little, and on a busy machine they stall each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np

import boardwright

GAMES, ROLLOUT, HIDDEN = 256, 8, 128
LEARNING_RATE, TRACE, ENTROPY = 0.003, 0.9, 0.01
POINTS = 10  # of lead, to a unit of reward


class Network:
    """One hidden layer. Its outputs are a logit for each action, and last the position's value."""

    def __init__(self, inputs, actions, rng):
        first = rng.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32)
        self.weights = [first, np.zeros((HIDDEN, actions + 1), np.float32)]

    def __call__(self, observations, masks):
        hidden = np.maximum(observations @ self.weights[0], 0)
        outputs = hidden @ self.weights[1]
        logits = np.where(masks, outputs[:, :-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def gradients(self, observations, hidden, chances, actions, advantages):
        """Of the policy's return and entropy, less the value's squared error."""
        logs = np.log(chances + 1e-12)
        slopes = -chances * (
            advantages[:, None] + ENTROPY * (logs - (chances * logs).sum(axis=1, keepdims=True))
        )
        slopes[np.arange(len(actions)), actions] += advantages
        slopes = np.column_stack([slopes, advantages / 2])
        return observations.T @ (slopes @ self.weights[1].T * (hidden > 0)), hidden.T @ slopes

    def choose(self, decision):
        """This makes it an agent."""
        mask = np.zeros((1, decision.game.num_actions), bool)
        mask[0, [action.id for action in decision.actions]] = True
        chances = self(decision.tensor("compact")[None], mask)[1][0]
        return max(decision.actions, key=lambda action: chances[action.id])


def train(game, steps, seed=0):
    env = boardwright.vector_env(game, GAMES, 2, seed=seed, observation="compact", reward="score")
    rng, rows = np.random.default_rng(seed), np.arange(GAMES)
    network = Network(env.observation_size, env.num_actions, rng)
    moments = [(np.zeros_like(w), np.zeros_like(w)) for w in network.weights]
    batch, updates = env.reset(), max(1, steps // (GAMES * ROLLOUT))
    for update in range(1, updates + 1):
        seen, steps_taken = [], []
        for _ in range(ROLLOUT):
            hidden, chances, values = network(batch.observation, batch.action_mask)
            totals = chances.cumsum(axis=1)
            actions = (totals > rng.random((GAMES, 1)) * totals[:, -1:]).argmax(axis=1)
            seen.append((batch.observation, hidden, chances, actions))
            seats, batch = batch.seat, env.step(actions)
            # What is good for the next decider is bad for this one, unless they are the same.
            sign = np.where(batch.seat == seats, 1, -1) * ~(batch.terminated | batch.truncated)
            steps_taken.append((values, batch.rewards[rows, seats] / POINTS, sign))

        later, advantages = network(batch.observation, batch.action_mask)[2], []
        for values, rewards, sign in reversed(steps_taken):
            advantages.append(rewards + sign * later - values)
            later = values + TRACE * advantages[-1]
        advantages = np.concatenate(advantages[::-1], dtype=np.float32)
        gradients = network.gradients(*map(np.concatenate, zip(*seen, strict=True)), advantages)

        rate = LEARNING_RATE * (1 - update / (updates + 1))  # Adam, slowing to a stop
        for weights, gradient, (mean, square) in zip(
            network.weights, gradients, moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / update) * (gradient**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-3)
        if update % max(1, updates // 10) == 0:
            print(f"{update * GAMES * ROLLOUT:,} steps", flush=True)
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="harbour")
    parser.add_argument("--steps", type=int, default=4_000_000)
    parser.add_argument("--games", type=int, default=400, help="against `greedy`")
    arguments = parser.parse_args()
    agents = [train(arguments.game, arguments.steps), "greedy"]
    match = boardwright.simulate(
        arguments.game, arguments.games, players=2, agents=agents, seed=1, jobs=1
    )
    print(f"The network wins {match.agents[0].win_rate:.1%} of {arguments.games} games.")
