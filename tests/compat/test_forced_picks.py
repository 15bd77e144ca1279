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


@pytest.mark.parametrize(
    ("name", "offered", "total"), [("save", ["1", "2"], 1 + 10), ("record", [], 1 + 10 + 100)]
)
def test_a_step_is_not_taken_for_a_pick_that_was_left_out(monkeypatch, name, offered, total):
    monkeypatch.chdir("../bent")
    state = boardwright.load("toll.yaml").load_state(Path(f"toll.{name}.json").read_text("utf-8"))
    assert ([action.name for action in state.legal_actions()], state.scores[0]) == (offered, total)
