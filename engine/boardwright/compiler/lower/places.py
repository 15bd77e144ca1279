"""Lowers the reading of state, printed fields and grids."""

from __future__ import annotations

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.encoding import STEP_BASE
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.environment import Env
from boardwright.diagnostics import Span
from boardwright.language import tree as n
from boardwright.language import types as t


def entry_index(b: Builder, key: ir.Expr, type: t.Type) -> ir.Expr:
    """A key's place in a `per`."""
    if (
        isinstance(type, t.Kind) and any(item.copies != 1 for item in type.items.values())
    ) or b.codes.has_names(type):
        return ir.table(key + b.tables.entry_of_piece(), (0, b.codes.key_count(type) - 1))
    return key - b.codes.bounds(type)[0]


def address_of(b: Builder, node: n.Expression, env: Env) -> ir.Expr:
    """A cell of the state, a zone's number, or for a printed field, a cell of the tables."""
    set_size = 1 if isinstance(n.root_of(node), n.Printed) else None
    size = b.codes.size(node.type, set_size)
    if isinstance(node, n.Lookup):
        per = node.per.type
        assert isinstance(per, t.Per)
        start = address_of(b, node.per, env)
        return start + entry_index(b, b.value(node.key, env), per.key) * size
    if isinstance(node, n.StateValue):
        base, holder = b.layout.rows[node.variable].start, node.holder
        if holder is None:
            return ir.expr(base)
        which = one_piece(b, b.value(holder, env), holder.type, "has this state")
        return (which - b.codes.bounds(holder.type)[0]) * size + base
    assert isinstance(node, n.Printed)
    kind = node.item.type
    assert isinstance(kind, t.Kind)
    base = b.tables.printed(kind, node.field)
    if env.stand_in and env.stand_in[0] is node:
        piece = env.stand_in[1]
    elif node.field in kind.back and isinstance(node.item, n.LocalValue):
        piece = env.values[node.item.local]  # a back is no secret
    elif node.field in b.layout.clues.fields.get(kind, ()) and b.secrecy.is_by_position(node.item):
        piece = _read_with_clues(b, node, kind, env)
    else:
        piece = b.value(node.item, env)
    return (piece - b.codes.bounds(kind)[0]) * size + base


def _read_with_clues(b: Builder, node: n.Printed, kind: t.Kind, env: Env) -> ir.Expr:
    """An item, for the sake of one field. That is known to those who have been told it, too."""
    before, values = b.changing(ir.load(cells.KNOWERS)), b.layout.clues.fields[kind][node.field]
    piece = b.let(b.value(node.item, env))
    ends = b.tables.add((node.field, "ends"), lambda: [values[0].bit, values[-1].bit + 1])
    told = ir.call("knowers_of_field", piece, ir.table(ends), ir.table(ends + 1))
    b.store(cells.KNOWERS, ir.binary("|", ir.load(cells.KNOWERS), ir.binary("&", before, told)))
    return piece


def one_piece(b: Builder, value: ir.Expr, type: t.Type, doing: str) -> ir.Expr:
    """An item's bare name stands for all its copies, so it is in no zone and has no state."""
    if not isinstance(type, t.Kind) or not b.codes.has_names(type):
        return value
    message = f"this names an item, but not which of its pieces {doing}"
    hint = "pick one, as in `first(c in deck where c == …)` or `me.…`"
    stretch = b.codes.stretches[type]
    return b.check(
        value, stretch.first, stretch.names - 1, lambda: b.fault("which-copy", message, hint)
    )


def read_place(b: Builder, node: n.Expression, env: Env) -> ir.Expr:
    """A single value, a zone, the number of a field's code, or the address of a printed set."""
    root, address = n.root_of(node), address_of(b, node, env)
    if isinstance(root, n.Printed):
        return ir.table(
            address,
            (0, len(root.field.code)) if root.field.code else b.codes.bounds(node.type),
        )
    assert isinstance(root, n.StateValue)
    if root.variable.is_zone:
        return address
    address = read_hidden(b, root.variable, address)
    if root.variable is b.rules.symbols.start_player:
        return ir.load(address, (1, b.layout.player_count), "state")
    value = ir.load(address, b.codes.bounds(node.type), "state")
    return read_piece(b, value, node.type) if b.layout.rows[root.variable].holds_pieces else value


def read_hidden(b: Builder, variable: t.Variable, address: ir.Expr) -> ir.Expr:
    if variable.is_hidden:
        address = b.let(address)
        b.restrict_knowers(ir.load(address + b.layout.rows[variable].to_mask))
    return address


