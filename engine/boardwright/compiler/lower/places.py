"""Lowers the reading of state, printed fields and grids."""

from __future__ import annotations

from boardwright.compiler import ir
from boardwright.compiler.layout.encoding import STEP_BASE
from boardwright.compiler.lower.builder import Env
from boardwright.compiler.lower.sources import Sources
from boardwright.diagnostics import Span
from boardwright.language import tree as n
from boardwright.language import types as t


class Places(Sources):
    def value(self, node: n.Expression, env: Env) -> ir.Expr:
        raise NotImplementedError

    def entry(self, key: ir.Expr, type: t.Type) -> ir.Expr:
        """A key's place in a `per`."""
        if (
            isinstance(type, t.Kind) and any(item.copies != 1 for item in type.items.values())
        ) or self.codes.has_names(type):
            return ir.table(key + self.tables.entry_of_piece(), (0, self.codes.key_count(type) - 1))
        return key - self.codes.bounds(type)[0]

    def address(self, node: n.Expression, env: Env) -> ir.Expr:
        """A cell of the state, a zone's number, or for a printed field, a cell of the tables."""
        set_size = 1 if isinstance(n.root_of(node), n.Printed) else None
        size = self.codes.size(node.type, set_size)
        match node:
            case n.Lookup(per=n.Expression(type=t.Per(key=key))):
                start = self.address(node.per, env)
                return start + self.entry(self.value(node.key, env), key) * size
            case n.StateValue(holder=None):
                return ir.expr(self.layout.bases[node.variable])
            case n.StateValue(holder=n.Expression() as holder):
                which = self.one_piece(self.value(holder, env), holder.type, "has this state")
                base = self.layout.bases[node.variable]
                return (which - self.codes.bounds(holder.type)[0]) * size + base
            case n.Printed(item=n.Expression(type=t.Kind() as kind) as holder):
                base = self.tables.printed(kind, node.field)
                if node.field in kind.back and isinstance(holder, n.LocalValue):
                    piece: ir.Expr = env[holder.local]
                    return (piece - self.codes.bounds(kind)[0]) * size + base
            case _:
                raise AssertionError(node)
        return (self.value(holder, env) - self.codes.bounds(holder.type)[0]) * size + base

    def one_piece(self, value: ir.Expr, type: t.Type, doing: str) -> ir.Expr:
        """An item's bare name stands for all its copies, so it is in no zone and has no state."""
        if not isinstance(type, t.Kind) or not self.codes.has_names(type):
            return value
        message = f"this names an item, but not which of its pieces {doing}"
        hint = "pick one, as in `first(c in deck where c == …)` or `me.…`"
        stretch = self.codes.stretches[type]
        return ir.check(
            value, stretch.first, stretch.names - 1, lambda: self.fault("which-copy", message, hint)
        )

    def read(self, node: n.Expression, env: Env) -> ir.Expr:
        """A single value, a zone, the number of a field's code, or the address of a printed set."""
        root, address = n.root_of(node), self.address(node, env)
        if isinstance(root, n.Printed):
            return ir.table(
                address,
                (0, len(root.field.code)) if root.field.code else self.codes.bounds(node.type),
            )
        assert isinstance(root, n.StateValue)
        if root.variable.is_zone:
            return address
        address = self.read_hidden(root.variable, address)
        if root.variable is self.rules.symbols.start_player:
            return ir.load(address, (1, self.layout.player_count), "state")
        value = ir.load(address, self.codes.bounds(node.type), "state")
        return self.read_piece(value, node.type) if root.variable in self.secrecy.tainted else value

    def read_hidden(self, variable: t.Variable, address: ir.Expr) -> ir.Expr:
        if variable.is_hidden:
            address = self.let(address)
            self.restrict_knowers(ir.load(address + self.layout.extent(variable)))
        return address

    def read_piece(self, piece: ir.Expr, type: t.Type) -> ir.Expr:
        """A piece that may be hidden is known only to those who have seen it."""
        if t.required(type) in self.secrecy.hidden_kinds:
            piece = self.let(piece)
            self.restrict_knowers(ir.load(piece + self.layout.seen, region="links"))
        return piece

    def own_pieces(self, kind: t.Kind, owner: ir.Expr) -> tuple[ir.Expr, int]:
        """The first of a seat's own pieces, and how many there are."""
        stretch = self.codes.stretches[kind]
        count = stretch.count // len(self.codes.seats)
        return (owner - 1) * count + stretch.first, count

    def own_item(self, node: n.OwnItem, env: Env) -> ir.Expr:
        first, _ = self.own_pieces(node.item.kind, self.value(node.owner, env))
        copies = self.codes.copies(node.item, 1)
        self.fail_if(
            ir.expr(len(copies) != 1),
            "which-copy",
            f"a player has {len(copies)} of `{node.item.name}`",
            "pick one with `first` or `choose`",
        )
        return first + (copies[0] - self.codes.stretches[node.item.kind].first if copies else 0)

    def grid_item(self, node: n.GridItem, env: Env) -> ir.Expr:
        kind = node.kind
        index = self.value(node.owner, env) - 1 if node.owner else ir.expr(0)
        for axis, coordinate in zip(kind.axes, node.coordinates, strict=True):
            value, type = self.value(coordinate, env), t.required(axis.field.type)
            if isinstance(first := axis.values[0], int):
                last = first + len(axis.values) - 1
                position = (
                    self.within(value, first, last, coordinate.span, f"the {axis.field.name}")
                    - first
                )
            else:
                position = self.entry(value, type)
            index = self.let(index * len(axis.values) + position)
        return self.in_cell(kind, index, node.span)

    def in_cell(self, kind: t.Kind, index: ir.Expr, span: Span | None) -> ir.Expr:
        """The piece in a cell of the grid. Without a `span` to blame, a hole gives 0."""
        grid, (low, high) = self.tables.grid(kind), self.codes.bounds(kind)
        if grid == list(range(low, low + len(grid))):
            return index + low
        piece = ir.table(index + self.tables.add((kind, "grid"), lambda: grid), (min(grid), high))
        if span is None:
            return piece
        message, hint = "the grid has no item in this cell", "test the coordinates first"
        return ir.check(piece, low, high, lambda: self.fault("bad-index", message, hint, span))

    def neighbour(self, kind: t.Kind, piece: ir.Expr, step: ir.Expr) -> ir.Expr:
        low, high = self.codes.bounds(kind)
        if (code := ir.known(step)) is not None:
            return ir.table(piece - low + self.tables.neighbours(kind, code), (0, high))

        def build() -> None:
            origin, way = self.parameter(), self.parameter()
            first = self.let(ir.binary("//", way + STEP_BASE // 2, STEP_BASE))
            index = ir.binary("max", ir.table(origin + self.tables.owner_of_piece()) - 1, 0)
            inside = ir.binary("!=", way, 0)
            for number, offset in enumerate((first, way - first * STEP_BASE)):
                at = self.let(ir.table(origin + self.tables.coordinate(number)) + offset)
                size = len(kind.axes[number].values)
                inside = ir.binary(
                    "and",
                    inside,
                    ir.binary("and", ir.binary(">=", at, 0), ir.binary("<", at, size)),
                )
                index = index * size + at
            self.emit(ir.Return(ir.select(inside, self.in_cell(kind, index, None), 0)))

        return ir.call(self.define((kind, "neighbour"), build), piece, step, bounds=(0, high))

    def seat_after(self, start: ir.Expr, offset: ir.Operand) -> ir.Expr:
        """The player who sits `offset` places after `start`, for offsets below the player count."""
        count, seat = self.layout.player_count, self.let(start + offset)
        wrapped = ir.select(ir.binary(">", seat, count), seat - count, seat)
        return wrapped if ir.is_simple(wrapped) else self.changing(wrapped, (1, count))

    def real_player(self, seat: ir.Expr, span: Span) -> ir.Expr:
        message, hint = "a neutral has no place in the turn order", "use a player here"
        return ir.check(
            seat, 1, self.layout.player_count, lambda: self.fault("neutral", message, hint, span)
        )

    def start_player(self) -> ir.Expr:
        address = self.layout.bases[self.rules.symbols.start_player]
        return self.let(ir.load(address, (1, self.layout.player_count), "state"))
