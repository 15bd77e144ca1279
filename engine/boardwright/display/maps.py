"""Grids of hexagons, and grids with edges or corners, drawn as maps."""

from __future__ import annotations

from rich.text import Text

from boardwright.display import text
from boardwright.display.grids import EMPTY, Cells, seat_style
from boardwright.display.text import styled
from boardwright.display.wording import Wording
from boardwright.language import types as t
from boardwright.runtime.names import plain

Spot = tuple[int, int]  # across in slots, and up in lines


def is_map(kind: t.Kind) -> bool:
    return kind.hexagons or any(part.state for part in kind.parts.values())


class Map:
    """`lines` is empty if the map is too wide. `untold` has the items that it cannot show fully,
    and `in_use` the edges and corners with anything on them."""

    def __init__(self, words: Wording, kind: t.Kind, owner: int | None, width: int) -> None:
        self.words, self.kind, self.owner, self.width = words, kind, owner, width
        self.cells, self.marks = Cells(words, kind, owner), dict[Spot, Text]()
        self.untold: list[t.Item] = []
        self.in_use: list[t.Item] = []
        self.has_parts = any(part.state for part in kind.parts.values())
        if kind.hexagons and self.has_parts:
            self.draw_large_hexagons()
        else:
            self.draw_cells()
        shown = set(self.cells.shown)
        for name, part in kind.parts.items():
            for item in part.items.values() if self.has_parts else ():
                if item.point and not shown.isdisjoint(_cells_of(item)):
                    self.marks[self.spot(name, item.point)] = self.border(name, item)
        self.lines = self.printed(width)

    def spot(self, part: str, point: tuple[int, ...]) -> Spot:
        x, y = point
        if not self.kind.hexagons:
            return (2 * x, 2 * y) if part == "cells" else (x, y)
        if not self.has_parts:
            return 2 * x + y, y
        if part == "corners":  # a third of a row is one line, and two thirds are three
            return 2 * (2 * x + y) // 3, 4 * (y // 3) + (0, 1, 3)[y % 3]
        return (4 * x + 2 * y, 4 * y) if part == "cells" else (2 * x + y, 2 * y)

    def draw_cells(self) -> None:
        """Rows are numbered on the left, and columns along the top."""
        tops: dict[int, Spot] = {}
        lefts: dict[int, Spot] = {}
        for item in self.cells.shown:
            assert item.cell
            x, y = spot = self.spot("cells", item.cell)
            self.marks[spot] = self.cells.mark(item, is_short=True)
            tops[item.cell[0]] = max(tops.get(item.cell[0], spot), spot, key=lambda at: at[1])
            lefts[item.cell[1]] = min(lefts.get(item.cell[1], spot), spot)
        across, up = self.kind.axes
        for index, (x, y) in tops.items():
            above = (x + 1, y + 1) if self.kind.hexagons else (x, y + 2)
            self.marks[above] = styled(str(plain(across.values[index])), "bold")
        for index, (x, y) in lefts.items():
            self.marks[x - 2, y] = styled(str(plain(up.values[index])), "bold")

    def draw_large_hexagons(self) -> None:
        """Each has room for its place in the grid, what lies on it, and what is printed there."""
        for item in self.cells.shown:
            assert item.cell
            x, y = self.spot("cells", item.cell)
            self.marks[x, y + 1] = styled(item.name.removeprefix(f"{self.kind}_".lower()), "bold")
            fields = [field.partition(" ")[2] or field for field in self.words.fields(item)]
            lying = [self.cells.mark(item, is_short=True)] if self.cells.contents[item] else []
            rows = [*lying, *map(styled, fields)]
            for line, row in enumerate(rows[:2]):
                self.marks[x, y - line] = row
            self.untold += [item] * (len(rows) > 2)

    def border(self, part: str, item: t.Item) -> Text:
        """An owner's name, or a mark for anything else."""
        (piece,) = self.words.pieces(item, self.owner)
        changes, state = self.words.changes(piece), self.words.state_of(piece)
        seats = {seat.name: seat for seat in self.words.symbols.seats}
        holders = [n for n, v in item.kind.state.items() if t.required(v.type) == t.PLAYER]
        seat = next((seats[state[name]] for name in holders if state[name] in list(seats)), None)
        is_plain = len(changes) <= 1 and (bool(seat) or [*state.values()] == [True] or not changes)
        self.untold += [item] * (not is_plain)
        self.in_use += [item] * bool(changes)
        if seat:
            self.cells.used[seat.name] = self.cells.initials[seat.name]
            return styled(self.cells.initials[seat.name] + "*" * (not is_plain), seat_style(seat))
        if part == "corners":
            return styled("+" if is_plain else "*", "bold") if changes else self.bare(EMPTY)
        step = item.printed[item.kind.fields["crossing"]]
        assert isinstance(step, t.Step)
        line = (
            "|" if not step.second else "/" if step.first else "\\" if self.kind.hexagons else "-"
        )
        if not changes:
            return self.bare(line)
        return styled("*" if not is_plain else "#" if self.kind.hexagons else line, "bold")

    def bare(self, mark: str) -> Text:
        """Among squares, what is empty is left out, so that the cells stand out."""
        return styled(mark if self.kind.hexagons else "", "dim")

    def printed(self, width: int) -> list[Text]:
        """With the least room for each slot at which no two marks touch."""
        left, rows = min(x for x, _ in self.marks), [y for _, y in self.marks]
        for pitch in range(2, 12):
            lines = [self.line(y, left, pitch) for y in range(max(rows), min(rows) - 1, -1)]
            if None not in lines:
                found = [line for line in lines if line is not None]
                is_too_wide = any(line.cell_len > width for line in found)
                return [] if is_too_wide else found + self.cells.key(width)
        return []

    def line(self, y: int, left: int, pitch: int) -> Text | None:
        found = Text()
        for x in sorted(x for x, row in self.marks if row == y):
            mark = self.marks[x, y]
            if mark.plain == "-":
                mark = styled("-" * (2 * pitch - 1), "bold")
            gap = 2 + pitch + (x - left) * pitch - mark.cell_len // 2 - found.cell_len
            if gap < 0 or (gap == 0 and self.kind.hexagons):
                return None
            found.append(" " * gap).append(mark)
        found.rstrip()
        return found

    def notes(self) -> list[Text]:
        """What the lines leave out."""
        found, width = [], self.width
        for item in self.untold if self.lines else self.in_use:
            changes = self.words.changes(self.words.pieces(item, self.owner)[0])
            told = changes + (self.words.fields(item) if item.cell else [])
            found += text.wrap(styled(f"{item.name}: {', '.join(told)}"), width, "  ", 4)
        return found


def _cells_of(part: t.Item) -> tuple[t.Value, ...]:
    cells = part.printed[part.kind.fields["cells"]]
    assert isinstance(cells, tuple)
    return cells
