"""The lines of a game's story, gathered into sentences."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from boardwright.compiler.program import Program
from boardwright.display.wording import counted
from boardwright.language import tree as n
from boardwright.runtime.trace.story import Line

_MOST_LISTED = 8


def has_logs(program: Program) -> bool:
    """Whether the rules tell their changes in their own words."""
    return any(isinstance(note, n.Log) for note in program.notes)


def picks(lines: Iterable[Line], seat: int | None) -> list[str]:
    """The picks of one `choose` share a line."""
    told: list[str] = []
    for line in lines:
        if line.follows and told:
            told[-1] += f", {line._replace(parts=line.parts[-1:]).read(seat, titles=True)}"
        else:
            told.append(line.read(seat, titles=True))
    return told


def moves(lines: list[Line], seat: int | None) -> Iterator[str]:
    """Items that go the same way are told together."""

    def read(line: Line, parts: slice) -> str:
        return line._replace(parts=line.parts[parts]).read(seat, titles=True)

    for way, group in itertools.groupby(lines, lambda line: read(line, slice(1, None))):
        items = [read(line, slice(1)) for line in group]
        names = counted(items)
        yield (", ".join(names) if len(names) <= _MOST_LISTED else f"{len(items)} items") + way
