"""`test GAME` tests that game, whatever its files of tests name."""

import shutil
from pathlib import Path

from support import ROOT, cli, cli_json
from validation.kit import GAME, changed, write

TESTS = """\
game: %s
tests:
  the deck: {expect: {state: {table: {deck: 16}}}}
  the coins: {players: [ann, bob], expect: {state: {ann: {coins: %d}}}}
"""
PIG = "game: pig\ntests: {the pot is empty: {expect: {state: {table: {pot: 0}}}}}"


def codes(result):
    return [found["code"] for found in result["diagnostics"]]


def test_an_edited_copy_of_a_bundled_game():
    rules = (ROOT / "games/classics/pig.yaml").read_text("utf-8")
    write(changed("pot: 0", "pot: 1", text=rules), "games/pig.yaml")
    write(PIG, "games/pig.tests.yaml")
    assert codes(cli_json("test", "games/pig.yaml", status=1)) == ["other-game", "test-failed"]
    for name in "games", "games/pig.tests.yaml":
        assert codes(cli_json("test", name)) == ["bundled-name"]


def test_a_copy_of_ones_own_game_whose_original_is_gone():
    write(changed("coins: 0", "coins: 1"), "copy.yaml")
    write(TESTS % ("gone.yaml", 1), "copy.tests.yaml")
    assert cli_json("test", "copy.yaml")["passed"] == 2


def test_a_bundled_name_that_hides_the_users_own():
    Path("harbour").mkdir()
    result = cli("test", "harbour", "--only", "a", "--backend", "python")
    assert "`harbour` is the bundled game, not your `harbour`" in result.stderr
    shutil.copy(ROOT / "games/classics/pig.yaml", ".")
    assert "write `./pig.yaml`" in cli("run", "pig", "--seed", 1).stderr
    assert cli("validate", "pig", "--strict").exit_code == 0
    assert cli("validate", write("extends: pig", "pig.yaml")).stderr == ""


def test_inherited_tests_show_what_a_variant_changed():
    write(GAME, "base.yaml")
    write(TESTS % ("base.yaml", 0), "base.tests.yaml")
    write("extends: base.yaml\nplayer: {coins: 3}", "base.rich.yaml")
    write(TESTS % ("base.rich.yaml", 3), "base.rich.tests.yaml")
    write("extends: base.rich.yaml", "mine.yaml")
    assert cli_json("test", "base.yaml")["passed"] == 4
    assert "--inherited" in cli("test", "mine.yaml").stderr
    files = cli_json("test", "mine.yaml", "--inherited", status=1)["files"]
    assert [(f["file"], f["game"], f["passed"], f["failures"]) for f in files] == [
        ("base.rich.tests.yaml", "mine.yaml", 2, []),
        ("base.tests.yaml", "mine.yaml", 1, ["the coins"]),
    ]
    assert (
        "do not hold for mine.yaml:\n  the coins\n"
        in cli("test", "mine.yaml", "--inherited").stdout
    )
