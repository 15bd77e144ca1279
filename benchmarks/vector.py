"""Steps a second with observations and masks: `vector_env` against pgx, and against PettingZoo.

    pip install '.[benchmarks]' && python benchmarks/vector.py [--cores 1] [--release CHECKOUT]

Both sides are held to the same cores, and take turns. Each is given random legal actions, whose
choice is not timed, and must hand back its observations and masks as NumPy arrays. On one core the
clock is processor time, and on more it is the wall's.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import boardwright

BATCH = 1024
AGAINST_PGX = {"tic_tac_toe": "tic_tac_toe", "connect_four": "connect_four", "go": "go_9x9"}
Clock = Callable[[], float]
Side = Callable[[float], float]  # works for about so many seconds, and gives its rate


def stepping(step: Callable, mask: np.ndarray, clock: Clock) -> Side:
    """`step` takes an action for each game, and gives the observations and the masks."""
    rng = np.random.default_rng(1)
    noise = rng.integers(1, 2**16, (2 * BATCH, mask.shape[1]), dtype=np.uint16)

    def rate(seconds: float) -> float:
        nonlocal mask
        steps, spent = 0, 0.0
        while spent < seconds:
            actions = (noise[rng.integers(BATCH) :][:BATCH] * mask).argmax(axis=1).astype(np.int32)
            started = clock()
            observation, mask = step(actions)
            spent += clock() - started
            steps += len(observation)
        return steps / spent

    return rate


def ours(name: str, observation: str, clock: Clock) -> Side:
    env = boardwright.vector_env(name, BATCH, seed=1, observation=observation)
    return stepping(lambda actions: env.step(actions)[:2], env.reset().action_mask, clock)


def pgx_side(name: str, clock: Clock) -> Side:
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make(name), jax.random.split(jax.random.PRNGKey(1), BATCH)
    state = jax.jit(jax.vmap(env.init))(keys)
    advance = jax.jit(jax.vmap(auto_reset(env.step, env.init)))

    def step(actions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        nonlocal state
        state = advance(state, actions, keys)
        return np.asarray(state.observation), np.asarray(state.legal_action_mask)

    return stepping(step, np.asarray(state.legal_action_mask), clock)


def serve_pettingzoo(name: str) -> None:
    """Answers each line, a number of seconds, with its rate. It runs on any release."""
    env, rng = boardwright.pettingzoo_env(name, backend="native"), np.random.default_rng(1)
    env.reset(seed=1)
    seen = env.last()[0]
    for line in sys.stdin:
        steps, spent = 0, 0.0
        while spent < float(line):
            action = rng.choice(np.flatnonzero(seen["action_mask"]))
            started = time.process_time()
            env.step(action)
            if any(env.terminations.values()) or any(env.truncations.values()):
                env.reset()
            seen = env.last()[0]
            spent += time.process_time() - started
            steps += 1
        print(steps / spent, flush=True)


def pettingzoo_side(name: str, checkout: Path) -> Side:
    server = subprocess.Popen(
        [sys.executable, __file__, "--serve", name],
        env=os.environ | {"PYTHONPATH": str(checkout / "engine")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )

    def rate(seconds: float) -> float:
        print(seconds, file=server.stdin, flush=True)
        return float(server.stdout.readline())

    return rate


def pairs(clock: Clock, release: Path | None) -> Iterator[tuple[str, Callable, Callable]]:
    for name, theirs in AGAINST_PGX.items():
        full = partial(ours, name, "full", clock)
        yield f"{name} against pgx", full, partial(pgx_side, theirs, clock)
    checkouts = {"this": Path(__file__).resolve().parents[1]} | (
        {"that": release} if release else {}
    )
    for which, checkout in checkouts.items():
        for observation in "full", "compact":
            yield (
                f"finspan ({observation}) against PettingZoo in {which} checkout",
                partial(ours, "finspan", observation, clock),
                partial(pettingzoo_side, "finspan", checkout),
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--release", type=Path, help="another checkout, for its PettingZoo adapter")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each side in a round")
    parser.add_argument("--only", default="", help="the rows whose title has this")
    parser.add_argument("--serve", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        return serve_pettingzoo(arguments.serve)
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-arguments.cores :])
    clock = time.process_time if arguments.cores == 1 else time.perf_counter
    print(f"{'':<58}{'ours':>12}{'theirs':>12}{'ratio':>8}  range")
    for title, *makers in pairs(clock, arguments.release):
        if arguments.only in title:
            sides = [make() for make in makers]
            for rate in sides * 2:
                rate(arguments.seconds)  # compiles, and leaves the opening
            rounds = [[rate(arguments.seconds) for rate in sides] for _ in range(arguments.rounds)]
            own, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
            ratios = [a / b for a, b in rounds]
            print(
                f"{title:<58}{own:>12,.0f}{theirs:>12,.0f}{statistics.median(ratios):>8.3g}"
                f"  {min(ratios):.3g} to {max(ratios):.3g}",
                flush=True,
            )


if __name__ == "__main__":
    main()
