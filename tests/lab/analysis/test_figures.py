"""What a study finds, where the truth is known."""

import math

import numpy as np
import pytest
from scipy import stats

import boardwright
from support import bundled, cli_json

STRONG = "components: {Card: {items: {c07: {points: 12}}}}"


def simulate(game, games, **settings):
    return boardwright.simulate(game, games, **{"seed": 1, "jobs": 1} | settings)


def by_metric(comparison):
    return {one.metric: one for one in comparison.differences}


def test_intervals_cover_the_exact_share_of_the_first_player_at_tic_tac_toe():
    exact, game = 737 / 1260 + 4 / 63, bundled("tic_tac_toe", backend="native")
    intervals = [simulate(game, 500, seed=seed).positions[0].win_rate_ci for seed in range(200)]
    assert 180 <= sum(low <= exact <= high for low, high in intervals) <= 198


def test_a_planted_fish_ranks_first_and_is_flagged(variant):
    path = variant("components: {Fish: {items: {razorfish: {points: 40}}}}", base="finspan")
    result = simulate(path, 2000, backend="native")
    assert (result.items[0].name, result.items[0].significant) == ("razorfish", True)
    assert any(finding.startswith("Razorfish comes out strongest") for finding in result.findings)


def test_identical_cards_are_not_flagged_though_the_seat_that_wins_draws_more(cards):
    game = boardwright.load(cards, options={"extra_cards": 5}, backend="native")
    results = [simulate(game, 5000, seed=seed) for seed in range(20)]
    assert sum(any(item.significant for item in result.items) for result in results) <= 2
    assert all(result.seats[0].win_rate > 0.8 for result in results)


def test_identical_cards_are_not_flagged_in_short_runs_with_many_losers(variant):
    deck = r"id,points\n" + "".join(rf"c{number},2\n" for number in range(150))
    path = variant(f'players: 2..6\ncomponents: {{Card: {{rows: "{deck}"}}}}')
    game = boardwright.load(path, 6, backend="native")
    results = [simulate(game, 200, seed=seed) for seed in range(40)]
    assert sum(any(item.significant for item in result.items) for result in results) <= 4


def test_a_pile_of_copies_of_one_card_has_no_effect(variant):
    rows = r'components: {Card: {rows: "id,points,copies\nonly,2,23\n"}}'
    (item,) = simulate(variant(rows), 2000, options={"extra_cards": 5}).items
    assert (item.effect, item.significant, item.drawn) == (0, False, 2000 * 11)


def test_the_effect_of_a_card_in_kuhn_poker_is_what_enumeration_gives():
    result = simulate(bundled("kuhn_poker", backend="native"), 100_000)
    effects = {item.name: item for item in result.items}
    exact = kuhn_effects()
    for name, item in effects.items():
        assert item.effect == pytest.approx(exact[name], abs=0.005)
    assert [item.name for item in result.items] == ["king", "queen", "jack"]


def kuhn_effects():
    """In random play, the second player folds 2 times in 8, and 5 in 8 reach a showdown."""
    names = ["jack", "queen", "king"]
    luck = dict.fromkeys(names, 0.0)
    for first in range(3):
        for second in {0, 1, 2} - {first}:
            surplus = 2 / 8 + 5 / 8 * (first > second) - 1 / 2  # of the first player
            for card, name in enumerate(names):
                luck[name] += ((card == first) - 1 / 3) * surplus / 6
                luck[name] -= ((card == second) - (card != first) / 2) * surplus / 6
    return {name: value / (2 / 3) for name, value in luck.items()}


