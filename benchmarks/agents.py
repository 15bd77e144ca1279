"""How strong and how fast the built-in agents are, in processor time on one core.

    python benchmarks/agents.py [strength] [expert] [speed] [search] [--only WORD] [--part 0.1]

In a match, an agent takes each seat in turn on the same deals, and its rival fills the others.
`--part` plays only so much of each. Seeds are fixed, so only the times depend on the machine.
`search` needs `pip install '.[benchmarks]'`.
"""

from __future__ import annotations

import argparse
import statistics
import time
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from speed import Work, rate

import boardwright
from boardwright.agents.batches import AgentBatches
from boardwright.agents.match import Seated
from boardwright.agents.policies import prepare
from boardwright.agents.specs import AgentSpec, agent_spec
from boardwright.api import compiled
from boardwright.lab.stats.intervals import wilson
from boardwright.runtime.batches import Batches, game_seeds

SMALL = ("harbour", "lanterns", "caravan", "millrace")
STRENGTH = [
    *((name, 2, "learned", "greedy", 2000) for name in ("finspan", "louis14", *SMALL)),
    *((name, 2, "learned", "greedy", 1000) for name in ("fenland", "brooks")),
    *((name, 2, "learned", "mcts", 400) for name in ("finspan", "louis14")),
    *((name, 2, "learned", "mcts", 100) for name in (*SMALL, "connect_four")),
    *((name, 4, "learned", "mcts", 40) for name in ("finspan", "louis14")),
    *((name, 2, "greedy", "random", 2000) for name in ("finspan", "louis14")),
    *((name, 2, "mcts", "greedy", 40) for name in ("finspan", "louis14")),
]
EXPERT = [("finspan", 100, 60), ("louis14", 100, 60), ("connect_four", 1000, 400)]
SIMULATIONS = 5_000


@cache
def load(name: str, players: int = 2) -> boardwright.Game:
    game = boardwright.load(name, players, backend="native")
    AgentBatches(Batches(compiled(game)), [[agent_spec("random")] * players]).play([1], [0])
    return game  # with all code compiled


@cache
def ready(game: boardwright.Game, agent: str) -> AgentSpec:
    began, trained = time.process_time(), []
    (spec,) = prepare([(agent_spec(agent), game)], 1, lambda done, _: trained.append(done))
    if trained:
        seconds = time.process_time() - began
        print(f"{game.name} for {game.players}: trained {trained[-1]:,} games in {seconds:.1f} s")
    return spec


def match(name: str, players: int, agent: str, rival: str, games: int) -> None:
    game, table = load(name, players), range(players)
    lineups = [[ready(game, agent if seat == own else rival) for seat in table] for own in table]
    seeds = np.repeat(game_seeds(1, 0, -(-games // players)), players)
    rows, seats = np.arange(len(seeds)), np.arange(len(seeds)) % players
    batch = AgentBatches(Batches(compiled(game)), lineups).play(seeds, seats)
    wins = batch.shares[rows, seats].mean()
    low, high = wilson(wins, len(seeds))
    print(
        f"{name} for {players}: {agent} wins {wins:.1%} ({low:.1%} to {high:.1%}) of "
        f"{len(seeds)} against {rival}, scoring {batch.scores[rows, seats].mean():.1f}",
        flush=True,
    )


def self_play(name: str, agent: str, games: int) -> Work:
    """With the counting that the lab asks for."""
    batches = Batches(compiled(load(name)))
    seeds = game_seeds(2, 0, games)
    if agent == "random":
        return lambda: len(batches.random(seeds).seeds)
    seated = AgentBatches(batches, [[ready(load(name), agent)] * 2])
    return lambda: len(seated.play(seeds, [0] * games).seeds)


def side_by_side(title: str, ours: Work, theirs: Work, rounds: int = 5) -> float:
    found = [[rate(work, 0.4) for work in (ours, theirs)] for _ in range(rounds)]
    a, b = (statistics.median(side) for side in zip(*found, strict=True))
    ratios = [x / y for x, y in found]
    print(
        f"{title}: {a:,.1f} and {b:,.1f} a second, a ratio of {statistics.median(ratios):.2f} "
        f"({min(ratios):.2f} to {max(ratios):.2f})",
        flush=True,
    )
    return statistics.median(ratios)


def expert(name: str, iterations: int, games: int) -> None:
    """`mcts` gets the iterations with which its games take as long as the expert's."""
    agent, count = f"expert:iterations={iterations}", 8 if name == "connect_four" else 1
    plain = f"mcts:iterations={iterations}"
    works = self_play(name, plain, count), self_play(name, agent, count)
    ratio = side_by_side(f"{name}, games of {plain} and of {agent}", *works, rounds=3)
    match(name, 2, agent, f"mcts:iterations={round(iterations * ratio)}", games)
    match(name, 2, agent, "learned", 2 * games)


def speed(name: str) -> None:
    for agent, games in ("learned", 1000), ("greedy", 50), ("mcts", 1):
        works = self_play(name, agent, games), self_play(name, "random", 2000)
        side_by_side(f"{name}, games of {agent} and of random", *works, 5 if games > 50 else 1)
    match(name, 2, "learned", "learned", 2000)


def search(name: str) -> None:
    """From the first position, with one random playout for each simulation."""
    import pyspiel

    state, game = load(name).new_state(1), pyspiel.load_game(name)
    seated = Seated(agent_spec(f"mcts:iterations={SIMULATIONS}"), 1, 0)
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, evaluator, 2.0, SIMULATIONS, 1000, False, 1, False)

    def counted(step: Callable[[], object]) -> Work:
        step()
        return lambda: SIMULATIONS * (step() is not None)

    ours, theirs = partial(seated.choose, state), partial(bot.step, game.new_initial_state())
    side_by_side(f"{name}, simulations of mcts and of OpenSpiel", counted(ours), counted(theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=["strength", "expert", "speed", "search"])
    parser.add_argument("--only", default="", help="the rows whose arguments have this")
    parser.add_argument("--part", type=float, default=1.0)
    arguments = parser.parse_args()
    sections = {
        "strength": (match, STRENGTH),
        "expert": (expert, EXPERT),
        "speed": (speed, [("finspan",), ("louis14",)]),
        "search": (search, [("connect_four",), ("breakthrough",)]),
    }
    for run, rows in map(sections.__getitem__, arguments.sections):
        for row in rows:
            if arguments.only in " ".join(map(str, row)):
                run(*(row if len(row) == 1 else (*row[:-1], round(row[-1] * arguments.part))))


if __name__ == "__main__":
    main()
