"""Lays out the phase graph: a column of phases, with an arc for each jump."""

from __future__ import annotations

from dataclasses import dataclass

import networkx as nx
from rich.cells import cell_len

from boardwright.rules.model import END, Phase, Rules

_BOX, _GAP, _LINE, _LETTER, _LANE = 34, 26, 17, 7.9, 14  # pixels


@dataclass(frozen=True)
class Box:
    name: str
    top: float
    has_turns: bool
    is_end: bool
    notes: list[str]


@dataclass(frozen=True)
class Drawing:
    width: float
    height: float
    left: float
    box_width: float
    boxes: list[Box]
    arrows: list[str]  # SVG paths


def draw_phases(rules: Rules) -> Drawing:
    """A phase's conditions stand beside it, where they cannot cross an arrow."""
    boxes, top = [], 2.0
    for phase in _in_order_of_play(rules):
        ways = rules.transitions(phase.name)
        notes = [
            f"if {way.text} → {target}" if way.text else f"otherwise → {target}"
            for way, target in ways
            if way.text or len(ways) > 1
        ]
        boxes.append(Box(phase.name, top, phase.turns is not None, False, notes))
        top += max(_BOX + _GAP, _LINE * (len(notes) + 1))
    boxes.append(Box(END, top, False, True, []))
    place = {box.name: index for index, box in enumerate(boxes)}
    edges = list(dict.fromkeys((place[a], place[b]) for a, b in rules.graph.edges()))
    lanes = _lanes([(a, b) for a, b in edges if b != a + 1])
    left = 12 + _LANE * (max(lanes.values(), default=-1) + 2)
    box_width = max(110, 30 + _LETTER * max(cell_len(box.name) for box in boxes))
    arrows = []
    for a, b in edges:
        if (a, b) in lanes:
            leave, arrive = boxes[a].top + _BOX - 10, boxes[b].top + 10
            arrows.append(_arc(left, left - _LANE * (lanes[a, b] + 1.6), leave, arrive))
        else:
            arrows.append(f"M{left + box_width / 2:g} {boxes[a].top + _BOX:g}V{boxes[b].top - 2:g}")
    longest = max((cell_len(note) for box in boxes for note in box.notes), default=0)
    width = left + box_width + 16 + _LETTER * longest
    return Drawing(round(width), top + _BOX + 2, left, box_width, boxes, arrows)


def _in_order_of_play(rules: Rules) -> list[Phase]:
    """A variant declares its new phase last, wherever it is played."""
    order = {name: place for place, name in enumerate(nx.bfs_tree(rules.graph, rules.first_phase))}
    return sorted(rules.phases, key=lambda phase: order.get(phase.name, len(order)))


def _lanes(jumps: list[tuple[int, int]]) -> dict[tuple[int, int], int]:
    """The shortest jumps run nearest the boxes, and two that overlap never share a lane."""
    lanes: dict[tuple[int, int], int] = {}
    for jump in sorted(jumps, key=lambda jump: abs(jump[0] - jump[1])):
        low, high = sorted(jump)
        busy = {lane for other, lane in lanes.items() if min(other) <= high and max(other) >= low}
        lanes[jump] = min(set(range(len(busy) + 1)) - busy)
    return lanes


def _arc(edge: float, lane: float, leave: float, arrive: float) -> str:
    turn = 6 if arrive > leave else -6
    return (
        f"M{edge:g} {leave:g}H{lane + 6:g}q-6 0 -6 {turn}V{arrive - turn:g}"
        f"q0 {turn} 6 {turn}H{edge - 2:g}"
    )