def test_the_figures_are_those_of_the_rows(cards):
    result = simulate(cards, 300, players=3)
    rows, seats = result.rows, range(3)
    scores = np.array([[row[f"score_{seat}"] for seat in seats] for row in rows])
    wins = np.array([[row[f"win_{seat}"] for seat in seats] for row in rows])
    dice = np.array([[row[f"score_{seat}_dice"] for seat in seats] for row in rows])
    margins = np.sort(scores)[:, -1] - np.sort(scores)[:, -2]
    for place in seats:
        in_place = [row[f"win_{(row['first_seat'] + place) % 3}"] for row in rows]
        assert result.positions[place].win_rate == pytest.approx(np.mean(in_place))
        assert result.seats[place].win_rate == pytest.approx(wins[:, place].mean())
        assert result.seats[place].mean_score == pytest.approx(scores[:, place].mean())
    assert {row["first_seat"] for row in rows} == {0, 1, 2}
    assert result.per_game["margin"].mean_ci == pytest.approx(
        stats.ttest_1samp(margins, 0).confidence_interval()
    )
    shared = wins.max(axis=1) < 1
    assert result.per_game["ties"].mean == pytest.approx(shared.mean())
    assert result.per_game["tiebreaks"].mean == pytest.approx(((margins == 0) & ~shared).mean())
    assert result.categories[1].winner_mean == pytest.approx((dice * wins).sum() / 300)
    assert sum(action.mean for action in result.actions) == pytest.approx(6)
    assert result.decisions == sum(row["decisions"] for row in rows)


@pytest.mark.parametrize("agents", ["random", "greedy,random,random"])
def test_run_repeats_a_row(cards, agents):
    for row in simulate(cards, 5, players=3, agents=agents).rows:
        again = cli_json(
            "run", cards, "--players", 3, "--seed", row["seed"], "--agents", row["agents"]
        )
        assert again["scores"] == [row[f"score_{seat}"] for seat in range(3)]


def test_agents_rotate_on_each_deal_and_intervals_are_over_deals(cards):
    result = simulate(cards, 60, agents="greedy,random")
    rows = result.rows
    assert [row["agents"] for row in rows[:4]] == ["greedy,random", "random,greedy"] * 2
    assert [row["seed"] for row in rows[::2]] == [row["seed"] for row in rows[1::2]]
    deals = [(a["score_0"] + b["score_1"]) / 2 for a, b in zip(rows[::2], rows[1::2], strict=True)]
    expected = stats.ttest_1samp(deals, 0).confidence_interval()
    assert result.agents[0].mean_score_ci == pytest.approx(expected)
    assert result.agents[0].win_rate + result.agents[1].win_rate == pytest.approx(1)


def test_an_agent_in_two_seats_has_its_win_rate_per_seat(cards):
    result = simulate(cards, 10, players=3, agents="greedy,random,random")
    greedy, random = result.agents
    assert result.games == 10
    assert greedy.win_rate + 2 * random.win_rate == pytest.approx(1)


def test_two_objects_of_one_class_are_two_agents(cards):
    class Picks:
        def __init__(self, index):
            self.index = index

        def choose(self, decision):
            return decision.actions[self.index]

    result = simulate(cards, 40, agents=[Picks(0), Picks(-1)])
    assert [agent.name for agent in result.agents] == ["Picks", "Picks #2"]
    assert result.agents[0].mean_score == 5  # two cards played and one kept


def test_unfinished_games_are_counted_apart():
    result = simulate("tic_tac_toe", 200, max_decisions=6)
    finished = [row for row in result.rows if row["finished"]]
    assert 0 < result.unfinished == 200 - len(finished) < 200
    assert result.seats[0].win_rate == pytest.approx(np.mean([row["win_0"] for row in finished]))
    assert all(row["win_0"] is None for row in result.rows if not row["finished"])
    assert "did not end" in result.findings[0]


def test_a_game_compared_with_itself_shows_no_difference(cards):
    result = boardwright.compare(cards, cards, 40, agents="greedy,random", seed=1, jobs=1)
    assert result.changes == []
    for one in result.differences + result.other_items:
        assert (one.difference, one.ci, one.significant) == (0, (0, 0), False)
    assert result.findings[0].startswith("No difference")


