"""Studies of games in which all can lose or all score alike. The odds are worked out by hand."""

from fractions import Fraction

import numpy as np
import pytest

import boardwright
from boardwright.lab.stats.sums import Sums
from sides import ALIKE, AUTOMA, PAIRS, TEMPTING, TRAITOR
from support import cli, cli_json, game_from

# Two of four cards are dealt. The first seat's luck with the key is worth 1/8 of a win, and the
# second's 1/6. It is drawn in half of the games, so its effect is 7/12.
KEY = """
players: 2
components: {Card: {items: {key: {}, a: {}, b: {}, c: {}}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {hand: {zone: Card}}
phases:
  deal:
    do: shuffle deck; each do draw 1 from deck to me.hand
    next: end
scoring:
"""


def simulate(rules, players, games=4000, **settings):
    game = game_from(rules, players, "native")
    return boardwright.simulate(game, games, seed=1, jobs=1, **settings)


def holds(ci, truth):
    return ci[0] <= truth <= ci[1]


@pytest.fixture
def written(tmp_path):
    def write(rules, name="game"):
        (path := tmp_path / f"{name}.yaml").write_text(rules)
        return path

    return write


def test_how_often_the_table_wins():
    result = simulate(TEMPTING + "    work: work", 2)
    assert holds(result.table_wins.mean_ci, 1 / 4)
    assert {seat.win_rate for seat in result.seats} == {result.table_wins.mean} == {result.even}
    assert not any(one.significant for one in result.seats + result.positions)
    assert result.per_game["ties"].mean == 0
    assert [one.winner_mean for one in result.categories] == [0, 2]
    assert result.timeline.moments[-1].winner_score == pytest.approx(2)
    assert result.findings[0].startswith("The table wins 2")
    assert "The table wins" in result.to_html()


def test_a_lone_player_can_lose_to_a_neutral():
    (seat,) = simulate(AUTOMA, 1).seats
    assert holds(seat.win_rate_ci, (0 + 1 / 2 + 1) / 3)


def test_even_is_the_mean_of_the_seats():
    fair = simulate(TRAITOR, 3)
    assert fair.even == pytest.approx(1 / 2, abs=0.02)
    assert not any(seat.significant for seat in fair.seats)
    unfair = simulate(TEMPTING.replace("wins: ", "wins: me.seat == 0 or "), 2)
    assert unfair.even == pytest.approx((1 + 1 / 4) / 2, abs=0.02)
    assert "first player is favoured" in unfair.findings[0]


@pytest.mark.parametrize(
    ("scoring", "truth", "told"),
    [
        ("wins: key not in deck", 7 / 12, "raises the win rate"),
        ("categories: {all: 510 if key not in deck else 500}", 70 / 12, "raises the score"),
    ],
)
def test_an_effect_is_on_the_common_result(scoring, truth, told):
    result = simulate(f"{KEY}  {scoring}", 2)
    best = result.items[0]
    assert (best.name, best.significant) == ("key", True)
    assert holds(best.effect_ci, truth)
    assert best.effect_ci[1] - best.effect_ci[0] < truth / 5
    assert any(told in finding for finding in result.findings)
    assert told.removeprefix("raises ") in result.to_html()


def test_a_common_score_is_told_in_place_of_win_rates():
    result = simulate(ALIKE, 2)
    assert result.plays_for == "score"
    assert result.findings[0].startswith("All score alike: the table scores 5")
    assert not any("shared" in finding or "Turn order" in finding for finding in result.findings)


def test_taking_one_measure_from_another_needs_only_their_sums():
    x, y = np.random.default_rng(0).integers(-9, 9, (2, 30))
    games = np.array([2] * 29 + [1])
    found = Sums.of(np.array([x, y, x - y]), games).less(Fraction(3), [(0, 1, 2)])
    direct = Sums.of(np.array([x - 3 * y]), games)
    assert (found.total[0], found.variance(0)) == (direct.total[0], direct.variance(0))


def test_a_comparison_tells_the_change_in_the_tables_wins(written):
    easy = written(TEMPTING.replace("== count(players)", "> 0"), "easy")
    data = cli_json(
        "compare", written(TEMPTING), easy, "--players", 2, "--games", 1000, "--seed", 1
    )
    (change,) = (one for one in data["differences"] if one["metric"] == "table_wins")
    assert holds(change["ci"], 3 / 4 - 1 / 4)
    assert data["findings"][0].startswith("The table's win rate rises")
    assert not any("player's win rate" in finding for finding in data["findings"])


def test_a_strategy_is_held_against_a_free_table(written):
    data = cli_json(
        "strategies",
        written(TEMPTING),
        "toil",
        "--players",
        2,
        "--games",
        600,
        "--agents",
        "random",
        "--seed",
        1,
        "--jobs",
        1,
    )
    (toil,) = data["strategies"]
    assert data["even"] == pytest.approx(1 / 4, abs=0.07)
    assert (toil["verdict"], toil["avoid"]["win_rate"]) == ("dominant", 0)


def test_tune_aims_at_the_tables_wins(written, tmp_path):
    rules = TEMPTING.replace("== count(players)", ">= need") + "options: {need: 3}"
    flags = written(rules), "--players", 3, "--vary", "need=0..3", "--out", tmp_path / "tuned.yaml"
    assert "lose together" in cli("tune", *flags, "--goal", "fair-seats").output
    data = cli_json("tune", *flags, "--goal", "table_wins=50%~10%", "--seed", 1)
    assert [change["to"] for change in data["changes"]] == [2]


def test_seats_that_win_only_together_are_named():
    assert [
        finding[:40] for finding in simulate(PAIRS, 4, 500).findings if "together" in finding
    ] == [
        "The seats p0 and p2 won only together, i",
        "The seats p1 and p3 won only together, i",
    ]
    assert not any("together" in finding for finding in simulate(TRAITOR, 3, 500).findings)
