"""Lowers expressions that give a collection."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Env
from boardwright.compiler.lower.expressions import Expressions
from boardwright.compiler.lower.sources import Flags, Pile, Run, Source, Stored, Stream, Visit
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import zone_variables


class Collections(Expressions):
    def formula_members(self, node: n.FormulaCall, env: Env) -> Source:
        raise NotImplementedError

    def members(self, node: n.Expression, env: Env) -> Source:
        member = t.member_of(node.type)
        if isinstance(node.type, t.Zone):
            zones = zone_variables(node)
            hidden, shuffled = (
                any(v.is_hidden for v in zones),
                not self.layout.shuffled.isdisjoint(zones),
            )
            count = self.codes.stretches[node.type.member].count
            return Pile(member, count, True, self.let(self.value(node, env)), hidden, shuffled)
        match node:
            case n.Constant(value=tuple(values)):
                return self.listed(member, [ir.expr(self.codes.encode(v, member)) for v in values])
            case n.ListOf():
                return self.listed(member, self.values(node.members, env))
            case n.LocalValue():
                self.recall(node.local, env)
                source: Source = env[node.local]
                return source
            case n.StateValue() | n.Lookup() if isinstance(root := n.root_of(node), n.StateValue):
                address = self.let(self.read_hidden(root.variable, self.address(node, env)))
                return Flags(member, len(self.codes.domain(member)), True, address)
            case n.OptionValue() | n.Printed() | n.Lookup():
                return Stored(
                    member,
                    len(self.codes.domain(member)),
                    True,
                    "T",
                    self.let(self.value(node, env)),
                    True,
                )
            case n.Pieces():
                return self.pieces(node, env)
            case n.FormulaCall():
                return self.formula_members(node, env)
            case n.Conditional():
                return self.chosen(node, env)
            case n.Binary(op=".."):
                return self.between(node, env)
            case n.Binary():
                return self.combined(node, env)
            case n.Query():
                return self.query(node, env)
            case n.Builtin(name="most", arguments=[n.Query() as query]):
                return self.most(query, env)
            case n.Builtin(name="rays"):
                return self.rays(node, env, None)
            case n.Builtin(name="players_from"):
                return self.turn_order(
                    self.let(self.real_player(self.value(node.arguments[0], env), node.span))
                )
        raise AssertionError(node)

    def turn_order(self, start: ir.Expr) -> Source:
        def produce(visit: Visit) -> None:
            with self.counting(0, self.layout.player_count) as offset:
                visit(self.seat_after(start, offset))

        return Stream(t.PLAYER, self.layout.player_count, True, produce)

    def pieces(self, node: n.Pieces, env: Env) -> Source:
        stretch = self.codes.stretches[node.kind]
        first, count = ir.expr(stretch.first), stretch.count
        if node.owner:
            first, count = self.own_pieces(node.kind, self.value(node.owner, env))
        first = self.let(first)
        return Run(node.kind, count, True, first, self.let(first + count), is_full=True)

    def between(self, node: n.Binary, env: Env) -> Source:
        member, (first, last) = t.member_of(node.type), self.values([node.left, node.right], env)
        if isinstance(member, t.Kind) and (
            self.codes.has_names(member) or self.codes.has_copies(member)
        ):
            # The ends name items, so the run takes in every copy of each.
            everything = self.pieces(n.Pieces(node.span, node.type, member), env)
            low, high = (self.let(self.entry(end, member)) for end in (first, last))

            def is_inside(piece: ir.Expr) -> ir.Expr:
                at = self.let(self.entry(piece, member))
                if member.per_player:
                    at = self.let(ir.binary("%", at, len(member.items)))
                return ir.binary("and", ir.binary("<=", low, at), ir.binary("<=", at, high))

            return self.filtered(everything, is_inside)
        return self.run(member, first, last + 1)

    def filtered(self, source: Source, test: Callable[[ir.Expr], ir.Expr]) -> Source:
        def produce(visit: Visit) -> None:
            def passing(member: ir.Expr) -> None:
                with self.when(test(member)):
                    visit(member)

            self.each(source, passing)

        return Stream(source.member, source.capacity, source.distinct, produce)

    def combined(self, node: n.Binary, env: Env) -> Source:
        left, right = (self.members(side, env) for side in (node.left, node.right))
        if node.op == "without":
            unwanted = self.stored(right) if isinstance(right, Stream) else right
            return self.filtered(left, lambda member: ir.negate(self.contains(unwanted, member)))
        member = t.member_of(node.type)
        known = self.stored(left) if isinstance(left, Stream) else left
        extra = self.filtered(right, lambda value: ir.negate(self.contains(known, value)))

        def produce(visit: Visit) -> None:
            self.each(known, visit)
            self.each(extra, visit)

        return self.copied(
            Stream(
                member, left.capacity + right.capacity, left.distinct and right.distinct, produce
            )
        )

    def chosen(self, node: n.Conditional, env: Env) -> Source:
        branch = ir.If(self.value(node.condition, env), [])
        sources = []
        for body, side in (branch.then, node.then), (branch.otherwise, node.otherwise):
            with self.into(body):
                sources.append(self.members(side, env))

        def produce(visit: Visit) -> None:
            self.emit(branch)
            for body, source in zip((branch.then, branch.otherwise), sources, strict=True):
                with self.into(body):
                    self.each(source, visit)

        capacity, distinct = max(s.capacity for s in sources), all(s.distinct for s in sources)
        return self.copied(Stream(t.member_of(node.type), capacity, distinct, produce))

    def candidates(self, binder: n.Binder, env: Env) -> Source:
        """A binder's members, before its `where`."""
        if binder.reach and isinstance(binder.source, n.Builtin):
            return self.rays(binder.source, env, binder)
        return self.members(binder.source, env)

    def passes(self, binder: n.Binder, env: Env) -> ir.Expr:
        return self.value(binder.condition, env) if binder.condition else ir.expr(1)

    def passing(self, binder: n.Binder, env: Env) -> Source:
        source = self.candidates(binder, env)
        if binder.condition is None:
            return source
        return self.filtered(
            source, lambda member: self.passes(binder, env | {binder.local: member})
        )

    def bind(self, binders: list[n.Binder], env: Env, visit: Callable[[Env], None]) -> None:
        """Visits each combination of members that passes."""
        if not binders:
            return visit(env)
        first, *rest = binders
        return self.each(
            self.passing(first, env), lambda m: self.bind(rest, env | {first.local: m}, visit)
        )

    def query(self, node: n.Query, env: Env) -> Source:
        first, *rest = node.binders
        source = self.passing(first, env)
        if not rest and isinstance(node.value, n.LocalValue) and node.value.local is first.local:
            return source

        def produce(visit: Visit) -> None:
            def finish(inner: Env) -> None:
                visit(self.let(self.value(node.value, inner)))

            self.each(source, lambda member: self.bind(rest, env | {first.local: member}, finish))

        capacity = source.capacity * math.prod(self.most_members(binder.source) for binder in rest)
        return Stream(node.value.type, capacity, False, produce)

    def most_members(self, node: n.Expression) -> int:
        """A bound on a collection's size that needs none of its locals."""
        if isinstance(node.type, t.Zone) or isinstance(node, n.Pieces | n.Printed | n.StateValue):
            return len(self.codes.domain(t.member_of(node.type)))
        if isinstance(node, n.Constant) and isinstance(node.value, tuple):
            return len(node.value)
        return limits.STEPS * limits.STEPS

    def most(self, query: n.Query, env: Env) -> Source:
        binder = query.binders[0]
        source = self.passing(binder, env)
        leaders, best = self.new_list(source.member, source.capacity, False), self.changing(ir.NONE)

        def visit(member: ir.Expr) -> None:
            value = self.let(self.value(query.value, env | {binder.local: member}))
            with self.when(ir.binary(">", value, best)):
                self.assign(best, value)
                self.store(leaders.address, 0, "list")
            with self.when(ir.binary("==", value, best)):
                self.append(leaders, member, leaders.capacity < source.capacity)

        self.in_order(source, visit)
        return replace(leaders, distinct=source.distinct)

    def rays(self, node: n.Builtin, env: Env, binder: n.Binder | None) -> Source:
        kind = t.member_of(node.type)
        assert isinstance(kind, t.Kind)
        origin, ways = (
            self.let(self.value(node.arguments[0], env)),
            self.members(node.arguments[1], env),
        )
        longest, bounds = max(len(axis.values) for axis in kind.axes), self.codes.bounds(kind)

        def produce(visit: Visit) -> None:
            def walk(way: ir.Expr) -> None:
                cell = self.changing(self.neighbour(kind, origin, way), (0, bounds[1]))
                # Off the grid, `here` is any real cell, so that `while` can be tested along with
                # the edge: one branch that the processor mostly guesses, in place of two.
                here = self.changing(ir.binary("max", cell, bounds[0]), bounds)
                goes_on, ends = ir.binary("!=", cell, 0), ir.expr(0)
                with self.block() as leave:
                    with self.into([]) as test:
                        if binder and binder.reach:
                            reach = self.value(binder.reach, env | {binder.local: here})
                            if binder.until:
                                ends = self.let(reach)
                            elif test:
                                self.emit(ir.If(ir.negate(reach), [leave]))
                            else:
                                goes_on = ir.binary("and", goes_on, reach)
                    with self.repeating(goes_on, longest):
                        self.body += test
                        visit(here)
                        with self.when(ends):
                            self.emit(leave)
                        self.assign(cell, self.neighbour(kind, here, way))
                        self.assign(here, ir.binary("max", cell, bounds[0]))

            self.each(ways, walk)

        compass = isinstance(node.arguments[1], n.Constant)
        return Stream(kind, ways.capacity * longest, compass, produce)
