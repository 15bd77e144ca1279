"""`sweep` over several values, fields and numbers of players."""

import csv

import pytest

from support import cli, cli_json

FLAGS = "--games", 60, "--seed", 1


def without_time(run):
    return {
        k: v for k, v in run.items() if k not in ("seconds", "backend", "differences", "baseline")
    }


def test_each_combination_is_the_simulation_of_its_values(cards, tmp_path):
    varied = "--vary", "Card.c01.points=2,9", "--vary", "players=2..3", "--vary", "rounds=1,3"
    files = "--out", tmp_path / "rows.csv", "--report", tmp_path / "page.html"
    found = cli_json("sweep", cards, *varied, *FLAGS, *files)
    assert found["option"] == "Card.c01.points" and len(found["runs"]) == 8
    assert [run["baseline"] for run in found["runs"]] == [0, 0, 0, 2, 0, 0, 2, 2]
    settings = "--set", "Card.c01.points=9", "--players", 3, "--set", "rounds=3"
    alone = cli_json("simulate", cards, *settings, *FLAGS)
    del alone["format"]
    assert without_time(found["runs"][-1]) == without_time(alone)

    turns = [
        {d["metric"]: d["difference"] for d in r["differences"]}.get("turns") for r in found["runs"]
    ]
    assert turns == [None, 4, 1, 6, 0, 4, 0, 6]
    rows = list(csv.DictReader((tmp_path / "rows.csv").open()))
    assert len(rows) == 8 * 60
    assert all(int(r["turns"]) == int(r["players"]) * int(r["option_rounds"]) for r in rows)
    assert all((row["win_2"] == "") == (row["players"] == "2") for row in rows)
    page = (tmp_path / "page.html").read_text()
    assert "Effect of c01" in page and "These maps are at rounds=1." in page


def test_a_sweep_of_players_says_what_changes(cards, tmp_path):
    said = cli("sweep", cards, "--vary", "players=2..4", *FLAGS, "--report", tmp_path / "page.html")
    assert "60 games each, 2, 3 and 4 players" in said.stdout
    assert "length in turns rises from 4.0 to 8.0 as players goes from 2 to 4" in said.stdout


@pytest.mark.parametrize(
    "flags, status, message",
    [
        ("--vary players=2,many", 2, "not a number of players"),
        pytest.param(f"--vary players={'9' * 5000}", 2, "not a number of players", id="huge"),
        ("--vary players=2..9", 1, "for 2 to 4 players"),
        ("--vary players=2..3 --players 2", 2, "either --players or"),
        ("--vary luck=1..20 --vary rounds=1..9 --vary extra_cards=0..9", 2, "up to 400"),
        ("--vary Card.*.points=1,2", 2, "is for `tune`"),
        ("--vary luck=1,2 --vary luck=3", 2, "varied twice"),
        ("--vary luck=1,2 --vary rounds=1,10", 1, "1..9"),
    ],
)
def test_mistakes_are_explained(cards, flags, status, message):
    said = cli("sweep", cards, *flags.split())
    assert said.exit_code == status and message in said.stderr