def test_a_comparison_is_of_differences_deal_by_deal(cards):
    result = boardwright.compare(cards, cards, 200, options_b={"luck": 8}, seed=1, jobs=1)
    a, b = result.rows[::2], result.rows[1::2]
    assert [row["seed"] for row in a] == [row["seed"] for row in b]
    means = [[(row["score_0"] + row["score_1"]) / 2 for row in side] for side in (b, a)]
    score = by_metric(result)["score"]
    assert score.ci == pytest.approx(stats.ttest_rel(*means).confidence_interval())
    assert score.significant and not by_metric(result)["turns"].significant
    assert result.changes == ["options.luck: 6 → 8"]
    assert result.a.seats == simulate(cards, 200).seats


def test_a_pair_is_dropped_if_either_half_is_unfinished():
    result = boardwright.compare(
        "pig", "pig", 100, options={"target": 9}, options_b={"target": 20}, max_decisions=20, seed=1
    )
    pairs = zip(result.rows[::2], result.rows[1::2], strict=True)
    whole = [a for a, b in pairs if a["finished"] and b["finished"]]
    assert result.a.unfinished < result.unfinished == 100 - len(whole)
    assert by_metric(result)["turns"].a == pytest.approx(np.mean([a["turns"] for a in whole]))


def test_a_comparison_tests_the_item_that_was_edited(cards, variant):
    result = boardwright.compare(variant(STRONG), cards, 3000, seed=1, jobs=1)
    change = by_metric(result)["items.Card.c07.effect"]
    assert change.significant and change.difference < 0
    assert result.changes == ["components.Card.items.c07.points: 12 → 2"]
    assert result.findings[0].startswith("The effect of c07 falls")
    assert len(result.other_items) == 19


PRICED = """
components:
  Card:
    fields: {cost: int per Good}
    items: {c01: {cost: 2 wood + ore}}
enums: {Good: [wood, ore]}
"""


@pytest.mark.parametrize(
    "edit, change",
    [
        ("{points: value - 5}", "points: 2 → -3"),
        ("{cost: {ore: 4}}", "cost: 2 wood + 1 ore → 2 wood + 4 ore"),
    ],
)
def test_a_change_that_builds_on_a_value_is_told_by_its_result(variant, edit, change):
    base = variant(PRICED, "base.yaml")
    edited = variant(f"components: {{Card: {{items: {{c01: {edit}}}}}}}", base=base)
    changes = boardwright.compare(base, edited, 2, seed=1).changes
    assert changes == [f"components.Card.items.c01.{change}"]


def test_the_interval_of_a_change_in_effect_is_as_wide_as_the_change_varies(cards, variant):
    a = boardwright.load(variant(STRONG), backend="native")
    b = boardwright.load(cards, options={"extra_cards": 2}, backend="native")
    runs = [boardwright.compare(a, b, 1000, seed=seed, jobs=1) for seed in range(100)]
    changes = [by_metric(run)["items.Card.c07.effect"] for run in runs]
    claimed = np.mean([(one.ci[1] - one.ci[0]) / 2 / 1.96 for one in changes])
    assert claimed == pytest.approx(np.std([one.difference for one in changes]), rel=0.2)


def test_what_only_one_side_has_counts_as_nothing_on_the_other(cards, variant):
    path = variant("""
        components: {Card: {items: {c01: remove}}}
        actions: {turn: {rest: nothing}}
        scoring: {categories: {gift: 3}}
    """)
    found = by_metric(boardwright.compare(cards, path, 100, seed=1, jobs=1))
    gift, rest = found["categories.gift.mean"], found["actions.rest.mean"]
    assert (gift.a, gift.b, gift.significant) == (0, 3, True)
    assert rest.a == 0 < rest.ci[0]


def test_scores_near_the_limit_of_an_int_lose_nothing(cards, variant):
    path = variant("scoring: {categories: {dice: 2000000000 + value}}")
    large, small = simulate(path, 500), simulate(cards, 500)
    assert math.isclose(
        np.ptp(large.seats[0].mean_score_ci), np.ptp(small.seats[0].mean_score_ci), rel_tol=1e-5
    )
