"""How much of a game's story each person has read."""

from __future__ import annotations

from boardwright.api import State, position_of
from boardwright.runtime.trace.story import EVERYONE, Line


def _known_lines(state: State, seat: int) -> dict[int, Line]:
    """By their place in the whole story, since sealed picks come out later than they were made."""
    story = position_of(state).story()
    known = {id(line) for line in story.known_to(seat)}
    return {index: line for index, line in enumerate(story.lines) if id(line) in known}


class Bookmarks:
    """People who have no secrets from each other read together."""

    def __init__(self, people: list[int], is_private: bool) -> None:
        self.people, self.is_private = people, is_private
        self.read: dict[int, set[int]] = {seat: set() for seat in people}

    def readers(self, seat: int) -> list[int]:
        return [seat] if self.is_private else self.people

    def mark_read(self, state: State, seat: int) -> None:
        for reader in self.readers(seat):
            self.read[reader] = set(_known_lines(state, reader))

    def rewind(self, state: State) -> None:
        """After an undo, the lines that were taken back will be written anew."""
        for seat, read in self.read.items():
            read.intersection_update(_known_lines(state, seat))

    def take_unread(self, state: State, seat: int) -> list[Line]:
        known = _known_lines(state, seat)
        lines = [line for index, line in known.items() if index not in self.read[seat]]
        self.mark_read(state, seat)
        return lines

    def common_unread(self, state: State) -> list[Line]:
        """What all the people know and one of them has not read, for a screen that they share."""
        known = [_known_lines(state, seat) for seat in self.people]
        mask, found = sum(1 << seat for seat in self.people), []
        for index, line in known[0].items():
            if all(index in k for k in known) and any(index not in x for x in self.read.values()):
                parts = (
                    part._replace(knowers=EVERYONE if part.knowers & mask == mask else 0)
                    for part in line.parts
                )
                found.append(line._replace(parts=tuple(parts)))
        return found
