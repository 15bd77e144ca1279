"""Whole games of the bundled Louis XIV variants, and the secrecy of sealed bids."""

import pytest

from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from support import bundled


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
