"""`scoring.wins`, neutrals that score, and zones that are passed mean what they meant."""

from pathlib import Path

from support import cli_json

FOLDER = Path(__file__).with_name("sides")


def test_the_rule_tests_pass():
    assert cli_json("test", FOLDER / "spies.yaml", "--backend", "python")["passed"] == 1


def test_the_record_replays():
    data = cli_json("replay", FOLDER / "spies.record.json", "--stored-rules")
    assert (data["scores"], data["winners"]) == ([2, 0], [0])
    neutral = {"name": "neutral0", "score": 0, "categories": {"kinds": 0}, "wins": True}
    assert data["neutrals"] == [neutral]
