"""Whole games of the bundled Louis XIV variants, and the secrecy of sealed bids."""

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from support import bundled, cli


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", ["louis14-auction", "louis14-four-cards"])
def test_random_games_end_with_no_warning_and_the_invariants_holding(name, players):
    game = bundled(name, players, "python")
    assert game.warnings == []
    assert Batches(compiled(game)).random(game_seeds(1, 0, 8), checked=8).finished.all()


def after_bids(*bids):
    state = bundled("louis14-auction", 3, "python").new_state(1)
    for bid in bids:
        state.apply(f"bid {bid}")
    return state


def known(state, seat):
    return state.view(seat), state.log(seat), state.tensor(seat).tolist()


def test_a_bid_is_known_only_to_its_bidder_until_all_are_made():
    assert known(after_bids(0), 1) == known(after_bids(7), 1)
    assert known(after_bids(0, 5), 2) == known(after_bids(7, 1), 2)
    assert known(after_bids(2, 0), 0) == known(after_bids(2, 6), 0)
    assert known(after_bids(0), 0) != known(after_bids(7), 0)


def test_the_winning_bid_is_shown_and_a_losing_one_never_is():
    assert known(after_bids(0, 6, 2), 2) == known(after_bids(5, 6, 2), 2)
    assert known(after_bids(0, 6, 2), 1) == known(after_bids(5, 6, 4), 1)
    assert "p1 pays 6 money for Versailles, and starts" in after_bids(0, 6, 2).log(2)


def winning_bids(state):
    """What the auction comes to in the last bidder's samples, if that player bids nothing."""
    found = []
    for seed in range(12):
        sample = state.sample(2, seed)
        sample.apply("bid 0")
        view = sample.view(2)
        found.append((view["start_player"], [player["money"] for player in view["players"]]))
    return found


def test_samples_guess_at_sealed_bids_whatever_they_are():
    guesses = winning_bids(after_bids(0, 0))
    assert guesses == winning_bids(after_bids(7, 3))
    assert len({*map(str, guesses)}) > 3


def test_a_sample_keeps_the_seats_own_bid():
    for seed in range(4):
        assert after_bids(7, 3).sample(0, seed).view(0)["players"][0]["bid"] == 7


@pytest.mark.parametrize(("is_on", "neutrals"), [(True, 1), (False, 0)])
def test_the_neutral_colour_can_be_left_out(is_on, neutrals):
    game = boardwright.load("louis14", 2, {"neutral_colour": is_on}, backend="python")
    end = game.new_state(1).playout(1)
    assert len(end.view(0)["neutrals"]) == neutrals
    assert any("neutral" in line for line in end.log(0)) == is_on


OWN_BOX = """\
extends: louis14
components:
  Board:
    items:
      b1: {black: pay2, black_reward: earn(7)}
      b7: {reward: earn(6)}
"""
OWN_BOX_TESTS = """\
game: box.yaml
tests:
  L6 the red side keeps its reward:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b2, b1: {markers: {ann: 2}}}
      ann: {supply: 14, missions: [C01]}
    expect: {state: {ann: {money: 5, chips: {sceptre: 1}}}}
  L6 the black side gives its own to the leader, the second at the king and a buyer:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b1, b1: {flipped: true, markers: {ann: 3, bob: 2, cy: 1}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    choices: [cy: buy]
    expect:
      state: {ann: {money: 12}, bob: {money: 12}, cy: {money: 10}, table: {stock: {sceptre: 6}}}
  L6 a black side with no reward of its own gives the red side's:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b7: {flipped: true, markers: {ann: 2}}}
      ann: {supply: 14, missions: [C01]}
    expect: {state: {ann: {money: 11}}}
"""


def test_an_owner_can_give_each_side_of_a_board_its_own_reward(tmp_path):
    (tmp_path / "box.yaml").write_text(OWN_BOX)
    (tmp_path / "box.tests.yaml").write_text(OWN_BOX_TESTS)
    assert "3 passed, 0 failed" in cli("test", tmp_path / "box.yaml").output
