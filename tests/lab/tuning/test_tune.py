"""`tune`, on games where the right change is known."""

from pathlib import Path

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.lab.report.tuning import to_variant
from boardwright.lab.results.tuning import DeckNotes, TuningResult
from boardwright.lab.run.running import make_experiment
from boardwright.lab.tuning import bench
from support import cli, cli_json

DICE = Path(__file__).parents[1] / "dice.yaml"
QUICK = "--games", 4000, "--seed", 1
PLANTED = "components: {Card: {items: {c03: {points: 14}, c11: {points: 9}}}}\n"
UNFAIR = "--set", "head_start=7"


def changes(found):
    return {change["name"]: (change["from"], change["to"]) for change in found["changes"]}


def test_it_finds_the_fair_handicap_and_writes_a_variant_that_has_it(tmp_path):
    out = tmp_path / "deep" / "fair.yaml"
    out.parent.mkdir()
    flags = "--vary", "handicap=0..20", "--goal", "fair-seats", "--out", out
    found = cli_json("tune", DICE, *flags, *UNFAIR, *QUICK)
    assert changes(found) == {"handicap": (0, 7)} and found["path"] == str(out)
    (goal,) = found["goals"]
    assert goal["goal"] == "fair-seats" and goal["met"] and goal["before"] > 0.4
    assert goal["after_ci"][0] <= goal["after"] <= 0.015
    assert boardwright.load(out).options == {"rounds": 3, "head_start": 7, "handicap": 7}
    assert "handicap: {default: 7}  # was 0" in out.read_text()
    assert "# The goal fair-seats is met." in out.read_text()


def test_a_fair_game_is_left_alone(tmp_path):
    flags = "--vary", "handicap=0..20", "--goal", "fair-seats", "--out", tmp_path / "same.yaml"
    found = cli_json("tune", DICE, *flags, *QUICK)
    assert found["changes"] == [] and found["searched_games"] == 4000
    assert boardwright.load(found["path"]).options == boardwright.load(DICE).options


def test_it_meets_two_goals_with_values_too_many_to_try():
    """A player rolls a six in one round of six, and a game has two turns a round."""
    varied = "--vary", "handicap=0..20", "--vary", "rounds=1..30"
    goals = "--goal", "fair-seats~3%", "--goal", "metrics.sixes.mean=2~0.08"
    found = cli_json("tune", DICE, *varied, *goals, *UNFAIR, *QUICK)
    assert changes(found) == {"handicap": (0, 7), "rounds": (3, 12)}
    assert [goal["met"] for goal in found["goals"]] == [True, True]


def test_it_takes_the_smallest_change_within_the_tolerance():
    found = cli_json("tune", DICE, "--vary", "rounds=1..20", "--goal", "turns=30~4", *QUICK)
    assert changes(found) == {"rounds": (3, 13)} and found["goals"][0]["after"] == 26


def test_a_goal_out_of_reach_is_said_to_be_missed():
    said = cli("tune", DICE, "--vary", "handicap=0..3", "--goal", "fair-seats", *UNFAIR, *QUICK)
    assert "The goal fair-seats is NOT met." in said.stdout and said.exit_code == 0
    assert "handicap: {default: 3}  # was 0" in said.stdout


def test_a_goal_out_of_reach_does_not_hide_one_within_it():
    goals = "--goal", "metrics.lucky.mean=10%~0.1%", "--goal", "fair-seats"
    found = cli_json("tune", DICE, "--vary", "handicap=0..20", *goals, *UNFAIR, *QUICK)
    assert changes(found) == {"handicap": (0, 7)}


def test_a_value_that_does_not_help_is_not_changed():
    found = cli_json("tune", DICE, "--vary", "handicap=0..9", "--goal", "turns=30", *QUICK)
    assert found["changes"] == [] and not found["goals"][0]["met"]


def test_it_takes_planted_points_off_a_deck(variant, tmp_path):
    path = variant(PLANTED)
    flags = "--vary", "Card.*.points=0..20", "--goal", "even-items", "--out", tmp_path / "even.yaml"
    found = cli_json("tune", path, *flags, "--games", 8000, "--seed", 1)
    assert changes(found).keys() == {"Card.c03.points", "Card.c11.points"}
    assert all(new <= 3 for _, new in changes(found).values())
    assert found["goals"][0]["met"]
    again = boardwright.compare(path, found["path"], 1)
    assert len(again.changes) == 2


def test_a_deck_is_changed_no_more_than_the_goal_needs(variant):
    """The two planted cards are nearly all of the spread, so a slightly strong one may stay."""
    path = variant("""
        components: {Card: {items: {c03: {points: 16}, c11: {points: 16}, c05: {points: 3}}}}
        options: {luck: {default: 20}}
        """)
    flags = "--vary", "Card.*.points=0..20", "--goal", "even-items", "--games", 12000, "--seed", 1
    found = cli_json("tune", path, *flags)
    assert changes(found).keys() == {"Card.c03.points", "Card.c11.points"}
    assert found["goals"][0]["met"]


def test_it_names_the_items_that_the_range_holds_back(variant):
    flags = "--vary", "Card.*.points=9..14", "--goal", "even-items", *QUICK
    path = variant("components: {Card: {items: {c03: {points: 40}}}}")
    said = " ".join(cli_json("tune", path, *flags, "--vary", "Card.c03.points=40")["findings"])
    assert "cannot bring c03 into line" in said and "The mean of Card.*.points goes from" in said


def test_cards_that_are_named_are_mended_however_far_off(variant):
    """A point or two off either changes nothing, since it still wins whenever it is played."""
    varied = "--vary", "Card.c03.points=0..20", "--vary", "Card.c11.points=0..20"
    flags = "--goal", "even-items", "--games", 2000, "--seed", 1
    found = cli_json("tune", variant(PLANTED), *varied, *flags)
    assert found["goals"][0]["met"] and all(1 <= new <= 3 for _, new in changes(found).values())


