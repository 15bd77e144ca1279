"""The whole table as one seat sees it. What is the seat's own comes last, nearest its choices."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from rich.text import Text

from boardwright.api import State, position_of
from boardwright.display import text
from boardwright.display.grids import grid, is_grid, seat_style
from boardwright.display.maps import Map, is_map
from boardwright.display.matching import label
from boardwright.display.text import flow, listed, styled
from boardwright.display.wording import Wording, counted, is_blank, is_unseen
from boardwright.language import types as t
from boardwright.runtime.names import text as as_written

_MOST_NAMES = 10  # of a pile that is not spelled out
_MOST_SPELLED_OUT = 6  # of a shared zone
_MOST_OF_ANOTHER = 2  # of the secret cards of another player
_WIDTH = 80


def picture(state: State, seat: int | None) -> str:
    """Plain text. With no seat, it shows every secret and leaves out what is printed on items."""
    lines = Board(Wording(state, seat), _WIDTH).lines()
    if (decider := state.current_player) is not None:
        picks = ", ".join(map(str, position_of(state).recent)) if seat in (None, decider) else ""
        asked = f"{state.game.seats[decider]} to decide" + f", after {picks}" * bool(picks)
        lines += text.wrap(styled(asked), _WIDTH)
    return "\n".join(line.plain.rstrip() for line in lines)


class Board:
    """Cards that are `on_offer` are spelled out. `described` gathers all that have been."""

    def __init__(self, words: Wording, width: int, on_offer: Collection[t.Item] = ()) -> None:
        self.words, self.width, self.on_offer = words, width, on_offer
        self.symbols, self.view, self.seat = words.symbols, words.view, words.view["seat"]
        self.described: set[t.Item] = set()
        held = {t.core(v.type) for v in words.compiled.rules.variables if v.is_zone}
        kinds = [kind for kind in self.symbols.kinds.values() if kind not in held]
        parts = [part for kind in kinds for part in kind.parts.values()]
        has_state = [k for k in kinds if k.state or any(part.state for part in k.parts.values())]
        self.fixed = [kind for kind in has_state if kind not in parts]

    def lines(self, roles: Sequence[str] = (), scores: Sequence[str] = ()) -> list[Text]:
        """`roles` and `scores` have a word for each player."""
        view, seats = self.view, self.symbols.seats
        turn = "" if view["turn"] is None else f", turn of {seats[view['turn']].name}"
        found = text.heading(f"{self.words.compiled.rules.name}: {view['phase']}{turn}", self.width)
        blocks = [list(self.holdings(self.symbols.table, view["table"], None))]
        blocks += [self.kind(kind, None) for kind in self.fixed if not kind.per_player]
        blocks.append(self.counters(roles, scores))
        blocks += map(self.player, sorted(seats, key=lambda seat: seat.index == self.seat))
        if in_use := [
            f"{pick['name']} = {as_written(pick['value'])}" for pick in self.words.in_use
        ]:
            blocks.append(text.wrap(styled(f"in use: {', '.join(in_use)}"), self.width))
        for index, block in enumerate(filter(None, blocks)):
            found += [Text()] * bool(index) + block
        return found

    def counters(self, roles: Sequence[str], scores: Sequence[str]) -> list[Text]:
        """A column for each seat, and a row for each single value that players have."""
        seats, words = self.symbols.seats, self.words

        def row(name: str, values: Sequence[str], style: str = "") -> list[Text]:
            cells = [name, *values, *[""] * (len(seats) - len(values))]
            return [styled(cell, style) for cell in cells]

        rows = [row("score", scores, "bold")] if scores else []
        for name, variable in self.symbols.player.items():
            if t.is_single(variable.type):
                rows.append(row(name, [words.name(h[name], variable.type) for h in words.holdings]))
        if not rows:
            return []
        header = [Text(), *(styled(seat.name, seat_style(seat)) for seat in seats)]
        for cell, role in zip(header[1:], roles, strict=False):
            cell.append(styled(f" ({role})" * bool(role)))
        return text.table([header, *rows], self.width)

    def player(self, seat: t.Seat) -> list[Text]:
        lists = {n: v for n, v in self.symbols.player.items() if not t.is_single(v.type)}
        found = list(self.holdings(lists, self.words.holdings[seat.index], seat.index))
        for kind in self.fixed:
            if kind.per_player:
                found += self.kind(kind, seat.index)
        name = seat.name + " (you)" * (seat.index == self.seat)
        return found and [*text.wrap(styled(name, f"bold {seat_style(seat)}"), self.width), *found]

    def holdings(
        self, variables: dict[str, t.Variable], values: dict[str, Any], owner: int | None
    ) -> Iterator[Text]:
        """Short things share a line. A player's are left out while they are empty."""
        brief: list[str] = []
        long: list[Text] = []
        first_zone = next((v for v in variables.values() if v.is_zone), None)
        for name, variable in variables.items():
            if not variable.is_zone:
                value = values[name]
                if not is_blank(value) or (owner is None and type(value) is int):
                    brief.append(f"{name}: {self.words.value(value, variable.type)}")
                continue
            is_in_use = variable.active or variable.is_hidden or variable is first_zone
            in_order = owner is None and not variable.is_hidden  # as in a market
            for place, cards, kind in zones(name, values[name], variable.type):
                if not cards:
                    continue
                if variable.seen_by == "others":
                    long += self.row(place, cards, kind)
                elif self.spells_out(cards, kind, owner, variable, is_in_use):
                    long += self.cards(place, cards, kind, in_order)
                else:
                    brief.append(f"{place}: {self.pile(cards, kind, in_order)}")
        if brief:
            yield from flow(listed(brief, ";"), self.width, "  ", 4)
        yield from long

    def row(self, place: str, cards: list[Any], kind: t.Kind) -> list[Text]:
        """In order, since its cards are picked by their places. With what all have been told."""
        found = text.wrap(styled(f"{place}:"), self.width, "  ")
        for number, card in enumerate(cards, 1):
            told = "" if is_unseen(card) else self.words.seat_view.clue_words(card.number)
            name = f"{number}. {self.card_name(card, kind)}" + f" (told: {told})" * bool(told)
            found += self.card(name, None if is_unseen(card) else self.words.item(kind, card), 4)
        return found

    def spells_out(
        self, cards: list[Any], kind: t.Kind, owner: int | None, zone: t.Variable, in_use: bool
    ) -> bool:
        items = {self.words.item(kind, card) for card in cards if not is_unseen(card)}
        if self.seat is None or not any(map(self.words.printed, items)):
            return False
        if not items.isdisjoint(self.on_offer):
            return True
        if owner is None:
            return len(items) <= _MOST_SPELLED_OUT and any(map(self.words.rules, items))
        is_shown_to_us = zone.is_hidden and len(cards) <= _MOST_OF_ANOTHER
        return in_use if owner == self.seat else is_shown_to_us

    def pile(self, cards: list[Any], kind: t.Kind, in_order: bool) -> str:
        """From the bottom."""
        if all(map(is_unseen, cards)):
            backs = {self.words.name(card, kind) for card in cards}
            if len(backs) == 1:
                return f"{len(cards)} {backs.pop()}"
        names = [self.card_name(card, kind) for card in cards]
        if self.seat is None:
            return ", ".join(names)
        for told in counted(names, in_order), counted(names):
            if len(told) <= _MOST_NAMES:
                return ", ".join(told)
        return f"{len(cards)} in all, the last {', '.join(names[-3:])}"

    def card_name(self, card: Any, kind: t.Kind) -> str:
        changes = [] if is_unseen(card) else self.words.changes(card.number)
        return self.words.name(card, kind) + f" [{', '.join(changes)}]" * bool(changes)

    def cards(self, place: str, cards: list[Any], kind: t.Kind, in_order: bool) -> list[Text]:
        found = text.wrap(styled(f"{place}:"), self.width, "  ")
        names = [self.card_name(card, kind) for card in cards]
        named = dict(zip(names, cards, strict=True))
        firsts = [name for name, _ in itertools.groupby(names)] if in_order else named
        for name, card in zip(
            counted(names, in_order), map(named.__getitem__, firsts), strict=True
        ):
            if not is_unseen(card) and (told := self.words.seat_view.clue_words(card.number)):
                name += f" (told: {told})"
            item = None if is_unseen(card) else self.words.item(kind, card)
            found += self.card(name, item, 4)
        return found

    def card(self, name: str, item: t.Item | None, indent: int) -> list[Text]:
        parts = listed(self.words.printed(item)) if item else []
        self.described |= {item} if item else set()
        name_part = styled(name + ":" * bool(parts), "bold")
        return flow([name_part, *parts], self.width, " " * indent, indent + 4)

    def kind(self, kind: t.Kind, owner: int | None) -> list[Text]:
        """Items that stay where they are: a grid, or else a table with a row for each."""
        found = self.drawn(kind, owner) if is_grid(kind) else []
        if found and not kind.per_player and len(self.fixed) > 1:
            found[:0] = text.wrap(styled(kind.name, "bold"), self.width, "  ")
        listed_items = [i for i in kind.items.values() if not (is_grid(kind) and i.cell)]
        copies = [(item, p) for item in listed_items for p in self.words.pieces(item, owner)]
        if not copies:
            return found
        items, states = [item for item, _ in copies], [self.words.state_of(p) for _, p in copies]
        heads = [(name, key) for name, v in kind.state.items() for key in self.keys(v.type)]
        rows = [[styled(kind.name, "bold")]]
        for index, (name, key) in enumerate(heads):
            opens = not index or heads[index - 1][0] != name
            rows[0].append(styled(f"{name}: {key}" if key and opens else key or name, "bold"))
        for item, state in zip(items, states, strict=True):
            rows.append([styled(label(item)), *(self.cell(kind, state, *head) for head in heads)])
        lines = text.table_rows(rows, self.width)
        for shown, row in zip([None, *items, *[None] * len(lines)], lines, strict=False):
            found += row
            if shown and self.seat is not None and (printed := self.words.printed(shown)):
                found += flow(listed(printed, style="dim"), self.width, " " * 6, 6)
                self.described.add(shown)
        return found

    def drawn(self, kind: t.Kind, owner: int | None) -> list[Text]:
        """A map that is too wide becomes a plain grid, and a list of what lies between cells."""
        if not is_map(kind):
            return grid(self.words, kind, owner, self.width)
        drawing = Map(self.words, kind, owner, self.width)
        return (drawing.lines or grid(self.words, kind, owner, self.width)) + drawing.notes()

    def keys(self, type: t.Type) -> list[str]:
        is_by_seat = isinstance(type, t.Per) and type.key == t.PLAYER
        return [seat.name for seat in self.symbols.seats] if is_by_seat else [""]

    def cell(self, kind: t.Kind, state: dict[str, Any], name: str, key: str) -> Text:
        value, type = state[name], kind.state[name].type
        if isinstance(type, t.Per) and key:
            value, type = value[key], type.value
        if is_unseen(value):
            return styled("?", "dim")
        return styled(".", "dim") if is_blank(value) else styled(self.words.value(value, type))


def zones(name: str, value: Any, type: t.Type) -> Iterator[tuple[str, list[Any], t.Kind]]:
    """Each pile of a variable, with its name and its kind of card."""
    if isinstance(type, t.Per):
        for key, entry in value.items():
            yield from zones(f"{name}[{key}]", entry, type.value)
    elif isinstance(type, t.Zone):
        yield name, value, type.member
