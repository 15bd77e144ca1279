"""Writes a game out by name: the picks on offer, the pick made, chance and the scores.

`python tests/golden/playthroughs.py GAME…` records games that have no playthrough yet.
"""

import json
import random
import sys
from pathlib import Path

import boardwright

FOLDER = Path(__file__).parent
MOST_STEPS = 1500


def describe(state):
    """Who is to act, and all that they can do. Chance has its odds."""
    if state.is_chance:
        odds = sorted(f"{outcome}={p:.4g}" for outcome, p in state.chance_outcomes())
        return "chance", " | ".join(odds)
    return str(state.current_player), " | ".join(sorted(map(str, state.legal_actions())))


def result(state):
    return {"scores": state.scores, "categories": state.categories, "winners": state.winners}


def record(name, players, seed):
    state, rng = boardwright.load(name, players).new_state(chance="manual"), random.Random(seed)
    steps = []
    while not state.is_over and len(steps) < MOST_STEPS:
        who, offered = describe(state)
        pick = str(rng.choice(state.legal_actions()))
        steps.append([who, offered, pick, state.scores if who != "chance" else None])
        state.apply(pick)
    return [{"game": name, "players": players}, *steps, result(state)]


def loads(name, players):
    try:
        return boardwright.load(name, players)
    except boardwright.RulesError:
        return None


if __name__ == "__main__":
    for name in sys.argv[1:]:
        counts = [players for players in range(1, 7) if loads(name, players)]
        for players in sorted({counts[0], counts[-1]}):
            lines = [json.dumps(line) + "\n" for line in record(name, players, players)]
            with open(FOLDER / f"{name}.{players}p.jsonl", "x", encoding="utf-8") as file:
                file.writelines(lines)
