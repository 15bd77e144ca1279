"""`--cross-check`, on games where what each kind of player does is plain."""

from pathlib import Path

import pytest

from boardwright.lab.analysis.cross_check import _group
from boardwright.lab.results.questions import Opinion
from support import cli, cli_json

DICE = Path(__file__).parents[1] / "dice.yaml"
FLAGS = "--games", 1600, "--seed", 1, "--kinds", "greedy,random"
# Whoever looks ahead takes the gift. A random player gets nothing from it on average.
GIFT = """
phases:
  setup:
    do: |
      as players[0] do me.points = {lead}
      as players[{seat}]
        choose gift in -{size}..{size} do me.points += gift
"""


def sorted_as(found, metric):
    groups = found["cross_check"]
    names = "holds", "grows", "disagree", "unsettled"
    return [name for name in names if metric in [claim["metric"] for claim in groups[name]]]


@pytest.mark.parametrize(
    "lead, seat, size, group", [(3, 0, 0, "holds"), (0, 0, 4, "grows"), (3, 1, 8, "disagree")]
)
def test_a_first_player_edge_is_sorted(variant, lead, seat, size, group):
    path = variant(GIFT.format(lead=lead, seat=seat, size=size), base=DICE)
    found = cli_json("simulate", path, "--cross-check", *FLAGS)
    assert sorted_as(found, "positions.0.win_rate") == [group]
    if size:  # the better player is found to be, whatever the order that they were named in
        assert [*found["cross_check"]["games"].items()] == [("random", 1600), ("greedy", 400)]


def test_comparisons_and_sweeps_are_checked_too(tmp_path):
    found = cli_json("compare", DICE, DICE, "--set-b", "rounds=5", "--cross-check", *FLAGS)
    assert sorted_as(found, "turns") == ["holds"]
    page = tmp_path / "page.html"
    said = cli("sweep", DICE, "--vary", "rounds=3,5", "--cross-check", *FLAGS, "--report", page)
    assert "Holds for every kind" in said.stdout and "Does it hold?" in page.read_text()


@pytest.mark.parametrize(
    "values, group",
    [
        ((5, 5.5, 4.5, 5), "holds"),
        ((9, 6, 5, 3), "holds"),
        ((0, 2, 5, 9), "grows"),
        ((-3, -3, -5, -9), "grows"),
        ((0, -33, 2, -38), "disagree"),
        ((9, 5, 0, 0), "disagree"),
        ((-4, 0, 4, 9), "disagree"),
        ((1.2, 0.5, -0.2, 0.6), "unsettled"),
    ],
)
def test_opinions_are_sorted(values, group):
    assert _group([Opinion("", v, (v - 1, v + 1), abs(v) > 1) for v in values]) == group


def test_a_mixed_table_cannot_be_cross_checked():
    said = cli("simulate", DICE, "--cross-check", "--agents", "random,greedy")
    assert said.exit_code == 2 and "one kind at a time" in said.stderr


def test_kinds_that_no_match_tells_apart_keep_their_usual_order():
    found = cli_json("simulate", DICE, "--kinds", "greedy", "--games", 20, "--seed", 1)
    assert list(found["cross_check"]["games"]) == ["random", "greedy"]


def test_games_that_a_kind_never_ends_are_told(variant):
    path = variant("phases: {play: {turns: {until: me.turns_taken >= 2 and me.rolled > 0}}}")
    flags = "--kinds", "random:avoid=roll", "--games", 20, "--max-decisions", 4, "--seed", 1
    check = cli_json("simulate", path, *flags)["cross_check"]
    assert check["unfinished"]["random:avoid=roll"] == 20 > check["unfinished"]["random"]
    assert "With random:avoid=roll, 20 games did not end, and are left out." in check["findings"]
