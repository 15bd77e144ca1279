"""Directions on grids of squares and of hexagons. The first axis runs east, and the second north
or, among hexagons, north-east."""

from __future__ import annotations

from typing import TypeAlias

from boardwright.language import types as t

Point: TypeAlias = tuple[int, int]


def _steps(*pairs: tuple[int, int]) -> tuple[t.Step, ...]:
    return tuple(t.Step(*pair) for pair in pairs)


# Each goes round against the clock.
STRAIGHT = _steps((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL = _steps((1, 1), (-1, 1), (-1, -1), (1, -1))
HEXAGONAL = _steps((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
COMPASSES = {
    "straight": STRAIGHT,
    "around": STRAIGHT + DIAGONAL,
    "diagonal": DIAGONAL,
    "hexagonal": HEXAGONAL,
}


def sides_of(kind: t.Kind) -> tuple[t.Step, ...]:
    """The steps to the cells that share a side."""
    return HEXAGONAL if kind.hexagons else STRAIGHT


def edge_points(cell: t.Item) -> list[Point]:
    """Where each of a cell's edges lies, in halves of a step."""
    assert cell.cell
    x, y = cell.cell
    return [(2 * x + side.first, 2 * y + side.second) for side in sides_of(cell.kind)]


def corner_points(cell: t.Item) -> list[Point]:
    """Where the corner after each edge lies, in halves of a step, or for hexagons in thirds."""
    assert cell.cell
    (x, y), sides = cell.cell, sides_of(cell.kind)
    scale = len(sides) // 2
    return [
        (scale * x + a.first + b.first, scale * y + a.second + b.second)
        for a, b in zip(sides, sides[1:] + sides[:1], strict=True)
    ]


def link_fields(links: t.Kind, places: t.Kind | None = None) -> list[t.Field]:
    """The fields that can say what a link joins. Among several, one called `ends` wins."""
    found = [
        field
        for field in links.fields.values()
        if isinstance(field.type, t.Collection)
        and isinstance(field.type.member, t.Kind)
        and places in (None, field.type.member)
    ]
    return [field for field in found if field.name == "ends"] or found
