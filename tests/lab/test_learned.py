"""The lab with players that have learned the game."""

import csv
import re
import shlex

import numpy as np
import pytest
from scipy import stats

import boardwright
from boardwright import progress
from support import cli, cli_json, game_from

LEARNED = "learned:games=700"
pytestmark = pytest.mark.filterwarnings("ignore:.*plays this game worse")


def figures(result):
    return result.to_json() | {"seconds": None}, result.rows


def test_the_interval_holds_students_over_the_policies(cards):
    result = boardwright.simulate(cards, 4000, agents=LEARNED, seed=1)
    means = [
        np.mean([row["score_0"] + row["score_1"] for row in result.rows if row["agents"] == name])
        / 2
        for name in (f"{LEARNED}:seed={seed}" for seed in range(4))
    ]
    low, high = stats.ttest_1samp(means, 0).confidence_interval()
    score = result.per_game["score"]
    assert score.mean_ci[0] <= low + 1e-9 and high - 1e-9 <= score.mean_ci[1]
    (policies,) = result.policies
    assert (policies.count, policies.training_games, policies.opponent) == (4, 700, "mcts")
    assert policies.test_games >= 16 and "pools 4 policies" in result.findings[-1 - policies.weak]


def test_policies_that_trained_little_disagree_and_are_called_weak():
    with pytest.warns(UserWarning, match="worse than `mcts`"):
        result = boardwright.simulate("connect_four", 20_000, agents="learned:games=1000", seed=1)
    turns = result.per_game["turns"]
    over_deals = 2 * 1.96 * stats.sem([row["turns"] for row in result.rows])
    assert turns.mean_ci[1] - turns.mean_ci[0] > 2 * over_deals
    assert result.policies[0].weak and result.findings[-1].startswith("Warning:")


def test_policies_that_hold_their_own_against_mcts_but_not_greedy_are_called_weak(monkeypatch):
    """A search that is cut short seldom finds the one pick that scores, and `greedy` does."""
    monkeypatch.setattr("boardwright.lab.run.strength.YARDSTICK", "mcts:iterations=1")
    game = game_from(
        """\
        players: 2
        table: {code: 0}
        player: {points: 0, turns: 0}
        phases:
          play:
            turns:
              until: me.turns == 3
              do: |
                me.turns += 1
                chance n in 1..900 do code = n
                choose guess in 0..99 do me.points += 1 if guess == code % 100 else 0
            next: end
        scoring: {categories: {points: me.points}}
        """,
        backend="native",
    )
    with pytest.warns(UserWarning, match="worse than `greedy`"):
        result = boardwright.simulate(game, 8, agents="learned:games=32:seed=0", seed=1)
    assert result.policies[0].weak and result.policies[0].win_rate >= 0.4
    assert "It does worse than greedy." in result.findings[-2]


def test_figures_do_not_depend_on_the_cache_or_the_workers(cards, tmp_path, monkeypatch):
    def run(jobs):
        return figures(
            boardwright.simulate(cards, 301, agents=f"{LEARNED},greedy", seed=2, jobs=jobs)
        )

    expected = run(1)
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path))
    assert run(3) == expected


def test_run_plays_a_row_again(cards, tmp_path):
    out = tmp_path / "games.csv"
    cli_json("simulate", cards, "--games", 8, "--agents", f"{LEARNED},random", "--out", out)
    with out.open() as file:
        rows = list(csv.DictReader(file))
    assert len({row["agents"] for row in rows}) == 8
    for row in rows:
        again = cli_json("run", cards, "--seed", row["seed"], "--agents", row["agents"])
        assert again["scores"] == [int(row["score_0"]), int(row["score_1"])]


def test_both_sides_are_trained_equally_and_only_the_edit_is_starred(cards, variant):
    def starred(path):
        result = boardwright.compare(cards, path, 8000, agents=LEARNED, seed=3)
        assert [side.policies[0].training_games for side in (result.a, result.b)] == [700, 700]
        return [one.metric for one in result.differences if one.significant]

    assert starred(variant("name: A copy")) == []
    assert "items.Card.c07.effect" in starred(
        variant("components: {Card: {items: {c07: {points: 12}}}}")
    )


def test_one_policy_is_not_pooled_and_says_so(cards):
    result = cli_json("simulate", cards, "--games", 20, "--agents", f"{LEARNED}:seed=1")
    assert result["policies"][0]["count"] == 1
    assert any("which the intervals leave out" in line for line in result["findings"])


def test_fewer_than_three_are_refused(cards):
    assert cli("simulate", cards, "--agents", "learned", "--policies", 2).exit_code == 2
    with pytest.raises(ValueError, match="`policies` must be a whole number from 3"):
        boardwright.simulate(cards, agents="learned", policies=2)


@pytest.mark.parametrize("flags", [["--games", 1], ["--games", 3], ["--max-decisions", 1]])
@pytest.mark.parametrize("players", [1, 2])
def test_too_few_games_still_give_every_kind_of_output(variant, tmp_path, flags, players):
    path, page = variant("players: 1..2"), tmp_path / "page.html"
    flags = [*flags, "--players", players, "--agents", "learned:games=32", "--policies", 3]
    result = cli("compare", path, path, "--set-b", "luck=2", *flags, "--report", page)
    assert result.exit_code == 0 and not re.search(r"\b(nan|None|inf)\b", result.stdout)
    assert "Strength against mcts" in page.read_text() and "--policies 3" in page.read_text()


def test_a_program_sees_training_progress_but_only_once(variant, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_FIRST_LINE_SECONDS", 0)
    path, said = variant(f"name: {tmp_path.parent.name}{tmp_path.stat().st_mtime_ns}"), []
    for _ in range(2):
        boardwright.simulate(path, 4, agents="learned:games=3000:afresh=true", policies=3, jobs=1)
        said.append(capsys.readouterr().err)
    assert re.search(r"of 9,000 games of training, \d+:\d\d:\d\d left", said[0]) and not said[1]


@pytest.mark.parametrize("rolled", ["me.rolled - 7", "me.rolled + next(me).rolled - 4"])
def test_a_rule_that_fails_before_or_in_training_names_its_side(cards, variant, rolled):
    path = variant(f"scoring: {{categories: {{dice: 9 // ({rolled})}}}}")
    flags = "--agents", "learned:games=7000:afresh=true", "--seed", 1, "--policies", 3
    (found,) = cli_json("compare", cards, path, *flags, status=1)["diagnostics"]
    assert found["notes"][-2].startswith("under the rules B")
    command = shlex.split(found["notes"][-1].partition("boardwright ")[2])
    assert cli_json(*command, status=1)["diagnostics"][0]["message"] == found["message"]
