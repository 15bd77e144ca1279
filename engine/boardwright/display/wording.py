"""Puts items and values into words. All that changes in play comes from one seat's view."""

from __future__ import annotations

import itertools
from collections import Counter
from typing import Any

from boardwright.api import State, position_of
from boardwright.compiler.layout.schema import Place
from boardwright.display.faces import faces_for
from boardwright.display.matching import label
from boardwright.display.shapes import rows_of, shape_of
from boardwright.language import types as t
from boardwright.runtime.names import plain, text, title
from boardwright.runtime.observe.view import UNSEEN, SeatView


def is_unseen(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get(UNSEEN), dict) and len(value) == 1


def is_blank(value: Any) -> bool:
    """Whether a value is 0, false, none, empty or unknown, all through."""
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    return not value


def counted(names: list[str], in_order: bool = False) -> list[str]:
    """If they are kept `in_order`, only neighbours are counted together."""
    runs = [(name, len(list(run))) for name, run in itertools.groupby(names)]
    counts = runs if in_order else Counter(names).items()
    return [name if count == 1 else f"{name} x{count}" for name, count in counts]


class _Piece(str):
    """An item's name that also says which copy it is, since copies can differ in state."""

    number: int


class _Unseen(dict[str, Any]):
    """A face-down card, with the seat's clues to it in words."""

    clues: str


class _View(SeatView):
    def items(self, kind: t.Kind, owner: int) -> dict[str, Any]:
        """Items' state is read only for those that are drawn."""
        return {}

    def shown(self, code: int, type: t.Type, place: Place) -> Any:
        shown = super().shown(code, type, place)
        if isinstance(type, t.Kind) and isinstance(shown, str):
            shown = _Piece(shown)
            shown.number = code
        elif is_unseen(shown) and self.clues(code):
            shown = _Unseen(shown)
            shown.clues = self.clue_words(code)
        return shown


class Wording:
    """With no seat, nothing is hidden."""

    def __init__(self, state: State, seat: int | None) -> None:
        position = position_of(state)
        game = self.compiled = position.game
        self.seat_view = _View(game.program, game.actions.names, position.snapshot.cells, seat)
        self.view, self.symbols = self.seat_view.view(), game.rules.symbols
        self.faces = faces_for(game)
        self.in_use, self._open_picks = position.in_use(seat), position.open_picks(seat)
        self.holdings: list[dict[str, Any]] = [*self.view["players"], *self.view["neutrals"]]

    def items_in_use(self) -> list[t.Item]:
        pieces = (code for pick, code in self._open_picks if isinstance(pick.local.type, t.Kind))
        return [self.seat_view.codes.piece(piece).item for piece in pieces]

    def item(self, kind: t.Kind, name: str) -> t.Item:
        return kind.items[name.rpartition(".")[2]]

    def name(self, value: Any, type: t.Type, short: bool = False) -> str:
        """One value. With `short`, an item goes without its id."""
        if is_unseen(value):
            back = ", ".join(map(text, value[UNSEEN].values()))
            back = ", ".join(filter(None, [back, getattr(value, "clues", "")]))
            return f"hidden ({back})" if back else "hidden"
        if isinstance(kind := t.required(type), t.Kind) and value:
            item = self.item(kind, value)
            return str(value).removesuffix(item.name) + (title(item) if short else label(item))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "-" if value is None else str(value)

    def value(self, value: Any, type: t.Type) -> str:
        if is_unseen(value) or t.is_single(type):
            return self.name(value, type)
        if isinstance(type, t.Per):
            entries = [
                self.entry(key, entry, type.value)
                for key, entry in value.items()
                if not is_blank(entry)
            ]
            return ", ".join(entries) or "-"
        return ", ".join(counted([self.name(each, t.core(type)) for each in value])) or "-"

    def entry(self, name: str, value: Any, type: t.Type) -> str:
        """A flag that is set is just its name."""
        if value is True:
            return name
        words = self.value(value, type)
        return f"{name} ({words})" if ", " in words else f"{name} {words}"

    def fields(self, item: t.Item) -> list[str]:
        """What is printed on an item, less its name, its place in a grid, blanks and `rules`."""
        found, told = [], {axis.field for axis in item.kind.axes} | self.faces.in_sentences(item)
        for name, field in item.kind.fields.items():
            is_told = field in told or field.from_map or (name == "name" and field.type == t.TEXT)
            if is_told or isinstance(t.required(t.entry_type(field.type)), t.Code):
                continue
            value = plain(item.printed[field])
            if is_blank(value):
                continue
            if steps := shape_of(item, field):
                found.append(f"{name} {'/'.join(rows_of(steps))}")
            elif isinstance(value, list):
                found.append(f"{name} {' + '.join(map(text, value))}")
            elif isinstance(value, dict) and isinstance(t.core(field.type), t.Int):
                amounts = [
                    key if count == 1 else f"{text(count)} {key}"
                    for key, count in value.items()
                    if count
                ]
                found.append(f"{name} {' + '.join(amounts)}")
            elif field.type == t.TEXT:
                found.append(f'"{" ".join(value.split())}"')
            else:
                found.append(self.entry(name, value, field.type))
        return found

    def rules(self, item: t.Item) -> list[str]:
        """What an item says in words, less what is on a side of it that is turned away."""
        tests = self.faces.looks.layout(item.kind).shown_if
        states = [self.state_of(piece) for piece in self.pieces(item)] if tests else []

        def is_up(field: t.Field | None) -> bool:
            flag, wanted = tests.get(field, ("", None)) if field else ("", None)
            return not states or any(state.get(flag) == wanted for state in states)

        lines = [line for line in self.faces.lines(item) if is_up(line.field)]
        told = [str(line) for line in lines if not (line.field and line.field.type == t.TEXT)]
        return [" ".join(told)] if told else []

    def printed(self, item: t.Item) -> list[str]:
        return self.fields(item) + self.rules(item)

    def pieces(self, item: t.Item, owner: int | None = None) -> list[int]:
        """The copies of an item that the seat sees, in an order that tells nothing."""
        copies = self.seat_view.codes.copies(item, None if owner is None else owner + 1)
        seen = [piece for piece in copies if self.seat_view.sees(piece)]
        return sorted(seen, key=lambda piece: str(self.state_of(piece))) if seen[1:] else seen

    def state_of(self, piece: int) -> dict[str, Any]:
        found = self.seat_view.codes.piece(piece)
        if found.copy is None or not self.seat_view.sees(piece):
            return {}
        return {
            name: self.seat_view.variable(v, piece) for name, v in found.item.kind.state.items()
        }

    def changes(self, piece: int) -> list[str]:
        """What lies on an item now, in few words. A pile is its top card."""
        item = self.seat_view.codes.piece(piece).item
        found, variables = [], item.kind.state
        for name, value in self.state_of(piece).items():
            type = variables[name].type
            if is_blank(value):
                continue
            if isinstance(type, t.Zone):
                below = f" +{len(value) - 1}" * (len(value) > 1)
                found.append(self.name(value[-1], type.member, short=True) + below)
            elif len(variables) == 1 and t.is_single(type) and value is not True:
                found.append(self.name(value, type) if item.cell else self.entry(name, value, type))
            else:
                found.append(self.entry(name, value, type))
        return found
