"""In a draft, whoever draws a card may pass it on, so its effect hides its worth."""

import pytest

import boardwright
from support import cli_json

CAKE = "components: {Card: {items: {cake: {points: 50}}}}"
CAUTION = "Players pass on items of Card"


@pytest.fixture
def draft(variant):
    return variant(CAKE, base="lanterns")


def test_a_drafted_card_that_wins_the_game_is_named(draft):
    said = " ".join(boardwright.simulate(draft, 2000, seed=1, jobs=1).findings)
    assert CAUTION in said and "Of the items that are chosen, cake goes most with winning" in said


def test_its_worth_is_found_without_naming_it(draft):
    found = cli_json("strategies", draft, "--agents", "random", "--games", 300, "--seed", 1)
    assert max(found["strategies"], key=lambda one: one["effect"])["name"] == "cake"


def test_a_comparison_and_a_tuning_of_its_effect_have_the_caution(draft, tmp_path):
    assert CAUTION in " ".join(boardwright.compare("lanterns", draft, 200, seed=1).findings)
    flags = "--vary", "Card.cake.points=49..50", "--goal", "even-items", "--games", 200, "--seed", 1
    found = cli_json("tune", draft, *flags, "--out", tmp_path / "tuned.yaml")
    assert CAUTION in " ".join(found["findings"])


@pytest.mark.parametrize("game", ["finspan", "louis14"])
def test_a_game_in_which_hands_stay_put_has_no_caution(game):
    assert "pass on" not in " ".join(boardwright.simulate(game, 4, seed=1, jobs=1).findings)
