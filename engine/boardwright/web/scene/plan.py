"""What part each kind of component plays on the table, as far as the rules tell."""

from __future__ import annotations

from boardwright.compiler.program import Program
from boardwright.display.looks import Looks
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.geometry import link_fields


class Plan:
    """`cards` move between zones, and `boards` lie still. On a board may lie its `parts` (edges and
    corners), its `routes`, and the `heads` of its columns. `turns` are the variables and picks that
    say how far a shape is turned."""

    def __init__(self, program: Program, looks: Looks) -> None:
        rules = program.call_graph.rules
        self.kinds = list(rules.symbols.kinds.values())
        held = {t.core(variable.type) for variable in rules.variables if variable.is_zone}
        self.cards = [kind for kind in self.kinds if kind in held]
        self.picked = {
            entry.binder.local.type
            for point in program.points.values()
            for entry in point.entries
            if entry.binder
        }
        still = [k for k in self.kinds if k not in held and not looks.of(k).hidden]
        shown = [v for v in rules.variables if not looks.of(v).hidden]
        stood_on = {t.core(v.type) for v in shown if not isinstance(v.holder, t.Kind)}
        self.in_play = [k for k in still if k.state or k in self.picked or k in stood_on]

        self.parts = {part: kind for kind in still for part in kind.parts.values()}
        self.routes = {
            kind: places
            for kind in still
            if kind not in self.parts and (places := _joined_by(kind)) in still
            if places
            and places not in self.parts
            and bool(places.per_player) == bool(kind.per_player)
        }
        carried = self.parts | self.routes
        wanted = {carried.get(kind, kind) for kind in self.in_play}
        self.heads = {
            heads: kind
            for kind in still
            if kind in wanted and is_grid(kind) and not kind.hexagons
            if isinstance(heads := across(kind).field.type, t.Kind)
            if heads in still and not (heads.per_player or is_grid(heads))
        }
        self.boards = [kind for kind in still if kind in wanted and kind not in self.heads]
        self.drawn = [
            kind for kind in still if kind in self.heads or carried.get(kind, kind) in self.boards
        ]
        self.reference = [kind for kind in still if kind not in self.drawn]

        self.turns: set[t.Variable | n.Local] = set()
        for node in program.call_graph.all_nodes():
            if isinstance(node, n.BuiltinCall) and node.function is Builtin.TURNED:
                if isinstance(amount := node.arguments[1], n.StateValue):
                    self.turns.add(amount.variable)
                elif isinstance(amount, n.LocalValue):
                    self.turns.add(amount.local)


def is_grid(kind: t.Kind) -> bool:
    items = [item for item in kind.items.values() if item.copies]
    has_cells = len(kind.axes) == 2 and any(item.cell for item in items)
    return has_cells and all(item.copies == 1 for item in items)


def is_transposed(kind: t.Kind) -> bool:
    """Whether the first axis runs down the page."""
    return kind.axes[0].field.name == "row" and not kind.hexagons


def across(kind: t.Kind) -> t.Axis:
    return kind.axes[is_transposed(kind)]


def ends_of(route: t.Item) -> list[t.Item]:
    fields = link_fields(route.kind)
    ends = route.printed[fields[0]] if fields else ()
    return [end for end in ends if isinstance(end, t.Item)] if isinstance(ends, tuple) else []


def _joined_by(kind: t.Kind) -> t.Kind | None:
    """The kind of place, if each of these items joins two."""
    items = kind.items.values()
    if not items or kind.axes or any(len(ends_of(i)) != 2 or i.copies > 1 for i in items):
        return None
    places = ends_of(next(iter(items)))[0].kind
    is_plain = places is not kind and all(item.copies == 1 for item in places.items.values())
    return places if is_plain else None
