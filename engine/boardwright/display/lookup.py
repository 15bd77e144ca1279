"""Answers `look`: an item, a pile, a kind of item, or one of the rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from boardwright.diagnostics import misspelling
from boardwright.display import text
from boardwright.display.board import Board, zones
from boardwright.display.matching import label, mentions, words_of
from boardwright.display.shapes import drawings
from boardwright.display.text import styled
from boardwright.display.wording import Wording, is_blank
from boardwright.files.nodes import entries, to_plain
from boardwright.language import types as t
from boardwright.runtime.names import title

_MOST_ITEMS = 12


class Lookup:
    """A seat's name may come first, as in `look p1 hand`. Without one, the seat is the viewer's."""

    def __init__(self, words: Wording, width: int) -> None:
        self.words, self.width, self.symbols = words, width, words.symbols
        self.board = Board(words, width)
        self.items = [item for kind in self.symbols.kinds.values() for item in kind.items.values()]

    def at(self, entry: str) -> list[Text]:
        wanted, owner = words_of(entry), self.words.view["seat"]
        for seat in self.symbols.seats:
            if wanted[: len(name := words_of(seat.name))] == name and wanted != name:
                wanted, owner = wanted[len(name) :], seat.index
                break
        found = [*self.piles(wanted, owner)] or [*self.kinds(wanted, owner)]
        found += self.rules(wanted)
        items = [i for i in self.items if wanted in (words_of(i.name), words_of(title(i)))]
        if not (found or items):
            items = [i for i in self.items if mentions(wanted, i.name) or _has_title(i, wanted)]
        if len(items) > _MOST_ITEMS:
            return text.wrap(styled(f"Which? {', '.join(map(label, items))}"), self.width)
        found += [
            line for item in items for line in self.item(item, self.words.pieces(item, owner))
        ]
        return found or self.nothing(entry)

    def nothing(self, entry: str) -> list[Text]:
        symbols = self.symbols
        names = [*map(title, self.items), *symbols.table, *symbols.player, *symbols.effects]
        near = misspelling(entry, names, loosely=True)
        hint = f"Did you mean `{near}`?" if near else "Name a card, a pile or an effect."
        return text.wrap(styled(f"There is no `{entry[:40]}` to look at. {hint}"), self.width)

    def item(self, item: t.Item, pieces: list[int]) -> list[Text]:
        found = self.board.card(f"{label(item)} ({item.kind.name})", item, 2)
        found += drawings(self.words.compiled, item, self.width)
        return found + [line for piece in pieces for line in self.state(item, piece)]

    def state(self, item: t.Item, piece: int, prefix: str = "") -> Iterator[Text]:
        for name, value in self.words.state_of(piece).items():
            if not is_blank(value):
                yield from self.variable(item.kind.state[name], value, prefix)

    def variable(self, variable: t.Variable, value: Any, prefix: str = "") -> list[Text]:
        name = prefix + variable.name
        if variable.is_zone and not is_blank(value):
            piles, is_open = zones(name, value, variable.type), not variable.is_hidden
            return [line for pile in piles if pile[1] for line in self.board.cards(*pile, is_open)]
        words = "empty" if variable.is_zone else self.words.value(value, variable.type)
        return text.wrap(styled(f"{name}: {words}"), self.width, "  ", 6)

    def piles(self, wanted: list[str], owner: int) -> Iterator[Text]:
        for name, variable in self.symbols.table.items():
            if words_of(name) == wanted:
                yield from self.variable(variable, self.words.view["table"][name])
        seat = self.symbols.seats[owner].name
        for name, variable in self.symbols.player.items():
            if words_of(name) == wanted:
                yield from self.variable(variable, self.words.holdings[owner][name], f"{seat}.")
        for other in self.symbols.seats:
            if words_of(other.name) == wanted:
                for name, variable in self.symbols.player.items():
                    if not is_blank(value := self.words.holdings[other.index][name]):
                        yield from self.variable(variable, value, f"{other.name}.")

    def kinds(self, wanted: list[str], owner: int) -> Iterator[Text]:
        """A player's own set shows what lies on it; any other kind shows what is printed."""
        for kind in self.symbols.kinds.values():
            if kind.per_player and words_of(kind.per_player) == wanted:
                for item in kind.items.values():
                    for piece in self.words.pieces(item, owner):
                        yield from self.state(item, piece, f"{item.name}.")
            elif words_of(kind.name) == wanted:
                for item in kind.items.values():
                    yield from self.board.card(label(item), item, 2)

    def rules(self, wanted: list[str]) -> Iterator[Text]:
        root = self.words.compiled.document.root
        sections = [entries(root.get(name)) for name in ("effects", "formulas", "actions")]
        sections += [entries(menu.value) for menu in entries(root.get("actions"))]
        sections += [entries(part.value) for part in entries(root.get("scoring"))]
        for entry in (entry for section in sections for entry in section):
            if words_of(entry.key.text.partition("(")[0]) == wanted:
                yield from self.code(entry.key.text, to_plain(entry.value), 2)

    def code(self, name: str, written: Any, indent: int) -> Iterator[Text]:
        yield from text.wrap(styled(f"{name}:", "bold"), self.width, " " * indent, indent + 4)
        if isinstance(written, dict):
            for step, code in written.items():
                yield from self.code(step, code, indent + 2)
            return
        for line in str(written or "").splitlines():
            depth = min(indent + 2 + len(line) - len(line.lstrip()), self.width // 2)
            yield from text.wrap(styled(" ".join(line.split())), self.width, " " * depth, depth + 4)


def _has_title(item: t.Item, wanted: list[str]) -> bool:
    """Japanese has no spaces, so there a name may be given by any part of it."""
    part = "".join(wanted)
    is_inside = not part.isascii() and part in "".join(words_of(title(item)))
    return is_inside or mentions(wanted, title(item))
