"""The lines of a game's story, gathered into sentences."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator

from boardwright.api import Game, compiled
from boardwright.compiler.program import Program
from boardwright.display.english import small
from boardwright.display.keeping import for_each_game
from boardwright.display.phrasing import phrasing_for
from boardwright.display.wording import counted
from boardwright.language import tree as n
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.trace.story import Line, Part

_MOST_LISTED = 8


def has_logs(program: Program) -> bool:
    """Whether the rules tell their changes in their own words."""
    return any(isinstance(note, n.Log) for note in program.notes)


def sentence(game: Game, line: Line, seat: int | None) -> str:
    """A line as a seat reads it, with a pick's labels as its buttons had them."""
    if line.kind == "pick" and line.parts[1].text:
        who, labels, *picked = line.parts
        labels = labels._replace(title=re.sub("^decline\\b", "skip", labels.title))
        words = _labels(compiled(game)).get(labels.title or labels.text)
        if words and picked:
            picked[0] = Part(": ")
        line = line._replace(parts=(who, labels._replace(title=words or labels.title), *picked))
    return line.read(seat, titles=True)


@for_each_game
def _labels(game: CompiledGame) -> dict[str, str]:
    """Labels that are told alike but worded apart are left as they are told."""
    found: dict[str, set[str]] = {}
    for entry in game.actions.entries:
        words = ", ".join(map(small, phrasing_for(game).labels(entry)))
        found.setdefault(entry.told, set()).add(words)
    return {told: words.pop() for told, words in found.items() if told and len(words) == 1}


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
