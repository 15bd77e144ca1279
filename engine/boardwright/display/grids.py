"""Items of a grid with two axes, drawn as a grid."""

from __future__ import annotations

from rich.text import Text

from boardwright.display import text
from boardwright.display.text import styled
from boardwright.display.wording import Wording
from boardwright.language import types as t
from boardwright.language.geometry import sides_of
from boardwright.runtime.names import plain

EMPTY = "."
_RADIUS_SHOWN_WHOLE = 4
_COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")


def seat_style(seat: t.Seat) -> str:
    """A seat that is named for a colour keeps it."""
    if seat.name in ("black", "white"):  # one of the two is the terminal's background
        return "bold" if seat.name == "white" else "blue"
    return seat.name if seat.name in _COLOURS else _COLOURS[seat.index % len(_COLOURS)]


def is_grid(kind: t.Kind) -> bool:
    return len(kind.axes) == 2


class Cells:
    """What lies on each cell, in words. Of a wide `radius`, only what is in use is `shown`."""

    def __init__(self, words: Wording, kind: t.Kind, owner: int | None) -> None:
        self.words, self.kind, self.owner = words, kind, owner
        seats = words.symbols.seats
        self.styles = {seat.name: seat_style(seat) for seat in seats}
        initials = {s.name: s.name[0].upper() if len(s.name) > 2 else s.name for s in seats}
        is_clear = len(set(initials.values())) == len(seats)
        self.initials = initials if is_clear else {name: name for name in initials}
        self.used: dict[str, str] = {}  # the short forms that need a key
        standing = self.standing()
        self.contents = {
            item: ", ".join(self.changes(item) or standing.get(item.name, []))
            for item in kind.items.values()
            if item.cell
        }
        self.shown = list(self.contents)
        if kind.radius and kind.radius > _RADIUS_SHOWN_WHOLE:
            middle = (kind.radius, kind.radius)
            used = [item.cell for item, lying in self.contents.items() if lying and item.cell]
            near = {
                (x + s.first, y + s.second) for x, y in used or [middle] for s in sides_of(kind)
            }
            self.shown = [item for item in self.shown if item.cell in {*near, *used, middle}]

    def changes(self, item: t.Item) -> list[str]:
        """A seat and a word, such as a chessman's, need no names before them."""
        words = self.words
        found = [
            change for piece in words.pieces(item, self.owner) for change in words.changes(piece)
        ]
        types = [t.required(variable.type) for variable in self.kind.state.values()]
        if len(types) == len(found) == 2 and types[0] == t.PLAYER and isinstance(types[1], t.Enum):
            return [" ".join(change.partition(" ")[2] for change in found)]
        return found

    def standing(self) -> dict[str, list[str]]:
        """The seats whose own state names each cell, as a pawn does."""
        found: dict[str, list[str]] = {}
        symbols = self.words.symbols
        for name, variable in symbols.player.items():
            if t.required(variable.type) is self.kind and not self.kind.per_player:
                for seat, holdings in zip(symbols.seats, self.words.holdings, strict=True):
                    if isinstance(cell := holdings[name], str):
                        found.setdefault(cell, []).append(seat.name)
        return found

    def mark(self, item: t.Item, is_short: bool) -> Text:
        """If it `is_short`, a seat is a letter, and a word after it as few as tell it apart."""
        whole = self.contents[item]
        name, _, word = whole.partition(" ")
        if is_short and len(seats := whole.split(", ")) > 1 and {*seats} <= {*self.styles}:
            self.used |= {seat: self.initials[seat] for seat in seats}
            return Text().join(styled(self.initials[seat], self.styles[seat]) for seat in seats)
        if not whole or name not in self.styles:
            return styled(whole or EMPTY, "" if whole else "dim")
        if is_short and (start := self.start_of(word)) is not None:
            self.used |= {name: self.initials[name], word: start}
            whole = self.initials[name] + start
        return styled(whole, self.styles[name])

    def start_of(self, word: str) -> str | None:
        for variable in self.kind.state.values() if word else ():
            names = self.words.symbols.members(t.required(variable.type))
            if word in names:
                starts = (word[:size] for size in range(1, len(word)))
                return next((s for s in starts if sum(n.startswith(s) for n in names) == 1), word)
        return None if word else ""

    def key(self, width: int) -> list[Text]:
        names = [*self.initials, *sorted(set(self.used) - set(self.initials))] if self.used else []
        short = self.initials | self.used
        key = [f"{short[name]} {name}" for name in names if short[name] != name]
        return text.flow(text.listed(key, style="dim"), width, "  ") if key else []


def grid(words: Wording, kind: t.Kind, owner: int | None, width: int) -> list[Text]:
    """The first axis runs across, unless it is called `row`. Where the axes are numbers across and
    numbers up, they start from the bottom left, as on a chessboard or a graph."""
    is_turned = kind.axes[0].field.name == "row"
    across, down = kind.axes[::-1] if is_turned else kind.axes
    cells = Cells(words, kind, owner)
    at = {item.cell[:: -1 if is_turned else 1]: item for item in cells.shown if item.cell}
    columns, lines = list(enumerate(across.values)), list(enumerate(down.values))
    if kind.radius:
        columns = [(x, value) for x, value in columns if any(x == cell[0] for cell in at)]
        lines = [(y, value) for y, value in lines if any(y == cell[1] for cell in at)]
    if not is_turned and all(isinstance(axis.field.type, t.Int) for axis in kind.axes):
        lines.reverse()

    def rows(is_short: bool) -> list[list[Text]]:
        heads = [kind.per_player or "", *(str(plain(value)) for _, value in columns)]
        found = [[styled(head, "bold") for head in heads]]
        for y, value in lines:
            marks = [cells.mark(at[x, y], is_short) if (x, y) in at else Text() for x, _ in columns]
            found.append([styled(str(plain(value)), "bold"), *marks])
        return found

    # Where only seats' names stand in the cells, a letter for each keeps the columns even.
    types = [t.required(variable.type) for variable in kind.state.values()]
    if types == [t.PLAYER]:
        cells.used |= cells.initials
    is_short = types in ([], [t.PLAYER]) or text.table_width(rows(False)) > width
    # Even columns keep shapes true, if there is room.
    found = rows(is_short)
    room = max((cell.cell_len for row in found for cell in row[1:]), default=0)
    even = [[found[0][0], *(text.padded(head, room) for head in found[0][1:])], *found[1:]]
    return text.table(even if text.table_width(even) <= width else found, width) + cells.key(width)
