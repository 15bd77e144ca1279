"""Gives a grid its form, and makes the items for its edges and corners."""

from __future__ import annotations

from collections.abc import Iterable

from boardwright import limits
from boardwright.diagnostics import Note, Span, error
from boardwright.files.nodes import Node, child, is_blank, text_of
from boardwright.language import types as t
from boardwright.language.check.values import read_value
from boardwright.language.geometry import Point, corner_points, edge_points, sides_of
from boardwright.language.symbols import SymbolTable

_PARTS = {"edges_of": "edges", "corners_of": "corners"}
# By the number of sides. A corner lies between the edge at its place in the list and the next.
_COMPASS = {
    ("edges", 4): "e n w s",
    ("corners", 4): "ne nw sw se",
    ("edges", 6): "e ne nw w sw se",
    ("corners", 6): "ne n nw sw s se",
}


def _given(node: Node, key: str) -> Node | None:
    found = child(node, key)
    return None if found is None or is_blank(found) else found


def declare_form(symbols: SymbolTable, kind: t.Kind, node: Node, radius: int | None) -> None:
    """Reads `hexagons`, and gives a kind with a `radius` its axes."""
    keys = [key for key in ("grid", "radius", *_PARTS) if _given(node, key)]
    if len(keys) > 1:
        message = f"a kind cannot have both `{keys[0]}` and `{keys[1]}`"
        raise error("unknown-key", message, kind.span, "keep one, or make two kinds")
    if radius is not None:
        if not 0 <= radius <= limits.RADIUS:
            message = f"a radius of {radius} is outside 0..{limits.RADIUS}"
            raise error("out-of-range", message, kind.span, "change the number")
        for name in "column", "row":
            field = _new_field(kind, name, t.Int(-radius, radius), kind.span)
            kind.axes.append(t.Axis(field, list(range(-radius, radius + 1))))
        kind.radius = radius
    if hexagons := _given(node, "hexagons"):
        kind.hexagons = bool(read_value(symbols, hexagons, t.BOOL))
        if kind.hexagons and len(kind.axes) != 2:
            hint = "give the kind a `grid` with two axes, or a `radius`"
            raise error("bad-type", "hexagons need two axes", hexagons.span, hint)


def is_within_radius(kind: t.Kind, cell: tuple[int, ...]) -> bool:
    if kind.radius is None:
        return True
    x, y = (index - kind.radius for index in cell)
    return (max(abs(x), abs(y), abs(x + y)) if kind.hexagons else abs(x) + abs(y)) <= kind.radius


def grid_named(symbols: SymbolTable, node: Node) -> tuple[str, t.Kind, Span] | None:
    """`edges` or `corners`, and the kind that a kind has them of."""
    for key, part in _PARTS.items():
        if named := _given(node, key):
            if not (grid := symbols.kinds.get(text_of(named))):
                raise symbols.unknown(text_of(named), "a kind", named.span, symbols.kinds)
            return part, grid, named.span
    return None


def make_parts(kind: t.Kind, part: str, grid: t.Kind, span: Span) -> None:
    """Each is named after a cell that it borders, and the side of that cell where it lies."""
    if len(grid.axes) != 2 or any(item.copies != 1 for item in grid.items.values()):
        message = f"{grid} has no {part}, since it is not a board with two axes"
        raise error("bad-type", message, span, "give it a `grid` or a `radius`, and no `copies`")
    if bool(grid.per_player) != bool(kind.per_player):
        message = f"only one of {grid} and {kind} is `per_player`"
        raise error("bad-type", message, span, "make both so, or neither")
    if other := grid.parts.get(part):
        note = Note("here", other.span)
        raise error("duplicate", f"{other} has the {part} of {grid}", span, "keep one", note)
    grid.parts[part] = kind
    cells, sides = [item for item in grid.items.values() if item.cell], sides_of(grid)
    words = _COMPASS[part, len(sides)].split()
    namesakes: dict[Point, tuple[int, int]] = {}
    for side in range(len(sides)):
        for index, cell in enumerate(cells):
            namesakes.setdefault(_points(part, cell)[side], (index, side))
    crossing = _new_field(kind, "crossing", t.STEP, span) if part == "edges" else None

    def name_of(index: int, side: int) -> str:
        place = cells[index].name.removeprefix(f"{grid.name.lower()}_")
        return f"{kind.name.lower()}_{place}_{words[side]}"

    for index, cell in enumerate(cells):
        for side, point in enumerate(_points(part, cell)):
            if namesakes[point] != (index, side):
                kind.other_names[name_of(index, side)] = name_of(*namesakes[point])
    for point, (index, side) in sorted(namesakes.items(), key=lambda pair: pair[1]):
        name = name_of(index, side)
        item = kind.items[name] = t.Item(kind, name, kind.span, point=point)
        if crossing:
            item.printed[crossing] = sides[side % (len(sides) // 2)]


def join_parts(kind: t.Kind, part: str, grid: t.Kind) -> None:
    """Prints on each cell, edge and corner what it touches, now that some may be removed."""
    at = _by_point(kind)
    cells = [item for item in grid.items.values() if item.cell]
    touching = [(c, at[point]) for c in cells for point in _points(part, c) if point in at]
    _print_pairs(grid, part, kind, "cells", touching)
    if len(grid.parts) == 2:
        edges, corners = grid.parts["edges"], grid.parts["corners"]
        edge_at, corner_at = _by_point(edges), _by_point(corners)
        ends = [
            (edge_at[edge], corner_at[corner])
            for cell in cells
            for side, edge in enumerate(edge_points(cell))
            for corner in (corner_points(cell)[side - 1], corner_points(cell)[side])
            if edge in edge_at and corner in corner_at
        ]
        _print_pairs(edges, "ends", corners, "edges", ends)


def _points(part: str, cell: t.Item) -> list[Point]:
    return edge_points(cell) if part == "edges" else corner_points(cell)


def _by_point(kind: t.Kind) -> dict[Point, t.Item]:
    return {item.point: item for item in kind.items.values() if item.point}


def _print_pairs(
    kind: t.Kind, name: str, other: t.Kind, other_name: str, pairs: list[tuple[t.Item, t.Item]]
) -> None:
    _print_sets(kind, name, other, pairs)
    _print_sets(other, other_name, kind, ((b, a) for a, b in pairs))


def _print_sets(
    kind: t.Kind, name: str, member: t.Kind, pairs: Iterable[tuple[t.Item, t.Item]]
) -> None:
    field = _new_field(kind, name, t.Collection(member), member.span)
    order = {item: index for index, item in enumerate(member.items.values())}
    sets: dict[t.Item, set[t.Item]] = {}
    for item, touched in pairs:
        sets.setdefault(item, set()).add(touched)
    for item, members in sets.items():
        ordered = sorted(members, key=order.__getitem__)
        item.printed[field] = tuple(ordered)


def _new_field(kind: t.Kind, name: str, type: t.Type, span: Span) -> t.Field:
    if own := kind.fields.get(name) or kind.state.get(name):
        message = f"the map gives {kind} a field `{name}` already"
        raise error("duplicate", message, own.span, "rename this one", Note("the map", span))
    kind.fields[name] = t.Field(name, type, span, from_map=True)
    return kind.fields[name]
