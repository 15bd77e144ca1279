"""Whether the lab finds what is there and nothing else, in games where the truth is known.

    python benchmarks/calibration.py [--runs 100]

Run N has seed N, so the counts are the same on any machine.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import boardwright

FIRST_PLAYERS_SHARE = 737 / 1260 + 4 / 63  # of random tic-tac-toe: the wins, and half the draws
PLANTED = "extends: finspan\ncomponents: {Fish: {items: {razorfish: {points: 25}}}}\n"
IDENTICAL = "extends: finspan\ncomponents: {Fish: {rows: identical.csv}}\n"


def identical_deck() -> str:
    """Each card draws more, so that whoever is ahead has also drawn more."""
    groups = ["starter"] * 10 + ["main"] * 125
    rows = (f"f{n},{group},3,40,anywhere,card,activated,may draw" for n, group in enumerate(groups))
    return "\n".join(["id,group,points,length,lives,cost,trigger,ability", *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=100)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "planted.yaml").write_text(PLANTED)
        (folder / "identical.yaml").write_text(IDENTICAL)
        (folder / "identical.csv").write_text(identical_deck())
        planted, identical = (
            boardwright.load(folder / file, 4, backend="native")
            for file in ("planted.yaml", "identical.yaml")
        )

    game = boardwright.load("tic_tac_toe", backend="native")
    for games in 50, 1000:
        results = (boardwright.simulate(game, games, seed=seed) for seed in range(20 * runs))
        intervals = [result.positions[0].win_rate_ci for result in results]
        covered = [low <= FIRST_PLAYERS_SHARE <= high for low, high in filter(None, intervals)]
        print(
            f"Tic-tac-toe, {games} games: {sum(covered)} of {len(covered)} intervals cover the "
            f"exact share ({sum(covered[:200])} of the first {len(covered[:200])})"
        )

    firsts = [boardwright.simulate(planted, 2000, seed=seed).items[0] for seed in range(runs)]
    found = sum(item.name == "razorfish" and item.significant for item in firsts)
    print(f"A fish worth 25 points, 2000 games: first and flagged in {found} of {runs} runs")

    for games in 100, 2000:
        results = (boardwright.simulate(identical, games, seed=seed) for seed in range(runs))
        clean = sum(not any(item.significant for item in result.items) for result in results)
        print(f"135 identical fish, {games} games: none flagged in {clean} of {runs} runs")

    itself = boardwright.compare("finspan", "finspan", 2000, players=4, seed=0)
    figures = itself.differences + itself.other_items
    differing = sum(bool(one.difference) for one in figures)
    print(f"Finspan against itself, 2000 games: {differing} of {len(figures)} figures differ")


if __name__ == "__main__":
    main()
