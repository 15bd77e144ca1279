"""Bundled games play as they did when recorded. This guards against change; it proves no rule."""

import json
from pathlib import Path

import pytest

from golden.playthroughs import describe, result
from support import BUNDLED, bundled

FILES = sorted(Path(__file__).parent.glob("*.jsonl"))


def test_every_bundled_game_has_a_playthrough():
    assert {path.name.split(".")[0] for path in FILES} == set(BUNDLED)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_same_picks_chance_and_scores(path):
    head, *steps, end = map(json.loads, path.read_text("utf-8").splitlines())
    state = bundled(head["game"], head["players"]).new_state(chance="manual")
    for number, (who, offered, pick, scores) in enumerate(steps, 2):
        assert describe(state) == (who, offered), f"line {number}"
        assert scores is None or scores == state.scores, f"line {number}"
        state.apply(pick)
    assert result(state) == end
