"""Lowers decisions. Each has code that lists its entries, which changes nothing and can be run
again, and code that carries out the one picked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from boardwright import limits
from boardwright.compiler import ir
from boardwright.compiler.entries import DECLINE, DecisionPoint, Entries, Entry, Way
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import ME, Env
from boardwright.compiler.lower.statements import Pick, Statements
from boardwright.diagnostics import error
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import opening_of

_COUNT = ir.load(cells.ENTRIES, (0, t.INT_MAX))


class Decisions(Statements):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.entries = Entries(self.codes)
        self.points: list[DecisionPoint] = []
        self.listers: dict[str, n.Effect] = {}
        self.entry_count = 0

    def fuses(self, node: n.Statement | None) -> bool:
        return self.entries.fuses(node)

    def ask(
        self,
        node: n.Node,
        entries: list[Entry],
        env: Env,
        listing: Callable[[], None],
        may_be_empty: bool = True,
    ) -> Pick:
        point = DecisionPoint(node, self.entry_count, [*entries, DECLINE])
        self.points.append(point)
        self.entry_count += len(point.entries)
        if self.entry_count > limits.ACTIONS:
            message = f"the game is over the limit of {limits.ACTIONS:,} actions"
            raise error("limit", message, node.span, "offer large menus from fewer places")
        with self.into([]) as body:
            self.store(cells.ENTRIES, 0)
            self.store(cells.KNOWERS, self.layout.everyone)
            listing()
            if isinstance(node, n.Decision) and node.optional:
                self.do("add_entry", len(entries), 0)
            if len(self.codes.seats) > self.layout.player_count:
                is_neutral = ir.binary(">", env[ME], self.layout.player_count)
                hint = "test for it with `me in neutrals`, and say what a neutral does"
                self.fail_if(
                    ir.binary("and", is_neutral, ir.binary(">", _COUNT, 1)),
                    "neutral",
                    "a neutral cannot decide",
                    hint,
                )
        self.emit(
            ir.Ask(
                body, [env[ME], ir.expr(point.first), ir.expr(len(entries) if may_be_empty else -1)]
            )
        )
        return Pick(
            self.let(ir.load(cells.PICK, (0, len(entries)))), self.let(ir.load(cells.PICKED))
        )

    def decision(self, node: n.Decision, env: Env, pick: Pick | None) -> None:
        if isinstance(node, n.ChooseSeveral):
            return self.choose_several(node, env)
        if isinstance(node, n.MayRepeat):
            return self.may_repeat(node, env)
        entries, may_pass = self.entries.shape(node)[1], pick is None or node.otherwise is not None
        pick = pick or self.ask(
            node, entries, env, lambda: self.list_entries(node, env, ir.expr(0))
        )
        with self.when(
            ir.binary("<", pick.number, len(entries)) if may_pass else ir.expr(1)
        ) as otherwise:
            if isinstance(node, n.Choose):
                self.choose(node, env, pick.value)
            else:
                arguments = self.effect_arguments(node, env) if isinstance(node, n.Offer) else []
                self.take_way(node, env, pick, arguments)
        with self.into(otherwise):
            return self.statements(node.otherwise or [], env)

    def take_way(
        self,
        node: n.Statement,
        env: Env,
        pick: Pick,
        arguments: list[ir.Expr],
        this: ir.Expr | None = None,
    ) -> None:
        def take(way: Way) -> None:
            if way.effect:
                self.invoke(
                    way.effect,
                    env,
                    arguments,
                    ir.expr(way.piece) if way.piece else this,
                    pick.after(way.first),
                )
            else:
                self.statements(way.block, env, pick.after(way.first))

        self.branch_on(
            pick.number, [(way.first, partial(take, way)) for way in self.entries.shape(node)[0]]
        )

    def run_code(self, node: n.Run, env: Env, pick: Pick | None) -> None:
        field = n.field_of(node.code)
        (which, this), arguments = self.code_of(node.code, env), self.effect_arguments(node, env)
        if pick:
            return self.take_way(node, env, pick, arguments, this)

        def build() -> None:
            number, me, piece, *rest = (self.parameter() for _ in range(3 + len(arguments)))
            runs = [partial(self.invoke, effect, {ME: me}, rest, piece) for effect in field.code]
            self.branch_on(number, list(enumerate([lambda: None, *runs])))

        return self.emit(
            ir.Invoke(self.define(field, build), [which, env.get(ME, ir.expr(1)), this, *arguments])
        )

    def choose(self, node: n.Choose, env: Env, first: ir.Expr) -> None:
        value = first
        for index, binder in enumerate(node.binders):
            if index:
                listing = partial(self.list_picks, node.binders[index:], env, ir.expr(0))
                value = self.ask(
                    binder, [Entry((), binder)], env, listing, may_be_empty=False
                ).value
            env = env | {
                binder.local: self.keep(
                    binder.local, self.changing(value, self.codes.bounds(binder.local.type))
                )
            }
        self.statements(node.body, env, open=[self.note(binder) for binder in node.binders])

    def may_repeat(self, node: n.MayRepeat, env: Env) -> None:
        ways, entries = self.entries.shape(node)
        left = [self.changing(branch.times) for branch in node.branches]
        took_none = self.changing(1, (0, 1))

        def listing() -> None:
            for way, count in zip(ways, left, strict=True):
                with self.when(ir.binary(">", count, 0)):
                    self.list_block(way.block, env, ir.expr(way.first))

        def take(way: Way, count: ir.Var, pick: Pick) -> None:
            self.assign(count, count - 1)
            self.statements(way.block, env, pick.after(way.first))

        with (
            self.block() as leave,
            self.counting(0, min(t.INT_MAX, sum(b.times for b in node.branches))),
        ):
            pick = self.ask(node, entries, env, listing)
            with self.when(ir.binary("==", pick.number, len(entries))):
                self.emit(leave)
            self.assign(took_none, 0)
            self.branch_on(
                pick.number,
                [(w.first, partial(take, w, c, pick)) for w, c in zip(ways, left, strict=True)],
            )
        if node.otherwise:
            with self.when(took_none):
                self.statements(node.otherwise, env)

    def choose_several(self, node: n.ChooseSeveral, env: Env) -> None:
        """Picks keep the collection's order and leave enough for the rest, so no set comes twice.
        The members picked gather at the front of the list."""
        binder, local = node.binder, node.binder.local
        wanted, bounds = self.let(self.value(node.count, env)), self.codes.bounds(local.type)
        with self.when(ir.binary(">", wanted, 0)), self.block() as leave:
            with self.watching(self.secrecy.is_secret(binder)) as knowers:
                pool = self.copied(
                    self.passing(binder, env), True, local in self.secrecy.tainted, distinct=True
                )
            if self.codes.has_copies(local.type):
                self.do("group_copies", pool.address, env[ME])
            start = self.changing(1)
            with self.counting(0, ir.binary("min", wanted, pool.capacity + 1)) as done:

                def listing() -> None:
                    self.restrict_knowers(knowers)
                    with self.counting(
                        start,
                        ir.binary("min", self.size(pool) - wanted + done + 2, pool.capacity + 1),
                    ) as index:
                        self.add_pick(
                            local.type, True, env, ir.expr(0), self.load(pool, index, bounds)
                        )
                    if node.optional:
                        with self.when(ir.binary("==", done, 0)):
                            self.do("add_entry", 1, 0)

                pick = self.ask(binder, [Entry((), binder)], env, listing)
                with self.when(ir.binary("!=", pick.number, 0)):
                    self.statements(node.otherwise or [], env)
                    self.emit(leave)
                with self.repeating(
                    ir.binary("!=", self.load(pool, start, bounds), pick.value), pool.capacity
                ):
                    self.assign(start, start + 1)
                self.assign(start, start + 1)
                self.store(pool.address + done + 1, pick.value, "list")
            self.store(pool.address, wanted, "list")
            self.each(
                pool,
                lambda member: self.statements(node.body, env | {local: self.keep(local, member)}),
            )
            self.narrate("closed", self.note(binder))

    # Listing. `base` is the number of the first entry of what is being listed.

    def possible(self, node: n.Possible, env: Env) -> ir.Expr:
        """Lists the entries after those of any decision being listed, and then forgets them."""
        before = self.let(_COUNT)
        self.do("add_entry", -1, 0)  # ends the search for an entry's twin
        self.list_opening(node.attempt, env, ir.expr(0))
        found = self.let(ir.binary(">", _COUNT, before + 1))
        self.store(cells.ENTRIES, before)
        return found

    def list_block(self, block: n.Block, env: Env, base: ir.Expr) -> None:
        opening, outer = opening_of(block), self.body
        for node in block[: block.index(opening)] if opening else block:
            self.span = node.span
            if isinstance(node, n.Let):
                env = self.define_local(node, env, lasting=False)
            elif isinstance(node, n.Require):
                self.emit(guard := ir.If(self.value(node.condition, env), []))
                self.body = guard.then
        self.list_opening(opening, env, base)
        self.body = outer

    def list_opening(self, node: n.Statement | None, env: Env, base: ir.Expr) -> None:
        if isinstance(node, n.ChooseSeveral) and not node.optional:
            wanted = self.let(self.value(node.count, env))
            source = self.passing(node.binder, env)
            count = self.size(source if source.distinct else self.copied(source, distinct=True))
            with self.when(ir.binary(">=", count, wanted)) as too_few:
                self.do("add_entry", base, 0)
            with self.into(too_few):
                return self.list_else(node.otherwise, env, base)
        if node is None or not self.fuses(node):
            return self.do("add_entry", base, 0)
        otherwise = node.otherwise if isinstance(node, n.Decision) else None
        before = self.let(_COUNT if otherwise is not None else ir.expr(0))
        self.list_entries(node, env, base)
        with self.when(ir.binary("==", _COUNT, before) if otherwise is not None else ir.expr(0)):
            return self.list_else(otherwise, env, base + len(self.entries.shape(node)[1]))

    def list_else(self, block: n.Block | None, env: Env, number: ir.Expr) -> None:
        """If only the `else` is possible, the entry is its block's label alone."""
        if block is None:
            return None
        if self.entries.can_loop(block):
            return self.do("add_entry", number, 0)
        before = self.let(_COUNT)
        self.list_block(block, env, number)
        with self.when(ir.binary(">", _COUNT, before)):
            self.store(cells.ENTRIES, before)
            return self.do("add_entry", number, 0)

    def list_entries(self, node: n.Statement, env: Env, base: ir.Expr) -> None:
        self.span = node.span
        if isinstance(node, n.Choose):
            return self.list_picks(node.binders, env, base)
        ways = self.entries.shape(node)[0]
        arguments = (
            self.effect_arguments(node, env, lasting=False)
            if isinstance(node, n.Offer | n.Call | n.Run)
            else []
        )

        def list_way(way: Way, this: ir.Expr | None = None) -> None:
            if way.effect:
                self.do(
                    self.lister(way.effect),
                    env[ME],
                    *([this] if this else []),
                    *arguments,
                    base + way.first,
                )
            else:
                self.list_block(way.block, env, base + way.first)

        if isinstance(node, n.Run):
            which, this = self.code_of(node.code, env)
            return self.branch_on(
                which, list(enumerate([lambda: None, *(partial(list_way, w, this) for w in ways)]))
            )
        self.mind_hidden_listeners(
            [self.codes.piece(way.piece).item for way in ways if way.piece], env[ME]
        )
        for way in ways:
            if not way.piece:
                list_way(way)
                continue
            piece = ir.expr(way.piece)
            with self.when(self.serves(piece, env[ME])):
                is_twin = ir.call("has_earlier_twin", piece, env[ME], bounds=(0, 1))
                with self.when(
                    ir.negate(is_twin) if self.codes.piece(way.piece).copy else ir.expr(1)
                ):
                    list_way(way, piece)
        return None

    def lister(self, effect: n.Effect) -> str:
        def build() -> None:
            env = self.effect_parameters(effect)
            self.list_block(effect.body, env, self.parameter())

        name = self.define((effect, "entries"), build, effect.title, effect.span)
        self.listers[name] = effect
        return name

    def list_picks(self, binders: list[n.Binder], env: Env, number: ir.Expr) -> None:
        first, *rest = binders
        source = self.passing(first, env)

        def offer(member: ir.Expr) -> None:
            can_finish = self.changing(0, (0, 1)) if rest else ir.expr(1)
            if isinstance(can_finish, ir.Var):
                with self.block() as leave:

                    def found(_: Env) -> None:
                        self.assign(can_finish, 1)
                        self.emit(leave)

                    self.bind(rest, env | {first.local: member}, found)
            with self.when(can_finish):
                self.add_pick(first.local.type, source.distinct, env, number, member)

        self.each(source, offer)

    def add_pick(
        self, type: t.Type, distinct: bool, env: Env, number: ir.Expr, value: ir.Expr
    ) -> None:
        if self.codes.has_copies(type):
            self.do("add_piece", number, value, env[ME])
        else:
            self.do("add_entry" if distinct else "add_new_entry", number, value)
