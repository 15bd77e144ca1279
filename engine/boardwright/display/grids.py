"""Items of a grid with two axes, drawn as a grid."""

from __future__ import annotations

from rich.text import Text

from boardwright.display import text
from boardwright.display.text import styled
from boardwright.display.wording import Wording
from boardwright.language import types as t
from boardwright.runtime.names import plain

_EMPTY = "."
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


def seat_style(seat: t.Seat) -> str:
    """A seat that is named for a colour keeps it."""
    if seat.name in ("black", "white"):  # one of the two is the terminal's background
        return "bold" if seat.name == "white" else "blue"
    return seat.name if seat.name in _COLOURS else _COLOURS[seat.index % len(_COLOURS)]


def is_grid(kind: t.Kind) -> bool:
    return len(kind.axes) == 2


def grid(words: Wording, kind: t.Kind, owner: int | None, width: int) -> list[Text]:
    """The first axis runs across, unless it is called `row`. Where the axes are numbers across and
    numbers up, they start from the bottom left, as on a chessboard or a graph."""
    is_turned = kind.axes[0].field.name == "row"
    across, down = kind.axes[::-1] if is_turned else kind.axes
    cells = {}
    for item in kind.items.values():
        changes = [change for piece in words.pieces(item, owner) for change in words.changes(piece)]
        if item.cell:
            cells[item.cell[:: -1 if is_turned else 1]] = ", ".join(changes) or _EMPTY
    order = list(enumerate(down.values))
    if not is_turned and all(isinstance(axis.field.type, t.Int) for axis in kind.axes):
        order.reverse()
    styles = {seat.name: seat_style(seat) for seat in words.symbols.seats} | {_EMPTY: "dim"}

    def rows(short: dict[str, str]) -> list[list[Text]]:
        heads = [kind.per_player or "", *(str(plain(value)) for value in across.values)]
        found = [[styled(head, "bold") for head in heads]]
        for y, value in order:
            contents = [cells.get((x, y), "") for x in range(len(across.values))]
            marks = [styled(short.get(each, each), styles.get(each, "")) for each in contents]
            found.append([styled(str(plain(value)), "bold"), *marks])
        return found

    # Where only seats' names stand in the cells, a letter for each keeps the columns even.
    seats = [seat.name for seat in words.symbols.seats]
    initials = {name: name[0].upper() for name in seats if len(name) > 2}
    types = [t.required(variable.type) for variable in kind.state.values()]
    if types != [t.PLAYER] or len(set(initials.values())) < len(seats):
        return text.table(rows({}), width)
    key = [f"{letter} {name}" for name, letter in initials.items()]
    return text.table(rows(initials), width) + text.flow(text.listed(key, style="dim"), width, "  ")
