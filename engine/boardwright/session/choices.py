"""The actions on offer: their numbers, their names for people, and which one an entry means."""

from __future__ import annotations

import re
from dataclasses import dataclass

from boardwright.api import State, position_of
from boardwright.compiler.entries import DecisionPoint, Entry
from boardwright.compiler.layout import cells
from boardwright.display import english
from boardwright.display.matching import label, mentions, words_of
from boardwright.display.phrasing import phrasing_for
from boardwright.language import types as t
from boardwright.runtime.actions import Action
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.names import text

_FEW = 8  # other choices, which can follow those that are numbers


@dataclass
class Choice:
    """`item` is what is picked, if the seat can see it, and `piece` is which copy of it.
    `title` starts as the action's name does, for those who type. In words, the action is `labels`,
    which lead to the `pick`; `value` is any item, word, seat or number that the seat can see."""

    action: Action
    title: str
    item: t.Item | None = None
    piece: int = 0
    number: int = 0
    labels: tuple[str, ...] = ()
    pick: str = ""
    value: t.Item | t.Word | t.Seat | int | None = None

    @property
    def words(self) -> str:
        return ": ".join(filter(None, [english.path(self.labels), self.pick]))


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
        _put_in_words(choice, position.game, entry, value, memory[cells.DECIDER])
        # Cards come as they lie in their zone, unless that order could be a secret.
        is_card = choice.item and value < actions.names.codes.movable
        as_they_lie = is_card and not actions.may_be_hidden[memory[cells.POINT] + way]
        order[action] = way, len(found) if as_they_lie else action.id
        found.append(choice)
    found.sort(key=lambda choice: order[choice.action])
    number(found)
    return sorted(found, key=lambda choice: choice.number)


def _put_in_words(choice: Choice, game: CompiledGame, entry: Entry, code: int, seat: int) -> None:
    phrasing, codes = phrasing_for(game), game.actions.names.codes
    choice.labels, looks = phrasing.labels(entry), phrasing.speaker.looks
    if not entry.binder:
        return
    type = entry.binder.local.type
    if choice.item:
        owner = codes.piece(code).owner
        choice.value, choice.pick = choice.item, looks.of(choice.item).label
        if owner not in (0, seat):
            choice.pick = english.of(looks.label(codes.seats[owner - 1]), choice.pick)
    elif isinstance(type, t.Kind):
        back = map(text, game.actions.names.back(code).values())
        choice.pick = ", ".join([f"Hidden {phrasing.speaker.noun(type)}", *back])
    elif isinstance(type, t.Enum) or type == t.PLAYER:
        choice.value = word = codes.keys(type)[code - 1]
        choice.pick = looks.of(word).label
    else:
        choice.value = code if isinstance(type, t.Int) else None
        choice.pick = text(game.actions.names.decode(code, type, seat))
    if repeat := re.search(r"#(\d+)$", choice.action.name):
        choice.pick += f" ({repeat[1]})"


def number(choices: list[Choice]) -> None:
    """Where the pick is a number, as in `drop 4`, typing 4 must take 4 and not the fourth left."""
    parts = [choice.action.name.rpartition(" ") for choice in choices]
    own = {at: int(end) for at, (_, _, end) in enumerate(parts) if end.isascii() and end.isdigit()}
    is_muddled = len({parts[at][0] for at in own}) > 1 or len(set(own.values())) < len(own)
    if is_muddled or len(choices) - len(own) > max(len(own), _FEW):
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
    by_name = [c for c in choices if mentions(words, c.action.name) or mentions(words, c.title)]
    return by_name or [choice for choice in choices if mentions(words, choice.words)]
