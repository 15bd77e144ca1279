"""Where the cells, edges and corners of a grid lie. A cell is about one unit high, `y` runs down
the page, and a spot's `x` and `y` are its middle."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_lowercase

from boardwright.display.looks import Looks
from boardwright.language import types as t
from boardwright.language.geometry import sides_of
from boardwright.web.scene.keys import Json, filled, key_of
from boardwright.web.scene.plan import Plan, is_transposed

_RISE = math.sqrt(3) / 2  # from one row of hexagons to the next
_RADIUS_SHOWN_WHOLE = 4
_EXTRAS_ACROSS = 4
_SLOT_WIDTH = 1.6  # of a cell that holds cards


class Grid:
    def __init__(self, kind: t.Kind, plan: Plan, looks: Looks) -> None:
        self.kind, self.plan, self.looks = kind, plan, looks
        self.layout, self.is_transposed = looks.layout(kind), is_transposed(kind)
        is_graph = all(isinstance(axis.field.type, t.Int) for axis in kind.axes)
        usual = "bottom" if kind.hexagons or (is_graph and not self.is_transposed) else "top"
        self.rises = (self.layout.origin or usual) == "bottom"
        self.has_slots = not kind.hexagons and any(v.is_zone for v in kind.state.values())
        self.width = _SLOT_WIDTH if self.has_slots else 1
        self.cells = [item for item in kind.items.values() if item.cell and item.copies]
        self.beside = [item for item in kind.items.values() if item.copies and not item.cell]
        self.grows = (kind.radius or 0) > _RADIUS_SHOWN_WHOLE

    def at(self, first: float, second: float) -> tuple[float, float]:
        x, y = (second, first) if self.is_transposed else (first, second)
        if self.kind.hexagons:
            x, y = x + y / 2, y * _RISE
        return round(x * self.width, 3), round(-y if self.rises else y, 3)

    def board(self) -> Json:
        shape = "hex" if self.kind.hexagons else "slot" if self.has_slots else "square"
        return filled(
            shape=shape,
            style=self.layout.style,
            spots=[*self.cell_spots(shape), *self.part_spots(), *self.head_spots(), *self.extras()],
            labels=[] if self.kind.radius else [*self.labels()],
            sides=self.sides(),
            grows=self.grows,
            axes=[self.at(1, 0), self.at(0, 1)],
        )

    def cell_spots(self, shape: str) -> Iterator[Json]:
        height = round(1 / _RISE, 3) if self.kind.hexagons else 1
        # A round board has no rows to number, so where cards name its cells, each says its place.
        named = {t.core(field.type) for kind in self.plan.cards for field in kind.fields.values()}
        is_captioned = bool(self.kind.radius) and self.kind in named
        for item in self.cells:
            assert item.cell
            x, y = self.at(*item.cell)
            band = self.band(item)
            yield filled(key=key_of(item), shape=shape, x=x, y=y, w=self.width, h=height) | filled(
                dark=self.layout.style == "chequered" and sum(item.cell) % 2 == 0,
                band=band and key_of(band),
                caption=is_captioned
                and ",".join(str(item.printed[a.field]) for a in self.kind.axes),
            )

    def part_spots(self) -> Iterator[Json]:
        """Corners come last, to lie on top."""
        for name in "edges", "corners":
            if (part := self.kind.parts.get(name)) not in self.plan.in_play or not part:
                continue
            scale = 3 if name == "corners" and self.kind.hexagons else 2
            for item in (item for item in part.items.values() if item.point and item.copies):
                assert item.point
                x, y = self.at(item.point[0] / scale, item.point[1] / scale)
                spot: Json = {"key": key_of(item), "x": x, "y": y}
                if name == "corners":
                    size = 0.26 if self.kind.hexagons else 0.4
                    yield spot | {"shape": "corner", "w": size, "h": size}
                    continue
                step = item.printed[part.fields["crossing"]]
                assert isinstance(step, t.Step)
                dx, dy = self.at(step.first, step.second)
                angle = round(math.degrees(math.atan2(dy, dx))) + 90
                length = 0.5 / _RISE if self.kind.hexagons else self.width if dy else 1
                thickness = 0.16 if self.kind.hexagons else 0.26
                yield spot | {
                    "shape": "edge",
                    "w": round(length, 3),
                    "h": thickness,
                    "angle": angle,
                }

    def head_spots(self) -> Iterator[Json]:
        if self.kind not in self.plan.heads.values():
            return
        top = min(self.at(*item.cell)[1] for item in self.cells if item.cell)
        for index, head in enumerate(self.kind.axes[self.is_transposed].values):
            assert isinstance(head, t.Item)
            x, w = index * self.width, self.width
            yield {"key": key_of(head), "shape": "head", "x": x, "y": top - 0.8, "w": w, "h": 0.6}

    def extras(self) -> Iterator[Json]:
        """Items of the kind that are no cells, such as a place for what is off the board."""
        points = [self.at(*item.cell) for item in self.cells if item.cell]
        left, bottom = min(x for x, _ in points), max(y for _, y in points)
        for index, item in enumerate(self.beside):
            x, y = (
                left + 0.2 + 1.5 * (index % _EXTRAS_ACROSS),
                bottom + 1.5 + index // _EXTRAS_ACROSS,
            )
            yield {"key": key_of(item), "shape": "tile", "x": x, "y": y, "w": 1.4, "h": 0.9}

    def band(self, item: t.Item) -> t.Item | t.Word | t.Seat | None:
        return self.layout.bands.get(item.printed[self.kind.axes[not self.is_transposed].field])

    def labels(self) -> Iterator[Json]:
        """At the foot of each column, and beside each row or band of rows."""
        is_hex = self.kind.hexagons
        out = 0.22 * bool(self.layout.sides)
        if self.kind not in self.plan.heads.values():
            for text, points in self.lines(self.is_transposed).items():
                x, y = max(points, key=lambda at: at[1])
                down = (0.85 if is_hex else 0.72) + out
                slant = down * (-0.58 if self.rises else 0.58) * is_hex
                yield {"x": round(x + slant, 3), "y": round(y + down, 3), "text": text}
        for text, points in self.lines(not self.is_transposed).items():
            x = min(points)[0] - self.width / 2 - (0.35 if is_hex else 0.13 if text[3:] else 0.2)
            y = (min(y for _, y in points) + max(y for _, y in points)) / 2
            yield filled(x=round(x - out, 3), y=round(y, 3), text=text, upright=bool(text[3:]))

    def lines(self, axis: int) -> dict[str, list[tuple[float, float]]]:
        """The cells of each column or row, by its name."""
        found, is_row = defaultdict(list), axis != self.is_transposed
        for item in self.cells:
            assert item.cell
            value = (is_row and self.band(item)) or item.printed[self.kind.axes[axis].field]
            if self.layout.letters and not axis and item.cell[0] < len(ascii_lowercase):
                value = ascii_lowercase[item.cell[0]]
            if isinstance(value, t.Word | t.Item | t.Seat):
                value = self.looks.label(value)
            found[str(value)].append(self.at(*item.cell))
        return found

    def sides(self) -> list[Json]:
        """A line just outside each side that `display` gives a colour."""
        found = []
        last = [len(axis.values) - 1 for axis in self.kind.axes]
        for name, thing in self.layout.sides.items():
            is_level = name in ("top", "bottom")
            axis = is_level != self.is_transposed
            is_far = (name == "top") == self.rises if is_level else name == "right"
            out = 0.72 if self.kind.hexagons else 0.58
            level = last[axis] + out if is_far else -out
            ends = [(level, along) for along in (-0.45, last[not axis] + 0.45)]
            line = [part for end in ends for part in self.at(*(end[::-1] if axis else end))]
            found.append({"line": line, "look": key_of(thing)})
        return found

    def near(self, used: list[t.Item], offered: list[t.Item]) -> list[t.Item]:
        """Of a table that grows, what is worth drawing: the cells in use, those beside them and
        those on offer, with their edges and corners."""
        radius = self.kind.radius or 0
        places = [item.cell for item in used if item.kind is self.kind and item.cell]
        wanted = {
            (x + step.first, y + step.second)
            for x, y in places or [(radius, radius)]
            for step in (t.Step(0, 0), *sides_of(self.kind))
        }
        cells = [item for item in self.cells if item.cell in wanted or item in offered]
        fields = [self.kind.fields[name] for name in self.kind.parts]
        around = (cell.printed[field] for cell in cells for field in fields)
        parts = {part for each in around if isinstance(each, tuple) for part in each}
        kinds = self.kind.parts.values()
        cells += self.beside
        return cells + [i for k in kinds for i in k.items.values() if i in parts or i in used]
