"""Damaged, truncated and mismatched records and saves."""

import json
from pathlib import Path

import pytest
import yaml

import boardwright
from boardwright import limits
from boardwright.api import position_of
from boardwright.files import bundled
from boardwright.runtime.records import read_record
from support import cli, cli_json
from validation.kit import GAME, changed, write


@pytest.fixture
def record():
    assert cli("run", write(GAME), "--seed", 3, "--record", "game.json").exit_code == 0
    return Path("game.json").read_text("utf-8")


def refusal(text):
    (found,) = cli_json("replay", write(text, "bad.json"), status=1)["diagnostics"]
    return found


def edited(record, **changes):
    return json.dumps(json.loads(record) | changes, indent=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_survives_an_editor(record, encoding):
    write(record.replace("\n", "\r\n").encode(encoding), "again.json")
    assert cli_json("replay", "again.json") == cli_json("run", "game.yaml", "--seed", 3)


def test_a_save_cut_short_anywhere_is_refused(record):
    game = boardwright.load("game.yaml")
    for end in range(0, len(record) - 1, 7):
        with pytest.raises(boardwright.RulesError, match="cut short"):
            game.load_state(record[:end])


@pytest.mark.parametrize("text", ["[]", "7", "null", "{}", "[" * 100_000, GAME], ids=range(6))
def test_other_files_are_not_records(text):
    assert refusal(text)["code"] == "bad-record"


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"format": 2}, "format", "not 2"),
        ({"seed": "three"}, "bad-record", "`seed` is damaged"),
        ({"steps": [1]}, "bad-record", "`steps` is damaged"),
        ({"steps": []}, "bad-record", "does not fit"),
        ({"steps": ["9" * 5000 + ": pass"]}, "bad-record", "does not fit"),
        ({"players": 9}, "bad-record", "not 9"),
        ({"options": {"ruonds": "3"}}, "bad-record", "`ruonds`"),
        ({"fingerprint": "0"}, "rules-changed", "other rules"),
        ({"game": "gone.yaml", "rules": "players: ["}, "bad-record", "`rules` is damaged"),
        ({"game": "gone.yaml", "rules": changed("ds: 2", "ds: 3")}, "bad-record", "`rules` is"),
    ],
)
def test_each_part_is_checked(record, changes, code, words):
    found = refusal(edited(record, **changes))
    assert (found["code"], found["file"]) == (code, "bad.json")
    assert words in found["message"]


@pytest.mark.parametrize(
    ("who", "wrong"), [("1:", "1: fly"), ("1:", "0: harvest"), ("1:", "x"), ("ch", "chance: pear")]
)
def test_a_wrong_step_is_shown_at_its_line(record, who, wrong):
    steps = json.loads(record)["steps"]
    at = max(n for n, step in enumerate(steps) if step.startswith(who))
    text = edited(record, steps=[*steps[:at], wrong, *steps[at + 1 :]])
    found = refusal(text)
    assert f"step {at + 1}:" in found["message"]
    assert wrong in text.split("\n")[found["line"] - 1]


def test_steps_after_the_end_are_refused(record):
    steps = json.loads(record)["steps"]
    assert "is over" in refusal(edited(record, steps=[*steps, "0: harvest"]))["message"]


def test_changed_rules_are_noticed_and_the_stored_ones_still_play(record):
    played = cli_json("replay", "game.json")
    write(changed("earn(2)", "earn(20)"))
    assert "--stored-rules" in refusal(record)["hint"]
    assert cli_json("replay", "game.json", "--stored-rules") == played
    Path("game.yaml").unlink()
    assert cli_json("replay", "game.json") == played


@pytest.mark.parametrize("settings", [{"players": 3}, {"options": {"rounds": 3}}])
def test_a_save_needs_the_same_players_and_options(record, settings):
    with pytest.raises(boardwright.RulesError, match="rules-changed"):
        boardwright.load("game.yaml", **settings).load_state(record)
    assert boardwright.load("game.yaml", options={"rounds": 2}).load_state(record).is_over


