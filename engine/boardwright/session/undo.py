"""Takes a game back, by playing its record again as far as an earlier choice."""

from __future__ import annotations

import random

from boardwright.api import State, position_of
from boardwright.runtime.records import Record, read_record, restore, write_record
from boardwright.session.questions import goes_on, is_several


def before_choice_of(now: State, seats: list[int], reshuffle: bool = False) -> State | None:
    """The game as one of these seats last had a real choice. With `reshuffle`, the chance that
    came after it will fall differently."""
    position = position_of(now)
    record = read_record(write_record(position), "this game")
    steps, pickers = record.data["steps"], [str(seat) for seat in seats]
    if reshuffle:
        record.data["seed"] = random.Random(position.seed).getrandbits(31)
    found = None
    for index in reversed(range(len(steps))):
        if steps[index].partition(":")[0] in pickers:
            shorter = Record(record.source, record.data | {"steps": steps[:index]})
            state = State(now.game, restore(position.game, shorter))
            if found and not goes_on(state, found):
                break
            if found or len(state.legal_actions()) > 1:
                found = state
                if not is_several(state):  # else its set may have begun a step earlier
                    break
    return found
