"""Where the places of a board lie if it is no grid: as `display` says, or else by their links."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

from boardwright.display.looks import Looks
from boardwright.language import types as t
from boardwright.language.geometry import link_fields
from boardwright.web.scene.keys import Json, filled, key_of, spot_key
from boardwright.web.scene.plan import Plan, ends_of

Point = tuple[float, float]
_WIDTH, _HEIGHT = 1.4, 1  # of a place
_MOST_PLACED = 200  # by links, which takes time


def map_board(kind: t.Kind, plan: Plan, looks: Looks) -> Json:
    """With neither rows nor links, the places have no `x` and `y`, and flow with the page."""
    items = [item for item in kind.items.values() if item.copies]
    routes = [
        r for k, on in plan.routes.items() if on is kind for r in k.items.values() if r.copies
    ]
    pairs = _own_links(kind, items) + [(ends_of(r)[0], ends_of(r)[1]) for r in routes]
    claimed = [route for route in routes if route.kind in plan.in_play]
    rows = looks.layout(kind).rows
    if any(i.copies > 1 for i in items) or not (rows or (pairs and len(items) <= _MOST_PLACED)):
        keys = [spot_key(item, copy) for item in items for copy in range(item.copies)]
        spots = [{"key": key, "shape": "tile"} for key in [*keys, *map(key_of, claimed)]]
        return {"shape": "flow", "spots": spots}
    size: Point = _WIDTH, _HEIGHT
    if rows:
        at = _by_rows(items, rows)
        # Where gaps and places alternate, as on a chequerboard, places can reach into the gaps.
        is_staggered = not routes and not any((x + 1, y) in at.values() for x, y in at.values())
        gap = 0.7 if claimed else 0.2 if pairs else 0.1
        pitch = 1.05 if is_staggered and max(map(len, rows)) > 2 else _WIDTH + gap
        size = (1.95, 0.9) if pitch < _WIDTH else size
        at = {i: (round(x * pitch, 3), round(y * (size[1] + gap), 3)) for i, (x, y) in at.items()}
    else:
        at = _by_links(items, pairs, gap=0.9 if claimed else 0.3)
    taken = {frozenset(ends_of(route)) for route in claimed}
    places = [
        {"key": key_of(i), "shape": "tile", "x": x, "y": y, "w": size[0], "h": size[1]}
        for i, (x, y) in at.items()
    ]
    links = [[*at[a], *at[b]] for a, b in pairs if frozenset((a, b)) not in taken]
    fields = [*link_fields(kind, kind), *(link_fields(route.kind)[0] for route in claimed)]
    drawn = sorted({field.name for field in fields})
    return filled(shape="map", spots=_route_spots(claimed, at) + places, links=links, drawn=drawn)


def _own_links(kind: t.Kind, items: list[t.Item]) -> list[tuple[t.Item, t.Item]]:
    found: dict[frozenset[t.Item], tuple[t.Item, t.Item]] = {}
    for field, item in itertools.product(link_fields(kind, kind), items):
        others = item.printed[field]
        for other in others if isinstance(others, tuple) else ():
            if isinstance(other, t.Item) and other is not item and other.copies:
                found.setdefault(frozenset((item, other)), (item, other))
    return list(found.values())


def _by_rows(items: list[t.Item], rows: list[list[str | None]]) -> dict[t.Item, Point]:
    """Each item's column and row. Those that the rows leave out go below."""
    named = {name for row in rows for name in row}
    rest, width = [item.name for item in items if item.name not in named], max(map(len, rows)) or 1
    lines: list[Sequence[str | None]] = [
        *rows,
        *(rest[start : start + width] for start in range(0, len(rest), width)),
    ]
    where = {name: (x, y) for y, row in enumerate(lines) for x, name in enumerate(row)}
    return {item: where[item.name] for item in items}


def _by_links(
    items: list[t.Item], pairs: list[tuple[t.Item, t.Item]], gap: float
) -> dict[t.Item, Point]:
    """As a graph is drawn, then turned and shrunk to be as large on a screen as it can be with no
    two places touching."""
    import networkx as nx

    graph: nx.Graph[t.Item] = nx.Graph(pairs)
    graph.add_nodes_from(items)
    steps = dict(nx.shortest_path_length(graph))
    apart = 1 + max(max(row.values()) for row in steps.values())  # for places with no way between
    lengths = {a: {b: steps[a].get(b, apart) for b in items} for a in items}
    drawn = nx.kamada_kawai_layout(graph, lengths)
    points = [complex(*drawn[item]) for item in items]

    def spread(degrees: int) -> list[complex]:
        turned = [p * 1j ** (degrees / 90) for p in points]
        gaps = (a - b for a, b in itertools.combinations(turned, 2))
        room = min(max(abs(g.real) / (_WIDTH + gap), abs(g.imag) / (_HEIGHT + gap)) for g in gaps)
        return [point / max(room, 0.02) for point in turned]

    def extent(spots: list[complex]) -> float:
        xs, ys = [p.real for p in spots], [p.imag for p in spots]
        return max(max(xs) - min(xs), 1.3 * (max(ys) - min(ys)))

    best = min(map(spread, range(0, 180, 15)), key=extent)
    return {i: (round(p.real, 3), round(p.imag, 3)) for i, p in zip(items, best, strict=True)}


def _route_spots(routes: list[t.Item], at: dict[t.Item, Point]) -> list[Json]:
    """Those between the same two places lie side by side."""
    twins = defaultdict[frozenset[t.Item], list[t.Item]](list)
    for route in routes:
        twins[frozenset(ends_of(route))].append(route)
    found = []
    for group in twins.values():
        a, b = sorted(at[end] for end in ends_of(group[0]))
        angle = math.atan2(b[1] - a[1], b[0] - a[0])
        for index, route in enumerate(group):
            aside = 0.3 * (index - (len(group) - 1) / 2)
            x = (a[0] + b[0]) / 2 - aside * math.sin(angle)
            y = (a[1] + b[1]) / 2 + aside * math.cos(angle)
            size = {"w": round(math.dist(a, b), 3), "h": 0.28, "angle": round(math.degrees(angle))}
            place = {"x": round(x, 3), "y": round(y, 3)}
            found.append({"key": key_of(route), "shape": "route"} | place | size)
    return found