def test_a_save_of_another_game_is_refused(record):
    with pytest.raises(boardwright.RulesError, match="rules-changed"):
        boardwright.load("pig").load_state(record)


DICE = """
name: Dice
players: 1
options: {motto: {type: text, default: hello}}
player: {pips: 0}
phases:
  play:
    do: |
      each
        repeat 300
          choose bet in 1..2
            repeat 5
              chance die in 1..6 do me.pips += die * bet
    next: end
scoring: {categories: {pips: me.pips}}
"""


def test_no_record_is_too_long_to_replay(monkeypatch):
    played = cli_json("run", write(DICE), "--record", "long.json")
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    assert cli_json("replay", "long.json") == played
    longer = edited(Path("long.json").read_text(), steps=["chance: 1"] * 500_000)
    assert len(read_record(longer, "longer.json").data["steps"]) == 500_000


def test_replaying_keeps_one_story_and_not_one_for_each_step():
    game = boardwright.load(write(DICE))
    state = game.load_state(game.new_state(1).playout(1).save())
    told = [step.replayed.story for step in position_of(state).history.calls() if step.replayed]
    assert sum(len(story.steps) for story in told) <= 2 * 300 * 6


@pytest.mark.parametrize("text", ["e\\u0301", "\\N", "\\L", "\\x7f", "\\e \\U0001F41F", "\\r"])
def test_any_text_in_the_rules_or_a_setting_replays(text):
    write(DICE.replace("300", "1").replace("name: Dice", f'name: "a{text}b"'))
    motto = "motto=a" + yaml.safe_load(f'"{text}"') + "b"
    played = cli_json("run", "game.yaml", "--set", motto, "--record", "odd.json")
    assert cli_json("replay", "odd.json", "--stored-rules") == played


def test_stored_rules_may_be_larger_than_any_one_file(record, monkeypatch):
    played = cli_json("replay", "game.json")
    monkeypatch.setattr(limits, "EXPANDED_NODES", 10)
    assert cli_json("replay", "game.json", "--stored-rules") == played


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes a copy of Pig the only bundled game, and gives a way to change it."""
    text = bundled.bundled_games()["pig"].read_text("utf-8")
    (tmp_path / "home" / "games").mkdir(parents=True)
    (path := tmp_path / "home" / "games" / "pig.yaml").write_text(text, "utf-8")
    (tmp_path / "home" / "schemas").symlink_to(bundled._HOME / "schemas")
    monkeypatch.setattr(bundled, "_HOME", tmp_path / "home")
    later = text.replace("options:", "options:\n  extra: 1").replace("+= pot", "+= pot + extra")
    return lambda: path.write_text(later, "utf-8")


@pytest.mark.filterwarnings("ignore:the game that")
@pytest.mark.parametrize("name", ["pig", "piglet.yaml"])
def test_a_save_outlives_a_change_to_a_bundled_game(release, name):
    write("extends: pig\nname: Piglet", "piglet.yaml")
    state = boardwright.load(name, options={"target": 50}).new_state(1).playout(1, 30)
    write(text := state.save(), "save.json")
    release()
    again = boardwright.load(name, options={"target": 50}).load_state(text)
    assert again.playout(2).log(0) == state.playout(2).log(0)
    assert cli_json("replay", "save.json")["decisions"] == 30
    assert "keeps the rules in its save" in cli("play", "--resume", "save.json", input="").output
    for options in {}, {"target": 50, "extra": 2}:
        with pytest.raises(boardwright.RulesError, match="rules-changed"):
            boardwright.load(name, options=options).load_state(text)


def test_an_edit_to_a_variant_of_a_bundled_game_is_still_noticed():
    text = boardwright.load(write("extends: pig")).new_state(1).save()
    with pytest.raises(boardwright.RulesError, match="rules-changed"):
        boardwright.load(write("extends: pig\noptions: {target: 5}")).load_state(text)
