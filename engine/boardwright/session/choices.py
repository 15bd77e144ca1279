"""The actions on offer: their numbers, their names for people, and which one an entry means."""

from __future__ import annotations

from dataclasses import dataclass

from boardwright.api import State, position_of
from boardwright.compiler.entries import DecisionPoint
from boardwright.compiler.layout import cells
from boardwright.display.matching import mentions, words_of
from boardwright.display.wording import label
from boardwright.language import types as t
from boardwright.runtime.actions import Action


@dataclass
class Choice:
    """`item` is what is picked, if the seat can see it, and `piece` is which copy of it."""

    action: Action
    title: str
    item: t.Item | None = None
    piece: int = 0
    number: int = 0


def decision_point(state: State) -> DecisionPoint:
    """The place in the rules that puts the pending decision."""
    position = position_of(state)
    return position.game.program.points[position.snapshot.cells[cells.POINT]]


def choices_of(state: State) -> list[Choice]:
    position = position_of(state)
    actions, (memory, entries) = position.game.actions, position.snapshot
    found, order = list[Choice](), {}
    for action, way, value in zip(position.offered(), entries[::2], entries[1::2], strict=True):
        entry, choice = actions.entries[memory[cells.POINT] + way], Choice(action, action.name)
        name = actions.name(entry, value, memory[cells.DECIDER])
        is_item = entry.binder and isinstance(entry.binder.local.type, t.Kind)
        if is_item and action.name.rsplit("#", 1)[0] == name:
            piece = actions.names.codes.piece(value)
            choice.item, choice.piece = piece.item, value
            start = name.removesuffix(piece.item.name)
            choice.title = start + label(piece.item) + action.name.removeprefix(name)
        elif entry.binder and not entry.labels and isinstance(entry.binder.local.type, t.Int):
            choice.title = f"{entry.binder.local.name} = {action.name}"
        # Cards come as they lie in their zone, unless that order could be a secret.
        is_card = choice.item and value < actions.names.codes.movable
        as_they_lie = is_card and not actions.may_be_hidden[memory[cells.POINT] + way]
        order[action] = way, len(found) if as_they_lie else action.id
        found.append(choice)
    found.sort(key=lambda choice: order[choice.action])
    number(found)
    return sorted(found, key=lambda choice: choice.number)


def number(choices: list[Choice]) -> None:
    """Where the pick is a number, as in `drop 4`, typing 4 must take 4 and not the fourth left."""
    parts = [choice.action.name.rpartition(" ") for choice in choices]
    own = {at: int(end) for at, (_, _, end) in enumerate(parts) if end.isascii() and end.isdigit()}
    if len({parts[at][0] for at in own}) > 1 or len(set(own.values())) < len(own):
        own = {}
    last = max(own.values(), default=0)
    for at, choice in enumerate(choices):
        choice.number = own[at] if at in own else (last := last + 1)


def named(entry: str, choices: list[Choice]) -> list[Choice]:
    """The choices that an entry gives exactly, by number or by name."""
    words = words_of(entry)
    if len(words) == 1 and words[0].isdigit():
        return [choice for choice in choices if str(choice.number) == words[0]]
    return [choice for choice in choices if entry == choice.action.name] or [
        c for c in choices if words and words in (words_of(c.action.name), words_of(c.title))
    ]


def hinted(entry: str, choices: list[Choice]) -> list[Choice]:
    """The choices that an entry gives part of the name of."""
    words = words_of(entry)
    if len(words) == 1 and words[0].isdigit():
        return []
    return [c for c in choices if mentions(words, c.action.name) or mentions(words, c.title)]
