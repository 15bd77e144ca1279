"""What the lab costs with learned play, and whether it finds what is there and nothing else.

    python benchmarks/learned_lab.py cost [--games 20000]
    python benchmarks/learned_lab.py truth [--games 20000] [--runs 20] [--policies 160] [--fish 20]

`cost` times `compare` in fresh processes, from an empty cache and after one more edit.
`truth` trains so many policies of Finspan apart. With fewer than 8 a run, the runs draw theirs at
random from that stock, and so are not independent. With fewer fish than runs, a fish and its
policies come again on other deals. The seeds are fixed.
"""

from __future__ import annotations

import argparse
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

import boardwright
from boardwright.agents.policies import prepare
from boardwright.agents.specs import agent_spec
from boardwright.api import compiled
from boardwright.lab.analysis.differences import read_comparison
from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.lineup import POLICIES
from boardwright.lab.run.running import make_experiment, play

FINSPAN = boardwright.load("finspan")
FISH = compiled(FINSPAN).rules.symbols.kinds["Fish"]


def richer(fish: str, folder: Path) -> Path:
    """Finspan with 5 more points on one fish."""
    points = FISH.items[fish].printed[FISH.fields["points"]] + 5
    edit = f"components: {{Fish: {{items: {{{fish}: {{points: {points}}}}}}}}}"
    (path := folder / f"{fish}.yaml").write_text(f"extends: finspan\n{edit}\n")
    return path


def measure(arguments: list[str], cache: Path) -> tuple[float, float, float]:
    """A command's seconds by the clock and on the processor, and its peak megabytes."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "boardwright", *arguments]
    environment = os.environ | {"BOARDWRIGHT_CACHE": str(cache)}
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    megabytes = usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    return time.perf_counter() - began, usage.ru_utime + usage.ru_stime, megabytes


def cost(games: int, folder: Path) -> None:
    print(f"{'':14}{'agents':9}{'clock s':>8}{'CPU s':>8}{'MB':>6}")
    for case, fish in zip(("empty cache", "one more edit"), FISH.items, strict=False):
        found = []
        for agents in "random", "learned":
            arguments = ["compare", "finspan", str(richer(fish, folder)), "--agents", agents]
            found.append(measure([*arguments, "--games", str(games)], folder / agents))
            print("{:14}{:9}{:8.1f}{:8.1f}{:6.0f}".format(case, agents, *found[-1]), flush=True)
        print("{:14}{:9}{:8.1f}{:8.1f}".format(case, "ratio", *np.divide(found[1], found[0])[:2]))


def played(sides: list[tuple[boardwright.Game, list[int]]], games: int, seed: int):
    """A run in which each game is played by the policies of the seeds beside it."""
    experiment = make_experiment([game for game, _ in sides], games, "learned", seed, None, False)
    casts = [
        [[spec] for spec in prepare([(agent_spec(f"learned:seed={s}"), game) for s in seeds])]
        for game, seeds in sides
    ]
    return play(replace(experiment, casts=casts), None, None, lambda chunk: None)


def truth(games: int, runs: int, policies: int, edits: int, folder: Path) -> None:
    rng = random.Random(0)
    run = played([(FINSPAN, [*range(POLICIES)])], POLICIES * games, 0)
    each = Estimates(run.experiment.measures[0], run.totals.tallies[0].sums).by_policy()
    effects = [
        [x.value for x in one.item_effects().values() if x.value is not None] for one in each
    ]
    pairs = [np.corrcoef(a, b)[0, 1] for a, b in itertools.combinations(effects, 2)]
    print(f"Card effects of two policies correlate {min(pairs):.3f} to {max(pairs):.3f}")

    clean = found = 0
    drawn = [name.partition(".")[2] for name, x in each[0].item_effects().items() if x.ci]
    chosen = rng.sample(sorted(drawn), edits)
    trained: dict[str, list[int]] = {}
    for number, fish in zip(range(runs), itertools.cycle(chosen)):
        seeds = [*range(2 * POLICIES * number, 2 * POLICIES * (number + 1))]
        if policies < 2 * POLICIES * runs:
            seeds = rng.sample(range(policies), 2 * POLICIES)
        own, afresh = (FINSPAN, seeds[:POLICIES]), (FINSPAN, seeds[POLICIES:])
        copy = read_comparison(played([own, afresh], games, number))
        starred = [one.metric for one in copy.differences if one.significant]
        own = FINSPAN, trained.setdefault(fish, seeds[:POLICIES])
        edited = boardwright.load(richer(fish, folder)), trained[fish]
        effect, *others = read_comparison(played([own, edited], games, number)).differences
        assert effect.metric == f"items.Fish.{fish}.effect"
        clean, found = clean + (not starred), found + effect.significant
        more = sum(one.significant for one in others)
        low, high = (100 * end for end in effect.ci)
        print(
            f"{number + 1:3}: the copy stars {starred or 'nothing'}; {fish} {low:+.1f} to "
            f"{high:+.1f}{' *' * effect.significant}, and {more} more",
            flush=True,
        )
    print(f"A copy trained afresh stars nothing in {clean} of {runs} runs")
    print(f"The effect of a fish with 5 more points is starred in {found} of {runs} runs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["cost", "truth"])
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--runs", type=int, default=20)
    parser.add_argument("--policies", type=int, default=160)
    parser.add_argument("--fish", type=int, default=20)
    parser.add_argument("--folder", type=Path, help="an empty one, to keep the variants and caches")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        if given.what == "cost":
            cost(given.games, given.folder or Path(name))
        else:
            truth(given.games, given.runs, given.policies, given.fish, given.folder or Path(name))


if __name__ == "__main__":
    main()
