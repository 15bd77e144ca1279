"""Nor does any name go away that was added after those of `interface.json`."""

import json
from pathlib import Path

import boardwright
from compat.test_interface import flags, keys, python_names
from support import cli_json

HERE = Path(__file__).parent
LAB = ["--games", "40", "--seed", "1", "--jobs", "1"]
COUNTED, SPIES = HERE / "boards" / "counted.yaml", HERE / "sides" / "spies.yaml"
SHORT = ["--set", "target=9"]
RUNS = [
    ["run", SPIES, "--seed", "1"],
    ["test", COUNTED, "--inherited"],
    ["simulate", COUNTED, *LAB],
    ["simulate", SPIES, *LAB],
    ["simulate", "kuhn_poker", "--agents", "learned:games=200", *LAB],
    ["compare", COUNTED, COUNTED, *LAB],
    ["sweep", COUNTED, "--vary", "Card.red_1.copies=2,3", "--vary", "players=2..3", *LAB],
    ["strategies", "pig", "hold", *SHORT, "--agents", "random", *LAB],
    ["train", "kuhn_poker", "--games", "200", "--out", "policy", "--jobs", "1"],
    ["tune", "pig", "--vary", "target=5..9", "--goal", "turns=4", "--out", "t.yaml", *LAB],
]


def json_keys():
    for command in RUNS:
        yield from keys(command[0], cli_json(*command))
    state = boardwright.load(COUNTED).new_state(1)
    yield from (f"view.{key}" for key in state.view(0))


def names():
    games = [game["name"] for game in cli_json("list")["games"]]
    return {"python": python_names(), "flags": flags(), "json": json_keys(), "games": games}


def test_all_that_was_added_is_still_there(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frozen, now = json.loads((HERE / "later_names.json").read_text()), names()
    for part, kept in frozen.items():
        assert set(kept) - set(now[part]) == set()
