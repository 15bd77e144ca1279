"""The waits of an edit, side by side with another checkout of Boardwright.

    python benchmarks/editing.py OTHER_CHECKOUT [--rounds 5]

The two take turns, each with a cache of its own. The other starts a process for each edit; this
one uses `--watch`. Both may keep Python's bytecode, as an installed package does. It needs Linux.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIMULATE = "simulate edited.yaml --players 4 --games 10000 --seed 1 --json"
EDITS = {"points": "points: {n}", "ability": "ability: may {n} egg + hatch"}


def start(checkout, command, folder, cache):
    own = {"PYTHONPATH": f"{checkout}/engine", "PYTHONDONTWRITEBYTECODE": ""}
    own |= {"BOARDWRIGHT_CACHE": f"{folder}/{cache}"}
    own |= {"PYTHONPYCACHEPREFIX": os.environ.get("PYTHONPYCACHEPREFIX", f"{folder}/bytecode")}
    words = [sys.executable, "-m", "boardwright", *command.split()]
    return subprocess.Popen(words, cwd=folder, env=os.environ | own, stdout=subprocess.PIPE)


def whole(*how):
    """Seconds on the clock and of the processor."""
    started, process = time.perf_counter(), start(*how)
    process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, how
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime


def spent(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def report(title, pairs):
    theirs, ours = (
        [*map(statistics.median, zip(*side, strict=True))] for side in zip(*pairs, strict=True)
    )
    figures = (f"{a:5.2f} → {b:4.2f} s ({b / a:.2f})" for a, b in zip(theirs, ours, strict=True))
    print(f"{title:<32}", *figures, f"load {os.getloadavg()[0]:.1f}", sep="   ", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--pause", type=float, default=10, help="seconds before the first edit")
    arguments = parser.parse_args()
    both, rounds = (
        (arguments.other.resolve(), Path(__file__).resolve().parents[1]),
        arguments.rounds,
    )
    print(f"{'':<35}{'clock':<24}processor")
    with tempfile.TemporaryDirectory() as folder:

        def validate(cache, game="finspan"):
            return [whole(c, f"validate {game}", folder, f"{cache}{k}") for k, c in enumerate(both)]

        def edit(change):
            card = f"components: {{Fish: {{items: {{haddock: {{{change}}}}}}}}}"
            Path(folder, "edited.yaml").write_text(f"extends: finspan\n{card}\n")

        validate("warm")
        report("validate finspan", [validate("warm") for _ in range(rounds)])
        report("the same, with an empty cache", [validate(f"cold{n}-") for n in range(rounds)])
        pairs = []
        for n in range(21, 21 + rounds):
            edit(EDITS["ability"].format(n=n))
            pairs.append(validate("warm", "edited.yaml"))
        report("validate a new ability", pairs)
        edit("")
        whole(both[0], SIMULATE, folder, "warm0")
        watching = start(both[1], f"{SIMULATE} --watch", folder, "warm1")
        try:
            watching.stdout.readline()
            time.sleep(arguments.pause)
            for title, change in EDITS.items():
                pairs = []
                for n in range(11, 11 + rounds):
                    time.sleep(1)
                    started, before = time.perf_counter(), spent(watching)
                    edit(change.format(n=n))
                    assert b'"games": 10000' in watching.stdout.readline()
                    ours = time.perf_counter() - started, spent(watching) - before
                    time.sleep(1)
                    pairs.append((whole(both[0], SIMULATE, folder, "warm0"), ours))
                report(f"edit {title}, 10,000 games", pairs)
        finally:
            watching.terminate()


if __name__ == "__main__":
    main()
