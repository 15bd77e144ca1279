import pytest

from boardwright.display.board import picture
from boardwright.session.scores import known_points
from support import BUNDLED, bundled


@pytest.mark.parametrize("name", BUNDLED)
def test_the_picture_does_not_depend_on_what_a_seat_cannot_see(name):
    state = bundled(name, backend="python").new_state(1).playout(1, max_decisions=40)
    sample = state.sample(0, 7)
    assert picture(sample, 0) == picture(state, 0)
    assert known_points(sample, 0) == known_points(state, 0)