def read_piece(b: Builder, piece: ir.Expr, type: t.Type) -> ir.Expr:
    """A piece that may be hidden is known only to those who have seen it."""
    if t.required(type) in b.secrecy.hidden_kinds:
        piece = b.let(piece)
        b.restrict_knowers(ir.load(piece + b.layout.seen, region="links"))
    return piece


def own_pieces(b: Builder, kind: t.Kind, owner: ir.Expr) -> tuple[ir.Expr, int]:
    """The first of a seat's own pieces, and how many there are."""
    stretch = b.codes.stretches[kind]
    count = stretch.count // len(b.codes.seats)
    return (owner - 1) * count + stretch.first, count


def own_item(b: Builder, node: n.OwnItem, env: Env) -> ir.Expr:
    first, _ = own_pieces(b, node.item.kind, b.value(node.owner, env))
    copies = b.codes.copies(node.item, 1)
    b.fail_if(
        ir.expr(len(copies) != 1),
        "which-copy",
        f"a player has {len(copies)} of `{node.item.name}`",
        "pick one with `first` or `choose`",
    )
    return first + (copies[0] - b.codes.stretches[node.item.kind].first if copies else 0)


def grid_item(b: Builder, node: n.GridItem, env: Env) -> ir.Expr:
    kind = node.kind
    index = b.value(node.owner, env) - 1 if node.owner else ir.expr(0)
    for axis, coordinate in zip(kind.axes, node.coordinates, strict=True):
        value, type = b.value(coordinate, env), t.required(axis.field.type)
        if isinstance(first := axis.values[0], int):
            last = first + len(axis.values) - 1
            position = (
                b.within(value, first, last, coordinate.span, f"the {axis.field.name}") - first
            )
        else:
            position = entry_index(b, value, type)
        index = b.let(index * len(axis.values) + position)
    return in_cell(b, kind, index, node.span)


def in_cell(b: Builder, kind: t.Kind, index: ir.Expr, span: Span | None) -> ir.Expr:
    """The piece in a cell of the grid. Without a `span` to blame, a hole gives 0."""
    grid, (low, high) = b.tables.grid(kind), b.codes.bounds(kind)
    if grid == list(range(low, low + len(grid))):
        return index + low
    piece = ir.table(index + b.tables.add((kind, "grid"), lambda: grid), (min(grid), high))
    if span is None:
        return piece
    message, hint = "the grid has no item in this cell", "test the coordinates first"
    return b.check(piece, low, high, lambda: b.fault("bad-index", message, hint, span))


def neighbour(b: Builder, kind: t.Kind, piece: ir.Expr, step: ir.Expr) -> ir.Expr:
    low, high = b.codes.bounds(kind)
    if (code := ir.known(step)) is not None:
        return ir.table(piece - low + b.tables.neighbours(kind, code), (0, high))

    def build() -> None:
        origin, way = b.parameter(), b.parameter()
        first = b.let(ir.binary("//", way + STEP_BASE // 2, STEP_BASE))
        index = ir.binary("max", ir.table(origin + b.tables.owner_of_piece()) - 1, 0)
        inside = ir.binary("!=", way, 0)
        for number, offset in enumerate((first, way - first * STEP_BASE)):
            at = b.let(ir.table(origin + b.tables.coordinate(number)) + offset)
            size = len(kind.axes[number].values)
            inside = ir.binary(
                "and",
                inside,
                ir.binary("and", ir.binary(">=", at, 0), ir.binary("<", at, size)),
            )
            index = index * size + at
        b.emit(ir.Return(ir.select(inside, in_cell(b, kind, index, None), 0)))

    return ir.call(b.define((kind, "neighbour"), build), piece, step, bounds=(0, high))


def seat_after(b: Builder, start: ir.Expr, offset: ir.Operand) -> ir.Expr:
    """The player who sits `offset` places after `start`, for offsets below the player count."""
    count, seat = b.layout.player_count, b.let(start + offset)
    wrapped = ir.select(ir.binary(">", seat, count), seat - count, seat)
    return wrapped if ir.is_simple(wrapped) else b.changing(wrapped, (1, count))


def real_player(b: Builder, seat: ir.Expr, span: Span) -> ir.Expr:
    message, hint = "a neutral has no place in the turn order", "use a player here"
    return b.check(seat, 1, b.layout.player_count, lambda: b.fault("neutral", message, hint, span))


def start_player(b: Builder) -> ir.Expr:
    address = b.layout.rows[b.rules.symbols.start_player].start
    return b.let(ir.load(address, (1, b.layout.player_count), "state"))
