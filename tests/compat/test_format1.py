"""Files stored in format 1 open whole, and mean what they meant."""

import json
from pathlib import Path

import pytest

import boardwright
from support import cli_json

FOLDER = Path(__file__).with_name("format1")
OUTCOMES = json.loads((FOLDER / "outcomes.json").read_text())


@pytest.fixture(autouse=True)
def _beside_the_samples(monkeypatch):
    monkeypatch.chdir(FOLDER)


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.tests.yaml")))
def test_rule_tests_pass(name):
    assert cli_json("test", name, "--backend", "python")["passed"] > 0


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_record_replays_under_the_rules_inside_it(name):
    result = cli_json("replay", name, "--stored-rules")
    assert OUTCOMES[name].items() <= result.items()


@pytest.mark.parametrize("name", [name for name in OUTCOMES if "bundled" not in name])
def test_a_record_fits_its_rules_variants_and_tables_and_plays_on(name):
    text = Path(name).read_text("utf-8")
    stored = json.loads(text)
    game = boardwright.load(stored["game"], stored["players"], stored["options"])
    state = game.load_state(text)
    assert state.scores == OUTCOMES[name]["scores"]
    assert state.playout(1).is_over


def test_a_record_of_a_bundled_game_outlives_changes_to_that_game():
    assert (
        OUTCOMES["bundled.record.json"].items() <= cli_json("replay", "bundled.record.json").items()
    )


def test_a_variant_still_finds_the_names_of_a_bundled_game():
    assert boardwright.load("of-a-bundled-game.yaml").new_state(1).playout(1).is_over
