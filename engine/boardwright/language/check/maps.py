"""Checks the built-ins that go from place to place, or turn a shape."""

from __future__ import annotations

from lark import Token, Tree

from boardwright.diagnostics import Span, error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import Builtin
from boardwright.language.check import conversions as to
from boardwright.language.check.checker import Checker, counted
from boardwright.language.geometry import HEXAGONAL, link_fields, sides_of
from boardwright.language.symbols import AlreadyReported, SymbolTable, Syntax

_STEPS = t.Collection(t.STEP)
_HERE = "each place"  # no name in a rules file can be this one
_WAYS = "give steps such as `around`, links such as `Route`, or the name of a field or formula"


def offset(scope: Checker, span: Span, given: list[Syntax]) -> n.Expression:
    cell, way, times = counted(Builtin.OFFSET, span, given, 2, 3)
    origin = to.present(to.single(scope.value(cell)))
    kind = _place_kind(scope, origin)
    _need_grid(kind, origin.span)
    count = scope.typed(times, t.INT) if times else n.Constant(span, t.INT, 1)
    arguments = [origin, scope.typed(way, t.STEP), count]
    return n.BuiltinCall(span, t.Optional(kind), Builtin.OFFSET, arguments)


def spread(scope: Checker, function: Builtin, span: Span, given: list[Syntax]) -> n.Expression:
    """`neighbours` and `region`."""
    start, ways = counted(function, span, given, 1, 2)
    places, kind = _places(scope, scope.value(start))
    return n.BuiltinCall(span, places.type, function, [places, _ways(scope, ways, kind, span)])


def distance(scope: Checker, span: Span, given: list[Syntax]) -> n.Expression:
    *ends, ways = counted(Builtin.DISTANCE, span, given, 2, 3)
    start, goal = scope.together(ends, None)
    places, kind = _places(scope, start)
    arguments = [places, to.convert(goal, t.Collection(kind)), _ways(scope, ways, kind, span)]
    return n.BuiltinCall(span, t.Optional(t.INT), Builtin.DISTANCE, arguments)


def longest_trail(scope: Checker, span: Span, given: list[Syntax]) -> n.Expression:
    tree, stops = counted(Builtin.LONGEST_TRAIL, span, given, 1, 2)
    lengths = to.collection(scope.value(tree))
    if not isinstance(t.core(lengths.type), t.Int):
        link = n.Local("link", t.member_of(lengths.type), span)
        one = n.Constant(span, t.INT, 1)
        lengths = n.Query(span, t.Collection(t.INT), [n.Binder(span, link, lengths)], one)
    is_plain = isinstance(lengths, n.Query) and len(lengths.binders) == 1
    kind = lengths.binders[0].local.type if is_plain and isinstance(lengths, n.Query) else None
    if not isinstance(kind, t.Kind) or not isinstance(lengths, n.Query):
        hint = "write `longest_trail(me.routes)` or `longest_trail(r.length for r in me.routes)`"
        raise to.mismatch(lengths, "a collection of links", hint)
    lengths.value, lengths.type = to.convert(lengths.value, t.INT), t.Collection(t.INT)
    if mend := missing_part(scope.symbols, kind, "ends"):
        raise error("wrong-type", f"a trail goes by corners, and {kind} has none", span, mend)
    places = _link_field(scope, kind, None, span).type
    blocked = scope.typed(stops, places) if stops else n.ListOf(span, places, [])
    return n.BuiltinCall(span, t.INT, Builtin.LONGEST_TRAIL, [lengths, blocked])


def transformed(scope: Checker, function: Builtin, span: Span, given: list[Syntax]) -> n.Expression:
    """`turned` and `mirrored`. The last argument says whether the grid is of hexagons."""
    needed = 2 if function is Builtin.TURNED else 1
    tree, *turns, grid = counted(function, span, given, needed, needed + 1)
    shape = scope.value(tree, t.STEP)
    type = _STEPS if t.is_collection(shape.type) else t.STEP
    if grid and getattr(scope.value(grid, t.STEP), "value", None) != HEXAGONAL:
        message, hint = "only `hexagonal` can stand here", "leave it out on a grid of squares"
        raise error("wrong-type", message, scope.span(grid), hint)
    arguments = [to.convert(shape, type), *(scope.typed(each, t.INT) for each in turns)]
    return n.BuiltinCall(span, type, function, [*arguments, n.Constant(span, t.BOOL, bool(grid))])


def missing_part(symbols: SymbolTable, type: t.Type, field: str) -> str | None:
    """A hint, for a field that the map prints only once it has edges or corners."""
    part = {"edges": "edges", "corners": "corners", "ends": "corners"}.get(field)
    if not part or not isinstance(type, t.Kind) or field in type.fields:
        return None
    for grid in symbols.kinds.values():
        has_it = {
            "edges": (grid, grid.parts.get("corners")),
            "corners": (grid,),
            "ends": (grid.parts.get("edges"),),
        }
        if len(grid.axes) == 2 and type in has_it[field] and part not in grid.parts:
            return f"declare a kind with `{part}_of: {grid}`"
    return None


