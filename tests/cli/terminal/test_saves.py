import json
import sys
from pathlib import Path

import pytest

from support import bundled, cli

PIG = "pig", "--agents", "human,random", "--seed", 1


def saved(name):
    return json.loads(Path(name).read_text())


def test_no_file_is_ever_replaced(play):
    for name in "pig-save-1.json", "mine.json":
        Path(name).write_text("precious")
    said = play(*PIG, entries="save mine.json|save no/such.json|save \0|roll|quit")
    assert said.count("Not saved") == 3
    assert "--resume pig-save-2.json" in said
    assert Path("pig-save-1.json").read_text() == Path("mine.json").read_text() == "precious"
    assert cli("replay", "pig-save-2.json").exit_code == 0


def test_a_game_that_has_not_moved_is_not_saved_twice(play):
    play(*PIG, entries="roll|save|quit")
    assert "--resume pig-save-1.json" in play("--resume", "pig-save-1.json", entries="look")
    assert [path.name for path in Path().iterdir()] == ["pig-save-1.json"]


def test_a_resumed_game_meets_the_same_chance(play):
    play("pig", "--agents", "human", "--seed", 4, entries="|".join(["roll"] * 12))
    play("pig", "--agents", "human", "--seed", 4, entries="|".join(["roll"] * 5))
    play("--resume", "pig-save-2.json", entries="|".join(["roll"] * 7))
    assert saved("pig-save-3.json") == saved("pig-save-1.json")


def test_a_save_cannot_start_python(play, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.delitem(sys.modules, "own_bot", raising=False)
    Path("own_bot.py").write_text("class Bot:\n def choose(self, d): return d.actions[0]\n")
    said = play("tic_tac_toe", "--agents", "human,own_bot:Bot", entries="5")
    assert "--resume tic_tac_toe-save-1.json --agents human,own_bot:Bot" in said
    del sys.modules["own_bot"]
    assert "`--agents`" in play("--resume", "tic_tac_toe-save-1.json", status=2)
    assert "own_bot" not in sys.modules
    assert "o (own_bot:Bot)" in play(*said.split()[-4:])


def test_a_save_outlives_an_edit_to_its_rules(play):
    Path("piglet.yaml").write_text("extends: pig\nname: Piglet\n")
    play("piglet.yaml", "--agents", "human", entries="hold")
    Path("piglet.yaml").write_text("extends: pig\nname: Hog\noptions: {target: 500}\n")
    said = play("--resume", "piglet-save-1.json")
    assert "keeps the rules in its save" in said
    assert "Piglet: play, turn of p1" in said


def test_a_state_saved_by_a_program_can_be_played_on(play):
    state = bundled("kuhn_poker").new_state(chance="manual")
    state.apply("king")
    Path("half.json").write_text(state.save())
    said = play("--resume", "half.json", "--agents", "human,random")
    assert "king: rank 3" in said


def test_a_rule_that_fails_keeps_the_game(play):
    Path("bad.yaml").write_text("extends: pig\nname: Bad\ntable: {pot: 0..1}\n")
    said = play("bad.yaml", "--agents", "human", entries="hold|" + "roll|" * 30, status=1)
    assert "error[out-of-range]" in said
    assert saved("bad-save-1.json")["steps"][0] == "0: hold"


def test_a_game_that_reaches_its_limit_is_kept(play):
    said = play("pig", "--agents", "human", "--max-decisions", 2, entries="hold|hold|hold")
    assert "unfinished after 2 decisions" in said
    assert len(saved("pig-save-1.json")["steps"]) == 2


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ((), 2, "name a GAME"),
        (("old.json",), 2, "--resume old.json"),
        (("pig", "--resume", "old.json"), 2, "omit them"),
        (("pig", "--agents", "mcts"), 2, "boardwright run"),
        (("pig", "--agents", "humn,mcts"), 2, "did you mean `human`"),
        (("--resume", "none.json"), 1, "does not exist"),
        (("--resume", "old.json"), 1, "damaged"),
        (("pig", "--record", "old.json"), 1, "already exists"),
    ],
)
def test_wrong_use_is_explained(play, arguments, status, words):
    Path("old.json").write_text('{"format": 1, "ga')
    assert words in play(*arguments, status=status)


def test_a_folder_that_cannot_be_written_does_not_cost_the_game(play, tmp_path, monkeypatch):
    (spare := tmp_path / "spare").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(spare))
    monkeypatch.setattr("os.access", lambda path, mode: Path(path) != Path())
    path = Path(play(*PIG, entries="hold").split()[-1])
    assert path.is_relative_to(spare)
    assert saved(path)["steps"][0] == "0: hold"


def test_the_expert_is_the_opponent_unless_another_is_named(play):
    assert "x (human), o (expert)" in play("tic_tac_toe")
    assert saved("tic_tac_toe-save-1.json")["agents"] == ["human", "expert"]
    assert "cannot be read" in play("pig", "--agents", "human,expert:file=none.json", status=1)
