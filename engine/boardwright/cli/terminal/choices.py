"""The actions on offer: their numbers, their names for people, and which one an entry means."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from rich.text import Text

from boardwright.api import State, compiled, position_of
from boardwright.compiler.layout import cells
from boardwright.display import text
from boardwright.display.text import listed, styled
from boardwright.display.wording import Wording, label
from boardwright.language import types as t
from boardwright.runtime.actions import Action

_MOST_DESCRIBED = 24  # with more choices than this, a line for each would fill the screen


@dataclass
class Choice:
    """`item` is what is picked, if the seat can see it, and `piece` is which copy of it."""

    action: Action
    title: str
    item: t.Item | None = None
    piece: int = 0
    number: int = 0


def words_of(entry: str) -> list[str]:
    """Less case, accents and punctuation, and with full-width digits made plain."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", entry) if not "\u0300" <= c <= "\u036f")
    return re.findall(r"(?<!\w)-\d+|[^\W_]+", unicodedata.normalize("NFC", bare).casefold())


def mentions(entry: list[str], name: str) -> bool:
    """Whether the entry's words come in the name in order, whole or begun. A number is whole."""
    rest = iter(words_of(name))
    return bool(entry) and all(
        any(word == part if part[-1].isdigit() else word.startswith(part) for word in rest)
        for part in entry
    )


def choices_of(state: State) -> list[Choice]:
    actions, (memory, entries) = compiled(state.game).actions, position_of(state).snapshot
    found, order = list[Choice](), {}
    for action, way, value in zip(
        position_of(state).offered(), entries[::2], entries[1::2], strict=True
    ):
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


def lines_of(
    choices: list[Choice], words: Wording, width: int, described: Collection[t.Item] = ()
) -> list[Text]:
    """Each choice says what lies on its item, and what is printed there unless that is
    `described`. Where that tells none from another, they stand in columns."""
    digits = len(str(max(choice.number for choice in choices)))
    names = [styled(f"{c.number:{digits}}", "bold") + styled(f") {c.title}") for c in choices]
    notes = [
        words.changes(c.piece) + ([] if c.item in described else words.printed(c.item))
        if c.item and len(choices) <= _MOST_DESCRIBED
        else []
        for c in choices
    ]
    if not any(notes) or (notes[1:] and all(note == notes[0] for note in notes)):
        return text.columns(names, width)
    room = min(max(name.cell_len for name in names) + 1, width // 2)
    return [
        line
        for name, note in zip(names, notes, strict=True)
        for line in text.flow(
            [text.padded(name, room), *listed(note, style="dim")], width, "  ", digits + 8
        )
    ]
