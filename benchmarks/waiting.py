"""How long whole commands take, from the shell's prompt to the next, and their peak memory.

    python benchmarks/waiting.py [--rounds 5]

"Cold" is a new process and an empty cache. Each edit is new, so no run meets its own code.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIMULATE = "simulate edited.yaml --players 4 --games 10000 --seed 1"
# A title, the command, whether the cache is emptied first, and the edit to one card.
CASES = [
    ("cold `run finspan`", "run finspan --players 4 --seed 1", True, ""),
    ("cold `run louis14`", "run louis14 --players 4 --seed 1", True, ""),
    ("edit a card, 10,000 games, cold", SIMULATE, True, "points: {n}"),
    ("edit a card's points, 10,000 games", SIMULATE, False, "points: {n}"),
    ("edit a card's ability, 10,000 games", SIMULATE, False, "ability: may {n} egg + hatch"),
]


def measure(command: str, folder: str, cache: str) -> tuple[float, float, float]:
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "boardwright", *command.split()],
        cwd=folder,
        env=os.environ | {"BOARDWRIGHT_CACHE": cache},
        stdout=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        cache = folder
        for title, command, is_cold, edit in CASES:
            runs = []
            for n in range(11, 11 + rounds):
                card = f"components: {{Fish: {{items: {{haddock: {{{edit.format(n=n)}}}}}}}}}"
                Path(folder, "edited.yaml").write_text(f"extends: finspan\n{card}\n")
                cache = tempfile.mkdtemp(dir=folder) if is_cold else cache
                runs.append(measure(command, folder, cache))
            seconds, processor, megabytes = zip(*runs, strict=True)
            print(
                f"{title:<40}{statistics.median(seconds):6.2f} s"
                f"{statistics.median(processor):6.2f} s of processor{max(megabytes):6.0f} MB",
                flush=True,
            )


if __name__ == "__main__":
    main()
