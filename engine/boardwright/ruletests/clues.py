"""Reads a test's `expect.clues`: what a seat has been told of the cards in a zone."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from boardwright.diagnostics import error, suggest
from boardwright.files.nodes import Entry, Node, Scalar, Sequence, entries
from boardwright.language import types as t
from boardwright.language.check.values import read_value
from boardwright.runtime.names import plain
from boardwright.runtime.observe.view import SeatView


def stated_clues(seat_view: SeatView, said: Entry) -> Iterator[tuple[str, Node, Any, Any]]:
    """Each thing to compare: its title, its place in the file, the expected and the actual."""
    layout, name, cards = seat_view.layout, said.key.text, said.value
    zones = {layout.place_name(place): place for place in layout.zones.values()}
    if name not in zones:
        raise error("unknown-name", f"`{name}` is not a zone", said.key.span, suggest(name, zones))
    assert isinstance(cards, Sequence), "the schema asks for a list"
    pile, kind = seat_view.pile(zones[name]), t.core(zones[name].type)
    assert isinstance(kind, t.Kind)
    fields = {field.name: field for field in layout.clues.fields.get(kind, ())}
    yield f"the size of `{name}`", cards, len(cards.items), len(pile)
    for number, (card, piece) in enumerate(zip(cards.items, pile, strict=False), 1):
        if isinstance(card, Scalar):
            seen = layout.codes.piece(piece).item.name if seat_view.sees(piece) else "hidden"
            yield f"what is seen of card {number} in `{name}`", card, card.text, seen
        for entry in entries(card):
            if not (field := fields.get(entry.key.text)):
                message = f"no rule reveals the `{entry.key.text}` of a {kind.name}"
                hint = suggest(entry.key.text, fields) or "drop it"
                raise error("unknown-name", message, entry.key.span, hint)
            given = entry.value.items if isinstance(entry.value, Sequence) else [entry.value]
            expected = [plain(read_value(layout.rules.symbols, x, field.type)) for x in given]
            every = [plain(each.value) for each in layout.clues.fields[kind][field]]
            actual = seat_view.clues(piece).get(field.name, every)
            title = f"what the {field.name} of card {number} in `{name}` may be"
            yield title, entry.value, sorted(expected, key=str), sorted(actual, key=str)
