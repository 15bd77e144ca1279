"""Lowers the statements that change the state."""

from __future__ import annotations

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import Env
from boardwright.compiler.lower.formulas import Formulas
from boardwright.compiler.lower.sources import Run
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import zone_variables


class Changes(Formulas):
    simultaneous: set[n.Node]  # all that can run inside a `together`

    def invoke(self, effect: n.Effect, env: Env) -> None:
        raise NotImplementedError

    def owner_of(self, root: n.StateValue, env: Env) -> ir.Expr:
        if root.holder is None:
            return ir.expr(0)
        holder = self.let(self.value(root.holder, env))
        return (
            holder
            if root.holder.type == t.PLAYER
            else ir.table(holder + self.tables.owner_of_piece())
        )

    def together_fault(self) -> int:
        message = (
            "inside `together`, a player may change only their own state, and add to shared zones"
        )
        return self.fault(
            "together",
            message,
            "keep the choice in the player's own state, and act on it afterwards",
        )

    def assignment(self, node: n.Assign, env: Env) -> None:
        root, type = n.root_of(node.target), node.target.type
        assert isinstance(root, n.StateValue)
        variable, address = root.variable, self.let(self.address(node.target, env))
        if node in self.simultaneous:
            piece = (
                self.value(root.holder, env) if root.holder and root.holder.type != t.PLAYER else 0
            )
            self.do("guard_change", self.owner_of(root, env), piece, self.together_fault())
        viewers = ir.expr(0)
        if variable.seen_by == "owner":
            viewers = self.let(ir.binary(">>", ir.binary("<<", 1, self.owner_of(root, env)), 1))
        note = self.note(variable)
        if isinstance(type, t.Collection):
            self.change_set(node, address, env)
            self.narrate("set_changed", note, address)
        else:
            value = self.new_value(node, address, env)
            self.narrate("changing", note, address, value)
            self.store(address, value, "state")
        if variable.is_hidden:
            with self.counting(0, self.codes.size(type)) as offset:
                self.store(address + offset + self.layout.extent(variable), viewers)

    def new_value(self, node: n.Assign, address: ir.Expr, env: Env) -> ir.Expr:
        root, type, value = n.root_of(node.target), node.target.type, self.value(node.value, env)
        assert isinstance(root, n.StateValue)
        if node.op != "=":
            value = ir.binary(node.op[0], ir.load(address, self.codes.bounds(type), "state"), value)
        if root.variable is self.rules.symbols.start_player:
            value = self.real_player(value, node.span)
        elif isinstance(t.required(type), t.Int):
            value = self.fit(value, type, node, f"`{root.variable.name}`")
        return self.let(value)

    def change_set(self, node: n.Assign, address: ir.Expr, env: Env) -> None:
        member = t.member_of(node.target.type)
        source, domain = (
            self.fixed(self.members(node.value, env), lasting=False),
            self.codes.domain(member),
        )
        if node.op == "=" or (node.op == "-=" and self.codes.has_names(member)):
            with self.counting(domain.start, domain.stop) as code:
                with self.when(ir.expr(1) if node.op == "=" else self.contains(source, code)):
                    self.store(address + code - domain.start, 0, "state")
        self.each(
            source, lambda code: self.store(address + code - domain.start, node.op != "-=", "state")
        )

    def place(self, node: n.Node, piece: ir.Expr, kind: t.Type, zone: ir.Expr, under: bool) -> None:
        piece = self.let(self.one_piece(piece, kind, "is to move"))
        if node in self.simultaneous:
            self.do("guard_move", piece, zone, under, self.together_fault())
        self.do("place", piece, zone, under)

    def move(self, node: n.Move, env: Env) -> None:
        kind = t.core(node.zone.type)
        if not t.is_collection(node.what.type):
            piece, zone = self.values([node.what, node.zone], env)
            if self.secrecy.is_secret(node.what) and self.secrecy.is_hidden_zone(node.zone):
                self.do("forget_positions", piece, zone)
            return self.place(node, piece, kind, zone, node.under)
        pieces, zone = (
            self.stored(self.members(node.what, env)),
            self.let(self.value(node.zone, env)),
        )
        count = self.let(self.size(pieces))
        with self.counting(0, count) as index:  # a pile keeps its order, on top or underneath
            piece = self.let(
                self.load(
                    pieces, count - index if node.under else index + 1, self.codes.bounds(kind)
                )
            )
            self.place(node, piece, kind, zone, node.under)
        return None

    def draw(self, node: n.Draw, env: Env) -> None:
        count, source, zone = self.values([node.count, node.source, node.zone], env)
        refills = [
            (v, v.when_empty) for v in dict.fromkeys(zone_variables(node.source)) if v.when_empty
        ]
        length = ir.load(source + self.layout.length, (0, self.codes.movable), "links")
        with self.counting(0, count if refills else ir.binary("min", count, length)):
            for variable, refill in refills:
                first = self.layout.bases[variable]
                is_it = ir.binary(
                    "and",
                    ir.binary(">=", source, first),
                    ir.binary("<", source, first + self.layout.extent(variable)),
                )
                with self.when(ir.binary("and", is_it, ir.binary("==", length, 0))):
                    self.invoke(refill, {})
            with self.when(ir.binary("!=", length, 0)):
                if node in self.simultaneous:
                    self.do(
                        "guard_move",
                        ir.load(source + self.layout.top),
                        zone,
                        0,
                        self.together_fault(),
                    )
                self.do("draw", source, zone)

    def reveal(self, node: n.Reveal, env: Env) -> None:
        mask = self.changing(0)
        audience = self.members(node.audience, env)
        self.each(
            audience,
            lambda seat: self.assign(mask, ir.binary("|", mask, ir.binary("<<", 1, seat - 1))),
        )
        root = n.root_of(node.what)
        if not n.is_hidden_counter(node.what) or not isinstance(root, n.StateValue):
            return self.in_order(
                self.members(node.what, env), lambda piece: self.do("show", piece, mask)
            )
        address = self.let(self.address(node.what, env))
        with self.counting(0, self.codes.size(node.what.type)) as offset:
            seen = self.let(address + offset + self.layout.extent(root.variable))
            self.store(seen, ir.binary("|", ir.load(seen), mask))
            self.narrate("revealed", self.note(root.variable), address + offset, mask)
        return None

    def log(self, node: n.Log, env: Env) -> None:
        note = self.note(node)
        for index, part in enumerate(node.parts):
            if isinstance(part, n.Expression):
                # A lone piece is shown to whoever has seen it by the end of the block.
                with self.watching(
                    self.secrecy.is_secret(part) and not self.is_lone_piece(part)
                ) as knowers:
                    if t.is_collection(part.type):
                        self.each(
                            self.members(part, env),
                            lambda member: self.narrate("log_value", member),
                        )
                    else:
                        self.narrate("log_value", self.let(self.value(part, env)))
                self.narrate("log_part", note, index, knowers)
        self.narrate("log", note)

    def is_lone_piece(self, node: n.Expression) -> bool:
        return isinstance(node, n.LocalValue) and t.required(node.type) in self.secrecy.hidden_kinds

    def outcome(self, binder: n.Binder, note: int, env: Env) -> ir.Expr:
        """Draws one of a binder's members by chance."""
        source = self.passing(binder, env)
        if not isinstance(source, Run):
            source = self.copied(source)
        count = self.let(self.size(source))
        self.fail_if(
            ir.binary("==", count, 0),
            "no-outcome",
            "this `chance` has nothing to pick from",
            "test that there is something first",
        )
        self.store(cells.OUTCOME, ir.call("roll", count))
        index = ir.load(cells.OUTCOME)
        if isinstance(source, Run):
            self.narrate("chance_in_run", note, source.start, count)
            return self.changing(
                source.start + index,
                (source.start.low, max(source.start.low, source.stop.high - 1)),
            )
        self.narrate("chance_in_list", note, source.address)
        return self.let(self.load(source, index + 1, self.codes.bounds(source.member)))
