"""Lowers blocks, control, effects and events."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import ME, Env
from boardwright.compiler.lower.changes import Changes
from boardwright.compiler.lower.sources import Run, Source
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.analysis.call_graph import called_by, opening_of

# What `stop` does, and the picks and logs whose blocks it would leave.
STOP, OPEN = "stop", "open"


@dataclass(frozen=True)
class Pick:
    """A pick already made: its number among a block's entries, and the value picked."""

    number: ir.Expr
    value: ir.Expr

    def after(self, skipped: ir.Operand) -> Pick:
        return Pick(self.number - skipped, self.value)


class Statements(Changes):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        blocks = [node for node in self.call_graph.all_nodes() if isinstance(node, n.Together)]
        self.simultaneous = {node for block in blocks for node in self.call_graph.under(block.body)}

    def decision(self, node: n.Decision, env: Env, pick: Pick | None) -> None:
        raise NotImplementedError

    def fuses(self, node: n.Statement | None) -> bool:
        raise NotImplementedError

    def run_code(self, node: n.Run, env: Env, pick: Pick | None) -> None:
        raise NotImplementedError

    def statements(
        self, block: n.Block, env: Env, pick: Pick | None = None, open: Sequence[int] = ()
    ) -> None:
        """With a `pick`, the block was offered and taken, so its `require`s are known to hold."""
        opening, outer = opening_of(block), self.span
        logs = [self.note(node) for node in block if isinstance(node, n.Log)]
        env = env | {OPEN: [*env.get(OPEN, ()), *open, *logs]}
        for node in block:
            self.span = node.span
            if isinstance(node, n.Let):
                env = self.define_local(node, env)
            elif not (pick and isinstance(node, n.Require)):
                self.statement(node, env, pick if node is opening and self.fuses(node) else None)
        for note in (*open, *logs):
            self.narrate("closed", note)
        self.span = outer

    def define_local(self, node: n.Let, env: Env, lasting: bool = True) -> Env:
        local, secret = node.local, node.local in self.secrecy.tainted
        with self.watching(self.needs_mask(local)) as knowers:
            if t.is_collection(local.type):
                value: ir.Expr | Source = self.fixed(self.members(node.value, env), lasting, secret)
            else:
                value = self.keep(local, self.value(node.value, env))
        return (
            env | {local: value} | ({(local, "knowers"): knowers} if self.needs_mask(local) else {})
        )

    def needs_mask(self, local: n.Local) -> bool:
        """Who knows a piece is kept with the piece. For other secrets it goes with the local."""
        return (
            local in self.secrecy.tainted
            and t.required(local.type) not in self.secrecy.hidden_kinds
        )

    def keep(self, local: n.Local, value: ir.Expr) -> ir.Expr:
        if local not in self.secrecy.tainted or self.needs_mask(local):
            return self.let(value)
        var = self.changing(value, self.codes.bounds(local.type))
        var.holds_secret = True
        return var

    def stop(self, env: Env) -> None:
        for note in env.get(OPEN, ()):
            self.narrate("closed", note)
        self.emit(env[STOP])

    def stoppable(self, block: n.Block, env: Env) -> None:
        with self.block() as leave:
            self.statements(block, env | {STOP: leave, OPEN: []})

    def statement(self, node: n.Statement, env: Env, pick: Pick | None) -> None:
        match node:
            case n.Assign():
                self.assignment(node, env)
            case n.Require():
                with self.when(ir.negate(self.value(node.condition, env))):
                    self.stop(env)
            case n.Stop():
                self.stop(env)
            case n.If():
                with self.when(self.value(node.condition, env)) as otherwise:
                    self.statements(node.body, env)
                with self.into(otherwise):
                    self.statements(node.otherwise, env)
            case n.While():
                with self.block() as leave, self.repeating():
                    with self.when(ir.negate(self.value(node.condition, env))):
                        self.emit(leave)
                    self.statements(node.body, env)
            case n.Repeat():
                with self.counting(0, self.value(node.times, env)):
                    self.statements(node.body, env)
            case n.For():
                self.loop(node.binders, env, lambda inner: self.statements(node.body, inner))
            case n.Each():
                self.each(
                    self.turn_order(self.start_player()), lambda me: self.turn(node, env | {ME: me})
                )
            case n.As():
                self.statements(node.body, env | {ME: self.let(self.value(node.player, env))})
            case n.Together():
                self.together(node, env)
            case n.Chance():
                note, local = self.note(node.binder), node.binder.local
                value = self.keep(local, self.outcome(node.binder, note, env))
                self.statements(node.body, env | {local: value}, open=[note])
            case n.Decision():
                self.decision(node, env, pick)
            case n.Call():
                self.invoke(node.effect, env, self.effect_arguments(node, env), pick=pick)
            case n.Run():
                self.run_code(node, env, pick)
            case n.Emit():
                self.announce(node, env)
            case n.Move():
                self.move(node, env)
            case n.Draw():
                self.draw(node, env)
            case n.Shuffle():
                self.do("shuffle", self.value(node.zone, env))
            case n.Reveal():
                self.reveal(node, env)
            case n.Log():
                self.log(node, env)

    def turn(self, node: n.Each, env: Env) -> None:
        with self.when(self.value(node.condition, env) if node.condition else ir.expr(1)):
            self.statements(node.body, env)

    def loop(self, binders: list[n.Binder], env: Env, visit: Callable[[Env], None]) -> None:
        """The collection is fixed on entry, and `where` is tested on reaching each member."""
        if not binders:
            return visit(env)
        binder, local = binders[0], binders[0].local
        with self.watching(self.needs_mask(local)) as knowers:
            source = self.candidates(binder, env)
            if not isinstance(source, Run):
                source = self.stored(source, True, local in self.secrecy.tainted)
        env = env | ({(local, "knowers"): knowers} if self.needs_mask(local) else {})

        def step(member: ir.Expr) -> None:
            inner = env | {local: self.keep(local, member)}
            with self.when(self.passes(binder, inner)):
                self.loop(binders[1:], inner, visit)

        return self.each(source, step)

    def together(self, node: n.Together, env: Env) -> None:
        self.emit(ir.Label(f"together {self.note(node)}", noted_at=cells.TOGETHER_SEGMENT))
        self.do("begin_together")

        def act(me: ir.Expr) -> None:
            self.store(cells.TOGETHER_SEAT, me)
            self.stoppable(node.body, env | {ME: me})
            self.do("set_changes_aside")

        self.each(self.turn_order(self.start_player()), act)
        self.do("end_together")

    # Every effect takes `me`, `this`, its arguments, who knows those, and then any pick made.

    def effect_arguments(
        self, node: n.Call | n.Run | n.Offer | n.Emit, env: Env, lasting: bool = True
    ) -> list[ir.Expr]:
        callees = called_by(node)
        if not callees:
            return []
        with self.watching(any(map(self.secrecy.is_secret, node.arguments))) as knowers:
            pairs = zip(node.arguments, callees[0].parameters, strict=False)
            values = [
                self.argument(argument, local.type, env, lasting) for argument, local in pairs
            ]
        return [*values, knowers] if values else []

    def effect_parameters(self, effect: n.Effect) -> Env:
        env: Env = {ME: self.parameter(self.codes.bounds(t.PLAYER))}
        own = [
            local
            for local in effect.parameters
            if local.name != "actor" or not effect.name.startswith("when ")
        ]
        for local in [*([effect.this] if effect.this else []), *own]:
            env |= self.parameters([local])
            self.function.parameters[-1].holds_secret = (
                local in self.secrecy.tainted and not self.needs_mask(local)
            )
        if own:
            knowers = self.parameter()
            env |= {(local, "knowers"): knowers for local in own if self.needs_mask(local)}
        return env | self.parameters(effect.parameters[len(own) :])

    def invoke(
        self,
        effect: n.Effect,
        env: Env,
        arguments: Sequence[ir.Expr] = (),
        this: ir.Expr | None = None,
        pick: Pick | None = None,
    ) -> None:
        def build() -> None:
            inner: Env = self.effect_parameters(effect) | {STOP: ir.Return(ir.expr(0))}
            made = Pick(self.parameter(), self.parameter()) if pick else None
            self.narrate("ran", self.note(effect), inner[effect.this] if effect.this else 0)
            self.statements(effect.body, inner, made)

        name = self.define((effect, bool(pick)), build, effect.title, effect.span)
        given = [env.get(ME, ir.expr(1)), *([this] if this else []), *arguments]
        self.emit(ir.Invoke(name, [*given, *([pick.number, pick.value] if pick else [])]))

    def announce(self, node: n.Emit, env: Env) -> None:
        event, arguments = node.event, self.effect_arguments(node, env)
        if not event.reactions:
            return

        def build() -> None:
            actor = self.parameter(self.codes.bounds(t.PLAYER))
            self.react(event, actor, [self.parameter() for _ in arguments])

        name = self.define(event, build, f"event `{event.name}`", event.span)
        self.emit(ir.Invoke(name, [env[ME], *arguments]))

    def react(self, event: n.Event, actor: ir.Expr, arguments: list[ir.Expr]) -> None:
        effects = list(dict.fromkeys(reaction.effect for reaction in event.reactions))
        hears = {"owner": 1, "others": 2, "anyone": 3}
        rows = [(r.item, (effects.index(r.effect), hears[r.hears])) for r in event.reactions]
        start, count = self.listeners(event, list(rows))
        seats = len(self.codes.seats)
        due = self.new_list(t.Int(0, count * seats), count * seats, lasting=True)

        def gather(owner: ir.Expr) -> None:
            relation = self.let(ir.select(ir.binary("==", owner, actor), 1, 2))
            with (
                self.counting(0, count) as row,
                self.when(
                    ir.binary("!=", ir.binary("&", ir.table(row * 3 + start + 2), relation), 0)
                ),
                self.when(self.serves(self.let(ir.table(row * 3 + start)), owner)),
            ):
                self.append(due, row * seats + owner - 1, due.capacity < count * seats)

        def fire(entry: ir.Expr) -> None:
            row, owner = (
                self.let(ir.binary("//", entry, seats) * 3 + start),
                self.let(ir.binary("%", entry, seats) + 1),
            )
            piece = self.let(ir.table(row))

            def case(effect: n.Effect) -> Callable[[], None]:
                return lambda: self.invoke(effect, {ME: owner}, [*arguments, actor], piece)

            with self.when(self.serves(piece, owner)):
                self.narrate("reacting", piece, owner)
                self.branch_on(self.let(ir.table(row + 1)), list(enumerate(map(case, effects))))
                self.narrate("reacted")

        self.each(self.turn_order(self.start_player()), gather)
        self.each(due, fire)
