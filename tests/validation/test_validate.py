import shlex

import pytest

from support import BUNDLED, cli, cli_json
from validation.kit import GAME, changed, only, pointed_at, said, write

EARN = "earn(card.points)"


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_games_pass_strict(name):
    assert cli_json("validate", name, "--strict", "--playouts", 0)["diagnostics"] == []


def test_by_default_it_plays_at_every_player_count():
    result = cli("validate", write(GAME))
    assert (result.exit_code, result.output) == (
        0,
        "game.yaml: ok (2 to 3 players, 20 random games)\n",
    )


def test_json_for_editors():
    result = cli_json("validate", write(changed(EARN, "earn(card.pionts)")), "pig", status=1)
    assert result["ok"] is False
    assert [(game["name"], game["ok"]) for game in result["games"]] == [
        ("game.yaml", False),
        ("pig", True),
    ]
    (found,) = result["diagnostics"]
    assert found.pop("notes") is not None
    assert found == {
        "severity": "error",
        "code": "unknown-name",
        "message": "`pionts` is not something that a Card has",
        "file": "game.yaml",
        "line": 44,
        "column": 19,
        "hint": "did you mean `points`?",
    }


def test_strict_fails_on_warnings():
    write(changed("options:\n", "options:\n  spare: 1\n"))
    assert cli_json("validate", "game.yaml")["ok"]
    assert not cli_json("validate", "game.yaml", "--strict", status=1)["ok"]


def test_a_mistake_in_a_shared_base_is_shown_once():
    write(changed(EARN, "earn(card)"))
    result = cli("validate", "game.yaml", write("extends: game.yaml", "variant.yaml"))
    assert result.stderr.count("error[") == 1
    assert result.stdout.count("1 error") == 2


def test_a_mistake_at_one_player_count_says_which():
    found = only(changed("2..3", "2..4", EARN, "p3.coins += 1"))
    assert found.notes[-1].message == "with 2 or 3 players"


def test_a_mistake_at_a_middle_player_count_is_found():
    copies = "blue, copies: 6 // (count(players) - 3) + 6"
    found = only(changed("2..3", "2..4", "blue, copies: 6", copies))
    assert (found.code, found.notes[-1].message) == ("divide-by-zero", "with 3 players")


def test_the_compilers_limits_are_met_with_no_playouts():
    assert only(changed(EARN, "choose n in 0..me.coins do earn(n)")).code == "unbounded-pick"


def test_rule_tests_among_the_files_have_their_shape_checked():
    write("game: pig\ntests:\n  a roll: {chioces: []}", "pig.tests.yaml")
    (found,) = cli_json("validate", "pig.tests.yaml", status=1)["diagnostics"]
    assert found["hint"] == "did you mean `choices`?"


FAULTS = [
    ((EARN, "earn(-9)"), "broken-invariant", "solvent"),
    (("coins: 0", "coins: 0..2"), "out-of-range", "me.coins += amount"),
    ((EARN, "earn(top(c in Card where c.points > 5).points)"), "none", "top("),
    ((EARN, "while me.coins >= 0 do me.coins = 1"), "endless-loop", "while"),
    (("taken += 1", "taken = 0", "+= amount", "= amount"), "endless-game", "me.turns_taken =="),
    (("me.wealth", "me.wealth // (rounds - round)"), "divide-by-zero", ""),
    (("2..3", "2..4", EARN, "earn([1, 2, 3][me.seat])"), "bad-index", ""),
]


@pytest.mark.parametrize(("edits", "code", "place"), FAULTS, ids=[fault[1] for fault in FAULTS])
def test_a_fault_in_play_comes_with_a_command_that_repeats_it(edits, code, place):
    name = "it's my $game.yaml"
    found = only(changed(*edits), name, playouts=5, settings={"rounds": "3"})
    assert found.code == code
    assert pointed_at(found).startswith(place)
    program, *arguments = shlex.split(found.notes[-1].message.partition(": ")[2])
    assert program == "boardwright"
    (again,) = cli_json(*arguments, "--backend", "python", status=1)["diagnostics"]
    assert (again["code"], again["line"], again["message"]) == (code, found.line, found.message)


def test_different_faults_are_all_reported():
    text = changed(EARN, "earn(-9)", "harvest: draw", "harvest: me.coins = 9 // me.seat; draw")
    assert {found.code for found in said(text, playouts=20)} == {
        "broken-invariant",
        "divide-by-zero",
    }


def test_coverage_names_the_rules_and_cards_that_never_ran():
    # The plum shares its text with the berry, and is never dealt.
    text = changed(
        *("      cherry", "      plum: {points: 0, colour: red, ability: earn(1)}\n      cherry"),
        *("starts_with: all", "starts_with: c in Card where c.points > 0"),
        *("events:", "    retire: require me.coins > 999\nevents:"),
    )
    result = cli_json("validate", write(text), "--coverage")
    assert [(idle["rule"], idle["line"]) for idle in result["games"][0]["never_ran"]] == [
        ("`ability` of `plum`", 13),
        ("action `retire`", 46),
    ]
    assert "7 of 9 rules and card texts ran" in cli("validate", "game.yaml", "--coverage").stdout
    assert cli("validate", "game.yaml", "--coverage", "--playouts", 0).exit_code == 2
