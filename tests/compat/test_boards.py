"""Games of maps, shapes, clues and metrics mean what they meant. Each record holds its rules."""

import json
from pathlib import Path

import pytest

import boardwright
from support import cli_json

FOLDER = Path(__file__).with_name("boards")
OUTCOMES = json.loads((FOLDER / "outcomes.json").read_text())


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_record_leads_where_it_led(name, tmp_path):
    record = json.loads((FOLDER / f"{name}.record.json").read_text("utf-8"))
    (path := tmp_path / "stored.yaml").write_text(record["rules"], "utf-8")
    game = boardwright.load(path, record["players"], options=record["options"], backend="python")
    state = game.new_state(chance="manual")
    for step in record["steps"]:
        state.apply(step.partition(": ")[2])
    found = state.scores, state.winners, sorted(map(str, state.legal_actions()))
    assert list(found) == list(OUTCOMES[name].values())
    replayed = cli_json("replay", FOLDER / f"{name}.record.json", "--stored-rules")
    assert replayed["scores"] == OUTCOMES[name]["scores"]


def test_rule_tests_of_clues():
    assert cli_json("test", FOLDER / "hanabi.yaml", "--backend", "python")["passed"] == 9


def test_metrics():
    """Random players never last to the end, and throw away three wrong cards at least."""
    found = cli_json("simulate", FOLDER / "counted.yaml", "--games", "50", "--seed", "1")
    means = {metric["name"]: metric["mean"] for metric in found["metrics"]}
    assert means["failed"] == 1 and means["thrown_away"] >= 3
