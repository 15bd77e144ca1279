"""Random play, side by side with bitboard C, OpenSpiel's C++ and catanatron, on one core.

    pip install '.[benchmarks]' && python benchmarks/speed.py [--rounds 7] [--only WORD]

Each pair takes turns, so both meet the same load. A ratio is the median of the rounds' ratios.
"""

from __future__ import annotations

import argparse
import ctypes
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

import boardwright
from boardwright.api import compiled
from boardwright.runtime.batches import Batches

Work = Callable[[], int]  # does a little, and says how much
CLASSICS = ("tic_tac_toe", "connect_four", "breakthrough", "pig")
LONG_CLASSICS = {"go": "go(board_size=9)", "hex": "hex", "quoridor": "quoridor", "chess": "chess"}


def rate(work: Work, seconds: float) -> float:
    done, started = 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        done += work()
    return done / spent


def our_games(name: str, players: int | None, backend: str, count: int, unit: str) -> Work:
    """Whole games, each set up, played and scored from a seed of its own."""
    batches = Batches(compiled(boardwright.load(name, players, backend=backend)), counting=False)

    def work() -> int:
        first = random.getrandbits(40)
        batch = batches.random(np.arange(first, first + count))
        assert batch.finished.all()
        return int(batch.decisions.sum()) if unit == "decisions" else count

    return work


def our_python_loop(name: str, backend: str) -> Work:
    """As a user's script plays: `legal_actions` and `apply`, with the invariants tested."""
    game = boardwright.load(name, 4, backend=backend)

    def work() -> int:
        state = game.new_state()
        while not state.is_over:
            state.apply(random.choice(state.legal_actions()))
        return state.decisions

    return work


def bitboard_program(name: str) -> Callable[[int, int], tuple[list[int], int]]:
    """From a first seed and a count, it gives each seat's wins and the draws, and the moves."""
    source = Path(__file__).with_name("bitboards") / f"{name}.c"
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/{name}.so"
        flags = "-O3", "-march=native", "-shared", "-fPIC"
        subprocess.run([os.environ.get("CC", "cc"), *flags, source, "-o", library], check=True)
        function = ctypes.CDLL(library).play
    function.restype = ctypes.c_uint64

    def play(first: int, count: int) -> tuple[list[int], int]:
        results = (ctypes.c_uint64 * 3)()
        moves = function(ctypes.c_uint64(first), ctypes.c_uint64(count), results)
        return list(results), moves

    return play


def bitboard_games(name: str, count: int = 100_000) -> Work:
    play = bitboard_program(name)
    return lambda: sum(play(random.getrandbits(40), count)[0])


def openspiel_games(name: str, count: int = 2000) -> Work:
    """One tree-search step whose evaluator plays `count` random games wholly in C++."""
    import pyspiel

    game = pyspiel.load_game(name)
    evaluator = pyspiel.RandomRolloutEvaluator(count, 1)
    bot, state = (
        pyspiel.MCTSBot(game, evaluator, 2.0, 1, 100, False, 1, False),
        game.new_initial_state(),
    )

    def work() -> int:
        bot.mcts_search(state)
        return count

    return work


def openspiel_bots(name: str) -> Work:
    """For a game that the tree search refuses. Each game is one call, played wholly in C++."""
    import pyspiel

    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def work() -> int:
        for seed in range(500):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return 500

    return work


def new_catan():
    from catanatron import Color, Game, RandomPlayer

    return Game([RandomPlayer(colour) for colour in Color])


def catan_decisions() -> int:
    game = new_catan()
    game.play()
    return len(game.state.actions)


def copies(copy: Callable[[], object]) -> Work:
    def work() -> int:
        for _ in range(1000):
            copy()
        return 1000

    return work


def catan_copies() -> Work:
    game = new_catan()
    for _ in range(300):
        game.play_tick()
    return copies(game.copy)


def our_copies() -> Work:
    return copies(boardwright.load("finspan", 4).new_state(1).playout(1, 200).clone)


def pairs() -> Iterator[tuple[str, Callable[[], Work], Callable[[], Work]]]:
    for name in CLASSICS[:2]:
        ours = partial(our_games, name, None, "native", 10_000, "games")
        yield f"{name}, games/s against bitboard C", ours, partial(bitboard_games, name)
    for name in CLASSICS:
        ours = partial(our_games, name, None, "native", 10_000, "games")
        yield f"{name}, games/s against OpenSpiel", ours, partial(openspiel_games, name)
    for name, theirs in LONG_CLASSICS.items():
        ours = partial(our_games, name, None, "native", 200, "games")
        yield f"{name}, games/s against OpenSpiel", ours, partial(openspiel_games, theirs, 50)
    ours = partial(our_games, "hanabi", None, "native", 10_000, "games")
    yield "hanabi, games/s against OpenSpiel", ours, partial(openspiel_bots, "hanabi")
    for name in "finspan", "louis14":
        ways = {
            "native": partial(our_games, name, 4, "native", 1000, "decisions"),
            "Python back end": partial(our_games, name, 4, "python", 10, "decisions"),
            "native, driven from Python": partial(our_python_loop, name, "native"),
        }
        for way, ours in ways.items():
            yield f"{name} ({way}), decisions/s against catanatron", ours, lambda: catan_decisions
    yield "finspan, clones/s against catanatron", our_copies, catan_copies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each side in a round")
    parser.add_argument("--only", default="", help="the rows whose title has this")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"{'':<72}{'ours':>12}{'theirs':>12}{'ratio':>8}  range")
    for title, *makers in pairs():
        if arguments.only in title:
            sides = [make() for make in makers]
            for work in sides:
                work()  # compiles, and warms the caches
            rounds = [[rate(w, arguments.seconds) for w in sides] for _ in range(arguments.rounds)]
            ours, theirs = (statistics.median(side) for side in zip(*rounds, strict=True))
            ratios = [a / b for a, b in rounds]
            print(
                f"{title:<72}{ours:>12,.0f}{theirs:>12,.0f}{statistics.median(ratios):>8.3g}"
                f"  {min(ratios):.3g} to {max(ratios):.3g}",
                flush=True,
            )


if __name__ == "__main__":
    main()