def _place_kind(scope: Checker, value: n.Expression) -> t.Kind:
    kind = t.core(value.type)
    if str(kind) in scope.symbols.broken:
        raise AlreadyReported
    if not isinstance(kind, t.Kind):
        raise to.mismatch(value, "a place", "give an item, such as a cell or a city")
    if any(item.copies != 1 for item in kind.items.values()):
        message = f"a place is one of a kind, but {kind} has `copies`"
        raise error("wrong-type", message, value.span, "give each place an item of its own")
    return kind


def _places(scope: Checker, value: n.Expression) -> tuple[n.Expression, t.Kind]:
    kind = _place_kind(scope, value)
    places = to.convert(value, t.Collection(kind))
    if isinstance(places.type, t.Zone):
        places = to.mapped(places, "present")
    return places, kind


def _need_grid(kind: t.Kind, span: Span, hint: str = "give it a `grid` with two axes") -> None:
    if len(kind.axes) != 2:
        raise error("wrong-type", f"{kind} is not a grid with two axes", span, hint)


def _link_field(scope: Checker, links: t.Kind, places: t.Kind | None, span: Span) -> t.Field:
    if links.name in scope.symbols.broken:
        raise AlreadyReported
    if len(fields := link_fields(links, places)) != 1:
        message = f"it is not clear what {t.describe(links)} joins"
        hint = f"give {links} a field `ends: set of {places or 'City'}`"
        raise error("wrong-type", message, span, hint)
    joined = t.core(fields[0].type)
    if isinstance(joined, t.Kind) and joined.per_player and not links.per_player:
        message = f"each player has their own {joined}, but {links} is shared"
        raise error("wrong-type", message, span, f"make {links} `per_player` too")
    return fields[0]


def _ways(scope: Checker, tree: Syntax | None, kind: t.Kind, span: Span) -> n.Expression:
    """Steps, links, or a query for the places that follow its first name."""
    if tree is None:
        _need_grid(kind, span, f"say what lies next to what: {_WAYS}")
        return n.Constant(span, _STEPS, sides_of(kind))
    if not _follows_a_dot(scope, tree, kind):
        return _steps_or_links(scope, scope.value(tree, t.STEP), kind)
    span, places = scope.span(tree), t.Collection(kind)
    here, onward = n.Local(_HERE, kind, span), n.Local("next", kind, span)
    with scope.nested():
        scope.locals[_HERE] = here
        name = Token.new_borrow_pos("NAME", _HERE, tree.children[0])
        found = _without_none(scope.member(Tree("call", [name], tree.meta), tree))
    if t.core(found.type) != kind:
        start = n.ListOf(span, places, [n.LocalValue(span, kind, here)])
        arguments = [start, _steps_or_links(scope, found, kind)]
        found = n.BuiltinCall(span, places, Builtin.NEIGHBOURS, arguments)
    binders = [
        n.Binder(span, here, n.Pieces(span, places, kind)),
        n.Binder(span, onward, to.convert(found, places)),
    ]
    return n.Query(span, places, binders, n.LocalValue(span, kind, onward))


def _follows_a_dot(scope: Checker, tree: Syntax, kind: t.Kind) -> bool:
    if tree.data != "call":
        return False
    name, given = str(tree.children[0]), len(tree.children) - 1
    if (formula := scope.symbols.formulas.get(name)) and name not in scope.locals:
        parameters = formula.parameters
        return len(parameters) == given + 1 and t.core(parameters[0].type) == kind
    return not scope.is_declared(name) and (name in kind.fields or name in kind.state)


def _without_none(value: n.Expression) -> n.Expression:
    """`none` leads nowhere."""
    member, span = t.member_of(value.type), value.span
    if not isinstance(member, t.Optional):
        return value
    local = n.Local("member", member, span)
    source, held = to.convert(value, t.Collection(member)), n.LocalValue(span, member, local)
    binder = n.Binder(span, local, source, to.condition(held))
    return n.Query(span, t.Collection(member.inner), [binder], to.present(held))


def _steps_or_links(scope: Checker, ways: n.Expression, kind: t.Kind) -> n.Expression:
    member = t.core(ways.type)
    if member == t.STEP:
        _need_grid(kind, ways.span, "give links, or the name of a field or formula")
    elif isinstance(member, t.Kind) and member is not kind:
        _link_field(scope, member, kind, ways.span)
    else:
        only = "; to go only through some places, write `c in region(start) while …`"
        hint = _WAYS + only * (member in (kind, t.BOOL))
        raise to.mismatch(ways, f"a way to get from one {kind} to the next", hint)
    return to.convert(ways, t.Collection(member))
