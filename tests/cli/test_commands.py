"""`list`, `run`, `replay` and `test`, and what all commands share."""

import os
import subprocess
import sys

import pytest

from boardwright.cli import _COMMANDS
from support import cli, cli_json

TESTS = """\
game: kuhn_poker
tests:
  a call:
    players: [ann, bob]
    choices: [{chance: king}, {chance: jack}, {ann: bet, offered: [pass, bet]}, {bob: bet}]
    expect:
      state: {ann: {stake: 2, hand: [king], rank: 3}, table: {deck: 1}}
      score: {ann: 2, bob: {chips: -2}}
      winners: [ann]
      phase: end
      turn: none
"""


def test_list_names_files_that_exist():
    games = {game["name"]: game["path"] for game in cli_json("list")["games"]}
    assert {"finspan", "louis14", "kuhn_poker"} <= games.keys()
    assert all(map(os.path.isfile, games.values()))
    assert "Louis XIV" in cli("list").stdout


@pytest.mark.parametrize("name", _COMMANDS)
def test_every_command_has_help(name):
    assert cli(name, "--help").stdout.startswith("Usage:")


def test_run_tells_a_story_with_card_names_then_scores_by_category():
    story = cli("run", "finspan", "--seed", 1, "--set", "weeks=1").stdout
    result = cli_json("run", "finspan", "--seed", 1, "--set", "weeks=1")
    assert "Cuckoo Wrasse" in story and "cuckoo_wrasse" not in story
    rows = [line.split() for line in story.splitlines()]
    for name, points in [*result["categories"].items(), ("total", result["scores"])]:
        assert [name, *map(str, points)] in rows
    assert result["scores"] == [sum(x) for x in zip(*result["categories"].values(), strict=True)]


def test_a_record_replays_and_is_never_overwritten_unasked(tmp_path):
    record = tmp_path / "game.json"
    played = cli_json("run", "pig", "--agents", "greedy,random", "--record", record)
    assert cli_json("replay", record) == played
    assert cli_json("run", "pig", "--record", record, status=1)["diagnostics"][0]["hint"]
    assert cli_json("replay", record) == played
    again = cli_json("run", "pig", "--record", record, "--force")
    assert cli_json("replay", record) == again
    assert os.listdir(tmp_path) == ["game.json"]


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["run", "finspn"], 1, "unknown-game"),
        (["run", "pig", "--players", "3"], 1, "player-count"),
        (["run", "pig", "--set", "taget=3"], 1, "unknown-name"),
        (["run", "pig", "--record", "no/such/folder.json"], 1, "cannot-write"),
        (["run", "pig", "--set", "target"], 2, "usage"),
        (["run", "pig", "--seed", "-1"], 2, "usage"),
        (["test", "pig"], 1, "no-tests"),
    ],
)
def test_a_failure_is_one_json_object(arguments, status, code):
    failure = cli_json(*arguments, status=status)
    assert (failure["ok"], failure["format"], failure["diagnostics"][0]["code"]) == (False, 1, code)
    assert cli(*arguments).exit_code == status


def test_our_own_bug_has_status_3_and_no_traceback(monkeypatch):
    monkeypatch.delenv("BOARDWRIGHT_DEBUG", raising=False)
    monkeypatch.setattr("boardwright.api.load", lambda *_, **__: 1 / 0)
    result = cli("run", "pig")
    assert result.exit_code == 3
    assert "bug in Boardwright" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("encoding", ["cp1252", "cp932", "ascii"])
def test_any_console_prints_any_name_as_text(tmp_path, encoding):
    (path := tmp_path / "v.yaml").write_text(
        'extends: tic_tac_toe\nname: "三目 é [red]\\e[2J"\nplayers: [先手, 後手é]', encoding="utf-8"
    )
    run = subprocess.run(
        [sys.executable, "-m", "boardwright", "run", path],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr
    assert b"[red]" in run.stdout and b"\x1b" not in run.stdout


def test_a_rule_test_passes(tmp_path):
    (tmp_path / "a.tests.yaml").write_text(TESTS)
    result = cli_json("test", tmp_path)
    assert [file["game"] for file in result.pop("files")] == ["kuhn_poker"]
    assert result == {
        "format": 1,
        "ok": True,
        "passed": 1,
        "failed": 0,
        "diagnostics": [],
    }


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("stake: 2", "stake: 5", 7, "expected 5, but it is 2"),
        ("[king]", "[queen]", 7, "expected [queen], but it is [king]"),
        ("rank: 3", "rank: 1", 7, "expected 1, but it is 3"),
        ("deck: 1", "deck: 2", 7, "expected 2, but it is 1"),
        ("ann: 2,", "ann: 1,", 8, "expected 1, but it is 2"),
        ("chips: -2", "chips: 0", 8, "expected 0, but it is -2"),
        ("winners: [ann]", "winners: [bob]", 9, "expected [bob], but it is [ann]"),
        ("phase: end", "phase: betting", 10, "expected betting, but it is end"),
        ("turn: none", "turn: ann", 11, "expected ann, but it is none"),
        ("[pass, bet]", "[pass]", 5, "but it is [pass, bet]"),
        ("{bob: bet}", "{bob: bet, not_offered: [pass]}", 5, "but it is on offer"),
        ("{bob: bet}", "{bob: bet, not_offered: [pas]}", 5, "never an action"),
        ("{bob: bet}", "{ann: bet}", 5, "expected ann, but it is bob"),
        ("{bob: bet}", "{bob: raise}", 5, "not on offer"),
        ("{bob: bet}", "{bob: bet}, {ann: bet}", 5, "the game is over"),
        ("chance: jack", "chance: king", 5, "not an outcome"),
        ("stake: 2", "steak: 2", 7, "has no `steak`"),
    ],
)
def test_a_failed_test_shows_both_values_at_its_line(tmp_path, old, new, line, words):
    (path := tmp_path / "a.tests.yaml").write_text(TESTS.replace(old, new))
    result = cli_json("test", path, status=1)
    (found,) = result["diagnostics"]
    assert (result["failed"], found["line"]) == (1, line)
    assert words in found["message"]


def test_help_loads_nothing_heavy():
    script = """
import sys
from boardwright.cli import commands
commands(["--help"], standalone_mode=False)
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    heavy = {"numpy", "rich", "lark", "networkx", "jsonschema", "llvmlite", "boardwright.api"}
    assert "simulate" in loaded and heavy.isdisjoint(loaded.split())
