"""A warning for directions and turns that are made for squares, but used among hexagons."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.diagnostics import Report
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.geometry import COMPASSES, HEXAGONAL
from boardwright.rules.analysis.call_graph import CallGraph, reached_by

# Which argument holds the ways.
_WAYS = {
    Builtin.OFFSET: 1,
    Builtin.RAYS: 1,
    Builtin.NEIGHBOURS: 1,
    Builtin.REGION: 1,
    Builtin.DISTANCE: 2,
}


def check_hexagons(call_graph: CallGraph, report: Report) -> None:
    """If every step in the game is among hexagons, it does not matter how one gets there."""
    if not any(kind.hexagons for kind in call_graph.rules.symbols.kinds.values()):
        return
    walks = [*_walks(call_graph)]
    ways = [steps for kind, steps in walks if kind.hexagons]
    nodes = call_graph.all_nodes() if ways and len(ways) == len(walks) else reached_by(*ways)
    for node in dict.fromkeys(nodes):
        match node:
            case n.Constant(value=steps) if steps != HEXAGONAL and steps in COMPASSES.values():
                message = "these directions are for squares, but the cells are hexagons"
                report.warning("square-steps", message, node.span, "write `hexagonal`")
            case n.BuiltinCall(
                function=Builtin.TURNED | Builtin.MIRRORED, arguments=[*_, n.Constant(value=False)]
            ):
                name = node.function.name.lower()
                message = f"this is `{name}` as on squares, but the cells are hexagons"
                report.warning(
                    "square-steps", message, node.span, "give it `hexagonal` as a last value"
                )


def _walks(call_graph: CallGraph) -> Iterator[tuple[t.Kind, n.Expression]]:
    """Each use of steps on a grid."""
    for node in call_graph.all_nodes():
        if isinstance(node, n.BuiltinCall) and node.function in _WAYS:
            kind, ways = t.core(node.arguments[0].type), node.arguments[_WAYS[node.function]]
            if isinstance(kind, t.Kind) and t.core(ways.type) == t.STEP:
                yield kind, ways
