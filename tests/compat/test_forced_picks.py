"""Steps from release 1 still fit where a pick with one entry is now put."""

from pathlib import Path

import pytest

import boardwright
from support import cli_json


@pytest.fixture(autouse=True)
def _beside_the_samples(monkeypatch):
    monkeypatch.chdir(Path(__file__).with_name("forced"))


def test_a_rule_test_passes():
    assert cli_json("test", "bids.tests.yaml")["passed"] == 1


def test_a_record_replays_to_its_end():
    state = boardwright.load("bids.yaml").load_state(Path("bids.record.json").read_text("utf-8"))
    assert (state.is_over, state.scores) == (True, [3 + 11 + 100 + 1000, 3 + 51 + 200 + 1000])


def test_a_game_saved_at_such_a_pick_resumes_there():
    game = boardwright.load("bids.yaml")
    state = game.new_state(3)
    while not state.is_over:
        state.apply("1")
        assert game.load_state(state.save()).decisions == state.decisions
    assert state.decisions == 8
