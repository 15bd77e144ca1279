"""`strategies`, on a game with a planted dominant action, a useless one, and a market."""

from pathlib import Path

import pytest

from support import cli, cli_json

PLANTED = Path(__file__).parents[1] / "planted.yaml"


@pytest.mark.parametrize("agents", ["random", "greedy", "learned:games=1000"])
def test_the_planted_strategies_are_found(agents):
    flags = "--agents", agents, "--policies", 3, "--games", 1500, "--seed", 1
    found = {one["name"]: one for one in cli_json("strategies", PLANTED, *flags)["strategies"]}
    assert found.keys() == {"mine", "farm", "nap", "drill", "trinket"}
    verdicts = [found[name]["verdict"] for name in ("mine", "drill", "nap", "trinket")]
    assert verdicts == ["dominant", "dominant", "pointless", "pointless"]
    assert found["drill"]["effect_ci"][0] > 0.1 and found["trinket"]["effect"] <= 0.02


def test_named_strategies_have_a_summary_a_page_and_rows(tmp_path):
    files = "--report", tmp_path / "page.html", "--out", tmp_path / "rows.csv"
    said = cli("strategies", PLANTED, "mine+farm", "--players", 3, "--games", 299, *files)
    assert "“mine+farm” is dominant" in said.stdout
    assert 'id="strategies"' in (tmp_path / "page.html").read_text()
    assert len((tmp_path / "rows.csv").read_text().splitlines()) == 1 + 2 * 300


@pytest.mark.parametrize("game, name", [("dice.yaml", "roll"), ("cards.yaml", "play+roll")])
def test_what_cannot_be_avoided_is_not_called_pointless(game, name):
    found = cli_json("strategies", PLANTED.with_name(game), name, "--games", 200, "--seed", 1)
    assert found["strategies"][0]["verdict"] == "forced"


def test_a_restriction_of_all_the_players_still_binds_the_one_who_is_tested():
    """With both of its actions avoided, it picks at random, and so plays half of its turns."""
    flags = "play", "--agents", "random:avoid=roll", "--games", 200, "--seed", 1
    (play,) = cli_json("strategies", PLANTED.with_name("cards.yaml"), *flags)["strategies"]
    assert 0.5 < play["avoid"]["win_rate"] < 0.95


@pytest.mark.parametrize(
    "arguments, message",
    [
        ((PLANTED, "mine", "mien"), "did you mean `mine`?"),
        ((PLANTED, "mine:favour=farm"), "is not a strategy"),
        ((PLANTED, "--agents", "random,greedy"), "one built-in agent"),
        ((PLANTED.with_name("dice.yaml"),), "name the strategies"),
    ],
)
def test_mistakes_are_explained(arguments, message):
    said = cli("strategies", *arguments)
    assert said.exit_code in (1, 2) and message in said.stderr
