"""Lays a test's `given` over the declared starting state."""

from __future__ import annotations

from boardwright.api import compiled
from boardwright.compiler.layout.memory import Layout
from boardwright.diagnostics import error
from boardwright.files.nodes import Node
from boardwright.language import types as t
from boardwright.ruletests.subjects import Probed, Stated, Subjects


def lay_out(subjects: Subjects, given: Node | None) -> list[int]:
    layout, memory = subjects.layout, list(compiled(subjects.game).executor.start)
    zones: dict[int, Stated] = {}
    for stated in subjects.read(given):
        if isinstance(stated, Probed):
            message = f"`{stated.formula.name}` is a formula, so it cannot be given"
            raise error("bad-value", message, stated.node.span, "give the state that it reads")
        if stated.place.is_zone:
            zones[stated.place.at] = stated
        else:
            layout.write(memory, stated.place, subjects.value(stated))
    for zone in zones:
        for piece in layout.contents(memory, zone):
            memory[layout.zone + piece], memory[layout.seen + piece] = 0, layout.everyone
        layout.arrange(memory, zone, [])
    for zone, stated in zones.items():
        for item in subjects.value(stated):
            piece = _spare(layout, memory, item, stated, zones)
            if source := memory[layout.zone + piece]:
                rest = [other for other in layout.contents(memory, source) if other != piece]
                layout.arrange(memory, source, rest)
            layout.arrange(memory, zone, [*layout.contents(memory, zone), piece])
            memory[layout.seen + piece] = layout.viewers(stated.place)
    return memory


def _spare(
    layout: Layout, memory: list[int], item: t.Item, stated: Stated, given: dict[int, Stated]
) -> int:
    """A copy from the box if there is one, else from the table, the same player or another."""

    def distance(piece: int) -> int:
        place = layout.zones.get(memory[layout.zone + piece])
        if place is None:
            return 0
        return 1 if not place.variable.holder else 2 if place.owner == stated.place.owner else 3

    copies = layout.codes.copies(item, stated.place.owner)
    free = [piece for piece in copies if memory[layout.zone + piece] not in given]
    if not free:
        message = f"the box holds only {item.copies} of `{item.name}`, and this test places more"
        raise error("out-of-range", message, stated.node.span, "use another item")
    return min(free, key=distance)
