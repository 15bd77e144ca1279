"""Metrics, events and timelines, against figures that are worked out by hand or by the API."""

import csv
import itertools
import json
from pathlib import Path

import pytest

import boardwright
from boardwright.lab.metrics.course import TRACED_DEALS
from support import cli, cli_json

DICE = Path(__file__).parents[1] / "dice.yaml"


class First:
    def choose(self, decision):
        return decision.actions[0]


def covers(ci, truth):
    return ci[0] <= truth <= ci[1]


def test_metrics_and_events_have_their_exact_means():
    result = boardwright.simulate(DICE, 4000, seed=1)
    sixes, lucky = result.metrics
    assert (sixes.name, sixes.unit, lucky.unit) == ("sixes", "number", "share")
    assert covers(sixes.mean_ci, 3 / 6) and covers(lucky.mean_ci, 1 - (5 / 6) ** 3)
    assert sixes.winner_mean_ci[0] > sixes.mean_ci[1]
    (six,) = result.events
    assert six.name == "six" and six.mean == pytest.approx(2 * sixes.mean)


@pytest.mark.parametrize("agents", ["random", "greedy", "mcts:iterations=5", First])
@pytest.mark.parametrize("backend", ["python", "native"])
def test_each_row_has_what_its_game_had_whoever_looks_ahead(variant, agents, backend):
    path = variant("actions: {turn: {rest: me.points += 3}}", base=DICE)
    result = boardwright.simulate(path, 20, agents=agents, seed=2, backend=backend, jobs=1)
    for row in result.rows:
        assert row["event_six"] == row["metric_0_sixes"] + row["metric_1_sixes"]
        assert row["metric_1_lucky"] == (row["metric_1_sixes"] > 0)
    assert any(row["event_six"] for row in result.rows)
    assert result.timeline.choices_per_turn.mean == 1
    assert result.timeline.options_per_choice.mean == 2
    assert result.timeline.idle_turns.mean == 0


def test_metrics_change_neither_play_nor_records(variant):
    def played(text):
        state = boardwright.load(variant(text, base="harbour")).new_state(5).playout(5)
        game = state.game.new_state(5)
        while not game.is_over:
            game.apply(game.legal_actions()[game.decisions % len(game.legal_actions())])
        return state.scores, game.save()

    assert played("metrics: {gardens: count(b in me.street where b == garden)}") == played("")


def test_a_comparison_has_metrics_and_events(variant, tmp_path):
    more = variant("metrics: {lucky: remove, turns: me.turns_taken}", base=DICE)
    out = tmp_path / "rows.csv"
    flags = "--set-b", "rounds=6", "--games", 600, "--seed", 1, "--out", out
    found = {d["metric"]: d for d in cli_json("compare", DICE, more, *flags)["differences"]}
    assert covers(found["metrics.sixes.mean"]["ci"], 0.5)
    assert covers(found["events.six.mean"]["ci"], 1) and found["events.six.mean"]["significant"]
    assert not {"metrics.lucky.mean", "metrics.turns.mean"} & set(found)
    a, b = list(csv.DictReader(out.open()))[:2]
    assert (a["metric_0_turns"], b["metric_0_turns"], b["metric_0_lucky"]) == ("", "6", "")


def test_the_summary_and_the_report_have_them(tmp_path):
    said = cli("simulate", DICE, "--seed", 1, "--report", tmp_path / "r.html").stdout
    assert "lucky" in said and "Times a game" in said and "The lead changes" in said
    assert "In 100% of turns, there is nothing to choose." in said
    page = (tmp_path / "r.html").read_text()
    assert all(f'id="{table}"' in page for table in ("metrics", "events", "shape"))


@pytest.mark.parametrize("agents", ["random", "greedy", First])
def test_a_metric_that_fails_is_blamed_and_does_not_stop_play(variant, agents):
    path = variant("metrics: {rate: me.points // me.sixes}", base=DICE)
    assert boardwright.load(path).new_state(1).playout(1).winners
    with pytest.raises(boardwright.RulesError) as caught:
        boardwright.simulate(path, 20, agents=agents, seed=1, jobs=1)
    (found,) = caught.value.diagnostics
    assert (found.code, found.line) == ("divide-by-zero", 2)


def test_a_metric_must_be_a_number_or_a_condition(variant):
    with pytest.raises(boardwright.RulesError, match="a metric is a number or a condition"):
        boardwright.load(variant("metrics: {who: me}", base=DICE))


def exact_course():
    """The mean number of lead changes in three rounds of two dice, and when the lead is settled."""
    changes = settled = 0
    for rolls in itertools.product(range(-5, 6), repeat=3):
        chance = (6 - abs(rolls[0])) * (6 - abs(rolls[1])) * (6 - abs(rolls[2])) / 36**3
        leaders = [0, *((lead > 0) - (lead < 0) for lead in itertools.accumulate(rolls))]
        sole = [leader for leader in leaders if leader]
        changes += chance * sum(a != b for a, b in itertools.pairwise(sole))
        since = max((at + 1 for at in range(4) if leaders[at] != leaders[-1]), default=0)
        settled += chance * (since / 3 if leaders[-1] else 1)
    return changes, settled


def test_the_timeline_has_the_exact_shape():
    timeline = boardwright.simulate(DICE, 3000, seed=3).timeline
    changes, settled = exact_course()
    assert timeline.games == TRACED_DEALS
    assert covers(timeline.lead_changes.mean_ci, changes)
    assert covers(timeline.settled.mean_ci, settled)
    start, end = timeline.moments[0], timeline.moments[-1]
    assert (start.score, start.leader_wins, end.at) == (0, 0.5, 1)
    assert covers(end.score_ci, 10.5)


def test_a_long_game_keeps_its_scores_in_proportion(variant):
    path = variant("actions: {turn: {roll: me.points += 1}}", base=DICE)
    timeline = boardwright.simulate(path, 2, options={"rounds": 200}, seed=1).timeline
    assert [moment.score for moment in timeline.moments] == list(range(0, 201, 20))
    assert timeline.lengths.median == 400


def test_the_timeline_is_the_same_however_the_games_are_shared_out():
    one, two = (boardwright.simulate(DICE, 2500, seed=4, jobs=jobs) for jobs in (1, 2))
    assert json.dumps(one.to_json()["timeline"]) == json.dumps(two.to_json()["timeline"])


@pytest.mark.parametrize("agents", ["random", "mcts:iterations=2", First])
def test_scoring_that_works_only_at_the_end_costs_only_the_timeline(variant, agents):
    path = variant("scoring: {categories: {mean: me.points // me.turns_taken}}", base=DICE)
    result = boardwright.simulate(path, 10, agents=agents, seed=1, jobs=1)
    assert result.timeline is None and result.metrics[0].mean is not None
    assert any("no timeline" in finding for finding in result.findings)
