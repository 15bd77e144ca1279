"""Takes a game back, by playing its record again as far as an earlier choice."""

from __future__ import annotations

import random

from boardwright.api import State, position_of
from boardwright.runtime.records import seat_of
from boardwright.session.questions import goes_on, is_several
from boardwright.session.replaying import state_after


def before_choice_of(
    now: State, seats: list[int], reshuffle: bool = False, even_forced: bool = False
) -> State | None:
    """The game as one of these seats last had a real choice, or with `even_forced`, was last
    asked. With `reshuffle`, the chance that came after it will fall differently."""
    position = position_of(now)
    steps, seed = position.story().steps, position.seed
    if reshuffle:
        seed = random.Random(seed).getrandbits(62)
    found = None
    for index in reversed(range(len(steps))):
        if seat_of(steps[index]) in seats:
            state = state_after(now.game, seed, steps[:index])
            if found and not goes_on(state, found):
                break
            if found or even_forced or len(state.legal_actions()) > 1:
                found = state
                if not is_several(state):  # else its set may have begun a step earlier
                    break
    return found


def start_of_set(now: State) -> State:
    """The game before the first pick of a `choose n of` that is under way, if one is."""
    if (seat := now.current_player) is None or not is_several(now):
        return now
    earlier = before_choice_of(now, [seat], even_forced=True)
    return earlier if earlier and goes_on(earlier, now) else now
