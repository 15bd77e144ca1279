"""`Kind.item.field=VALUE`, wherever a setting goes."""

import json
import pickle

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.backends import llvm
from support import bundled, cli, cli_json
from validation.kit import GAME, changed, seeded_game, write

SETTINGS = {"Card.apple.points": 5, "Card.berry.copies": 2, "Card.berry.ability": "earn(9)"}
BY_HAND = changed(
    "points: 1", "points: 5", "copies: 6, ability: earn(1)", "copies: 2, ability: earn(9)"
)


def test_a_setting_is_the_same_edit_made_by_hand():
    edited = seeded_game(write(BY_HAND, "edited.yaml"))
    assert seeded_game(write(GAME), options=SETTINGS) == edited != seeded_game("game.yaml")
    flags = [part for name, value in SETTINGS.items() for part in ("--set", f"{name}={value}")]
    assert seeded_game(write(cli("show", "game.yaml", *flags).stdout, "shown.yaml")) == edited


def test_printed_numbers_leave_the_machine_code_as_it_is():
    base = compiled(bundled("finspan"))
    fish = base.rules.symbols.kinds["Fish"].items
    numbers = {"points": "31", "length": "2000", "bonus": "17", "cost.egg": "3"}
    other = base.with_settings({f"Fish.{name}.{k}": n for name in fish for k, n in numbers.items()})
    assert other.values(["Fish.garfish.points"]) == {"Fish.garfish.points": 31}
    assert base.values(["Fish.garfish.points"]) == {"Fish.garfish.points": 4}
    assert other.program.tables != base.program.tables
    assert llvm.print_program(other.program) == llvm.print_program(base.program)


def test_records_and_pickles_keep_them():
    game = boardwright.load(write(GAME), options=SETTINGS, backend="python")
    assert game.options == {"rounds": 2, **SETTINGS}
    assert pickle.loads(pickle.dumps(game)).options == game.options
    end = game.new_state(1).playout(1)
    assert cli_json("replay", write(end.save(), "end.json"))["scores"] == end.scores
    assert json.loads(end.save())["options"]["Card.apple.points"] == "5"
    same = boardwright.load("game.yaml", options=SETTINGS | {"Card.cherry.points": 3})
    assert same.load_state(end.save()).scores == end.scores
    with pytest.raises(boardwright.RulesError, match="rules-changed"):
        boardwright.load("game.yaml", options=SETTINGS | {"Card.apple.points": 6}).load_state(
            end.save()
        )


def test_an_openspiel_string_keeps_them():
    pyspiel = pytest.importorskip("pyspiel")
    text = str(boardwright.openspiel_game(write(GAME), options=SETTINGS))
    assert pyspiel.load_game(text).episodes.game.options == {"rounds": 2, **SETTINGS}


def test_the_lab_takes_them():
    flags = "--games", 40, "--seed", 1, "--jobs", 1, "--backend", "python"
    result = cli_json("compare", write(GAME), "game.yaml", "--set-b", "Card.apple.points=5", *flags)
    assert result["changes"] == ["components.Card.items.apple.points: 1 → 5"]
    result = cli_json("sweep", "game.yaml", "--vary", "Card.apple.points=1,9", *flags)
    assert result["option"] == "Card.apple.points"
    assert [run["options"]["Card.apple.points"] for run in result["runs"]] == [1, 9]


def test_a_rule_test_takes_them():
    write(GAME)
    test = "{options: {Card.apple.copies: 10}, expect: {state: {table: {deck: 20}}}}"
    assert cli_json(
        "test", write(f"game: game.yaml\ntests: {{more apples: {test}}}", "game.tests.yaml")
    )["ok"]


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("Crad.apple.points=1", "did you mean `Card`?"),
        ("Card.aple.points=1", "did you mean `apple`?"),
        ("Card.apple.pionts=1", "did you mean `points`?"),
        ("Card.apple=1", "`Kind.item.field=VALUE`"),
        ("apple.points=1", "write `Card.apple`"),
        ("points=1", "write `Card.apple.points`"),
        ("Card.apple.points=many", "--set:1:19"),
        ("Card.apple.points=remove", "not a whole number"),
        ("Card.apple.points.x=1", "should be a number"),
        ("Card.apple.copies=-1", "cannot hold"),
        ("Card.apple.colour=pink", "`pink` is not a Colour"),
    ],
)
def test_a_mistake_is_told_once(setting, said):
    result = cli("run", write(GAME), "--set", setting)
    assert (result.exit_code, result.stderr.count("error[")) == (1, 1), result.output
    assert said in result.stderr and result.stderr.startswith("--set:")


def test_a_setting_makes_no_cell_of_a_grid():
    write("players: 1\ncomponents: {Cell: {grid: {n: 1..3}, fields: {toll: int}}}\n"
          "phases: {p: {do: nothing, next: end}}")  # fmt: skip
    assert boardwright.load("game.yaml", options={"Cell.cell_2.toll": "value+4"}).options == {
        "Cell.cell_2.toll": 4
    }
    with pytest.raises(boardwright.RulesError, match="`cell_4` is not"):
        boardwright.load("game.yaml", options={"Cell.cell_4.n": 2})