def test_numbers_on_items_that_nobody_draws_serve_the_other_goals(variant):
    path = variant("""
        components:
          Stall:
            fields: {rent: int}
            items: {a: {rent: 0}, b: {rent: 0}, c: {rent: 0}, d: {rent: 0}}
        table:
          stalls: {zone: Stall, starts_with: all}
        metrics:
          rent: sum(s.rent for s in stalls)
        """)
    goals = "--goal", "even-items", "--goal", "metrics.rent.mean=4"
    found = cli_json("tune", path, "--vary", "Stall.*.rent=0,1", *goals, "--games", 200, "--seed=1")
    assert [change["to"] for change in found["changes"]] == [1] * 4


def test_the_tolerance_of_a_share_is_in_percentage_points():
    found = cli_json("tune", DICE, "--vary", "rounds=3", "--goal", "ties=5%~1%", "--games", 10)
    assert found["goals"][0]["tolerance"] == pytest.approx(0.01)


def test_an_even_deck_is_left_alone(cards):
    found = cli_json("tune", cards, "--vary", "Card.*.points=0..9", "--goal", "even-items", *QUICK)
    assert found["changes"] == [] and found["goals"][0]["met"]


def test_learned_players_are_trained_afresh_for_the_test():
    flags = "--vary", "handicap=5..9", "--goal", "fair-seats~2%", "--agents", "learned:games=64"
    found = cli_json("tune", DICE, *flags, "--policies", 3, *UNFAIR, *QUICK)
    assert changes(found) == {"handicap": (0, 7)} and len(found["goals"][0]["by_policy"]) == 3
    assert any("3 fresh policies" in finding for finding in found["findings"])


def test_a_weak_player_is_warned_of(cards):
    flags = "--vary", "luck=20", "--goal", "turns=4", "--agents", "learned:games=8:avoid=roll"
    found = cli_json(
        "tune", cards, *flags, "--set", "luck=20", "--policies", 3, "--games", 30, "--seed", 1
    )
    assert any("is weak at this game" in finding for finding in found["findings"])


def test_ctrl_c_keeps_the_best_so_far(tmp_path, monkeypatch):
    finish, calls = bench.Bench.finish, []

    def interrupted(self, experiment):
        calls.append(experiment)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return finish(self, experiment)

    monkeypatch.setattr(bench.Bench, "finish", interrupted)
    flags = "--vary", "handicap=0..20", "--goal", "fair-seats", "--out", tmp_path / "kept.yaml"
    found = cli_json("tune", DICE, *flags, *UNFAIR, *QUICK, status=130)
    assert found["interrupted"] and found["goals"][0]["after"] is None
    assert abs(boardwright.load(found["path"]).options["handicap"] - 7) <= 1
    assert "untested" in Path(found["path"]).read_text()


@pytest.mark.parametrize(
    "flags, status, message",
    [
        ("--vary handicap=0..3 --goal fair", 2, "is not a goal"),
        ("--vary handicap=0..3 --goal turn=3", 2, "did you mean `turns`?"),
        ("--vary handicap=0..3 --goal turns=many", 2, "`many` is not a number"),
        ("--vary handicap=0..3 --goal ties=5", 2, "write 0.05 or 5%"),
        ("--vary handicap=0..3 --goal fair-seats~-1", 2, "must not be negative"),
        ("--vary handicap=0..3 --goal fair-seats~3", 2, "did you mean `3%`?"),
        ("--vary handicap=0..3 --goal even-items~30", 2, "did you mean `30%`?"),
        ("--vary handicap=0..3 --goal ties=5%~1", 2, "did you mean `1%`?"),
        ("--vary handicap=0..3 --goal turns=30%", 2, "is not a share"),
        ("--vary handicap=0..3 --goal even-items --games 10", 2, "needs items that players draw"),
        ("--vary handicap=0..30 --goal fair-seats", 1, "0..20"),
        ("--vary handycap=0..3 --goal fair-seats", 1, "did you mean `handicap`?"),
        ("--vary Card.*.points=0..3 --goal fair-seats", 1, "`Card` is not a kind"),
        ("--vary *.a.b=0..3 --goal fair-seats", 2, "stands only for the item"),
        ("--vary players=2..3 --goal fair-seats", 2, "give it as --players"),
        (f"--vary handicap=0..3 --goal fair-seats --force --out {DICE}", 1, "dice.yaml"),
    ],
)
def test_mistakes_are_met_before_the_search(flags, status, message):
    said = cli("tune", DICE, *flags.split())
    assert said.exit_code == status and message in said.stderr


@pytest.mark.parametrize(
    "fixed",
    [
        {"Building.crane.points": "value + 2", "market_size": "3"},
        {"Building.crane.cost": "2 stone + fish"},
        {"Building.crane.gift": "gain(2, coin)", "Building.crane.name": "No: #1, 'x'"},
    ],
)
def test_the_variant_is_the_game_that_was_tested(fixed, tmp_path):
    game = boardwright.load("harbour", options=fixed, backend="python")
    settings = {"Building.crane.cost.timber": "1", "Building.garden.copies": "3", "rounds": "2"}
    plan = make_experiment([game], 10, "random", 1, None, False)
    result = TuningResult(plan, settings, [], [], DeckNotes(), 0, None, None)
    (tmp_path / "tuned.yaml").write_text(to_variant(result, tmp_path, "boardwright tune"))
    written, tested = compiled(boardwright.load(tmp_path / "tuned.yaml")), compiled(game)
    names = [*fixed, *settings, "Building.crane.cost"]
    assert written.values(names) == tested.with_settings(settings).values(names)
