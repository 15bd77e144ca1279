"""Shapes, drawn as the rules draw them, and in each way that they can be turned."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich.text import Text

from boardwright.display import text
from boardwright.display.text import styled
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.runtime.compiled import CompiledGame

_TURNS = 4


def rows_of(steps: Sequence[t.Step]) -> list[str]:
    """From the top. Where steps are counted from is `@` if the shape covers it, and else `o`."""
    marks = {(step.first, step.second): "X" for step in steps}
    marks[0, 0] = "@" if (0, 0) in marks else "o"
    xs, ys = zip(*marks, strict=True)
    return [
        "".join(marks.get((x, y), ".") for x in range(min(xs), max(xs) + 1))
        for y in range(max(ys), min(ys) - 1, -1)
    ]


def shape_of(item: t.Item, field: t.Field) -> list[t.Step]:
    """Empty unless the field holds a shape."""
    value = item.printed[field]
    return [x for x in value if isinstance(x, t.Step)] if isinstance(value, tuple) else []


def drawings(game: CompiledGame, item: t.Item, width: int) -> Iterator[Text]:
    """Each shape on an item, with its quarter turns and its mirror image if the rules use those."""
    nodes = game.program.call_graph.all_nodes()
    used = {node.function for node in nodes if isinstance(node, n.BuiltinCall)}
    if any(kind.hexagons for kind in game.rules.symbols.kinds.values()):
        used = set()
    for field in item.kind.fields.values():
        steps = shape_of(item, field)
        sides = {field.name: steps} if steps else {}
        if steps and Builtin.MIRRORED in used:
            sides["mirrored"] = [t.Step(-step.first, step.second) for step in steps]
        for name, shape in sides.items():
            columns = [[name], rows_of(shape)]
            if Builtin.TURNED in used:
                columns[1:] = ([f"turned {k}", *rows_of(_turned(shape, k))] for k in range(_TURNS))
            lines = range(max(map(len, columns)))
            cells = [[styled("".join(column[at : at + 1])) for column in columns] for at in lines]
            yield from text.table(cells, width, 4)


def _turned(steps: Sequence[t.Step], times: int) -> Sequence[t.Step]:
    return _turned([t.Step(s.second, -s.first) for s in steps], times - 1) if times else steps
