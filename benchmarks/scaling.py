"""How `simulate` scales: speed with the number of cores, and memory with the number of games.

    python benchmarks/scaling.py [--jobs 2] [--rounds 3] [--only WORD]

Speed is by the `seconds` that `simulate` reports, which include starting its workers. The two
settings take turns, and a ratio is the median of the rounds' ratios. Memory is the peak resident
size of the largest process. It needs Linux or macOS.
"""

from __future__ import annotations

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile

SPEED = {
    "Finspan, random agents": ("finspan --players 4", 60_000),
    "Louis XIV, random agents": ("louis14 --players 4", 100_000),
    "Tic-tac-toe, random agents": ("tic_tac_toe", 6_000_000),
    "Finspan, greedy against random": ("finspan --agents greedy,random", 400),
}
MEMORY = {
    "Finspan": ("finspan --players 4", 10_000),
    "Finspan, with --out": ("finspan --players 4 --out {folder}/games.csv --force", 10_000),
    "Tic-tac-toe": ("tic_tac_toe", 1_000_000),
}


def simulate(flags: str, games: int, jobs: int) -> tuple[float, float]:
    """The seconds of play, and the peak memory in megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        words = [word.format(folder=folder) for word in flags.split()]
        command = [sys.executable, "-m", "boardwright", "simulate", *words, "--backend", "native"]
        command += ["--games", str(games), "--jobs", str(jobs), "--seed", "1", "--json"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            assert process.stdout
            result = json.load(process.stdout)
            usage = os.wait4(process.pid, 0)[2]
    assert result["games"] == games, result
    return result["seconds"], usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="only the lines that hold this word")
    arguments = parser.parse_args()
    jobs, only = arguments.jobs, arguments.only.lower()

    print(f"{'Games a second':34}{'1 core':>12}{f'{jobs} cores':>12}{'ratio':>8}")
    for name, (flags, games) in SPEED.items():
        if only in f"speed {name}".lower():
            simulate(flags, 2, 1)  # fills the cache of machine code
            rounds = [
                [games / simulate(flags, games, count)[0] for count in (1, jobs)]
                for _ in range(arguments.rounds)
            ]
            one, many = map(statistics.median, zip(*rounds, strict=True))
            ratio = statistics.median(many / one for one, many in rounds)
            print(f"{name:34}{one:12,.0f}{many:12,.0f}{ratio:8.2f}", flush=True)

    print(f"\n{'Peak memory, MB':34}{'games':>12}{'those':>8}{'ten times':>12}{'ratio':>8}")
    for name, (flags, games) in MEMORY.items():
        if only in f"memory {name}".lower():
            simulate(flags, 2, 1)
            few, many = (simulate(flags, count, jobs)[1] for count in (games, 10 * games))
            print(f"{name:34}{games:12,}{few:8.0f}{many:12.0f}{many / few:8.2f}", flush=True)


if __name__ == "__main__":
    main()
