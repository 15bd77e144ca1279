"""What has happened in a game, with who may know each part of it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from boardwright.diagnostics import Span

EVERYONE = -1
Kind = Literal["phase", "turn", "pick", "log", "move", "detail"]


class Part(NamedTuple):
    """`knowers` is a mask of seats; the others read `veil`. `title` is the text for people."""

    text: str
    title: str = ""
    knowers: int = EVERYONE
    veil: str = "hidden"


class Line(NamedTuple):
    """A line with a `seat` is that player's pick or turn. Seats count from 0 here. A pick that
    `follows` is a later name of the same `choose` as the pick before it."""

    kind: Kind
    parts: tuple[Part, ...]
    knowers: int = EVERYONE
    seat: int | None = None
    follows: bool = False
    depth: int = 0  # how many reactions it stands inside
    rule: Span | None = None  # what made it; it may be a hidden card's, so no seat is shown it
    together: int | None = None  # the place in the story at which its `together` began

    def read(self, seat: int | None, titles: bool = False) -> str:
        """As a seat reads it, or with no seat, in full."""
        return "".join(
            (titles and part.title) or part.text
            if seat is None or part.knowers >> seat & 1
            else part.veil
            for part in self.parts
        )


class Open(NamedTuple):
    """A piece in a pick or a log whose block is still running, and may yet show it."""

    block: Any
    line: int
    part: int
    piece: int


@dataclass
class Story:
    """`steps` is the record. `withheld` says whose each line of a running `together` is."""

    lines: list[Line] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    open: list[Open] = field(default_factory=list)
    withheld: dict[int, int] = field(default_factory=dict)
    reactions: list[bool] = field(default_factory=list)  # those running, and if all see each

    def copy(self) -> Story:
        return replace(self, **{name: value.copy() for name, value in vars(self).items()})

    def known_to(self, seat: int | None) -> list[Line]:
        if seat is None:
            return self.lines
        return [
            line
            for index, line in enumerate(self.lines)
            if line.knowers >> seat & 1 and self.withheld.get(index, seat) == seat
        ]
